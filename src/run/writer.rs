//! The writer thread's part of a run: it puts the chunks into their outputs, in order.

use super::failure::Failure;
use super::runner::Runner;
use crate::jobs::Jobs;
use crate::lock::lock;
use crate::message::input_summary::InputSummary;
use crate::message::warnings::Warnings;
use crate::ops::Operation;
use crate::output::{EncodedChunk, Sink};
use crate::report::{Stats, Timeline};

/// What has reached the output.
#[derive(Default)]
pub struct Written {
    pub inputs: Vec<InputSummary>,
    pub stats: Stats,
    pub rows_read: u64,
    pub timeline: Timeline,
    pub warnings: Warnings,
}

/// Rows for the writer, with what the observer should learn once they are written.
#[derive(Default)]
pub struct TaskOutput {
    /// Each with the index of its output. The first for an output is its header.
    pub chunks: Vec<(usize, EncodedChunk)>,
    pub rows_read: u64,
    pub warnings: Warnings,
    /// Whether the input has ended, or no more of it is wanted.
    pub is_last: bool,
}

struct Writer<'a, O: Operation> {
    runner: &'a Runner<O>,
    jobs: &'a Jobs,
    sinks: Vec<Sink>,
}

pub fn write<O: Operation>(
    runner: &Runner<O>,
    outputs: impl Iterator<Item = Result<TaskOutput, Failure>>,
    jobs: &Jobs,
) -> Result<(), Failure> {
    let mut writer = Writer { runner, jobs, sinks: Vec::new() };
    for output in outputs {
        let output = output?;
        let is_last = output.is_last;
        writer.write(output)?;
        if is_last {
            writer.write_held_results()?;
            break;
        }
    }
    for (part, sink) in writer.sinks.into_iter().enumerate() {
        let finished = sink.finish(&runner.output_names[part]);
        let warnings = finished.map_err(|kind| runner.failure(part, kind))?;
        lock(&runner.written).warnings.append(warnings);
    }
    Ok(())
}

impl<O: Operation> Writer<'_, O> {
    fn write(&mut self, output: TaskOutput) -> Result<(), Failure> {
        let Self { runner, jobs, sinks } = self;
        let (mut rows, mut escaped_cells) = (0, 0);
        for (part, chunk) in output.chunks {
            rows += chunk.rows;
            escaped_cells += chunk.escaped_cells;
            let result = match sinks.get_mut(part) {
                Some(sink) => sink.write(chunk),
                None => {
                    let handle = std::mem::take(&mut lock(&runner.handles)[part]);
                    Sink::new(handle, &runner.settings.writing, chunk, jobs)
                        .map(|it| sinks.push(it))
                }
            };
            result.map_err(|kind| runner.failure(part, kind))?;
        }
        let written = &mut *lock(&runner.written);
        written.stats.rows_written += rows;
        written.stats.escaped_cells += escaped_cells;
        written.warnings.append(output.warnings);
        written.rows_read += output.rows_read;
        written.timeline.add(runner.started.elapsed(), written.rows_read);
        Ok(())
    }

    fn write_held_results(&mut self) -> Result<(), Failure> {
        let runner = self.runner;
        for held in runner.operation.conclude() {
            let mut encoders = runner.encoders();
            for row in held.iter(runner.settings.wording) {
                Runner::<O>::encode(&mut encoders, row);
            }
            self.write(runner.finish(encoders)?)?;
        }
        Ok(())
    }
}
