//! Runs any operation from files to files: input → operation → output, on the pipeline.

mod failure;
mod runner;
mod selection;
mod settings;
mod tasks;
mod view;
mod writer;

use std::sync::Arc;

pub use failure::Failure;
pub use selection::Keep;
pub use settings::{Observer, Progress, Settings};

use self::runner::Runner;
use crate::ops::{Operation, Producer};
use crate::output::Destination;
use crate::report::Report;
use crate::rows::Rows;

/// Runs `operation` on the inputs of `settings`. If the observer cancels, the report says so.
///
/// There is one destination, or one for each of the operation's parts. To commit them is left to the
/// caller, who may have more to do that could fail.
pub fn run<O: Operation<Input = Rows>>(
    operation: Arc<O>,
    settings: Settings,
    destinations: &mut [Destination],
    observer: &mut dyn Observer,
) -> Result<Report, Failure> {
    Runner::new(operation, settings, destinations, tasks::read_inputs)?.run(observer)
}

/// Like [`run`], for an operation without input.
pub fn produce<O: Producer>(
    operation: Arc<O>,
    settings: Settings,
    destinations: &mut [Destination],
    observer: &mut dyn Observer,
) -> Result<Report, Failure> {
    Runner::new(operation, settings, destinations, tasks::ask_for_more)?.run(observer)
}
