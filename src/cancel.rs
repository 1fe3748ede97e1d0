//! Stopping work that is under way.

use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::lock::lock;

/// The longest that a waiting thread goes without checking for cancellation.
pub const TICK: Duration = Duration::from_millis(50);

/// A flag that any thread may raise, and that every long loop looks at.
#[derive(Default)]
pub struct Cancel {
    state: AtomicU8,
    poll: Option<Poll>,
}

const LOWERED: u8 = 0;
const POLLING: u8 = 1;
const RAISED: u8 = 2;

/// Says whether the user has asked to stop.
pub type Interrupt = Arc<dyn Fn() -> bool + Send + Sync>;

/// For work on the calling thread, where no other thread is free to ask.
struct Poll {
    is_interrupted: Interrupt,
    checks: AtomicU32,
    last_asked: Mutex<Instant>,
}

/// Reading the clock at every check would slow the solver.
const CHECKS_BETWEEN_CLOCKS: u32 = 32;

/// The work stopped early because its [`Cancel`] was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Cancel {
    /// A flag that raises itself once `is_interrupted`, which the working thread asks now and then.
    pub fn polling(is_interrupted: Interrupt) -> Self {
        let poll = Poll { is_interrupted, checks: 0.into(), last_asked: Instant::now().into() };
        Self { state: POLLING.into(), poll: Some(poll) }
    }

    pub fn raise(&self) {
        self.state.store(RAISED, Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.state.load(Relaxed) == RAISED
    }

    #[inline(always)]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.state.load(Relaxed) == LOWERED { Ok(()) } else { self.check_further() }
    }

    #[cold]
    fn check_further(&self) -> Result<(), Cancelled> {
        if self.poll.as_ref().is_some_and(Poll::is_interrupted) {
            self.raise();
        }
        if self.is_raised() { Err(Cancelled) } else { Ok(()) }
    }

    /// Runs `work` with a flag that nobody else holds, so that it cannot be stopped.
    pub fn never<T>(work: impl FnOnce(&Cancel) -> Result<T, Cancelled>) -> T {
        work(&Cancel::default()).expect("nobody can raise a private flag")
    }
}

impl Poll {
    fn is_interrupted(&self) -> bool {
        let checks = self.checks.load(Relaxed).wrapping_add(1);
        self.checks.store(checks, Relaxed);
        if !checks.is_multiple_of(CHECKS_BETWEEN_CLOCKS) {
            return false;
        }
        let mut last_asked = lock(&self.last_asked);
        if last_asked.elapsed() < TICK {
            return false;
        }
        *last_asked = Instant::now();
        (self.is_interrupted)()
    }
}

pub struct RaiseOnDrop<'a>(pub &'a Cancel);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}
