//! One pass over a text, which gathers its cells and counts what is needed to say why they are no board.
//!
//! ```text
//! [[4, 10], [x, ?z]]     4 tokens, 6 characters `410x?z`, 1 stray, lists of 2 and 2
//! ```

use std::borrow::Cow;

use super::cell::{is_separator, tokens};
use super::notation::Notation;
use crate::input::byte_search::{ByteWindow, ones};

/// Room for a 9x9 board. A power of two, so that an index needs no check.
const KEPT: usize = 128;

/// A character's class: whether it is part of a token, and whether it is no symbol all the same.
const IN_TOKEN: u8 = 1;
const STRAY: u8 = 2;

const IS_ASCII_SEPARATOR: [bool; 128] = {
    let (mut table, mut byte) = ([false; 128], 0);
    while byte < 128 {
        table[byte] = is_separator(byte as u8 as char);
        byte += 1;
    }
    table
};

#[inline(always)]
fn class_of(character: char, notation: &Notation) -> u8 {
    let separates = IS_ASCII_SEPARATOR.get(character as usize).copied();
    match (separates.unwrap_or_else(|| is_separator(character)), notation.is_symbol(character)) {
        (true, _) => 0,
        (false, true) => IN_TOKEN,
        (false, false) => IN_TOKEN | STRAY,
    }
}

pub struct Tally<'a> {
    pub text: &'a str,
    /// The stretches between separators.
    pub tokens: usize,
    /// The characters in them.
    pub characters: usize,
    /// Those that are the symbol of a cell, and those that are not.
    pub symbols: usize,
    pub strays: usize,
    /// The index of the first of those among the characters, and what it is.
    pub first_stray: Option<(usize, char)>,
    /// All lists have as many tokens.
    pub are_lists_even: bool,
    /// The tokens in the last list, or in all if there is none.
    pub list_length: usize,
    kept: [u8; KEPT],
}

/// What the bytes of one block are.
struct Masks {
    in_token: u64,
    /// The first byte of each character in a token.
    characters: u64,
    strays: u64,
    list_ends: u64,
}

impl<'a> Tally<'a> {
    pub fn of(text: &'a str, notation: &Notation) -> Self {
        let (mut tokens, mut characters, mut strays, mut first_stray) = (0, 0, 0, None);
        let (mut kept, mut lists) = ([0; KEPT], ListLengths::default());
        let (mut latest_class, mut was_in_token) = (0, 0);
        for start in (0..text.len()).step_by(ByteWindow::LENGTH) {
            let masks = Masks::at(text, start, &mut latest_class, notation);
            let count_before = |mask: u64, bit: usize| (mask & !(!0 << bit)).count_ones() as usize;

            let token_starts = masks.in_token & !(masks.in_token << 1 | was_in_token);
            for bit in ones(masks.list_ends) {
                lists.end_at(tokens + count_before(token_starts, bit));
            }
            tokens += token_starts.count_ones() as usize;
            was_in_token = masks.in_token >> (ByteWindow::LENGTH - 1);

            if let Some(bit) = ones(masks.strays).next() {
                let index = characters + count_before(masks.characters, bit);
                first_stray = first_stray.or(Some((index, character_at(text, start + bit))));
                strays += masks.strays.count_ones() as usize;
            }
            if strays > 0 {
                characters += masks.characters.count_ones() as usize;
                continue;
            }
            let block = &text.as_bytes()[start..];
            for bit in ones(masks.characters) {
                kept[characters % KEPT] = block[bit];
                characters += 1;
            }
        }
        lists.end_at(tokens);
        let (are_lists_even, list_length) = (!lists.differ, lists.latest);
        let symbols = characters - strays;
        Self {
            text,
            tokens,
            characters,
            symbols,
            strays,
            first_stray,
            are_lists_even,
            list_length,
            kept,
        }
    }

    /// The characters, if there are `count` and all are symbols.
    pub fn only_symbols(&self, count: usize) -> Option<Cow<'_, [u8]>> {
        let gathered = || tokens(self.text).flat_map(str::bytes).collect();
        (self.characters == count && self.strays == 0)
            .then(|| self.kept.get(..count).map_or_else(gathered, Cow::from))
    }
}

impl Masks {
    /// Digits, dots, commas, spaces and brackets are found all at once, and other bytes one by one.
    /// A character of several bytes may have begun in the block before, so its class is handed on.
    #[inline(always)]
    fn at(text: &str, start: usize, latest_class: &mut u8, notation: &Notation) -> Self {
        let block = ByteWindow::at(text.as_bytes(), start);
        let (mut in_token, list_ends) = (block.digits() | block.among(*b"."), block.among(*b"]"));
        let (mut strays, mut first_bytes) = (0, block.all());
        for bit in ones(block.all() & !(in_token | list_ends | block.among(*b"[, "))) {
            match text.as_bytes()[start + bit] {
                byte @ ..0x80 => *latest_class = class_of(byte.into(), notation),
                0xc0.. => *latest_class = class_of(character_at(text, start + bit), notation),
                _ => first_bytes ^= 1 << bit,
            }
            in_token |= u64::from(*latest_class & IN_TOKEN) << bit;
            strays |= u64::from(*latest_class / STRAY) << bit;
        }
        Self {
            in_token,
            characters: in_token & first_bytes,
            strays: strays & first_bytes,
            list_ends,
        }
    }
}

fn character_at(text: &str, at: usize) -> char {
    text[at..].chars().next().expect("a character starts there")
}

#[derive(Default)]
struct ListLengths {
    start: usize,
    latest: usize,
    differ: bool,
}

impl ListLengths {
    #[inline]
    fn end_at(&mut self, token: usize) {
        let length = token - self.start;
        if length > 0 {
            self.differ |= self.latest != 0 && self.latest != length;
            (self.start, self.latest) = (token, length);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn it_counts_what_splitting_finds(
            text in r"[0-9.x?z,\[\] \t|]{0,24}|[1-3.,\] é│\u{a0}ѝ]{0,99}|[ ,│]{40,70}([1-9x.][ │]?){9}|(\[(\PC, ){2,3}\]){0,70}",
        ) {
            let is_symbol = |c| Notation::CLASSIC.is_symbol(c);
            let (tally, characters) = (Tally::of(&text, &Notation::CLASSIC), String::from_iter(tokens(&text)));
            prop_assert_eq!(tally.tokens, tokens(&text).count());
            prop_assert_eq!(tally.characters, characters.chars().count());
            prop_assert_eq!(tally.strays, characters.matches(|c| !is_symbol(c)).count());
            let first_stray = characters.chars().enumerate().find(|&(_, c)| !is_symbol(c));
            prop_assert_eq!(tally.first_stray, first_stray);

            let mut lists: Vec<_> = text.split(']').map(|list| tokens(list).count()).collect();
            lists.retain(|&length| length > 0);
            prop_assert_eq!(tally.are_lists_even, lists.iter().all(|&length| length == lists[0]));

            let symbols = Some(characters.as_bytes()).filter(|it| it.len() == 9 && tally.strays == 0);
            prop_assert_eq!(tally.only_symbols(9), symbols.map(Cow::from));
        }
    }
}
