//! What threads share: a flag to stop, state that is used in order, jobs, and spare buffers.

pub mod buffers;
pub mod cancel;
pub mod in_order;
pub mod jobs;
pub mod relay;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The longest that a waiting thread goes without checking for cancellation.
pub const TICK: Duration = Duration::from_millis(50);

/// Locks a mutex even after a panic, which is reported on its own.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
