//! Stopping work that is under way.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that any thread may raise, and that every long loop looks at.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

/// The work stopped early because its [`Cancel`] was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cancelled;

impl Cancel {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline(always)]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Runs `work` with a flag that nobody else holds, so that it cannot be stopped.
    pub fn never<T>(work: impl FnOnce(&Cancel) -> Result<T, Cancelled>) -> T {
        work(&Cancel::default()).expect("nobody can raise a private flag")
    }
}
