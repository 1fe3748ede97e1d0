//! A value that each task hands to the next.

use crossbeam_channel::{Receiver, Sender, bounded};

/// Gives out turns, in the order of the tasks.
pub struct Relay<T>(Receiver<T>);

/// Dropping it without passing the value on ends the relay, so no later task waits for ever.
pub struct Turn<T> {
    before: Receiver<T>,
    after: Sender<T>,
}

impl<T> Relay<T> {
    pub fn new(first: T) -> Self {
        let (sender, receiver) = bounded(1);
        let _ = sender.send(first);
        Self(receiver)
    }

    pub fn next_turn(&mut self) -> Turn<T> {
        let (after, next) = bounded(1);
        Turn { before: std::mem::replace(&mut self.0, next), after }
    }
}

impl<T> Turn<T> {
    /// Whether [`Self::take`] has a value at once.
    pub fn has_come(&self) -> bool {
        !self.before.is_empty()
    }

    /// Waits for the task before. `None` if the relay has ended.
    pub fn take(&self) -> Option<T> {
        self.before.recv().ok()
    }

    pub fn pass(self, value: T) {
        let _ = self.after.send(value);
    }
}
