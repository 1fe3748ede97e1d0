//! The parsed rows of one chunk, in arrays that the next chunk reuses.

use std::ops::Range;

use super::damage::Damage;
use crate::board::{CELLS, Puzzle};
use crate::message::text::decode;
use crate::message::warnings::{Kind, NotUtf8, Warnings};
use crate::message::{Message, Remediable, message};
use crate::rows::Value;

#[derive(Default)]
pub struct Rows {
    file: String,
    rows: Vec<RowEntry>,
    /// Only the readable ones, so that the solver can take them as they are.
    puzzles: Vec<Puzzle>,
    /// How the input spelled each of them, or empty if it had no text.
    spellings: Vec<[u8; CELLS]>,
    /// What is wrong with each of the others, and its text.
    damage: Vec<(Damage, Range<usize>)>,
    /// One for each row, if the input has an answer column.
    answers: Vec<Result<Puzzle, Damage>>,
    fields: Vec<StoredField>,
    bytes: Vec<u8>,
    /// Typed input keeps its columns whole instead, one for each slot.
    #[cfg(feature = "parquet")]
    pub arrays: Vec<Option<arrow_array::ArrayRef>>,
    /// The slot of the field by which rows are grouped.
    pub group_slot: Option<usize>,
    pub skipped_lines: u64,
    pub warnings: Warnings,
}

struct RowEntry {
    line: u64,
    /// An index into `puzzles`, or into `damage`.
    content: Result<u32, u32>,
    first_field: usize,
}

struct StoredField {
    slot: usize,
    span: Range<usize>,
    is_json: bool,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The puzzles of the rows that are not malformed.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line of one of [`Self::puzzles`].
    pub fn line_of_puzzle(&self, index: usize) -> u64 {
        let row = self.rows[index..].iter().find(|row| row.content == Ok(index as u32));
        row.expect("every puzzle has a row").line
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().enumerate().map(|(index, entry)| Row { rows: self, entry, index })
    }

    #[inline]
    pub fn row(&self, index: usize) -> Row<'_> {
        Row { rows: self, entry: &self.rows[index], index }
    }

    /// The puzzle that [`Self::push_answer`] would answer, unless it is malformed.
    pub fn next_to_answer(&self) -> Option<&Puzzle> {
        self.row(self.answers.len()).puzzle().ok()
    }

    /// Empties the arrays for rows from `file`.
    pub fn reset(&mut self, file: &str) {
        file.clone_into(&mut self.file);
        self.rows.clear();
        self.puzzles.clear();
        self.spellings.clear();
        self.damage.clear();
        self.answers.clear();
        self.fields.clear();
        self.bytes.clear();
        #[cfg(feature = "parquet")]
        self.arrays.clear();
        self.skipped_lines = 0;
        self.warnings = Warnings::default();
    }

    #[inline(always)]
    pub fn push_puzzle(&mut self, line: u64, puzzle: &Puzzle, spelling: &[u8; CELLS]) {
        self.push_entry(line, Ok(self.puzzles.len() as u32));
        self.puzzles.push(*puzzle);
        self.spellings.push(*spelling);
    }

    /// Adds a puzzle that has no text. Then none of the rows may have any.
    #[inline(always)]
    pub fn push_unspelled(&mut self, line: u64, puzzle: &Puzzle) {
        self.push_entry(line, Ok(self.puzzles.len() as u32));
        self.puzzles.push(*puzzle);
    }

    /// Adds a row if `text` is 81 characters of `0-9` and `.`, as nearly all are.
    #[inline(always)]
    pub fn push_plain(&mut self, line: u64, text: &[u8]) -> bool {
        let (Ok(spelling), Some(puzzle)) = (text.try_into(), Puzzle::from_ascii(text)) else {
            return false;
        };
        self.push_puzzle(line, &puzzle, spelling);
        true
    }

    /// Adds a malformed row, which keeps its `text` and gives a warning.
    pub fn push_damaged(&mut self, line: u64, damage: Damage, text: &[u8]) {
        self.warnings.add(damage.kind(), || at_line(&self.file, line, damage.message()));
        self.push_damage(line, damage, text);
    }

    /// Adds another chunk's row without its answer, its fields and its warning.
    pub fn push_copy(&mut self, row: Row) {
        match row.entry.content {
            Ok(index) => {
                let (puzzles, spellings) = (&row.rows.puzzles, &row.rows.spellings);
                self.push_puzzle(row.line(), &puzzles[index as usize], &spellings[index as usize]);
            }
            Err(index) => {
                let (damage, span) = &row.rows.damage[index as usize];
                self.push_damage(row.line(), damage.clone(), &row.rows.bytes[span.clone()]);
            }
        }
    }

    /// Whole copies of the rows with these rising indices, which keep no others in memory.
    pub fn subset(&self, indices: &[usize]) -> Self {
        let mut subset =
            Self { file: self.file.clone(), group_slot: self.group_slot, ..Self::default() };
        for &index in indices {
            let row = self.row(index);
            match row.puzzle() {
                Ok(puzzle) if self.spellings.is_empty() => {
                    subset.push_unspelled(row.line(), puzzle)
                }
                _ => subset.push_copy(row),
            }
            subset.answers.extend(row.answer().cloned());
            for field in row.stored_fields() {
                subset.push_field(field.slot, &self.bytes[field.span.clone()], field.is_json);
            }
        }
        #[cfg(feature = "parquet")]
        for array in &self.arrays {
            let elements = |array| super::value::typed::copy_of_elements(array, indices);
            subset.arrays.push(array.as_ref().map(elements));
        }
        subset
    }

    fn push_damage(&mut self, line: u64, damage: Damage, text: &[u8]) {
        self.push_entry(line, Err(self.damage.len() as u32));
        let span = self.store(text);
        self.damage.push((damage, span));
    }

    /// Like [`Self::push_field`], for a value of another chunk.
    pub fn push_value(&mut self, slot: usize, value: Value) {
        match value {
            #[cfg(feature = "parquet")]
            Value::Arrow(array, index) => self.push_value(slot, Value::from_arrow(array, index)),
            Value::Null => {}
            Value::Json(text) => self.push_field(slot, text.as_bytes(), true),
            other => self.push_field(slot, other.into_text().as_bytes(), false),
        }
    }

    #[inline(always)]
    pub fn push_answer(&mut self, answer: Result<Puzzle, Damage>) {
        self.answers.push(answer);
    }

    /// Gives the latest row a field. Slots must come in ascending order.
    pub fn push_field(&mut self, slot: usize, text: &[u8], is_json: bool) {
        let span = self.store(text);
        self.fields.push(StoredField { slot, span, is_json });
    }

    pub fn warn(&mut self, line: u64, kind: Kind, text: &str) {
        self.warnings.add(kind, || at_line(&self.file, line, message![text]));
    }

    pub fn warn_of_extra_fields(&mut self, line: u64) {
        let message = "the row has a field that the first rows lack, so the kept columns may lack \
                       it or be shifted";
        self.warn(line, "rows with extra fields", message);
    }

    #[inline]
    fn push_entry(&mut self, line: u64, content: Result<u32, u32>) {
        self.rows.push(RowEntry { line, content, first_field: self.fields.len() });
    }

    fn store(&mut self, text: &[u8]) -> Range<usize> {
        if !text.is_ascii() && str::from_utf8(text).is_err() {
            let (file, line) = (&self.file, self.rows.last().map_or(0, |row| row.line));
            self.warnings.add_once(NotUtf8::KIND, || at_line(file, line, NotUtf8.message()));
        }
        self.bytes.extend_from_slice(text);
        self.bytes.len() - text.len()..self.bytes.len()
    }
}

