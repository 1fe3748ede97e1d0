//! The columns that every operation offers whose rows are puzzles.

use super::column::Column;
use super::facts::Fact;
use super::result_row::ResultRow;
use crate::board::{Alphabet, RulePart};
use crate::message::Remediable;
use crate::rating::{Difficulty, Level, Rating, Technique};
use crate::rows::ValueKind::{Board, Flag, Number, Tenths, Text, Word};
use crate::rows::{Decoration, Value};
use crate::solver::Outcome;
use crate::solver::Status;

pub const PUZZLE: Column = Column::new("puzzle", Board, puzzle);
pub const SOLUTION: Column = Column::new("solution", Board, solution).needing(Fact::Outcome);
pub const STATUS: Column = Column::new("status", Word, status).needing(Fact::Outcome);
pub const FILE: Column = Column::new("file", Text, |row| {
    row.input.map_or(Value::Null, |input| Value::Text(input.file().into()))
});
pub const LINE: Column = Column::new("line", Number, |row| row.input.map(|it| it.line()).into());

/// The fast path of text output relies on the order of the first three.
const FACTS: [Column; 24] = [
    PUZZLE,
    SOLUTION,
    STATUS,
    FILE,
    LINE,
    Column::new("clues", Number, |row| {
        row.input.and_then(|it| it.board().ok()).map(|board| board.clue_count() as u64).into()
    }),
    Column::new("guesses", Number, |row| row.outcome().map(Outcome::guesses).into())
        .needing(Fact::Outcome),
    Column::new("latency_ns", Number, |row| row.outcome().map(Outcome::latency_ns).into())
        .needing(Fact::Outcome),
    Column::new("error", Text, error).needing(Fact::Clash),
    Column::new("minimal", Flag, |row| {
        row.board.and_then(|it| row.facts.minimal.get(it)).copied().into()
    })
    .needing(Fact::Minimal),
    Column::new("minimized", Board, |row| row.as_puzzle(minimized(row))).needing(Fact::Minimized),
    Column::new("canonical", Board, canonical).needing(Fact::Canonical),
    Column::new("rating", Tenths, |row| rated(row, |it| it.rating)).needing(Fact::Difficulty),
    Column::new("level", Word, |row| rated(row, |it| it.level().map(|it| Value::Word(it.name()))))
        .needing(Fact::Level),
    Column::new("technique", Word, |row| rated(row, |it| it.technique))
        .numbering(Technique::names)
        .needing(Fact::Difficulty),
    Column::new("capped", Flag, |row| rated(row, |it| it.capped)).needing(Fact::Difficulty),
    Column::new("pearl", Tenths, |row| rated(row, |it| it.pearl)).needing(Fact::Difficulty),
    Column::new("diamond", Tenths, |row| rated(row, |it| it.diamond)).needing(Fact::Difficulty),
    Column::new("steps", Number, |row| rated(row, |it| u64::from(it.steps)))
        .needing(Fact::Difficulty),
    Column::new("depth", Number, |row| {
        row.board.and_then(|it| row.facts.depths.get(it)).map(|&it| u64::from(it)).into()
    })
    .needing(Fact::Depth),
    Column::new("variant", Text, |row| rule(row, RulePart::Variant)),
    Column::new("regions", Text, |row| rule(row, RulePart::Regions)),
    Column::new("cages", Text, |row| rule(row, RulePart::Cages)),
    Column::new("sums", Text, |row| rule(row, RulePart::Sums)),
];

/// The facts, and then an operation's `own` columns. One with the name of a fact takes its place.
pub fn with_facts(own: &[Column]) -> Vec<Column> {
    let mut columns = FACTS.map(|column| Column { is_shared: true, ..column }).to_vec();
    for &column in own {
        match columns.iter_mut().find(|fact| fact.name == column.name) {
            Some(fact) => *fact = column,
            None => columns.push(column),
        }
    }
    columns
}

#[inline(always)]
pub fn puzzle<'a>(row: &ResultRow<'a>) -> Value<'a> {
    let Some(input) = row.input else { return Value::Null };
    input.text()
}

#[inline(always)]
pub fn solution<'a>(row: &ResultRow<'a>) -> Value<'a> {
    row.as_solution(row.outcome().and_then(Outcome::solution_digits))
}

#[inline(always)]
pub fn status<'a>(row: &ResultRow<'a>) -> Value<'a> {
    Value::Word(row.status().name())
}

/// Why the row has no puzzle, or where its clues clash.
pub fn error<'a>(row: &ResultRow<'a>) -> Value<'a> {
    if let Some(board) = row.board {
        return row.facts.clashes.get(board).map(ToString::to_string).into();
    }
    let damage = row.input.and_then(|input| input.board().err());
    damage.map(|damage| damage.message().worded(row.wording)).into()
}

/// Every word that one of these columns can hold, if it holds words.
pub fn words_of(column: &str) -> Vec<&'static str> {
    match column {
        "status" => Status::ALL.map(Status::name).into(),
        "level" => Level::ALL.map(Level::name).into(),
        "technique" => Technique::names(),
        _ => Vec::new(),
    }
}

/// One column of its rules. A malformed row keeps its text.
pub fn rule<'a>(row: &ResultRow<'a>, part: RulePart) -> Value<'a> {
    let text = row.input.and_then(|input| match input.board().map(|board| board.rules) {
        Ok(Some(rules)) => Some(rules.spell(part)),
        Ok(None) => (part == RulePart::Variant).then(|| "classic".into()),
        Err(_) => input.unread_rules().map(|rules| rules.texts()[part as usize].into()),
    });
    text.filter(|text| !text.is_empty()).into()
}

pub fn minimized<'a>(row: &ResultRow<'a>) -> Option<&'a [u8]> {
    row.facts.minimized.get(row.board?).map(Vec::as_slice)
}

/// A canonical form is a number, so its blanks are zeros.
fn canonical<'a>(row: &ResultRow<'a>) -> Value<'a> {
    let form = row.board.and_then(|board| row.facts.canonical.get(board));
    form.map_or(Value::Null, |form| Value::board(form.view(), &Alphabet::WITH_ZEROS))
}

fn rated<'a, T: Into<Value<'a>>>(row: &ResultRow, part: fn(Difficulty) -> T) -> Value<'a> {
    row.difficulty().map(part).into()
}

/// Gives a drawing its puzzle's rating as a caption, if that has been worked out.
pub fn rating_caption<'a>(row: &ResultRow<'a>, part: Decoration) -> Value<'a> {
    let (Some(found), Decoration::Caption) = (row.difficulty(), part) else { return Value::Null };
    let bound = if found.capped { "at least " } else { "" };
    let level = found.level().map(|level| format!(" ({level})")).unwrap_or_default();
    format!("Rating: {bound}{}{level}", found.rating).into()
}

impl From<Rating> for Value<'_> {
    fn from(rating: Rating) -> Self {
        Self::Tenths(rating.tenths())
    }
}

impl From<Technique> for Value<'_> {
    fn from(technique: Technique) -> Self {
        Self::Word(technique.name())
    }
}
