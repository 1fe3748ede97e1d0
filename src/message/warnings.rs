//! Warnings, of which only the first few of each kind are spelled out.

use super::setting::{Message, Remediable, Setting, message};
use super::text::grouped;

const SHOWN_OF_A_KIND: u64 = 5;

/// What the warnings of one kind are about, in the plural, such as `rows without a puzzle`.
pub type Kind = &'static str;

#[derive(Debug, thiserror::Error)]
#[error("the text is not UTF-8, and is read as Latin-1")]
pub struct NotUtf8;

impl NotUtf8 {
    pub const KIND: Kind = "files that are not UTF-8";
}

impl Remediable for NotUtf8 {
    fn remedy(&self) -> Option<Message> {
        Some(message![Setting::Encoding, " names another code page"])
    }
}

#[derive(Default)]
pub struct Warnings {
    counts: Vec<(Kind, u64)>,
    messages: Vec<(Kind, Message)>,
    /// The kinds of which one warning is enough, each with its message until that is taken.
    once: Vec<(Kind, Option<Message>)>,
}

impl Warnings {
    pub fn add(&mut self, kind: Kind, message: impl FnOnce() -> Message) {
        if self.count(kind, 1) <= SHOWN_OF_A_KIND {
            self.messages.push((kind, message()));
        }
    }

    pub fn add_once(&mut self, kind: Kind, message: impl FnOnce() -> Message) {
        if self.once.iter().all(|(known, _)| *known != kind) {
            self.once.push((kind, Some(message())));
        }
    }

    /// Adds the warnings that came next.
    pub fn append(&mut self, mut later: Self) {
        for (kind, message) in later.once.drain(..) {
            self.add_once(kind, || message.unwrap_or_default());
        }
        let unshown: Vec<_> = later.unshown().collect();
        for (kind, message) in later.messages {
            self.add(kind, || message);
        }
        for (kind, count) in unshown {
            self.count(kind, count);
        }
    }

    /// The messages that have not been taken yet.
    pub fn take_messages(&mut self) -> Vec<Message> {
        let once = self.once.iter_mut().filter_map(|(_, message)| message.take());
        once.chain(self.messages.drain(..).map(|(_, message)| message)).collect()
    }

    /// A line for each kind that had more warnings than messages.
    pub fn totals(&self) -> Vec<Message> {
        let total = |(kind, more)| {
            format!("{kind}: {} more, {} in all", grouped(more), grouped(more + SHOWN_OF_A_KIND))
        };
        self.unshown().map(total).map(Message::from).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_few_of_a_kind_are_shown_however_they_were_batched() {
        for batch in [1, 3, 7, 20] {
            let mut all = Warnings::default();
            for lines in Vec::from_iter(1..=20).chunks(batch) {
                let mut part = Warnings::default();
                for line in lines {
                    part.add(if *line == 19 { "rare" } else { "common" }, || {
                        line.to_string().into()
                    });
                }
                all.append(part);
            }
            assert_eq!(
                all.take_messages(),
                ["1", "2", "3", "4", "5", "19"].map(|line| message![line])
            );
            assert_eq!(all.totals(), [message!["common: 14 more, 19 in all"]]);
        }
    }
}
