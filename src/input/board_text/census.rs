//! One pass over a text, which gathers its cells and counts what tells its faults.
//!
//! ```text
//! [[4, 10], [x, ?z]]     4 tokens, 6 characters `410x?z`, 1 stray, lists of 2 and 2
//! ```

use super::cell::{is_separator, is_symbol};

/// Room for a board. A power of two, so that an index needs no check.
const KEPT: usize = 128;

/// A character's class: whether it is part of a token, and whether it is no symbol all the same.
const IN_TOKEN: u8 = 1;
const STRAY: u8 = 2;

const ASCII_CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 128 {
        classes[byte] = class_of(byte as u8 as char);
        byte += 1;
    }
    classes
};

const fn class_of(character: char) -> u8 {
    match (is_separator(character), is_symbol(character)) {
        (true, _) => 0,
        (false, true) => IN_TOKEN,
        (false, false) => IN_TOKEN | STRAY,
    }
}

pub struct Census {
    /// The stretches between separators.
    pub tokens: usize,
    /// The characters in them.
    pub characters: usize,
    /// Those that are not the symbol of a cell.
    pub strays: usize,
    /// All lists have as many tokens.
    pub are_lists_even: bool,
    kept: [u8; KEPT],
}

impl Census {
    pub fn of(text: &str) -> Self {
        if text.is_ascii() {
            return Self::take(text.bytes().map(|byte| (byte, ASCII_CLASSES[usize::from(byte)])));
        }
        Self::take(text.chars().map(|c| (u8::try_from(c).unwrap_or(u8::MAX), class_of(c))))
    }

    /// The characters, if there are `N` and all are symbols.
    pub fn symbols<const N: usize>(&self) -> Option<&[u8; N]> {
        self.kept.first_chunk().filter(|_| self.characters == N && self.strays == 0)
    }

    /// Whether each token is one symbol.
    pub fn are_single_symbols(&self) -> bool {
        self.tokens == self.characters && self.strays == 0
    }

    /// Only the end of a list takes a branch, since no CPU can guess where tokens end.
    #[inline(always)]
    fn take(classified: impl Iterator<Item = (u8, u8)>) -> Self {
        let (mut tokens, mut characters, mut strays, mut was_in_token) = (0, 0, 0, 0);
        let (mut kept, mut lists) = ([0; KEPT], ListLengths::default());
        for (byte, class) in classified {
            let is_in_token = usize::from(class & IN_TOKEN);
            kept[characters % KEPT] = byte;
            characters += is_in_token;
            tokens += is_in_token & !was_in_token;
            strays += usize::from(class / STRAY);
            was_in_token = is_in_token;
            if byte == b']' {
                lists.end_at(tokens);
            }
        }
        lists.end_at(tokens);
        Self { tokens, characters, strays, are_lists_even: !lists.differ, kept }
    }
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
    use crate::input::board_text::cell::tokens;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn it_counts_what_splitting_finds(
            text in r"[0-9.x?z,\[\] \t|]{0,24}|[1-3.,\] é│\u{a0}ѝ]{0,24}|(\[(\PC, ){2,3}\]){0,70}",
        ) {
            let (census, characters) = (Census::of(&text), String::from_iter(tokens(&text)));
            prop_assert_eq!(census.tokens, tokens(&text).count());
            prop_assert_eq!(census.characters, characters.chars().count());
            prop_assert_eq!(census.strays, characters.matches(|c| !is_symbol(c)).count());

            let mut lists: Vec<_> = text.split(']').map(|list| tokens(list).count()).collect();
            lists.retain(|&length| length > 0);
            prop_assert_eq!(census.are_lists_even, lists.iter().all(|&length| length == lists[0]));

            let symbols = characters.as_bytes().try_into().ok().filter(|_| census.strays == 0);
            prop_assert_eq!(census.symbols::<9>(), symbols);
        }
    }
}
