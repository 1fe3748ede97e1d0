//! Answering Ctrl-C while the GIL is released.

use pyo3::prelude::*;

use crate::ops::{Failure, Observer, Progress};
use crate::sync::cancel::Cancelled;

/// Runs Python's signal handlers when asked, and keeps the exception that one raises.
#[derive(Default)]
pub struct Signals {
    raised: Option<PyErr>,
}

impl Signals {
    pub fn check(&mut self) -> Result<(), Cancelled> {
        self.raised = self.raised.take().or_else(|| Python::attach(|py| py.check_signals().err()));
        if self.raised.is_some() { Err(Cancelled) } else { Ok(()) }
    }
}

impl Observer for Signals {
    fn warn(&mut self, message: &str) {
        let log = |py: Python| {
            let logger = py.import("logging")?.call_method1("getLogger", ("ninefold",))?;
            logger
                .call_method1("warning", ("%s", crate::message::text::printable(message)))
                .map(drop)
        };
        self.raised = self.raised.take().or_else(|| Python::attach(log).err());
    }

    fn tick(&mut self, _: Progress) -> Result<(), Cancelled> {
        self.check()
    }
}

/// Runs `work` without the GIL. An exception from a signal handler takes the place of its result.
pub fn detached<T: Send>(
    py: Python,
    work: impl FnOnce(&mut Signals) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let mut signals = Signals::default();
    let result = py.detach(|| work(&mut signals));
    signals.raised.map_or_else(|| Ok(result?), Err)
}
