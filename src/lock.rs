//! Locking a mutex that a panicking thread may have held.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poisoning, because the panic that caused it becomes the run's error anyway.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
