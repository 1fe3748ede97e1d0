//! How labels and sums are written: as characters, or as a flat or nested list.

use crate::board::Shape;

const LETTERS: &[u8; 62] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// The items of a list such as `3 7`, `[3, 7]` or `[['a', 'b'], ['a', 'c']]`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| {
        c.is_whitespace() || matches!(c, ',' | ';' | '|' | '[' | ']' | '(' | ')' | '"' | '\'')
    };
    text.split(separates).filter(|word| !word.is_empty())
}

/// A label for each cell.
pub enum Labels<'a> {
    Words(&'a str),
    Characters(&'a str),
}

impl<'a> Labels<'a> {
    /// If there is neither a word nor a character for each of the `cells`, it gives the count that
    /// comes nearer.
    pub fn of(text: &'a str, cells: usize) -> Result<Self, usize> {
        match counts(text) {
            (_, characters) if characters == cells => Ok(Self::Characters(text)),
            (words, _) if words == cells => Ok(Self::Words(text)),
            (words, _) if words > cells / 2 => Err(words),
            (_, characters) => Err(characters),
        }
    }

    /// The size of the board that has a cell for each.
    pub fn size(text: &str) -> Option<usize> {
        let (words, characters) = counts(text);
        let side = |cells| (4..=Shape::MAX_VARIANT_SIZE).find(|size| size * size == cells);
        side(words).or(side(characters))
    }

    /// Numbers them as they first appear. With `has_gaps`, `.` and a list's null are no label.
    pub fn numbers(self, has_gaps: bool) -> Vec<Option<u8>> {
        match self {
            Self::Characters(text) => {
                let labels = words(text).flat_map(str::chars);
                numbered(labels.map(|it| Some(it).filter(|&it| !has_gaps || it != '.'))).0
            }
            Self::Words(text) => {
                let is_gap = |word: &str| has_gaps && matches!(word, "." | "null" | "None");
                numbered(words(text).map(|it| Some(it).filter(|it| !is_gap(it)))).0
            }
        }
    }
}

/// The words of a list, and their characters.
fn counts(text: &str) -> (usize, usize) {
    words(text).fold((0, 0), |(words, characters), it| (words + 1, characters + it.chars().count()))
}

/// Numbers up to 256 labels as they first appear, and also gives the label of each number.
pub fn numbered<T: PartialEq>(
    labels: impl IntoIterator<Item = Option<T>>,
) -> (Vec<Option<u8>>, Vec<T>) {
    let (mut numbers, mut seen) = (Vec::with_capacity(81), Vec::with_capacity(40));
    for label in labels {
        // A label that comes again is usually one of the latest.
        numbers.push(label.map(|label| match seen.iter().rposition(|it| *it == label) {
            Some(number) => number as u8,
            None => {
                seen.push(label);
                (seen.len() - 1) as u8
            }
        }));
    }
    (numbers, seen)
}

/// A character for each cell or, if there are too many labels for that, a number from 1.
pub fn spell_labels(numbers: impl Iterator<Item = Option<u8>> + Clone) -> String {
    if numbers.clone().flatten().all(|number| usize::from(number) < LETTERS.len()) {
        return numbers.map(|it| it.map_or('.', |it| LETTERS[usize::from(it)].into())).collect();
    }
    let words = numbers.map(|it| it.map_or(".".into(), |it| (u16::from(it) + 1).to_string()));
    Vec::from_iter(words).join(" ")
}
