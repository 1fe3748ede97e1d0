//! The parsed rows of one chunk, in arrays that the next chunk reuses.

use std::ops::Range;
use std::sync::Arc;

use super::damage::Damage;
use super::loss::Loss;
use super::remarks::{Place, Remarks};
use crate::board::{Alphabet, BoardKind, BoardList, BoardView, CELLS, Puzzle, RuleSet, Rules};
use crate::message::text::decode;
use crate::rows::Value;

#[derive(Default)]
pub struct Rows {
    file: String,
    rows: Vec<RowEntry>,
    /// Only the readable ones, so that the solver can take them as they are.
    boards: BoardList,
    alphabet: Alphabet,
    /// How the input spelled each of them, if they are 9x9 puzzles from text.
    spellings: Vec<[u8; CELLS]>,
    /// What is wrong with each of the others, its text, and that of any rules.
    damage: Vec<(Damage, Range<usize>, Option<Box<Rules>>)>,
    /// One for each row, if the input has an answer column: an index into `answer_boards`.
    answers: Vec<Result<u32, Damage>>,
    answer_boards: BoardList,
    fields: Vec<StoredField>,
    bytes: Vec<u8>,
    /// Typed input keeps its columns whole instead, one for each slot.
    #[cfg(feature = "parquet")]
    pub arrays: Vec<Option<arrow_array::ArrayRef>>,
    pub operands: Operands,
    pub skipped_lines: u64,
    /// The lines of the rows with a field that no kept column has room for.
    pub lines_with_extra_fields: Vec<u64>,
    pub remarks: Remarks,
}

/// The slots of the fields that an operation looks at, where the input has those.
#[derive(Clone, Debug, Default)]
pub struct Operands {
    /// The one by which rows are grouped.
    pub group: Option<usize>,
    /// One for each column that is compared.
    pub compared: Vec<Option<usize>>,
}

struct RowEntry {
    line: u64,
    /// An index into `boards`, or into `damage`.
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

    /// The boards of the rows that are not malformed.
    pub fn boards(&self) -> &BoardList {
        &self.boards
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line of one of [`Self::boards`].
    pub fn line_of_puzzle(&self, index: usize) -> u64 {
        let row = self.rows[index..].iter().find(|row| row.content == Ok(index as u32));
        row.expect("every puzzle has a row").line
    }

    /// It is 0 if there are no rows.
    pub fn last_line(&self) -> u64 {
        self.rows.last().map_or(0, |row| row.line)
    }

    /// Writes blanks as `blank`. It returns false if that is a digit of these boards.
    pub fn use_blank(&mut self, blank: u8) -> bool {
        self.spellings.clear();
        self.alphabet = self.alphabet.with_blank(blank);
        let mut digits = 1..=self.boards.kind().shape.size() as u8;
        digits.all(|digit| !self.alphabet.character(digit).eq_ignore_ascii_case(&blank))
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().enumerate().map(|(index, entry)| Row { rows: self, entry, index })
    }

    #[inline]
    pub fn row(&self, index: usize) -> Row<'_> {
        Row { rows: self, entry: &self.rows[index], index }
    }

