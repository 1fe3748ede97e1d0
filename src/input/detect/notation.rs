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

pub struct Choice<T> {
    /// What the trial of the chosen notation gave.
    pub reading: T,
    pub notation: Notation,
    /// What the sample leaves open.
    pub doubt: Option<Doubt>,
    /// More rows could hardly change it.
    pub is_sure: bool,
}

/// `read` reads the sample, whose text is `text`, in one syntax.
pub fn choose<T>(
    syntax: &BoardSyntax,
    text: &[u8],
    read: &mut dyn FnMut(&BoardSyntax) -> (T, Evidence),
) -> Choice<T> {
    let given = &syntax.given;
    let mut try_out = |notation: Notation| {
        let (reading, evidence) = read(&syntax.with_notation(notation));
        let fit = evidence.fit(&notation, &ways_to_lie(notation.shape(), &evidence, given));
        Trial { reading, evidence, notation, fit }
    };
    let first = alphabets(given.shape().unwrap_or_default(), given)[0];
    let mut best = try_out(first);
    let others = if best.fit == Fit::Convincing { Vec::new() } else { candidates(syntax, text) };
    for notation in others.into_iter().filter(|&notation| notation != first) {
        let trial = try_out(notation);
        // Digits start at 0 only if a 0 shows it. A puzzle may well lack its highest digit.
        if notation.is_clue('0') && given.symbols.is_none() && !trial.evidence.has_digit(1) {
            continue;
        }
        let is_size_given = given.shape().is_some() && !notation.kind.has_marks;
        let is_allowed = trial.fit >= Fit::Fair || is_size_given && !notation.is_clue('0');
        if trial.fit == Fit::Convincing && trial.score() >= best.score() {
            best = trial;
            break;
        } else if is_allowed && trial.score() > best.score() {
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
    let is_settled =
        best.notation.size() == 9 || given.symbols.is_some() || best.fit == Fit::Convincing;
    Choice {
        notation: spelled_like(text, best.notation, given),
        is_sure: is_settled && doubt.is_none(),
        reading: best.reading,
        doubt,
    }
}

/// Whether boards that are read in `1-9A-G` would fit `0-9A-F` as well.
fn may_be_hexadecimal(evidence: &Evidence, notation: &Notation) -> bool {
    let has_zeros = |board: &ParsedBoard| board.cells.blank == Some(Blank::Symbol(b'0'));
    notation.symbols().as_bytes() == &FROM_ONE[..16]
        && evidence.has_digit(15)
        && !evidence.has_digit(16)
        && !evidence.columns.iter().flatten().any(has_zeros)
}

struct Trial<T> {
    reading: T,
    evidence: Evidence,
    notation: Notation,
    fit: Fit,
}

impl<T> Trial<T> {
    fn score(&self) -> usize {
        self.evidence.score(&self.notation)
    }
}

impl BoardSyntax {
    /// This syntax in the notation that the first `fields` of a column show.
    #[cfg(any(test, feature = "python"))]
    pub fn fitted_to(&self, fields: &[&str]) -> Result<Self, Doubt> {
        let choice = choose(self, fields.join("\n").as_bytes(), &mut |syntax| {
            let boards = fields.iter().filter_map(|field| syntax.puzzle(field).ok());
            ((), Evidence::of_column(fields.len(), boards.collect()))
        });
        choice.doubt.map_or(Ok(self.with_notation(choice.notation)), Err)
    }
}

/// `syntax` in the notation of the boards that stand anywhere in `text`.
pub fn syntax_in_text(text: &[u8], syntax: &BoardSyntax) -> BoardSyntax {
    let choice = choose(syntax, text, &mut |syntax| {
        let found = find_all(&syntax.with_known_blanks(&start_of(text)), &syntax.notation);
        let rows = found.len();
        ((), Evidence::of_column(rows, found.into_iter().filter_map(|it| it.board.ok()).collect()))
    });
    syntax.with_notation(choice.notation)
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

/// The likeliest first.
fn ways_to_lie(usual: Shape, evidence: &Evidence, given: &GivenNotation) -> Vec<Shape> {
    let turned = Shape::with_boxes(usual.box_columns(), usual.box_rows());
    let mut shapes = Vec::new();
    for shape in [given.boxes, evidence.drawn, Some(usual), turned].into_iter().flatten() {
        if !shapes.contains(&shape) && given.boxes.is_none_or(|boxes| boxes == shape) {
            shapes.push(shape);
        }
    }
    shapes
}

/// Sparse boards seldom clash in either way, so the way that leaves more of them solvable wins.
fn choose_boxes(
    evidence: &Evidence,
    usual: Shape,
    given: &GivenNotation,
) -> (Shape, Option<Doubt>) {
    let shapes = ways_to_lie(usual, evidence, given);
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
    // A slip in a usual board may leave it solvable only in the other way, and then seldom unique.
    let may_be_slip = best != usual && first.solvable == 1 && first.unique == 0;
    // Transposing some of a file's boards turns their boxes.
    let is_mixed = first.unsolvable > 0 && second.unique > 1 && 2 * second.unique >= first.unique;
    let is_in_doubt = first.solvable > 0 && is_tie || may_be_slip || is_mixed;
    (best, is_in_doubt.then_some(Doubt::Boxes { chosen: best, other }))
}

/// Has the output follow the sample in the case of its letters, and in writing `0` for a blank.
fn spelled_like(text: &[u8], mut notation: Notation, given: &GivenNotation) -> Notation {
    if notation.size() == 9 {
        return notation;
    }
    let text = start_of(text);
    let words = text.split(|c: char| !c.is_alphanumeric() && !notation.is_symbol(c));
    let is_name = |word: &str| word.len() < notation.size() && column_names::is_numbered(word);
    let is_cells = |word: &&str| word.chars().all(|c| notation.is_symbol(c)) && !is_name(word);
    let words: Vec<_> = words.filter(is_cells).collect();
    let letters = |test: fn(&char) -> bool| {
        words
            .iter()
            .flat_map(|word| word.chars())
            .filter(|c| test(c) && notation.is_clue(*c))
            .count()
    };
    // A few words of prose, such as `a`, do not count.
    let is_lowercase = letters(char::is_ascii_lowercase) > letters(char::is_ascii_uppercase)
        && 20 * letters(char::is_ascii_lowercase) > letters(char::is_ascii_alphanumeric);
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
