use std::sync::{Condvar, Mutex, PoisonError};

use super::cancel::{Cancel, Cancelled};
use super::{TICK, lock};

/// State that tasks use one at a time and in their order, so that no result depends on timing.
///
/// Every task of the run must pass exactly once.
#[derive(Default)]
pub struct InOrder<T> {
    /// The number of the task that may pass, and the state.
    inner: Mutex<(u64, T)>,
    turned: Condvar,
}

impl<T> InOrder<T> {
    pub fn new(state: T) -> Self {
        Self { inner: Mutex::new((0, state)), turned: Condvar::new() }
    }

    pub fn pass<R>(
        &self,
        number: u64,
        cancel: &Cancel,
        visit: impl FnOnce(&mut T) -> R,
    ) -> Result<R, Cancelled> {
        let mut inner = lock(&self.inner);
        while inner.0 != number {
            cancel.check()?;
            inner = self.turned.wait_timeout(inner, TICK).unwrap_or_else(PoisonError::into_inner).0;
        }
        let result = visit(&mut inner.1);
        inner.0 += 1;
        self.turned.notify_all();
        Ok(result)
    }

    /// Uses the state without waiting for any task.
    pub fn peek<R>(&self, visit: impl FnOnce(&mut T) -> R) -> R {
        visit(&mut lock(&self.inner).1)
    }
}
