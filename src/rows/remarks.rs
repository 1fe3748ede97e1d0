//! All that a run can say without stopping: the faults of rows, and notes for the summary.
//!
//! There is no plain warning, because nobody reads those of a batch job. Each way to name a row here
//! belongs to something that makes the exit status 1. A doubt about a whole input is an error instead.

use super::damage::{Damage, Kind};
use super::loss::Loss;
use crate::message::text::grouped;
use crate::message::{Message, Remediable, message};

const SHOWN_OF_A_KIND: u64 = 5;
pub const MOST_NOTES: usize = 20;

/// A line of a file. Boards in memory have a row and no file, and line 0 is the whole file.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: u64,
}

#[derive(Clone, Default)]
pub struct Remarks {
    counts: Vec<(Kind, u64)>,
    /// The first few faults of each kind, until they are taken to be shown.
    faults: Vec<(Kind, Message)>,
    /// The line of each loss that the report has not counted yet.
    pub lost_lines: Vec<u64>,
    pub notes: Vec<Message>,
}

impl Remarks {
    /// Names a row whose status is `malformed`.
    pub(super) fn malformed(&mut self, place: Place, damage: &Damage) {
        self.add(damage.kind(), || place.before(damage.message()));
    }

    /// Names something that the run drops, which counts like a malformed row.
    pub fn lose(&mut self, place: Place, loss: &Loss) {
        self.lost_lines.push(place.line);
        self.add(loss.kind(), || place.before(loss.message()));
    }

    /// Names the likely cause of an answer that `check` has counted as wrong.
    pub fn wrong_answer(&mut self, place: Place, kind: Kind, cause: impl FnOnce() -> Message) {
        self.add(kind, || place.before(cause()));
    }

    /// Adds a line to the summary. It is only for a case in which nothing is lost.
    pub fn note(&mut self, note: impl Into<Message>) {
        let note = note.into();
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Adds the remarks that came next.
    pub fn append(&mut self, later: Self) {
        let unshown: Vec<_> = later.unshown().collect();
        for (kind, message) in later.faults {
            self.add(kind, || message);
        }
        for (kind, count) in unshown {
            self.count(kind, count);
        }
        self.lost_lines.extend(later.lost_lines);
        later.notes.into_iter().for_each(|note| self.note(note));
    }

    /// The messages about faults that have not been taken yet.
    pub fn take_faults(&mut self) -> Vec<Message> {
        self.faults.drain(..).map(|(_, message)| message).collect()
    }

    /// A line for each kind that had more faults than messages.
    pub fn totals(&self) -> Vec<Message> {
        let total = |(kind, more)| {
            format!("{kind}: {} more, {} in all", grouped(more), grouped(more + SHOWN_OF_A_KIND))
        };
        self.unshown().map(total).map(Message::from).collect()
    }

    fn add(&mut self, kind: Kind, message: impl FnOnce() -> Message) {
        if self.count(kind, 1) <= SHOWN_OF_A_KIND {
            self.faults.push((kind, message()));
        }
    }

    fn unshown(&self) -> impl Iterator<Item = (Kind, u64)> {
        let many = self.counts.iter().filter(|(_, count)| *count > SHOWN_OF_A_KIND);
        many.map(|&(kind, count)| (kind, count - SHOWN_OF_A_KIND))
    }

    fn count(&mut self, kind: Kind, more: u64) -> u64 {
        if let Some((_, count)) = self.counts.iter_mut().find(|(known, _)| *known == kind) {
            *count += more;
            return *count;
        }
        self.counts.push((kind, more));
        more
    }
}

impl Place<'_> {
    fn before(self, message: Message) -> Message {
        let place = match self {
            Self { file: "", line } => format!("row {line}: "),
            Self { file, line: 0 } => format!("{file}: "),
            Self { file, line } => format!("{file}:{line}: "),
        };
        message![place].followed_by(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_few_of_a_kind_are_shown_however_they_were_batched() {
        for batch in [1, 3, 7, 20] {
            let mut all = Remarks::default();
            for lines in Vec::from_iter(1..=20).chunks(batch) {
                let mut part = Remarks::default();
                for line in lines {
                    let kind = if *line == 19 { "rare" } else { "common" };
                    part.add(kind, || line.to_string().into());
                }
                all.append(part);
            }
            assert_eq!(all.take_faults(), ["1", "2", "3", "4", "5", "19"].map(|it| message![it]));
            assert_eq!(all.totals(), [message!["common: 14 more, 19 in all"]]);
        }
    }
}
