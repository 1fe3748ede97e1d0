//! The puzzles that have been seen, and where each first stood.

use std::collections::HashSet;
use std::sync::Arc;

use super::index::Index;
use super::key::{Key, Keys};
use crate::board::Shape;
use crate::ops::error::OperationError;
use crate::rows::Rows;

/// A position counts the lines of all files as one.
#[derive(Default)]
pub struct Seen {
    index: Index,
    /// Each file's name, and the position of its line 0.
    files: Vec<(Arc<str>, u64)>,
    last_position: u64,
    styles: HashSet<Style>,
}

/// What two puzzles must have alike to be read as the same.
#[derive(PartialEq, Eq, Hash)]
struct Style {
    shape: Shape,
    counts_from_zero: bool,
}

impl Style {
    fn of(rows: &Rows) -> Option<Self> {
        let row = rows.iter().find(|row| row.board().is_ok())?;
        Some(Self {
            shape: row.kind().shape,
            counts_from_zero: row.alphabet().character(1) == b'0',
        })
    }
}

/// Where an equivalent puzzle stands.
#[derive(Clone)]
pub struct Match {
    pub file: Arc<str>,
    pub line: u64,
}

impl Seen {
    pub(super) fn is_empty(&self) -> bool {
        self.styles.is_empty()
    }

    /// It tells one set from another.
    pub(super) fn checksum(&self) -> u32 {
        self.index.checksum()
    }

    pub(super) fn find(&self, key: Key) -> Option<Match> {
        let position = self.index.find(key)?;
        let (file, start) =
            &self.files[self.files.partition_point(|&(_, start)| start < position) - 1];
        Some(Match { file: Arc::clone(file), line: position - start })
    }

    /// Whether it has seen boards, and all of another shape or first digit than these.
    pub(super) fn is_unlike(&self, rows: &Rows) -> bool {
        !self.styles.is_empty() && Style::of(rows).is_some_and(|it| !self.styles.contains(&it))
    }

    /// The match of each readable row. Those without one are added.
    pub(super) fn find_or_add(
        &mut self,
        rows: &Rows,
        keys: &Keys,
    ) -> Result<Vec<Option<Match>>, OperationError> {
        self.index.check_room_for(keys.len())?;
        self.styles.extend(Style::of(rows));
        let mut matches = Vec::with_capacity(keys.len());
        for (row, key) in rows.iter().filter(|row| row.board().is_ok()).zip(keys.iter()) {
            let found = self.find(key);
            if found.is_none() {
                let position = self.position(row.file(), row.line());
                self.index.insert(key, position);
            }
            matches.push(found);
        }
        Ok(matches)
    }

    /// A file that is named twice starts its lines again, and gets a second entry.
    fn position(&mut self, file: &str, line: u64) -> u64 {
        let start = match self.files.last() {
            Some((name, start)) if **name == *file && start + line >= self.last_position => *start,
            _ => {
                self.files.push((file.into(), self.last_position));
                self.last_position
            }
        };
        self.last_position = start + line;
        self.last_position
    }
}
