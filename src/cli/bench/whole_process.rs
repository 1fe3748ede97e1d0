//! Times a process on the workload, after finding its start-up and the size of its runs.

use std::time::Duration;

use super::answers;
use super::error::BenchError;
use super::observer::BenchObserver;
use super::plan::BenchPlan;
use super::process::Peer;
use super::process::{Ending, write_puzzles};
use super::sizing::{Sizing, is_settled};
use super::trial::{Fault, FaultKind, Run, Trial};
use super::workload::Workload;
use super::workload::usual_most;

const STARTUP_PROBES: usize = 3;

/// Runs `peer` on ever more puzzles, from one up, until their number suits it.
pub fn warm_up(
    peer: &Peer,
    trial: &mut Trial,
    workload: &mut Workload,
    plan: &BenchPlan,
    observer: &dyn BenchObserver,
) -> Result<(), BenchError> {
    measure_startup(peer, trial, workload, plan, observer)?;
    let sizing = Sizing {
        startup: trial.startup.unwrap_or_default(),
        puzzles_in_file: workload.puzzles_in_file(),
        usual_count: workload.usual_count,
        most: usual_most(workload.kind),
        is_chosen: plan.puzzles.is_some(),
    };
    trial.count = 1;
    loop {
        workload.draw(trial.count, 0);
        let run = run(peer, workload, trial.time_left(plan), observer)?;
        let (count, time) = (trial.count, run.time);
        trial.add_warm_up(run);
        if trial.is_over {
            return Ok(());
        }
        // Two runs' time is kept in hand, since some samples are harder than others.
        trial.count = sizing.next(count, time, trial.time_left(plan) / (plan.repeats + 2));
        if is_settled(count, trial.count) || trial.spent > plan.time_limit / 2 {
            return Ok(());
        }
    }
}

/// Start-up is the least time for one puzzle that takes no solving. Many programs refuse no puzzles.
fn measure_startup(
    peer: &Peer,
    trial: &mut Trial,
    workload: &Workload,
    plan: &BenchPlan,
    observer: &dyn BenchObserver,
) -> Result<(), BenchError> {
    let input = write_puzzles(&[workload.trivial_puzzle()])?;
    for _ in 0..STARTUP_PROBES {
        let (time, ending) =
            peer.run(&input, workload.kind.shape, trial.time_left(plan), observer)?;
        trial.spent += time;
        // A failure is left to the next run to show, with a puzzle of the user's.
        let Ending::Printed(_) = ending else { break };
        trial.startup = Some(trial.startup.map_or(time, |least| least.min(time)));
        if trial.spent > plan.time_limit / 10 {
            break;
        }
    }
    Ok(())
}

pub fn run(
    peer: &Peer,
    workload: &mut Workload,
    limit: Duration,
    observer: &dyn BenchObserver,
) -> Result<Run, BenchError> {
    let shape = workload.kind.shape;
    let (time, ending) = peer.run(workload.file()?, shape, limit, observer)?;
    let mut run = Run { time, is_sample: workload.is_sample(), ..Run::default() };
    match ending {
        Ending::TimedOut => run.was_cut = true,
        Ending::Failed(cause) => {
            let kind = FaultKind::Failed(cause);
            run.fault = Some(Fault { kind, puzzle: None, broken_rule: None });
        }
        Ending::Printed(printed) => {
            let boards = answers::boards_in(&printed, shape);
            (run.puzzles, run.is_checked) = (workload.puzzles.len(), !boards.is_empty());
            if run.is_checked {
                run.fault = answers::check(boards, workload);
            }
        }
    }
    Ok(run)
}
