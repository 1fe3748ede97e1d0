//! What an output shows of an operation's columns, which in formats that are no tables is only a few.

use std::borrow::Cow;

use super::selection::Keep;
use super::settings::Settings;
use crate::board::{Rules, Shape};
use crate::input::{BoardPlace, Notation, Schema};
use crate::message::text::listing;
use crate::message::{Message, Setting, message};
use crate::ops::{Column, Description, Fact, FactSet, ResultRow, fact_columns};
use crate::output::{ColumnId, Format, Heading, OutputPlan, Role};
use crate::rows::Remarks;
use crate::rows::{Decoration, Value, ValueKind};
use crate::run::failure::Failure;

/// The columns that a book shows.
const BOOK: [&str; 3] = ["puzzle", "solution", "level"];

pub struct Plan {
    pub output: OutputPlan,
    /// What must be worked out for each row that is written.
    pub facts: FactSet,
    /// All of the operation's.
    columns: Vec<Column>,
    board: Column,
    decoration: for<'a> fn(&ResultRow<'a>, Decoration) -> Value<'a>,
    /// Whether `puzzle`, `solution` and `status` are the shared columns, which can be called directly.
    has_usual_start: bool,
    shows_puzzle: bool,
}

impl Plan {
    /// The plan of an output that shows these `headings`, as far as its format can.
    pub fn new(
        description: &Description,
        headings: Vec<Heading>,
        settings: &Settings,
        first: Option<&Schema>,
        shape: Shape,
        to_terminal: bool,
    ) -> Self {
        let board = board_heading(description, &settings.columns);
        let is_named = |heading: &Heading| settings.columns.contains(&heading.name);
        let is_detail = |heading: &Heading| {
            let is_rule = Rules::COLUMNS.contains(&&*heading.name);
            let is_drawn = heading.kind == ValueKind::Board || heading.name == "status" || is_rule;
            heading.name != board.name && (is_named(heading) || !is_drawn)
        };
        let format = settings.writing.format;
        let headings = match format {
            Format::Npz => with_kept_boards(headings, &settings.keep, first),
            Format::Pretty => {
                [board.clone()].into_iter().chain(headings.into_iter().filter(is_detail)).collect()
            }
            _ if format.shows_boards() => vec![board],
            _ => headings,
        };
        let name_of = |heading: &Heading| match heading.column {
            ColumnId::Result(index) => Some(description.columns[index].name),
            ColumnId::Board => Some(description.board),
            _ => None,
        };
        let mut shown = Vec::from_iter(headings.iter().filter_map(name_of));
        match format {
            // A book also prints verdicts. Its `level` comes below, since only 9x9 puzzles have one.
            Format::Html => shown = vec!["puzzle", "solution", "status"],
            Format::Pretty if description.draws_verdicts => shown.extend(["status", "error"]),
            _ => {}
        }
        let mut facts = description.facts_in(&shown);
        if format == Format::Html && description.column("level").is_some() {
            facts.insert(Fact::LevelIfAny);
        }

        let mut options = settings.writing.clone();
        options.token_offset = options.token_offset.or(settings.reading.token_offset);
        let mut plan = OutputPlan::new(options, headings, to_terminal);
        plan.shape = shape;
        plan.has_named_details = plan.headings.iter().skip(1).any(is_named);
        let syntax =
            settings.reading.syntax.with_notation(first.map(|it| it.notation).unwrap_or_default());
        plan.read_board = Some(Box::new(move |fields: &[Cow<str>]| match fields {
            [field] => syntax.answer(field).ok().map(|board| board.to_vec()),
            cells => syntax
                .cells(cells.iter().map(|it| it.as_bytes()))
                .ok()
                .map(|it| it.cells.digits.to_vec()),
        }));
        let columns = description.columns.clone();
        Self {
            output: plan,
            facts,
            board: *description.column(description.board).expect("an operation has its own board"),
            decoration: description.decoration,
            has_usual_start: columns.iter().take(3).filter(|column| column.is_shared).count() == 3,
            shows_puzzle: shown.contains(&"puzzle"),
            columns,
        }
    }

