//! Chooses the size of the boards, their alphabet, and the way their boxes lie.
//!
//! The sample is read as 9x9 first. If that does not convince, it is read in each notation that its
//! counts of cells suggest, and the one that explains most of it wins.

use super::evidence::{Evidence, Fit};
use super::sizes::{SizeVotes, start_of};
use crate::board::{Alphabet, Shape};
use crate::input::board::{
    Blank, FROM_ONE, FROM_ZERO, GivenNotation, LETTERS, Notation, ParsedBoard,
};
use crate::input::doubt::Doubt;
use crate::input::extract::find_all;
use crate::input::record::column_names;
use crate::input::syntax::BoardSyntax;

/// A notation in which the sample has been read.
pub struct Trial<T> {
    /// What that gave.
    pub reading: T,
    pub notation: Notation,
    /// What the sample leaves open.
    pub doubt: Option<Doubt>,
    /// More rows could hardly change it.
    pub is_sure: bool,
    evidence: Evidence,
    fit: Fit,
}

/// The best notation for a sample whose text is `text`, and which `read` reads in any one.
pub fn choose<T>(
    syntax: &BoardSyntax,
    text: &[u8],
    read: &mut dyn FnMut(Notation) -> (T, Evidence),
) -> Trial<T> {
    let given = &syntax.given;
    let mut try_out = |notation: Notation| {
        let (reading, evidence) = read(notation);
        let fit = evidence.fit(&notation, &box_shapes(notation.shape(), &evidence, given));
        Trial { reading, evidence, notation, fit, doubt: None, is_sure: false }
    };
    let score = |trial: &Trial<T>| trial.evidence.score(&trial.notation);
    let first = alphabets(given.shape().unwrap_or_default(), given)[0];
    let mut best = try_out(first);
    let labelled = best.evidence.labelled.filter(|_| given.shape().is_none());
    if let Some(size) = labelled.map(|it| it.size).filter(|&size| size != first.size()) {
        let given = GivenNotation { size: Some(size), ..given.clone() };
        return choose(&BoardSyntax { given, ..syntax.clone() }, text, read);
    }
    let others = if best.fit == Fit::Convincing { Vec::new() } else { candidates(syntax, text) };
    for notation in others.into_iter().filter(|&notation| notation != first) {
        let trial = try_out(notation);
        // `1.3..2..` fits the digits `0123` too, but a puzzle may well lack its 4. So digits count
        // from 0 only if a board has a `0`, which is then read as the digit 1.
        if notation.is_clue('0') && given.symbols.is_none() && !trial.evidence.has_digit(1) {
            continue;
        }
        let is_size_given = given.shape().is_some() && !notation.kind.has_marks;
        let is_allowed = trial.fit >= Fit::Fair || is_size_given && !notation.is_clue('0');
        if trial.fit == Fit::Convincing && score(&trial) >= score(&best) {
            best = trial;
            break;
        } else if is_allowed && score(&trial) > score(&best) {
            best = trial;
        }
    }

    let (shape, doubt) = choose_boxes(&best.evidence, best.notation.shape(), given);
    if shape != best.notation.shape() {
        best = try_out(Notation::new(shape, best.notation.symbols().as_bytes()));
    }
    let is_hexadecimal =
        given.symbols.is_none() && may_be_hexadecimal(&best.evidence, &best.notation);
    let doubt = doubt.or(is_hexadecimal.then_some(Doubt::Hexadecimal));
    let is_sure = doubt.is_none()
        && (best.notation.size() == 9 || given.symbols.is_some() || best.fit == Fit::Convincing);
    Trial { notation: spelled_like(text, best.notation, given), doubt, is_sure, ..best }
}

/// Whether boards that are read in `1-9A-G` would fit `0-9A-F` as well.
fn may_be_hexadecimal(evidence: &Evidence, notation: &Notation) -> bool {
    let has_zeros = |board: &ParsedBoard| board.cells.blank == Some(Blank(b'0'));
    notation.symbols().as_bytes() == &FROM_ONE[..16]
        && evidence.has_digit(15)
        && !evidence.has_digit(16)
        && !evidence.columns.iter().flatten().any(has_zeros)
}

impl BoardSyntax {
    /// This syntax in the notation that the first `fields` of a column show.
    #[cfg(any(test, feature = "python"))]
    pub fn fitted_to(&self, fields: &[&str]) -> Result<Self, Doubt> {
        let choice = choose(self, fields.join("\n").as_bytes(), &mut |notation| {
            let syntax = self.with_notation(notation);
            let boards = fields.iter().filter_map(|field| syntax.puzzle(field).ok());
            ((), Evidence::of_column(fields.len(), boards.collect()))
        });
        choice.doubt.map_or(Ok(self.with_notation(choice.notation)), Err)
    }

    /// This syntax with its boxes lying the way in which these variants can be solved.
    #[cfg(feature = "python")]
    pub fn with_boxes_for(&self, rows: Vec<(String, crate::Rules)>) -> Result<Self, Doubt> {
        let parse = |(field, rules): (String, _)| Some((self.puzzle(&field).ok()?, rules));
        let variants = rows.into_iter().filter_map(parse).collect();
        let (evidence, given) = (Evidence { variants, ..Evidence::default() }, Default::default());
        let (shape, doubt) = choose_boxes(&evidence, self.notation.shape(), &given);
        let mut notation = Notation::new(shape, self.notation.symbols().as_bytes());
        notation.alphabet = self.notation.alphabet;
        doubt.map_or(Ok(self.with_notation(notation)), Err)
    }
}

