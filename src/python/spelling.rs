//! How a call's boards are written: what its options say, and what its first boards show.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;

use super::boards::{Boards, Item, as_marks};
use super::messages::{as_argument, invalid};
use super::rules::GivenRules;
use crate::board::{BoardView, CELLS, PencilMarks, Puzzle, Shape};
use crate::input::{self, BoardSyntax, Doubt, FROM_ONE, GivenNotation, Notation, SAMPLE_ROWS};
use crate::message::Remediable;
use crate::run::Failure;

/// The package's `BoardOptions`.
#[derive(Default)]
pub struct Spelling {
    pub blank: Option<String>,
    pub pad_zeros: bool,
    pub extract: bool,
    pub size: Option<i64>,
    pub r#box: Option<[i64; 2]>,
    pub symbols: Option<String>,
}

impl Spelling {
    pub fn of_options(options: &Bound<PyDict>) -> PyResult<Self> {
        let mut spelling = Self::default();
        for (name, value) in options {
            match &*name.extract::<PyBackedStr>()? {
                "blank" => spelling.blank = value.extract()?,
                "pad_zeros" => spelling.pad_zeros = value.extract()?,
                "extract" => spelling.extract = value.extract()?,
                "size" => spelling.size = value.extract()?,
                "box" => {
                    let why = |_| invalid("box")("expected a pair such as (3, 2)".into());
                    spelling.r#box = value.extract().map_err(why)?;
                }
                "symbols" => spelling.symbols = value.extract()?,
                // The package has turned tokens into digits, and passes the rules apart.
                "token_offset" | "variant" | "regions" | "cages" | "sums" => {}
                other => unreachable!("the package refuses the option {other}"),
            }
        }
        Ok(spelling)
    }