    /// Nearly every row shows the first three columns, so they are spared a call through a pointer.
    #[inline(always)]
    pub fn value<'a>(&self, row: &ResultRow<'a>, column: ColumnId) -> Value<'a> {
        match column {
            ColumnId::Result(0) if self.has_usual_start => fact_columns::puzzle(row),
            ColumnId::Result(1) if self.has_usual_start => fact_columns::solution(row),
            ColumnId::Result(2) if self.has_usual_start => fact_columns::status(row),
            ColumnId::Result(index) => (self.columns[index].value)(row),
            ColumnId::Kept(slot) => row.input.map_or(Value::Null, |input| input.field(slot)),
            ColumnId::Board => (self.board.value)(row),
            ColumnId::Decoration(part) => (self.decoration)(row, part),
            ColumnId::Status => fact_columns::status(row),
            ColumnId::Role(role) => self.value_in_role(row, role),
        }
    }

    #[inline(never)]
    fn value_in_role<'a>(&self, row: &ResultRow<'a>, role: Role) -> Value<'a> {
        let name = match role {
            Role::Puzzle => "puzzle",
            Role::Solution => "solution",
            Role::Level => "level",
            Role::Error => "error",
            Role::InputPuzzle => return fact_columns::puzzle(row),
            Role::Rule(part) => return fact_columns::rule(row, part),
            Role::Cells => return row.input.map(|input| input.kind().shape.cells() as u64).into(),
            Role::Verdict => return row.status_sentence().map_or(Value::Null, Value::Word),
        };
        match self.columns.iter().find(|it| it.name == name).map(|it| (it.value)(row)) {
            // A book has answers even if `augment` was given none to transform.
            Some(Value::Null) if role == Role::Solution => fact_columns::solution(row),
            value => value.unwrap_or(Value::Null),
        }
    }

    /// Whether it shows input columns, in a format that has no room for bytes which are not UTF-8.
    pub fn needs_unicode(&self) -> bool {
        let format = self.output.options.format;
        let shows_text =
            self.output.headings.iter().any(|it| matches!(it.column, ColumnId::Kept(_)));
        shows_text && !format.is_arrays() && !matches!(format, Format::Csv | Format::Tsv)
    }

    /// Fails if the output shows puzzles, but has no room for the regions or cages of `what`. A diagonal
    /// can be named again when it is read.
    pub fn check_rules(&self, what: &str, needed: &[&str]) -> Result<(), Failure> {
        let format = self.output.options.format;
        let has_room = format.is_table() || matches!(format, Format::Html | Format::Pretty);
        match needed.iter().find(|&&name| name != "variant") {
            Some(name) if self.shows_puzzle() && !has_room => {
                Err(Failure::NoRules(format!("{what} has {name}")))
            }
            _ => Ok(()),
        }
    }

    fn shows_puzzle(&self) -> bool {
        let is_input = |it: &Heading| it.column == ColumnId::Role(Role::InputPuzzle);
        self.shows_puzzle || self.output.headings.iter().any(is_input)
    }

    /// Fails if the output cannot hold the boards of `file`, and gives a note if they differ from the `first`.
    pub fn check_boards(
        &self,
        file: &str,
        boards: &Notation,
        first: &Notation,
    ) -> Result<Option<Message>, Failure> {
        let format = self.output.options.format;
        let shows = |test: fn(&Heading) -> bool| self.output.headings.iter().any(test);
        if boards.kind.has_marks
            && self.shows_puzzle()
            && !format.is_table()
            && format != Format::Lines
        {
            return Err(Failure::NoMarks(file.into()));
        }
        let is_alike =
            boards.kind == first.kind && boards.symbols().eq_ignore_ascii_case(&first.symbols());
        if is_alike {
            return Ok(None);
        }
        let describe = |it: &Notation| format!("{} in {}", it.kind.with_boxes(), it.symbols());
        let text =
            format!("{file} has {}, and the first file {}", describe(boards), describe(first));
        // Kept boards are read from their text, in the notation of the first file.
        if shows(|it| it.kind == ValueKind::Board && matches!(it.column, ColumnId::Kept(_))) {
            return Err(Failure::Invalid(text + "; write each to arrays of its own"));
        }
        let shows_boards =
            shows(|it| it.kind == ValueKind::Board || matches!(it.column, ColumnId::Kept(_)));
        let note = text + ", so the output cannot be read back as one file";
        Ok((shows_boards && format.is_table()).then(|| note.into()))
    }
}

