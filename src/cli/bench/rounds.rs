//! Lets the contenders take turns.

use super::contender::Contender;
use super::error::BenchError;
use super::observer::BenchObserver;
use super::plan::BenchPlan;
use super::results::BenchResults;
use super::trial::Trial;
use super::workload::Workload;
use super::{in_memory, whole_process};
use crate::input::Input;

/// Adds a set to `results` for each input.
pub fn run(
    plan: &BenchPlan,
    inputs: &[Input],
    results: &mut BenchResults,
    observer: &mut dyn BenchObserver,
) -> Result<(), BenchError> {
    let runs = inputs.len() as u64 * u64::from(plan.repeats + 1) * plan.contenders.len() as u64;
    let mut done = 0;
    for input in inputs {
        let mut workload = Workload::load(input, plan, observer)?;
        let mut trials: Vec<_> =
            plan.contenders.iter().map(|_| Trial::new(workload.usual_count)).collect();
        // Round 0 warms up. Taking turns spreads changes in the machine's speed over the contenders.
        for round in 0..=plan.repeats {
            for (contender, trial) in plan.contenders.iter().zip(&mut trials) {
                observer.begin(done, runs, &contender.name());
                done += 1;
                match contender {
                    _ if trial.is_over => {}
                    Contender::InMemory(_) if round > 1 && trial.time_left(plan).is_zero() => {}
                    Contender::InMemory(setup) => {
                        workload.draw(trial.count, round);
                        let limit = plan.time_limit / (plan.repeats + 1);
                        trial.add(in_memory::run(*setup, &mut workload, limit, observer)?);
                    }
                    Contender::Peer(peer) | Contender::Process(_, peer) if round == 0 => {
                        whole_process::warm_up(peer, trial, &mut workload, plan, observer)?;
                    }
                    // Part of a process's run says nothing, so it may use all the time that is left.
                    Contender::Peer(peer) | Contender::Process(_, peer) => {
                        workload.draw(trial.count, round);
                        let limit = trial.time_left(plan);
                        trial.add(whole_process::run(peer, &mut workload, limit, observer)?);
                    }
                }
            }
        }
        results.add_set(input.name(), &workload, &plan.contenders, trials);
    }
    Ok(())
}
