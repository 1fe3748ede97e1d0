//! A column of results.

use super::facts::Fact;
use super::result_row::ResultRow;
use crate::rows::{Value, ValueKind};

#[derive(Clone, Copy)]
pub struct Column {
    pub name: &'static str,
    pub kind: ValueKind,
    /// What must be worked out before its value can be read.
    pub needs: Option<Fact>,
    /// False if the operation defines this column itself, as `count` does `solution`.
    pub is_shared: bool,
    /// Gives all its words, if arrays show those as their numbers.
    pub numbered: fn() -> Vec<&'static str>,
    pub value: for<'a> fn(&ResultRow<'a>) -> Value<'a>,
}

impl Column {
    pub const fn new(
        name: &'static str,
        kind: ValueKind,
        value: for<'a> fn(&ResultRow<'a>) -> Value<'a>,
    ) -> Self {
        Self { name, kind, needs: None, is_shared: false, numbered: Vec::new, value }
    }

    pub const fn numbering(self, words: fn() -> Vec<&'static str>) -> Self {
        Self { numbered: words, ..self }
    }

    pub const fn needing(self, fact: Fact) -> Self {
        Self { needs: Some(fact), ..self }
    }
}
