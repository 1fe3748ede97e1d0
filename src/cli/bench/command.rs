use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use console::Term;

use super::contender::{Contender, Mode, Setup};
use super::observer::BenchObserver;
use super::plan::BenchPlan;
use super::process::Peer;
use super::results::BenchResults;
use super::workload::MOST_PUZZLES;
use super::{baseline, page, render};
use crate::Algorithm;
use crate::cancel::Interrupt;
use crate::cli::exit::{Error, Exit};
use crate::cli::flags::{self, InputFlags, IsaChoice, named, positive_amount, without_repeats};
use crate::cli::session::{Renderers, ReportFiles};
use crate::cli::terminal::{self, Terminal};
use crate::input::{self, Input};
use crate::message::text::grouped;
use crate::ops::Seed;
use crate::output::Destination;
use crate::run::{Failure, available_cores};

const EXAMPLES: &str = "\
Examples:
  ninefold bench puzzles.csv
  ninefold bench puzzles.csv --solver lanes,single,naive --threads 1,2 --report bench.html
  ninefold bench puzzles.csv --report new.json --baseline old.json --fail-on-regression
  ninefold bench puzzles.csv --threads 1 --peer 'mine=./my-solver {input}'";

const RENDERERS: &Renderers<BenchResults> = &[
    (".json", render::json),
    (".md", render::markdown),
    (".html", page::html),
    (".hgrm", render::hgrm),
];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The sets of puzzles, each of which gets a table
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The algorithms to measure
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "auto", value_parser = named(&Algorithm::ALL, Algorithm::name))]
    solver: Vec<Algorithm>,
    /// The instruction sets to measure
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "auto", value_parser = flags::isa(), hide_short_help = true)]
    isa: Vec<IsaChoice>,
    /// The thread counts to measure [default: 1, and the available cores]
    #[arg(short, long, value_name = "NUMBERS", value_delimiter = ',', value_parser = flags::threads)]
    threads: Vec<usize>,
    /// The modes to measure
    #[arg(
        long,
        value_name = "MODES",
        value_delimiter = ',',
        default_value = "unique",
        hide_short_help = true
    )]
    mode: Vec<Mode>,
    /// The same as --mode first
    #[arg(long, conflicts_with = "mode", hide_short_help = true)]
    first: bool,
    /// Time another program as a whole process; repeatable
    ///
    /// It gets one puzzle a line, with dots for blanks, in the file `{input}` or else on standard
    /// input. Solutions that it prints, or writes to `{output}`, are checked. No shell is involved.
    /// Variants come as CSV, with the columns puzzle,variant,regions,cages,sums.
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<Peer>,
    /// The timed runs of each contender, after one to warm up
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    repeats: u32,
    /// The puzzles in a run, up to 10M [default: those of the file, but from 20,000 to 1M]
    ///
    /// A process gets fewer if it has no time for them. Without this flag, a fast one gets more.
    #[arg(long, value_name = "N", value_parser = puzzle_count)]
    puzzles: Option<u64>,
    /// The seconds that a contender may take on a file, over all its runs
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds, hide_short_help = true)]
    time_limit: Duration,
    /// Fixes the random symmetries that are applied to the puzzles
    #[arg(long, value_name = "S", default_value_t = 0, hide_short_help = true)]
    seed: u64,
    /// An earlier JSON report, to show what has changed beyond the noise
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// Exit with 1 if a row is slower than in the baseline, or with =NAME only if that peer is
    ///
    /// A peer that is named must have a figure in the baseline. Without a name, the exit status is 2
    /// if no row can be compared.
    #[arg(long, value_name = "NAME", requires = "baseline", num_args = 0..=1, require_equals = true)]
    fail_on_regression: Option<Option<String>>,
    /// Also write the results to a .json, .md, .html or .hgrm file; repeatable
    #[arg(long, value_name = "PATH")]
    report: Vec<PathBuf>,
    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    reading: InputFlags,
}

