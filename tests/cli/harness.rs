use std::collections::HashMap;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Once};
use std::thread::JoinHandle;
use std::time::Duration;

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

/// Far more than any run needs on a busy machine, so that only a hang reaches it.
const TIME_LIMIT: Duration = Duration::from_secs(120);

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

    /// `program` in this folder, with all its streams piped. Run it with [`Running::start`].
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
        let mut child = Running::start(&mut self.command(arguments));
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // A command that refuses to run reads nothing.
            scope.spawn(move || stdin.write_all(input.as_ref()).ok());
            child.finish()
        })
    }

    /// Runs a shell script in which `ninefold` and `$0` are the binary.
    pub fn shell(&self, script: &str) -> Done {
        let folder = Path::new(BINARY).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        Running::start(self.script(script).env("PATH", path)).finish()
    }

    fn script(&self, script: &str) -> Command {
        let mut command = self.program("sh");
        command.args(["-c", script, BINARY]);
        // In a group of their own, the script's children can be killed with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }
}

/// A child that is killed at the time limit, or when this is dropped.
///
/// Killing it closes its pipes, which also frees a test that is blocked on one of them.
pub struct Running {
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
    child: Arc<Mutex<Child>>,
    /// A message tells the watchdog that the child has ended. Dropping it has the child killed.
    ended: Option<mpsc::Sender<()>>,
    /// Returns whether the time ran out.
    watchdog: Option<JoinHandle<bool>>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self::with_time_limit(command, TIME_LIMIT)
    }

    fn with_time_limit(command: &mut Command, limit: Duration) -> Self {
        // Tests that run in the background ignore Ctrl-C. A child would inherit that, but no handler.
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            let always = Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always)
                .unwrap();
        });
        let mut child = command.spawn().unwrap();
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let child = Arc::new(Mutex::new(child));
        let (ended, has_ended) = mpsc::channel();
        let (watched, description) = (Arc::clone(&child), format!("{command:?}"));
        let watchdog = std::thread::spawn(move || {
            let Err(error) = has_ended.recv_timeout(limit) else { return false };
            let timed_out = error == RecvTimeoutError::Timeout;
            if timed_out {
                eprintln!("killed after {limit:?}: {description}");
            }
            kill_with_group(&mut watched.lock().unwrap());
            timed_out
        });
        Self { stdin, stdout, stderr, child, ended: Some(ended), watchdog: Some(watchdog) }
    }

    pub fn id(&self) -> u32 {
        self.child.lock().unwrap().id()
    }

    pub fn has_ended(&self) -> bool {
        self.child.lock().unwrap().try_wait().unwrap().is_some()
    }

    /// Closes the input, reads the rest of the pipes that have not been taken, and waits.
    #[track_caller]
    pub fn finish(mut self) -> Done {
        self.stdin = None;
        let stderr = self.stderr.take();
        let stderr = std::thread::spawn(move || read_all(stderr));
        let (stdout, stderr) = (read_all(self.stdout.take()), stderr.join().unwrap());
        // A blocking wait would hold the lock that the watchdog needs.
        while !self.has_ended() {
            std::thread::sleep(Duration::from_millis(1));
        }
        let status = self.child.lock().unwrap().wait().unwrap();
        // This fails if the watchdog has already given up.
        let _ = self.ended.take().unwrap().send(());
        let timed_out = self.watchdog.take().unwrap().join().unwrap();
        assert!(!timed_out, "the child timed out:\n{}", String::from_utf8_lossy(&stderr));
        Output { status, stdout, stderr }.into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.ended = None;
        if let Some(watchdog) = self.watchdog.take() {
            let _ = watchdog.join();
        }
    }
}

/// Also kills the process group that `child` leads, if there is one.
fn kill_with_group(child: &mut Child) {
    #[cfg(unix)]
    {
        use nix::sys::signal::{Signal, killpg};
        let _ = killpg(nix::unistd::Pid::from_raw(child.id().cast_signed()), Signal::SIGKILL);
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

fn read_all(pipe: Option<impl Read>) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Some(mut pipe) = pipe {
        pipe.read_to_end(&mut bytes).unwrap();
    }
    bytes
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
    #[cfg(target_os = "linux")]
    signal: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Done {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            #[cfg(target_os = "linux")]
            signal: std::os::unix::process::ExitStatusExt::signal(&output.status),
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

    #[cfg(target_os = "linux")]
    #[track_caller]
    pub fn dies_of(self, signal: nix::sys::signal::Signal) -> Self {
        assert_eq!(self.signal, Some(signal as i32), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, message: &str) -> Self {
        // The summary wraps its sentences.
        let is_said =
            self.stderr.contains(message) || self.stderr.replace('\n', " ").contains(message);
        assert!(is_said, "no {message:?} in:\n{}", self.stderr);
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

#[test]
#[cfg(unix)]
#[should_panic = "the child timed out"]
fn a_script_that_hangs_is_killed_with_its_children() {
    let folder = Folder::new();
    let mut script = folder.script("sleep 1000 | cat");
    Running::with_time_limit(&mut script, Duration::from_millis(100)).finish();
}

#[test]
#[cfg(unix)]
fn a_child_does_not_outlive_its_test() {
    let folder = Folder::new();
    let child = Running::start(folder.program("sleep").arg("1000"));
    let process = Arc::clone(&child.child);
    assert!(!child.has_ended());
    drop(child);
    assert!(process.lock().unwrap().try_wait().unwrap().is_some());
}
