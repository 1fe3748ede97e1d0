//! State that tasks use in their own order.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, Thread};

use crate::cancel::{Cancel, Cancelled, TICK};
use crate::lock::lock;

/// State that tasks use one at a time and in their order, so that no result depends on timing.
///
/// Every task of the run must pass exactly once.
#[derive(Default)]
pub struct InOrder<T> {
    inner: Mutex<Turns<T>>,
}

#[derive(Default)]
struct Turns<T> {
    /// The number of the task that may pass.
    next: u64,
    /// By the turn that they wait for. Waking all at each turn would be quadratic in the threads.
    waiting: BTreeMap<u64, Vec<Thread>>,
    state: T,
}

impl<T> InOrder<T> {
    pub fn new(state: T) -> Self {
        Self { inner: Mutex::new(Turns { next: 0, waiting: BTreeMap::new(), state }) }
    }

    pub fn pass<R>(
        &self,
        number: u64,
        cancel: &Cancel,
        visit: impl FnOnce(&mut T) -> R,
    ) -> Result<R, Cancelled> {
        let mut inner = self.wait_for(number, cancel)?;
        let result = visit(&mut inner.state);
        inner.next += 1;
        let followers = inner.waiting.remove(&(number + 1));
        drop(inner);
        followers.iter().flatten().for_each(Thread::unpark);
        Ok(result)
    }

    /// Reads the state once the task `earlier` has passed. `visit` also gets the latest that has.
    pub fn after<R>(
        &self,
        earlier: u64,
        cancel: &Cancel,
        visit: impl FnOnce(&T, u64) -> R,
    ) -> Result<R, Cancelled> {
        let inner = self.wait_for(earlier + 1, cancel)?;
        Ok(visit(&inner.state, inner.next - 1))
    }

    /// Waits until all tasks before the one with this number have passed.
    fn wait_for(&self, turn: u64, cancel: &Cancel) -> Result<MutexGuard<'_, Turns<T>>, Cancelled> {
        let mut inner = lock(&self.inner);
        if inner.next < turn {
            inner.waiting.entry(turn).or_default().push(thread::current());
        }
        while inner.next < turn {
            cancel.check()?;
            drop(inner);
            thread::park_timeout(TICK);
            inner = lock(&self.inner);
        }
        Ok(inner)
    }

    /// Uses the state without waiting for any task.
    pub fn peek<R>(&self, visit: impl FnOnce(&mut T) -> R) -> R {
        visit(&mut lock(&self.inner).state)
    }
}