impl Args {
    pub fn run(self, program: Vec<OsString>) -> Result<Exit, Error> {
        let contenders = self.contenders(&program)?;
        if let Some(Some(name)) = &self.fail_on_regression
            && self.peer.iter().all(|peer| peer.name != *name)
        {
            return Err(Failure::Invalid(format!(
                "--fail-on-regression: no --peer is called `{name}`"
            ))
            .into());
        }
        let baseline = self.baseline.as_deref().map(baseline::load).transpose()?;
        let listed = input::list(self.files.iter().map(|path| flags::input(path)).collect())?;
        let inputs = Vec::from_iter(listed.into_iter().map(|it| it.input));
        let lengths = inputs.iter().map(Input::probe).collect::<Result<Vec<_>, _>>()?;
        let mut terminal = Terminal::new(!self.quiet);
        terminal.exit_on_signal(lengths.contains(&None));
        let (stdout, reports) =
            (Destination::open(None)?, ReportFiles::open(&self.report, RENDERERS)?);
        reports.refuse_overlaps(std::slice::from_ref(&stdout), &inputs)?;

        let Self { repeats, puzzles, time_limit, .. } = self;
        let plan = BenchPlan {
            contenders,
            repeats,
            puzzles,
            time_limit,
            seed: Seed(self.seed),
            reading: self.reading.options(),
        };
        let mut results = BenchResults::new(&plan);
        let finished = super::rounds::run(&plan, &inputs, &mut results, &mut terminal);
        terminal.clear();
        let comparison =
            baseline.map(|old| baseline::compare(&mut results, &old)).unwrap_or_default();
        results.warnings.clone_from(&comparison.warnings);
        let table = render::text(&results, terminal::screen(&Term::stdout()));
        let finished =
            finished.map_err(Error::from).and_then(|()| Ok(reports.write(&results, &terminal)?));
        match (finished, terminal.signal()) {
            (_, Some(signal)) => {
                stdout.replace_with(table.as_bytes()).map(|()| Ok(Exit::Interrupted(signal)))?
            }
            (Err(error), None) => Err(error),
            (Ok(()), None) => {
                stdout.replace_with(table.as_bytes())?;
                for warning in &results.warnings {
                    terminal::print_warning(warning);
                }
                let mut has_faults = results.has_faults();
                if let Some(peer) = &self.fail_on_regression {
                    for failure in comparison.failures(peer.as_deref())? {
                        terminal::print_error(&failure);
                        has_faults = true;
                    }
                }
                Ok(if has_faults { Exit::Faults } else { Exit::Success })
            }
        }
    }

    fn contenders(&self, program: &[OsString]) -> Result<Vec<Contender>, Error> {
        let threads =
            if self.threads.is_empty() { &[1, available_cores()] } else { &self.threads[..] };
        let modes = if self.first { &[Mode::First] } else { &self.mode[..] };
        let mut own = Vec::new();
        for (&mode, &algorithm) in
            modes.iter().flat_map(|mode| self.solver.iter().map(move |it| (mode, it)))
        {
            for isa in &self.isa {
                let solver = isa.solver()?.algorithm(algorithm);
                own.extend(threads.iter().map(|&threads| Setup::new(solver, mode, threads)));
            }
        }
        let own = without_repeats(&own);
        let as_processes = own
            .iter()
            .filter(|_| !self.peer.is_empty())
            .map(|&setup| Contender::own_process(setup, program));
        let peers = self.peer.iter().cloned().map(Contender::Peer);
        Ok(own.iter().copied().map(Contender::InMemory).chain(peers).chain(as_processes).collect())
    }
}

impl BenchObserver for Terminal {
    fn warn(&mut self, message: &str) {
        crate::run::Observer::warn(self, message);
    }

    fn begin(&mut self, done: u64, total: u64, what: &str) {
        self.exit_on_signal(false);
        self.show(done, Some(total), || crate::message::text::excerpt(what, 40));
    }

    fn interrupt(&self) -> Interrupt {
        Terminal::interrupt(self)
    }
}

fn puzzle_count(text: &str) -> Result<u64, String> {
    match positive_amount(text)? {
        count @ ..=MOST_PUZZLES => Ok(count),
        _ => Err(format!("the limit is {}, as all are held in memory", grouped(MOST_PUZZLES))),
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds =
        text.trim_end_matches('s').parse().ok().filter(|seconds| (1e-3..=1e6).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected seconds, from 0.001 to 1000000".into())
}
