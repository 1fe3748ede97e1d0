//! One of a chunk's rows.

use super::{RowEntry, Rows, StoredField};
use crate::board::{Alphabet, BoardKind, BoardView, Puzzle};
use crate::message::text::decode;
use crate::rows::{Damage, Value};

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) rows: &'a Rows,
    pub(super) entry: &'a RowEntry,
    pub(super) index: usize,
}

impl<'a> Row<'a> {
    pub fn file(&self) -> &'a str {
        &self.rows.file
    }

    pub fn line(&self) -> u64 {
        self.entry.line
    }

    /// Its place among the rows of its chunk.
    pub fn index(&self) -> usize {
        self.index
    }

    /// That of its input, even if it is malformed.
    #[inline]
    pub fn kind(&self) -> BoardKind {
        self.rows.boards.kind()
    }

    #[inline]
    pub fn board(&self) -> Result<BoardView<'a>, &'a Damage> {
        match self.entry.content {
            Ok(index) => Ok(self.rows.boards.get(index as usize)),
            Err(index) => Err(&self.rows.damage[index as usize].0),
        }
    }

    /// The index of its board among [`Rows::boards`], unless it is malformed.
    #[inline(always)]
    pub fn board_index(&self) -> Option<usize> {
        self.entry.content.ok().map(|index| index as usize)
    }

    /// This row's item in a list that has one for each of [`Rows::boards`].
    #[inline]
    pub fn pick<'b, T>(&self, results: &'b [T]) -> Option<&'b T> {
        results.get(self.board_index()?)
    }

    /// What the `puzzle` column shows: the board, or the text that should have been one.
    #[inline]
    pub fn text(&self) -> Value<'a> {
        match self.entry.content {
            Ok(index) => match self.rows.spellings.get(index as usize) {
                Some(text) => Value::Spelled(text),
                None => Value::board(self.rows.boards.get(index as usize), &self.rows.alphabet),
            },
            Err(index) => {
                Value::Text(decode(&self.rows.bytes[self.rows.damage[index as usize].1.clone()]))
            }
        }
    }

    /// That of [`Self::text`].
    pub fn alphabet(&self) -> &'a Alphabet {
        let spelling = self.pick(&self.rows.spellings);
        let has_zeros = spelling.is_some_and(|text| memchr::memchr(b'0', text).is_some());
        if has_zeros { &Alphabet::WITH_ZEROS } else { &self.rows.alphabet }
    }

    /// A full board of the row's shape, in its input's alphabet.
    #[inline]
    pub fn solution(&self, digits: &'a [u8]) -> Value<'a> {
        Value::Board(digits, self.kind().shape, &self.rows.alphabet)
    }

    /// `None` if the input has no answer column.
    #[inline]
    pub fn answer(&self) -> Option<Result<BoardView<'a>, &'a Damage>> {
        let answer = self.rows.answers.get(self.index)?.as_ref();
        Some(answer.map(|&index| self.rows.answer_boards.get(index as usize)))
    }

    /// What the row is grouped by, if rows are.
    pub fn group(&self) -> Option<Value<'a>> {
        self.rows.group_slot.map(|slot| self.field(slot))
    }

    /// One of the input's other columns, by its slot in the reader's selection.
    pub fn field(&self, slot: usize) -> Value<'a> {
        #[cfg(feature = "parquet")]
        if let Some(Some(array)) = self.rows.arrays.get(slot) {
            return Value::Arrow(array, self.index);
        }
        let fields = self.stored_fields();
        let Ok(found) = fields.binary_search_by_key(&slot, |field| field.slot) else {
            return Value::Null;
        };
        let bytes = &self.rows.bytes[fields[found].span.clone()];
        // Most kept text is boards, and to tell those takes less time than to decode them.
        if let (Ok(spelled), false) = (bytes.try_into(), fields[found].is_json)
            && Puzzle::from_ascii(bytes).is_some()
        {
            return Value::Spelled(spelled);
        }
        let text = decode(bytes);
        if fields[found].is_json { Value::Json(text) } else { Value::Text(text) }
    }

    #[inline]
    pub(super) fn stored_fields(&self) -> &'a [StoredField] {
        let Rows { rows, fields, .. } = self.rows;
        let end = rows.get(self.index + 1).map_or(fields.len(), |next| next.first_field);
        &fields[self.entry.first_field..end]
    }
}
