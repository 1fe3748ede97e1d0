//! State that tasks use in their own order.

use std::collections::BTreeMap;
use std::sync::Mutex;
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
    /// By the numbers of their tasks. Waking all at each turn would be quadratic in the threads.
    waiting: BTreeMap<u64, Thread>,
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
        let mut inner = lock(&self.inner);
        while inner.next != number {
            cancel.check()?;
            inner.waiting.entry(number).or_insert_with(thread::current);
            drop(inner);
            thread::park_timeout(TICK);
            inner = lock(&self.inner);
        }
        let result = visit(&mut inner.state);
        inner.next += 1;
        let follower = inner.waiting.remove(&(number + 1));
        drop(inner);
        if let Some(follower) = follower {
            follower.unpark();
        }
        Ok(result)
    }

    /// Uses the state without waiting for any task.
    pub fn peek<R>(&self, visit: impl FnOnce(&mut T) -> R) -> R {
        visit(&mut lock(&self.inner).state)
    }
}
