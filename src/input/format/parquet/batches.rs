//! Has workers decode row groups, several at once, and hands out their rows in order.
//!
//! A job decodes a few megabytes and returns, so no worker waits and no row group is held whole.
//! The next job for the oldest row group runs while the last one's batches are solved.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::decoder::{Decoder, Decoding, ROW_BYTES};
use super::footer::Span;
use crate::input::error::InputErrorKind;
use crate::input::format::arrow::Batch;
use crate::input::source::BytesRead;
use crate::jobs::{Jobs, Pending};

/// A span is the row groups that one decoder reads. Smaller groups than this are joined, since each
/// span opens its columns anew and ends with a short batch.
const LEAST_SPAN_ROWS: u64 = 8192;

/// What one job decodes, as text: this much for each worker, and less at the start of a file.
const JOB_BYTES: u64 = 1 << 20;
const FIRST_JOB_BYTES: u64 = 256 << 10;
const MOST_JOB_BYTES: u64 = 16 << 20;
const MOST_OPEN_SPANS: usize = 8;

/// A larger span gains little from a head start, and its pages may be as large as itself.
const MOST_BYTES_TO_OPEN_EARLY: u64 = 64 << 20;

pub struct Batches {
    jobs: Jobs,
    plan: Arc<Decoding>,
    unopened: VecDeque<Span>,
    /// One job for each open span, the oldest first.
    decoding: VecDeque<Pending<Decoded>>,
    ready: std::vec::IntoIter<Result<Batch, InputErrorKind>>,
    rows_taken: u64,
    bytes_read: BytesRead,
}

struct Decoded {
    batches: Vec<Result<Batch, InputErrorKind>>,
    /// Unless its span has ended or failed.
    decoder: Option<Decoder>,
}

impl Batches {
    pub(super) fn new(
        plan: Decoding,
        groups: Range<usize>,
        bytes_read: BytesRead,
        jobs: Jobs,
    ) -> Self {
        let mut spans = VecDeque::<Span>::new();
        let mut row = plan.footer.rows_before(groups.start);
        for group in groups {
            let rows = plan.footer.metadata.row_group(group).num_rows().cast_unsigned();
            let next = Span { groups: group..group + 1, rows: row..row + rows };
            row += rows;
            match spans.back_mut() {
                Some(last) if rows == 0 || last.rows.end - last.rows.start < LEAST_SPAN_ROWS => {
                    (last.groups.end, last.rows.end) = (next.groups.end, next.rows.end);
                }
                _ => spans.push_back(next),
            }
        }
        let (plan, decoding, ready) = (Arc::new(plan), VecDeque::new(), Vec::new().into_iter());
        Self { jobs, plan, unopened: spans, decoding, ready, rows_taken: 0, bytes_read }
    }

    /// The next rows, and their share of the file's bytes.
    pub fn next(&mut self) -> Result<Option<(Batch, u64)>, InputErrorKind> {
        loop {
            if let Some(batch) = self.ready.next().transpose()? {
                let bytes_before = self.share_of_the_file();
                self.rows_taken += batch.rows as u64;
                let bytes = self.share_of_the_file() - bytes_before;
                self.bytes_read.add(bytes);
                return Ok(Some((batch, bytes)));
            }
            self.open_spans();
            let Some(oldest) = self.decoding.pop_front() else { return Ok(None) };
            let Decoded { batches, decoder } = oldest.wait();
            match decoder {
                Some(decoder) => self.decoding.push_front(self.start(decoder)),
                None => self.open_spans(),
            }
            self.ready = batches.into_iter();
        }
    }

    fn share_of_the_file(&self) -> u64 {
        let footer = &self.plan.footer;
        (u128::from(footer.length) * u128::from(self.rows_taken) / u128::from(footer.rows)) as u64
    }

    fn open_spans(&mut self) {
        while self.decoding.len() < self.jobs.workers.min(MOST_OPEN_SPANS)
            && let Some(span) = self.unopened.front()
            && (self.decoding.is_empty()
                || self.plan.unpacked_bytes(span) <= MOST_BYTES_TO_OPEN_EARLY)
        {
            let decoder = Decoder::new(Arc::clone(&self.plan), span.clone());
            self.unopened.pop_front();
            self.decoding.push_back(self.start(decoder));
        }
    }

    fn start(&self, decoder: Decoder) -> Pending<Decoded> {
        let most = (JOB_BYTES * self.jobs.workers as u64).min(MOST_JOB_BYTES);
        let bytes = self.rows_taken.saturating_mul(ROW_BYTES).clamp(FIRST_JOB_BYTES, most);
        self.jobs.start(move || decode(decoder, bytes))
    }
}

fn decode(mut decoder: Decoder, wanted_bytes: u64) -> Decoded {
    let (mut batches, end) = (Vec::new(), decoder.bytes_decoded + wanted_bytes);
    while decoder.bytes_decoded < end {
        let batch = decoder.next().transpose();
        let has_ended = !matches!(batch, Some(Ok(_)));
        batches.extend(batch);
        if has_ended {
            return Decoded { batches, decoder: None };
        }
    }
    Decoded { batches, decoder: Some(decoder) }
}