/// A message about a line of a file, or about a row of boards that come from none.
pub fn at_line(file: &str, line: u64, message: Message) -> Message {
    let place = if file.is_empty() { format!("row {line}: ") } else { format!("{file}:{line}: ") };
    message![place].followed_by(message)
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    rows: &'a Rows,
    entry: &'a RowEntry,
    index: usize,
}

impl<'a> Row<'a> {
    pub fn file(&self) -> &'a str {
        &self.rows.file
    }

    pub fn line(&self) -> u64 {
        self.entry.line
    }

    #[inline]
    pub fn puzzle(&self) -> Result<&'a Puzzle, &'a Damage> {
        match self.entry.content {
            Ok(index) => Ok(&self.rows.puzzles[index as usize]),
            Err(index) => Err(&self.rows.damage[index as usize].0),
        }
    }

    /// This row's item in a list that has one for each of [`Rows::puzzles`].
    #[inline]
    pub fn pick<'b, T>(&self, results: &'b [T]) -> Option<&'b T> {
        results.get(self.entry.content.ok()? as usize)
    }

    pub fn pick_mut<'b, T>(&self, results: &'b mut [T]) -> Option<&'b mut T> {
        results.get_mut(self.entry.content.ok()? as usize)
    }

    /// What the `puzzle` column shows: the board, or the text that should have been one.
    #[inline]
    pub fn text(&self) -> Value<'a> {
        match self.entry.content {
            Ok(index) => match self.rows.spellings.get(index as usize) {
                Some(text) => Value::Spelled(text),
                None => Value::Board(&self.rows.puzzles[index as usize].0, b'.'),
            },
            Err(index) => {
                Value::Text(decode(&self.rows.bytes[self.rows.damage[index as usize].1.clone()]))
            }
        }
    }

    /// The character for a blank in [`Self::text`].
    pub fn blank(&self) -> u8 {
        let has_zeros = self
            .pick(&self.rows.spellings)
            .is_some_and(|text| memchr::memchr(b'0', text).is_some());
        if has_zeros { b'0' } else { b'.' }
    }

    /// `None` if the input has no answer column.
    pub fn answer(&self) -> Option<&'a Result<Puzzle, Damage>> {
        self.rows.answers.get(self.index)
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
        let text = decode(&self.rows.bytes[fields[found].span.clone()]);
        if fields[found].is_json { Value::Json(text) } else { Value::Text(text) }
    }

    #[inline]
    fn stored_fields(&self) -> &'a [StoredField] {
        let Rows { rows, fields, .. } = self.rows;
        let end = rows.get(self.index + 1).map_or(fields.len(), |next| next.first_field);
        &fields[self.entry.first_field..end]
    }
}
