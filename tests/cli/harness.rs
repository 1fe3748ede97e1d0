use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

pub const EASY: &str =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
pub const EASY_SOLUTION: &str =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";
/// `EASY_SOLUTION` without four cells that two digits can fill either way.
pub const TWO_WAYS: &str =
    "4.3921.579.7345.21251876493548132976729564138136798245372689514814253769695417382";
pub const OTHER_WAY: &str =
    "463921857987345621251876493548132976729564138136798245372689514814253769695417382";
pub const HARD: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
pub const UNSOLVABLE: &str =
    "12345678.........9...............................................................";
pub const CLASHING: &str =
    "7...7............................................................................";
pub const EMPTY: &str =
    ".................................................................................";

pub const BINARY: &str = env!("CARGO_BIN_EXE_ninefold");

/// A folder of its own for each test, in which commands run.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with the project's own sets as `easy.csv`, `minimal.csv` and `hard.csv`.
    pub fn with_sets() -> Self {
        let folder = Self::new();
        for name in ["easy.csv", "minimal.csv", "hard.csv"] {
            std::fs::copy(format!("{}/data/{name}", env!("CARGO_MANIFEST_DIR")), folder.path(name))
                .unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `program` in this folder, with all its streams piped.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("COLUMNS").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The binary, with `arguments` split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Done {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]> + Send) -> Done {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // A command that refuses to run reads nothing.
            scope.spawn(move || stdin.write_all(input.as_ref()).ok());
            child.wait_with_output().unwrap().into()
        })
    }

    /// Runs a shell script in which `ninefold` is the binary.
    pub fn shell(&self, script: &str) -> Done {
        let script = format!("ninefold() {{ \"$0\" \"$@\"; }}; {script}");
        self.program("sh").args(["-c", &script, BINARY]).output().unwrap().into()
    }
}

/// Runs the binary on `input`.
pub fn ninefold(arguments: &str, input: impl AsRef<[u8]> + Send) -> Done {
    Folder::new().pipe(arguments, input)
}

pub fn lines(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

#[derive(Debug)]
pub struct Done {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Done {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Done {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, message: &str) -> Self {
        assert!(self.stderr.contains(message), "no {message:?} in:\n{}", self.stderr);
        self
    }

    /// Standard output, after a success.
    #[track_caller]
    pub fn text(self) -> String {
        self.exits(0).stdout
    }

    pub fn rows(&self) -> Vec<HashMap<String, String>> {
        csv::Reader::from_reader(self.stdout.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        self.rows().into_iter().map(|row| row[name].clone()).collect()
    }
}
