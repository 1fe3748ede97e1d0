//! Parallel work on data that is already in memory, and so needs neither reader nor writer.

use std::ops::{Range, RangeInclusive};
use std::sync::Mutex;

use crossbeam_channel::bounded;

use super::{PipelineError, guarded, lock, new_pool, wait};
use crate::sync::cancel::{Cancel, Cancelled};

/// Cuts `0..count` into ranges that shrink towards the end, so that all threads finish together.
pub fn shares(
    count: usize,
    threads: usize,
    sizes: RangeInclusive<usize>,
) -> impl Iterator<Item = Range<usize>> + Send {
    let mut start = 0;
    std::iter::from_fn(move || {
        let left = count - start;
        let wanted = if threads == 1 { left } else { left / (2 * threads) };
        let share = start..start + wanted.clamp(*sizes.start(), *sizes.end()).min(left);
        start = share.end;
        (!share.is_empty()).then_some(share)
    })
}

/// Runs `work` on every task, with one thread for each of `states`, while `watch` may cancel.
pub fn share_out<T, W: Send, E: From<Cancelled> + From<PipelineError> + Send>(
    tasks: impl Iterator<Item = T> + Send,
    states: &mut [W],
    work: impl Fn(T, &mut W, &Cancel) -> Result<(), E> + Sync,
    mut watch: impl FnMut() -> Result<(), Cancelled>,
) -> Result<(), E> {
    let (threads, tasks, cancel) = (states.len(), Mutex::new(tasks), Cancel::default());
    let next = || lock(&tasks).next();
    let (finish, done) = bounded(threads);
    new_pool(threads)?.in_place_scope(|scope| {
        for state in states {
            scope.spawn(|_| {
                let _ = finish.send(guarded(|| {
                    std::iter::from_fn(next).try_for_each(|task| {
                        cancel.check()?;
                        work(task, state, &cancel)
                    })
                }));
            });
        }
        let result = (0..threads).try_for_each(|_| wait(&done, &mut watch)?);
        cancel.raise();
        result
    })
}