/// The notation of the boards that stand anywhere in `text`.
pub fn notation_in_text(text: &[u8], syntax: &BoardSyntax) -> Notation {
    let mut read = |notation| {
        let found = find_all(&syntax.with_known_blanks(&start_of(text)), &notation);
        let rows = found.len();
        ((), Evidence::of_column(rows, found.into_iter().filter_map(|it| it.board.ok()).collect()))
    };
    choose(syntax, text, &mut read).notation
}

fn candidates(syntax: &BoardSyntax, text: &[u8]) -> Vec<Notation> {
    let (given, votes) = (&syntax.given, SizeVotes::of(text, &syntax.blanks));
    let shapes = given.shape().map_or_else(|| votes.shapes(), |shape| vec![shape]);
    let may_be_marks = given.symbols.is_none() && given.shape().is_none_or(|it| it.size() == 9);
    let marks = (votes.has_marks && may_be_marks).then_some(Notation::PENCIL_MARKS);
    marks.into_iter().chain(shapes.into_iter().flat_map(|it| alphabets(it, given))).collect()
}

fn alphabets(shape: Shape, given: &GivenNotation) -> Vec<Notation> {
    let all = match &given.symbols {
        Some(symbols) if given.allows_numbers => vec![symbols.as_bytes(), FROM_ONE],
        Some(symbols) => vec![symbols.as_bytes()],
        None if shape.size() == 9 => vec![FROM_ONE],
        None => vec![FROM_ONE, FROM_ZERO, LETTERS],
    };
    all.into_iter().map(|symbols| Notation::new(shape, symbols)).collect()
}

/// The boxes that a board of this size could have, such as 2x3 and 3x2, with the likeliest first.
fn box_shapes(usual: Shape, evidence: &Evidence, given: &GivenNotation) -> Vec<Shape> {
    let turned = Shape::with_boxes(usual.box_columns(), usual.box_rows());
    let mut shapes = Vec::new();
    for shape in [given.boxes, evidence.drawn, Some(usual), turned].into_iter().flatten() {
        if !shapes.contains(&shape) && given.boxes.is_none_or(|boxes| boxes == shape) {
            shapes.push(shape);
        }
    }
    shapes
}

/// Chooses between boxes of 2x3 and of 3x2, or the like. A puzzle has too few clues to clash in the
/// wrong boxes, so the boards are solved, and the boxes in which more have a solution win.
fn choose_boxes(
    evidence: &Evidence,
    usual: Shape,
    given: &GivenNotation,
) -> (Shape, Option<Doubt>) {
    let shapes = box_shapes(usual, evidence, given);
    if let [only] = shapes[..] {
        return (only, None);
    }
    let mut ranked: Vec<_> = shapes.into_iter().map(|it| (it, evidence.solvability(it))).collect();
    if evidence.drawn.is_some() && ranked[0].1.solvable > 0 {
        return (ranked[0].0, None);
    }
    ranked.sort_by_key(|&(_, solvability)| std::cmp::Reverse(solvability));
    let [(best, first), (other, second)] = [ranked[0], ranked[1]];
    let is_tie = first.solvable == second.solvable && (first == second || best != usual);
    // One board with a wrong clue may have no solution in the usual boxes, and several in the others.
    let may_be_slip = best != usual && first.solvable == 1 && first.unique == 0;
    // If some of a file's boards were transposed, each kind of boxes solves a part of them.
    let is_mixed = first.unsolvable > 0 && second.unique > 1 && 2 * second.unique >= first.unique;
    let is_in_doubt = first.solvable > 0 && is_tie || may_be_slip || is_mixed;
    (best, is_in_doubt.then_some(Doubt::Boxes { chosen: best, other }))
}

/// Has the output spell boards as the sample does: `0c0a…` keeps its small letters and its zeros.
fn spelled_like(text: &[u8], mut notation: Notation, given: &GivenNotation) -> Notation {
    if notation.size() == 9 {
        return notation;
    }
    let text = start_of(text);
    let words = text.split(|c: char| !c.is_alphanumeric() && !notation.is_symbol(c));
    // The names in a header such as `c1,c2,…` are all symbols too.
    let is_name = |word: &str| word.len() < notation.size() && column_names::is_numbered(word);
    let is_cells = |word: &&str| word.chars().all(|c| notation.is_symbol(c)) && !is_name(word);
    let words: Vec<_> = words.filter(is_cells).collect();
    let clues = || words.iter().flat_map(|word| word.chars()).filter(|&c| notation.is_clue(c));
    let small = clues().filter(char::is_ascii_lowercase).count();
    // A few words of prose, such as `a`, do not count.
    let is_lowercase =
        small > clues().filter(char::is_ascii_uppercase).count() && 20 * small > clues().count();
    let mut boards = words.iter().filter(|word| word.len() == notation.cells());
    let has_zeros = notation.is_blank('0') && boards.any(|board| board.contains('0'));
    if is_lowercase && given.symbols.is_none() {
        notation.alphabet = Alphabet::new(notation.symbols().to_lowercase().as_bytes(), b'.');
    }
    if has_zeros {
        notation.alphabet = notation.alphabet.with_blank(b'0');
    }
    notation
}
