//! Answering Ctrl-C, and passing on warnings, while the GIL is released.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;

use super::messages::{exception, warn};
use crate::cancel::{Cancel, Cancelled};
use crate::lock::lock;
use crate::message::Wording;
use crate::run::{Failure, Observer, Progress};

/// Calls into Python from the thread that released the GIL, and keeps the first exception.
#[derive(Clone, Default)]
pub struct Signals {
    raised: Arc<Mutex<Option<PyErr>>>,
    /// Remarks are left to the report.
    pub is_quiet: bool,
}

impl Signals {
    pub fn has_raised(&self) -> bool {
        lock(&self.raised).is_some()
    }

    fn call(&self, python: impl FnOnce(Python) -> PyResult<()>) -> Result<(), Cancelled> {
        let mut raised = lock(&self.raised);
        if raised.is_none() {
            *raised = Python::attach(python).err();
        }
        if raised.is_some() { Err(Cancelled) } else { Ok(()) }
    }
}

impl Observer for Signals {
    fn warn(&mut self, message: &str) {
        if self.is_quiet {
            return;
        }
        // If it raises, the next tick stops the run.
        _ = self.call(|py| warn(py, "warn_and_log", message));
    }

    fn tick(&mut self, _: Progress) -> Result<(), Cancelled> {
        self.call(|py| py.check_signals())
    }

    fn cancel_without_ticks(&self) -> Option<Cancel> {
        let signals = self.clone();
        Some(Cancel::polling(Arc::new(move || signals.call(|py| py.check_signals()).is_err())))
    }
}

/// Runs `work` without the GIL. An exception from Python takes the place of its result.
pub fn detached<T: Send>(
    py: Python,
    wording: Wording,
    work: impl FnOnce(&mut Signals) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let mut signals = Signals::default();
    let result = py.detach(|| work(&mut signals));
    if let Some(raised) = lock(&signals.raised).take() {
        return Err(raised);
    }
    result.map_err(|failure| exception(&failure, wording))
}
