//! Answers in a file of their own, which join the puzzles row by row.
//!
//! Only parsing tells how many rows a chunk has, so the reader thread parses both files.

use super::board::{CellBuffer, GivenNotation, Notation};
use super::error::{InputError, InputErrorKind};
use super::format::reader::Chunk;
use super::options::{Answers, Options};
use super::read::read;
use super::reader::{Chunks, Reader};
use super::record::Selection;
use super::source::{BytesRead, Chunking};
use super::syntax::BoardSyntax;
use crate::board::BoardView;
use crate::message::input_summary::InputSummary;
use crate::rows::{Damage, Row, Rows};

const CHUNK_BYTES: usize = 256 << 10;

pub struct AnswerFile<'a> {
    pub summary: InputSummary,
    chunks: Chunks<'a>,
    syntax: BoardSyntax,
    /// Each answer has one field, whose text the rows keep.
    keeps_text: bool,
    /// The latest chunk, and how many of its rows have been taken.
    rows: Rows,
    taken: usize,
    puzzles: u64,
    answers: u64,
}

/// Opens the file of answers, if `options` name one, and lends it to `consume`. Fails afterwards if
/// it has more or fewer rows than the puzzles that were joined with it.
pub fn with_answer_file<E: From<InputError>>(
    options: &Options,
    puzzles: &Notation,
    consume: impl FnOnce(Option<&mut AnswerFile>) -> Result<(), E>,
) -> Result<(), E> {
    let Some(input) = options.answer_file.as_ref().filter(|_| options.answers != Answers::Ignored)
    else {
        return consume(None);
    };
    // It may be laid out in any other way. Detection must see boards in text even where they will
    // not be read, so that the message can name the remedy.
    let (boxes, symbols) = (Some(puzzles.shape()), Some(puzzles.symbols()));
    let given = GivenNotation { size: None, boxes, symbols, allows_numbers: true };
    let own_options = Options {
        syntax: BoardSyntax { extract: true, given, ..options.syntax.clone() },
        token_offset: options.token_offset,
        answers: options.answers.clone(),
        is_answer_file: true,
        ..Options::default()
    };
    read(input, &own_options, &BytesRead::default(), |reader| {
        let mut file = AnswerFile::new(reader, &options.syntax);
        consume(Some(&mut file))?;
        Ok(file.finish()?)
    })
}

impl<'a> AnswerFile<'a> {
    fn new(mut reader: Reader<'a>, syntax: &BoardSyntax) -> Self {
        let syntax = syntax.with_notation(reader.schema().notation);
        let place = reader.schema().puzzle;
        let has_fields = !matches!(&*reader.summary.layout, "grid" | "text");
        let keeps_text = has_fields && place.width == 1;
        let columns = Vec::from_iter(keeps_text.then_some(Some(place.first)));
        let mut summary = reader.summary.clone();
        summary.answer_column = summary.puzzle_column.take();
        // Which board in a reply is the answer depends on the puzzle, so replies are searched when they
        // are joined. Only a chat's boards are needed before, to show that no message has moved.
        reader.row_reader.syntax.extract = reader.schema().has_positional_puzzle();
        let selection = Selection { columns, ..Selection::default() };
        let chunks = reader.into_chunks(selection, Chunking::fixed(CHUNK_BYTES));
        let rows = Rows::default();
        Self { summary, chunks, syntax, keeps_text, rows, taken: 0, puzzles: 0, answers: 0 }
    }

    /// The rows of `chunk` with their answers. `None` once the answers have run out:
    /// the puzzles are then only counted.
    pub fn join(&mut self, chunk: Chunk) -> Result<Option<Chunk>, InputError> {
        let mut rows = Rows::default();
        let bytes = chunk.parse(&mut rows)?;
        self.puzzles += rows.len() as u64;
        while self.answers < self.puzzles {
            let Some(index) = self.advance()? else { return Ok(None) };
            let row = self.rows.row(index);
            let answer = match (rows.boards().kind().shape.size(), self.syntax.notation.size()) {
                // A later file of puzzles may have another size than the first.
                (expected, found) if expected != found => {
                    Err(Damage::OtherSize { expected, found })
                }
                _ => self.answer_in(row, rows.next_puzzle_to_answer()),
            };
            rows.push_answer_digits(answer.as_deref());
        }
        Ok(Some(Chunk::parsed(rows, Ok(bytes))))
    }

    /// Takes the next row, and returns its place in `self.rows`.
    fn advance(&mut self) -> Result<Option<usize>, InputError> {
        while self.taken == self.rows.len() {
            let Some(chunk) = self.chunks.next() else { return Ok(None) };
            chunk?.parse(&mut self.rows)?;
            self.taken = 0;
        }
        self.taken += 1;
        self.answers += 1;
        Ok(Some(self.taken - 1))
    }

    fn answer_in(&self, row: Row, puzzle: Option<BoardView>) -> Result<CellBuffer, Damage> {
        match row.board() {
            Err(damage) if damage.is_absence() || damage.is_of_record() => Err(damage.clone()),
            _ if self.keeps_text => self.syntax.answer_to(puzzle, &row.field(0).into_text()),
            board => board.map(|board| board.cells.into()).map_err(Damage::clone),
        }
    }

    fn finish(mut self) -> Result<(), InputError> {
        while self.advance()?.is_some() {}
        let Self { puzzles, answers, summary, .. } = self;
        if puzzles == answers {
            return Ok(());
        }
        Err(InputErrorKind::AnswerCount { puzzles, answers }.in_file(&summary.file))
    }
}