    /// Checks the options. The notation is the one that they give, until a sample has been read.
    pub fn into_syntax(self) -> PyResult<BoardSyntax> {
        let Self { blank, pad_zeros, extract, size, r#box, symbols } = self;
        let blanks = blank.as_deref().map(input::blanks_for).transpose();
        let size = size.map(|size| input::size_for(&size.to_string()));
        let boxes = r#box.map(|[rows, columns]| input::boxes_for(&format!("{rows}x{columns}")));
        let symbols = symbols.as_deref().map(input::symbols_for);
        let given = GivenNotation {
            size: size.transpose().map_err(invalid("size"))?,
            boxes: boxes.transpose().map_err(invalid("box"))?,
            symbols: symbols.transpose().map_err(invalid("symbols"))?,
            allows_numbers: false,
        };
        given.check_sizes().map_err(|error| Failure::from(error.in_file("the call")))?;
        let symbols = given.symbols.as_ref().map_or(FROM_ONE, String::as_bytes);
        let notation = given.shape().map_or(Notation::CLASSIC, |it| Notation::new(it, symbols));
        let blanks = blanks.map_err(invalid("blank"))?.unwrap_or_default();
        Ok(BoardSyntax { blanks, pad_zeros, extract, given, notation })
    }
}

/// Gives `syntax` the notation of the `puzzles`, and fails if they fit several.
pub fn fit(syntax: &mut BoardSyntax, puzzles: &dyn Boards, name: &str) -> PyResult<()> {
    if syntax.given.shape().is_none() && are_plain_9x9(puzzles) {
        return Ok(());
    }
    let in_doubt = |doubt: Doubt| invalid(name)(doubt.message().worded(as_argument));
    let Some(dimensions) = puzzles.dimensions() else {
        return fit_to_sample(syntax, &sample(puzzles, |item| item.to_text())).map_err(in_doubt);
    };
    let (length, given) = (dimensions[1..].iter().product(), syntax.given.shape());
    let has_marks = length == PencilMarks::CHARACTERS;
    let cells = if has_marks { CELLS } else { length };
    let shape = given.filter(|it| it.cells() == cells).or(Shape::of_cells(cells));
    let boards = sample(puzzles, |item| item.to_digits());
    let is_borne_out = |shape: &Shape| match given {
        Some(given) => given.size() == shape.size(),
        None => 2 * boards.iter().filter(|it| is_foreign(it, *shape)).count() <= boards.len(),
    };
    let Some(shape) = shape.filter(is_borne_out) else {
        let hint = shape.filter(|_| given.is_none()).map(|shape| match has_marks {
            true => "; pencil marks have each digit or a 0 in its own place".into(),
            false => format!(
                "; its numbers do not fit {shape} boards, which size={} forces",
                shape.size()
            ),
        });
        return Err(wrong_shape(name, dimensions, given.unwrap_or_default(), hint));
    };
    if has_marks {
        syntax.notation = Notation::PENCIL_MARKS;
        return Ok(());
    }
    // An array's shape and digits are beyond doubt, so only the way that its boxes lie is open.
    let notation = if given.is_some() { syntax.notation } else { Notation::new(shape, FROM_ONE) };
    syntax.given.symbols = Some(notation.symbols());
    let sound = boards.iter().filter(|cells| largest(cells) <= shape.size());
    syntax.notation = notation;
    fit_to_sample(syntax, &Vec::from_iter(sound.map(|cells| notation.alphabet.spell(cells))))
        .map_err(in_doubt)
}

/// Like [`fit`], for puzzles whose clues alone cannot tell their size, nor which way their boxes lie.
pub fn fit_variants(
    syntax: &mut BoardSyntax,
    puzzles: &dyn Boards,
    rules: &GivenRules,
    name: &str,
) -> PyResult<()> {
    let of_cells =
        |cells: usize| Shape::for_regions(cells.isqrt()).filter(|it| it.cells() == cells);
    let cells = || match puzzles.dimensions() {
        Some(dimensions) => Some(dimensions[1..].iter().product()),
        None => sample(puzzles, |item| item.to_text()).first().map(|text| {
            let words = text.split_whitespace().count();
            if words >= 16 { words } else { text.len() }
        }),
    };
    let (labelled, given_boxes) = (rules.size().and_then(Shape::for_regions), syntax.given.boxes);
    syntax.given.boxes = syntax.given.shape().or(labelled).or_else(|| of_cells(cells()?));
    if let Some(shape) = syntax.given.boxes {
        let symbols = syntax.given.symbols.as_ref().map_or(FROM_ONE, String::as_bytes);
        syntax.notation = Notation::new(shape, symbols);
    }
    fit(syntax, puzzles, name)?;
    if given_boxes.is_none() && !syntax.notation.shape().has_square_boxes() {
        let (mut rows, notation) = (Vec::new(), syntax.notation);
        puzzles.read(0..puzzles.len().min(SAMPLE_ROWS), &mut |item| {
            let text = match item {
                Item::Digits { cells, largest } if usize::from(largest) <= notation.size() => {
                    Some(notation.alphabet.spell(cells))
                }
                _ => item.to_text(),
            };
            rows.push((text.unwrap_or_default(), rules.of_row(rows.len())));
        });
        let in_doubt = |doubt: Doubt| invalid(name)(doubt.message().worded(as_argument));
        *syntax = syntax.with_boxes_for(rows).map_err(in_doubt)?;
    }
    Ok(())
}

/// The syntax of the `answers`, if it differs from that of their `puzzles`: answers to puzzles in
/// letters may be in numbers.
pub fn of_answers(puzzles: &BoardSyntax, answers: &dyn Boards) -> PyResult<Option<BoardSyntax>> {
    let (notation, shape) = (&puzzles.notation, puzzles.notation.shape());
    match answers.dimensions() {
        Some(dimensions) if dimensions[1..].iter().product::<usize>() != shape.cells() => {
            Err(wrong_shape("answers", dimensions, shape, None))
        }
        None if !notation.is_classic() && !FROM_ONE.starts_with(notation.symbols().as_bytes()) => {
            let (boxes, symbols) = (Some(shape), Some(notation.symbols()));
            let given = GivenNotation { size: None, boxes, symbols, allows_numbers: true };
            let mut syntax = BoardSyntax { given, ..puzzles.clone() };
            // The boxes and the symbols are given, so nothing is in doubt.
            _ = fit_to_sample(&mut syntax, &sample(answers, |item| item.to_text()));
            Ok(Some(syntax))
        }
        _ => Ok(None),
    }
}

/// The usual case, which must cost a call on one puzzle next to nothing.
fn are_plain_9x9(puzzles: &dyn Boards) -> bool {
    if let Some(dimensions) = puzzles.dimensions() {
        return matches!(dimensions[1..], [CELLS] | [9, 9]);
    }
    let (rows, mut plain) = (puzzles.len().min(SAMPLE_ROWS), 0);
    puzzles.read(0..rows, &mut |item| {
        plain += usize::from(matches!(item, Item::Text(it) if Puzzle::from_ascii(it).is_some()));
    });
    2 * plain > rows
}

/// The first boards that are not missing.
fn sample<T>(boards: &dyn Boards, take: fn(&Item) -> Option<T>) -> Vec<T> {
    let mut sample = Vec::new();
    for start in (0..boards.len()).step_by(SAMPLE_ROWS) {
        let rows = start..boards.len().min(start + SAMPLE_ROWS);
        boards.read(rows, &mut |item| sample.extend(take(&item)));
        if sample.len() >= SAMPLE_ROWS {
            break;
        }
    }
    sample
}

fn fit_to_sample(syntax: &mut BoardSyntax, sample: &[String]) -> Result<(), Doubt> {
    if !sample.is_empty() {
        *syntax = syntax.fitted_to(&Vec::from_iter(sample.iter().map(String::as_str)))?;
    }
    Ok(())
}

/// Whether these numbers are rather a 9x9 board that was cut or padded, or no board at all.
fn is_foreign(numbers: &[u8], shape: Shape) -> bool {
    if numbers.len() == PencilMarks::CHARACTERS {
        return as_marks(numbers).is_none();
    }
    let (largest, board) = (largest(numbers), BoardView::new(shape, numbers));
    largest > shape.size() || shape.size() > 9 && largest <= 9 && board.clash().is_some()
}

fn largest(numbers: &[u8]) -> usize {
    numbers.iter().copied().max().unwrap_or(0).into()
}

fn wrong_shape(name: &str, found: &[usize], shape: Shape, hint: Option<String>) -> PyErr {
    let found = Vec::from_iter(found.iter().map(usize::to_string)).join(", ");
    let (size, cells, hint) = (shape.size(), shape.cells(), hint.unwrap_or_default());
    PyValueError::new_err(format!(
        "{name} must have shape (n, {cells}) or (n, {size}, {size}), not ({found}){hint}"
    ))
}
