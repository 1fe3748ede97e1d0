//! Runs another program on a file of puzzles.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempPath};
use wait_timeout::ChildExt;

use super::error::BenchError;
use super::observer::BenchObserver;
use crate::board::{Alphabet, Board, Rules, Shape};
use crate::message::text::excerpt;

const INPUT: [&str; 2] = ["{input}", "{}"];
const OUTPUT: &str = "{output}";

#[derive(Clone, Debug)]
pub struct Peer {
    pub name: String,
    pub command: Vec<OsString>,
    /// The command as a person would type it.
    pub text: String,
    /// Then it is told the shape, which a run of one puzzle may not show.
    pub is_ninefold: bool,
}

pub enum Ending {
    /// Its standard output, and then what it wrote to `{output}`.
    Printed(Vec<u8>),
    Failed(String),
    TimedOut,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = text
            .split_once('=')
            .filter(|(name, _)| !name.is_empty())
            .ok_or("expected NAME=COMMAND")?;
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.ok_or("the command is empty, or has a quote that is not closed")?;
        if words.iter().any(|word| ["|", "<", ">", "&&", ";"].contains(&word.as_str())) {
            return Err("no shell is involved; for pipes and redirections, write sh -c '…'");
        }
        let (name, text) = (name.into(), command.trim().into());
        Ok(Self {
            name,
            text,
            is_ninefold: false,
            command: words.into_iter().map(OsString::from).collect(),
        })
    }
}

impl Peer {
    /// Returns the time from its start to its end too.
    pub(super) fn run(
        &self,
        input: &Path,
        shape: Shape,
        limit: Duration,
        observer: &dyn BenchObserver,
    ) -> Result<(Duration, Ending), BenchError> {
        let folder = tempfile::tempdir()?;
        let [stdout, stderr, output] =
            ["stdout", "stderr", "output"].map(|name| folder.path().join(name));
        let mut command = self.command(input, &output)?;
        if self.is_ninefold && shape != Shape::CLASSIC {
            let symbols = Alphabet::USUAL.spell(&Vec::from_iter(1..=shape.size() as u8));
            command.args(["--symbols", &symbols]);
            command.args(shape.has_boxes().then(|| format!("--box={}", shape.boxes())));
        }
        command.stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);

        let started = Instant::now();
        let program = self.command[0].to_string_lossy().into();
        let child = command.spawn().map_err(|source| BenchError::Peer { program, source })?;
        let mut group = ProcessGroup(child);
        let status = group.wait(started + limit, observer)?;
        let time = started.elapsed();
        drop(group);
        let ending = match status {
            None => Ending::TimedOut,
            Some(status) if !status.success() => {
                let said = String::from_utf8_lossy(&fs::read(&stderr)?).into_owned();
                let last_line = said.lines().next_back().map(|line| format!(": {line}"));
                Ending::Failed(excerpt(&format!("{status}{}", last_line.unwrap_or_default()), 120))
            }
            Some(_) => Ending::Printed(
                [fs::read(&stdout)?, fs::read(&output).unwrap_or_default()].join(&b'\n'),
            ),
        };
        Ok((time, ending))
    }

    fn command(&self, input: &Path, output: &Path) -> std::io::Result<Command> {
        let mut names_input = false;
        let fill = |word: &OsString| match word.to_str() {
            Some(word) => {
                names_input |= INPUT.iter().any(|mark| word.contains(mark));
                let word = INPUT.iter().fold(word.to_owned(), |word, mark| {
                    word.replace(mark, &input.to_string_lossy())
                });
                word.replace(OUTPUT, &output.to_string_lossy()).into()
            }
            None => word.clone(),
        };
        let mut command = Command::new(&self.command[0]);
        command.args(self.command[1..].iter().map(fill));
        command.stdin(if names_input { Stdio::null() } else { File::open(input)?.into() });
        // In a group of their own, its children can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(command)
    }
}

/// One a line or, if any has rules, as a table with those.
pub fn write_puzzles(puzzles: &[Board]) -> std::io::Result<TempPath> {
    let mut file = std::io::BufWriter::new(NamedTempFile::with_suffix(".txt")?);
    let has_rules = puzzles.iter().any(|puzzle| puzzle.view().rules.is_some());
    if has_rules {
        writeln!(file, "puzzle,{}", Rules::COLUMNS.join(","))?;
    }
    for puzzle in puzzles {
        match has_rules {
            true => writeln!(file, "{puzzle},{}", puzzle.rules().texts().join(","))?,
            false => writeln!(file, "{puzzle}")?,
        }
    }
    Ok(file.into_inner()?.into_temp_path())
}

/// A child and all that it starts. Dropping it ends them, so that none slows the next contender.
struct ProcessGroup(Child);

impl ProcessGroup {
    /// The child's status, or `None` if it still runs at the deadline.
    fn wait(
        &mut self,
        deadline: Instant,
        observer: &dyn BenchObserver,
    ) -> Result<Option<ExitStatus>, BenchError> {
        loop {
            let status = self.0.wait_timeout(Duration::from_millis(50))?;
            observer.check()?;
            if status.is_some() || Instant::now() >= deadline {
                return Ok(status);
            }
        }
    }
}

impl Drop for ProcessGroup {
    #[allow(unsafe_code, reason = "the standard library cannot signal a group")]
    fn drop(&mut self) {
        #[cfg(unix)]
        // SAFETY: the call takes two numbers, and touches no memory.
        unsafe {
            libc::killpg(self.0.id().cast_signed(), libc::SIGKILL);
        }
        // These fail only if it has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
