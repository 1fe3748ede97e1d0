//! Times a whole process, and checks the solutions that it prints.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;
use wait_timeout::ChildExt;

use super::{BenchError, BenchObserver, PeerFault, Run, Workload};
use crate::board::spell;
use crate::{Puzzle, Status};

const INPUT: [&str; 2] = ["{input}", "{}"];
const OUTPUT: &str = "{output}";

#[derive(Clone, Debug)]
pub struct Peer {
    pub name: String,
    pub command: Vec<OsString>,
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
        Ok(Self { name: name.into(), command: words.into_iter().map(OsString::from).collect() })
    }
}

impl Peer {
    pub(super) fn run(
        &self,
        workload: &mut Workload,
        limit: Duration,
        observer: &dyn BenchObserver,
    ) -> Result<Run, BenchError> {
        if workload.file.is_none() {
            workload.file = Some(write_puzzles(&workload.puzzles)?.into_temp_path());
        }
        let input: &Path = workload.file.as_ref().expect("just written");
        let folder = tempfile::tempdir()?;
        let [stdout, stderr, output] =
            ["stdout", "stderr", "output"].map(|name| folder.path().join(name));
        let mut command = self.command(input, &output)?;
        command.stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);

        let started = Instant::now();
        let program = self.command[0].to_string_lossy().into();
        let child = command.spawn().map_err(|source| BenchError::Peer { program, source })?;
        let status = wait(child, started + limit, observer)?;
        let mut run = Run { time: started.elapsed(), ..Run::default() };
        match status {
            None => run.was_cut = true,
            Some(status) if !status.success() => {
                let said = String::from_utf8_lossy(&fs::read(&stderr)?)
                    .lines()
                    .next_back()
                    .map(|it| format!(": {it}"));
                run.fault = Some(PeerFault::Failed(crate::message::text::excerpt(
                    &format!("{status}{}", said.unwrap_or_default()),
                    120,
                )));
            }
            Some(_) => {
                let printed =
                    [fs::read(&stdout)?, fs::read(&output).unwrap_or_default()].join(&b'\n');
                let boards = full_boards(&printed);
                (run.puzzles, run.is_checked) = (workload.puzzles.len(), !boards.is_empty());
                run.fault = check(&boards, workload).filter(|_| run.is_checked);
            }
        }
        Ok(run)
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
        Ok(command)
    }
}

fn write_puzzles(puzzles: &[Puzzle]) -> std::io::Result<NamedTempFile> {
    let mut file = std::io::BufWriter::new(NamedTempFile::with_suffix(".txt")?);
    for puzzle in puzzles {
        file.write_all(&spell(&puzzle.0, b'.'))?;
        file.write_all(b"\n")?;
    }
    Ok(file.into_inner()?)
}

/// The child's status, or `None` if it had to be ended at the deadline.
fn wait(
    mut child: Child,
    deadline: Instant,
    observer: &dyn BenchObserver,
) -> Result<Option<ExitStatus>, BenchError> {
    while Instant::now() < deadline && observer.check().is_ok() {
        if let Some(status) = child.wait_timeout(Duration::from_millis(50))? {
            return observer.check().map(|()| Some(status));
        }
    }
    child.kill()?;
    child.wait()?;
    observer.check().map(|()| None)
}

/// Every run of exactly 81 digits without a blank.
fn full_boards(printed: &[u8]) -> Vec<Puzzle> {
    let runs = printed.split(|byte| !byte.is_ascii_digit() && *byte != b'.');
    runs.filter_map(Puzzle::from_ascii).filter(|board| !board.0.contains(&0)).collect()
}

/// Every board must solve some puzzle, and every puzzle with one solution must have it, in any order.
fn check(boards: &[Puzzle], workload: &Workload) -> Option<PeerFault> {
    let expected: HashSet<&Puzzle> = workload.solutions.iter().flatten().collect();
    let echoes: HashSet<&Puzzle> =
        workload.puzzles.iter().filter(|puzzle| !puzzle.0.contains(&0)).collect();
    let is_open = |index: &usize| workload.status(*index) == Status::Multiple;
    let open: Vec<&Puzzle> =
        (0..workload.puzzles.len()).filter(is_open).map(|at| &workload.puzzles[at]).collect();
    let mut next = 0;
    for board in boards.iter().filter(|board| !expected.contains(board) && !echoes.contains(board))
    {
        // Most programs keep the order, so the search goes on from the last match.
        let solved = (next..open.len()).chain(0..next).find(|&at| open[at].is_solved_by(&board.0));
        let Some(solved) = solved else { return Some(PeerFault::Wrong(board.to_string())) };
        next = solved;
    }
    let printed: HashSet<&Puzzle> = boards.iter().collect();
    Some(expected.difference(&printed).count())
        .filter(|&missing| missing > 0)
        .map(PeerFault::Missing)
}