/// The operation's own board, unless only others are named.
fn board_heading(description: &Description, named: &[String]) -> Heading {
    let is_board = |&index: &usize| description.columns[index].kind == ValueKind::Board;
    let position = |name: &String| description.position_of(name).filter(is_board);
    let (column, name) = match named.iter().find_map(position) {
        Some(index) if named.iter().all(|name| name != description.board) => {
            (ColumnId::Result(index), description.columns[index].name)
        }
        _ => (ColumnId::Board, description.board),
    };
    Heading::new(column, name.into(), ValueKind::Board)
}

/// Marks the kept columns that hold boards, and joins those that hold the cells of one.
fn with_kept_boards(headings: Vec<Heading>, keep: &Keep, first: Option<&Schema>) -> Vec<Heading> {
    let bare = Schema::bare();
    let schema = first.unwrap_or(&bare);
    let places = Vec::from_iter(schema.board_places());
    let mark = |heading: Heading| {
        let ColumnId::Kept(slot) = heading.column else { return Some(heading) };
        let place = match keep {
            Keep::All => places.iter().find(|place| place.columns().contains(&slot)),
            Keep::Named(names) => {
                let column = schema.find(&names[slot], Setting::Keep).ok();
                places.iter().find(|&&place| Some(place) == column.map(BoardPlace::field))
            }
        };
        let Some(&place) = place else { return Some(heading) };
        let name = match place.width {
            1 => heading.name,
            _ if slot != place.first => return None,
            _ if place == schema.puzzle => "puzzle".into(),
            _ if Some(place) == schema.likely_answer() => "solution".into(),
            _ => heading.name,
        };
        let column =
            if place == schema.puzzle { ColumnId::Role(Role::InputPuzzle) } else { heading.column };
        Some(Heading { slots: place.width, ..Heading::new(column, name, ValueKind::Board) })
    };
    let mut headings = Vec::from_iter(headings.into_iter().filter_map(mark));
    // A nested puzzle is no column of the input, and would go with the text that holds it.
    let puzzle = ColumnId::Role(Role::InputPuzzle);
    if *keep == Keep::All && headings.iter().all(|heading| heading.column != puzzle) {
        headings.insert(0, Heading::new(puzzle, "puzzle".into(), ValueKind::Board));
    }
    headings
}

/// Says what the format that the user chose cannot show of the columns that they would expect.
pub fn note_unused_settings(description: &Description, settings: &Settings, remarks: &mut Remarks) {
    let format = settings.writing.format;
    if settings.writing.token_offset.is_some() && !format.is_arrays() {
        remarks.note(message![Setting::TokenOffset, " does nothing, as no array is written"]);
    }
    if settings.writing.title.is_some() && format != Format::Html {
        remarks.note("the title does nothing, as no book is written".to_owned());
    }
    let board = board_heading(description, &settings.columns).name;
    let shown = match format {
        Format::Html => BOOK.to_vec(),
        _ if format.shows_boards() && format != Format::Pretty => vec![&*board],
        _ => return,
    };
    let (has, lacks): (Vec<&str>, Vec<&str>) =
        shown.iter().partition(|&&name| description.column(name).is_some());
    let cause = format!("this format shows only {}, so ", listing(&has));
    if settings.keep != Keep::default() || settings.columns.iter().any(|it| !has.contains(&&**it)) {
        let rest = message!["other names in ", Setting::Columns, " and ", Setting::Keep];
        remarks.note(message![&*cause].followed_by(rest).followed_by(message![" do nothing"]));
    }
    let rates = description.default_columns.contains(&"rating");
    if rates && shown == ["puzzle"] && settings.columns.is_empty() {
        remarks.note(message![cause, "it has no rating; ", Setting::Format, " chooses another"]);
    }
    if !lacks.is_empty() {
        let (command, lacks) = (description.title.command, listing(lacks));
        let text = format!("the book lacks {lacks}, which `solve` finds and `{command}` does not");
        remarks.note(text);
    }
}