    /// The puzzle that [`Self::push_answer`] would answer, unless it is malformed.
    pub fn next_puzzle_to_answer(&self) -> Option<BoardView<'_>> {
        self.row(self.answers.len()).board().ok()
    }

    /// Empties the arrays for 9x9 puzzles from `file`.
    pub fn reset(&mut self, file: &str) {
        self.reset_for(file, BoardKind::CLASSIC, Alphabet::USUAL);
    }

    /// Empties the arrays for more of the boards that `other` has.
    pub fn reset_like(&mut self, other: &Self) {
        self.reset_for(&other.file, other.boards.kind(), other.alphabet);
    }

    /// Empties the arrays for boards of this kind, which the output will spell in `alphabet`.
    pub fn reset_for(&mut self, file: &str, kind: BoardKind, alphabet: Alphabet) {
        file.clone_into(&mut self.file);
        self.rows.clear();
        self.boards.reset(kind);
        self.answer_boards.reset(BoardKind::of(kind.shape));
        self.alphabet = alphabet;
        self.spellings.clear();
        self.damage.clear();
        self.answers.clear();
        self.fields.clear();
        self.bytes.clear();
        #[cfg(feature = "parquet")]
        self.arrays.clear();
        self.skipped_lines = 0;
        self.lines_with_extra_fields.clear();
        self.remarks = Remarks::default();
    }

    #[inline(always)]
    pub fn push_puzzle(&mut self, line: u64, puzzle: &Puzzle, spelling: &[u8; CELLS]) {
        self.push_entry(line, Ok(self.spellings.len() as u32));
        self.boards.push(puzzle.view());
        self.spellings.push(*spelling);
    }

    /// Adds a board without its own spelling. Then none of the rows may have one.
    #[inline(always)]
    pub fn push_board(&mut self, line: u64, board: BoardView) {
        self.push_entry(line, Ok(self.boards.len() as u32));
        self.boards.push(board);
    }

    /// Like [`Self::push_board`], if `read` succeeds in filling the cells of one.
    #[inline(always)]
    pub fn push_read(&mut self, line: u64, read: impl FnOnce(&mut [u8]) -> bool) -> bool {
        let (index, is_read) = (self.boards.len() as u32, self.boards.push_read(read));
        if is_read {
            self.push_entry(line, Ok(index));
        }
        is_read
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

    /// Adds a malformed row, which keeps its `text` and is named as a fault.
    pub fn push_damaged(&mut self, line: u64, damage: Damage, text: &[u8]) {
        self.remarks.malformed(Place { file: &self.file, line }, &damage);
        self.push_damage(line, damage, text);
    }

    /// Makes the puzzle of the latest row a variant. That row must have one.
    pub fn give_rules(&mut self, rules: RuleSet) {
        self.boards.give_rules(Arc::new(rules));
    }

    pub fn give_all_rules(&mut self, rules: &Arc<RuleSet>) {
        self.boards.give_all_rules(rules);
    }

    /// Has the latest row, which must be malformed, keep the text of its rules.
    pub fn keep_unread_rules(&mut self, rules: Rules) {
        self.damage.last_mut().expect("the row is malformed").2 = Some(rules.into());
    }

    /// Adds another chunk's row without its answer, its fields and its remarks.
    pub fn push_copy(&mut self, row: Row) {
        match row.entry.content {
            Ok(index) => {
                self.push_board(row.line(), row.rows.boards.get(index as usize));
                self.spellings.extend(row.pick(&row.rows.spellings));
            }
            Err(index) => {
                let (damage, span, rules) = &row.rows.damage[index as usize];
                self.push_damage(row.line(), damage.clone(), &row.rows.bytes[span.clone()]);
                rules.iter().for_each(|rules| self.keep_unread_rules(Rules::clone(rules)));
            }
        }
    }

    /// Whole copies of the rows with these rising indices, which keep no others in memory.
    pub fn subset(&self, indices: &[usize]) -> Self {
        let mut subset = Self { operands: self.operands.clone(), ..Self::default() };
        subset.reset_like(self);
        for &index in indices {
            let row = self.row(index);
            subset.push_copy(row);
            if let Some(answer) = row.answer() {
                subset.push_answer_board(answer.map_err(Damage::clone));
            }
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

    /// Keeps only the first rows.
    pub fn truncate(&mut self, rows: usize) {
        let mut kept = self.subset(&Vec::from_iter(0..rows));
        let last_line = kept.last_line();
        let with_extra_fields = self.lines_with_extra_fields.iter();
        kept.lines_with_extra_fields.extend(with_extra_fields.filter(|&&line| line <= last_line));
        kept.remarks = std::mem::take(&mut self.remarks);
        kept.remarks.lost_lines.retain(|&line| line <= last_line);
        *self = kept;
    }

    /// Gives each cell of the puzzles, and of the answers, the one at its place in their order.
    pub fn reorder_cells(&mut self, puzzles: Option<&[usize]>, answers: Option<&[usize]>) {
        if let Some(order) = puzzles {
            self.boards = self.boards.reordered(order);
            for text in &mut self.spellings {
                *text = std::array::from_fn(|cell| text[order[cell]]);
            }
        }
        if let Some(order) = answers {
            self.answer_boards = self.answer_boards.reordered(order);
        }
    }

    fn push_damage(&mut self, line: u64, damage: Damage, text: &[u8]) {
        self.push_entry(line, Err(self.damage.len() as u32));
        let span = self.store(text);
        self.damage.push((damage, span, None));
    }

    /// Like [`Self::push_field`], for a value of another chunk.
    pub fn push_value(&mut self, slot: usize, value: Value) {
        match value {
            #[cfg(feature = "parquet")]
            Value::Arrow(array, index) => self.push_value(slot, Value::from_arrow(array, index)),
            Value::Null => {}
            Value::Bytes(bytes) => self.push_field(slot, bytes, false),
            Value::Json(text) => self.push_field(slot, text.as_bytes(), true),
            other => self.push_field(slot, other.into_text().as_bytes(), false),
        }
    }

    #[inline(always)]
    pub fn push_answer(&mut self, answer: Result<Puzzle, Damage>) {
        match answer {
            Ok(answer) => self.push_answer_board(Ok(answer.view())),
            Err(damage) => self.push_answer_board(Err(damage)),
        }
    }

    /// Like [`Self::push_answer`], for rows of any shape.
    #[inline(always)]
    pub fn push_answer_board(&mut self, answer: Result<BoardView, Damage>) {
        let index = self.answer_boards.len() as u32;
        if let Ok(board) = answer {
            self.answer_boards.push(board);
        }
        self.answers.push(answer.map(|_| index));
    }

    /// Like [`Self::push_answer_board`], for the digits of a board of the rows' shape.
    #[inline(always)]
    pub fn push_answer_digits(&mut self, answer: Result<&[u8], &Damage>) {
        let shape = self.boards.kind().shape;
        self.push_answer_board(
            answer.map(|digits| BoardView::new(shape, digits)).map_err(Damage::clone),
        );
    }

    /// Gives the latest row a field. Slots must come in ascending order.
    pub fn push_field(&mut self, slot: usize, text: &[u8], is_json: bool) {
        let span = self.store(text);
        self.fields.push(StoredField { slot, span, is_json });
    }

    pub fn lose(&mut self, line: u64, loss: &Loss) {
        self.remarks.lose(Place { file: &self.file, line }, loss);
    }

    /// The first row that keeps a field which is not UTF-8.
    pub fn first_not_in_utf8(&self) -> Option<Row<'_>> {
        let is_other =
            |field: &StoredField| str::from_utf8(&self.bytes[field.span.clone()]).is_err();
        if self.bytes.is_ascii() {
            return None;
        }
        self.iter().find(|row| row.stored_fields().iter().any(is_other))
    }

    #[inline]
    fn push_entry(&mut self, line: u64, content: Result<u32, u32>) {
        self.rows.push(RowEntry { line, content, first_field: self.fields.len() });
    }

    fn store(&mut self, text: &[u8]) -> Range<usize> {
        self.bytes.extend_from_slice(text);
        self.bytes.len() - text.len()..self.bytes.len()
    }
}

/// One of a chunk's rows.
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

    pub fn place(&self) -> Place<'a> {
        Place { file: self.file(), line: self.line() }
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
    #[inline(always)]
    pub fn text(&self) -> Value<'a> {
        match self.entry.content {
            Ok(index) => match self.rows.spellings.get(index as usize) {
                Some(text) => Value::Spelled(text),
                None => Value::board(self.rows.boards.get(index as usize), &self.rows.alphabet),
            },
            Err(index) => {
                Value::of_bytes(&self.rows.bytes[self.rows.damage[index as usize].1.clone()])
            }
        }
    }

    /// The rules of a malformed row, as its input has them.
    pub fn unread_rules(&self) -> Option<&'a Rules> {
        self.rows.damage[self.entry.content.err()? as usize].2.as_deref()
    }

    /// That of [`Self::text`].
    pub fn alphabet(&self) -> &'a Alphabet {
        let spelling = self.pick(&self.rows.spellings);
        let has_zeros = spelling.is_some_and(|text| memchr::memchr(b'0', text).is_some());
        if has_zeros { &Alphabet::WITH_ZEROS } else { &self.rows.alphabet }
    }

    /// A board of the row's shape, in its input's alphabet.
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
        self.rows.operands.group.map(|slot| self.field(slot))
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
        if fields[found].is_json { Value::Json(decode(bytes)) } else { Value::of_bytes(bytes) }
    }

    #[inline]
    fn stored_fields(&self) -> &'a [StoredField] {
        let Rows { rows, fields, .. } = self.rows;
        let end = rows.get(self.index + 1).map_or(fields.len(), |next| next.first_field);
        &fields[self.entry.first_field..end]
    }
}
