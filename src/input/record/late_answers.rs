//! Notices a model's answers in a place that the first rows lack, such as a `prediction` from row 500 on.

use std::collections::HashSet;

use super::column_names::{is_answer, repeats_puzzle};
use super::fields::Fields;
use super::json_entries::{Entries, json_field};
use super::nested::NestedColumn;
use crate::input::board::{Notation, is_missing, is_number};
use crate::input::extract::holds_board;

/// What detection saw of the columns when it looked for answers, so that anything new is noticed.
#[derive(Clone, Debug)]
pub struct SampledColumns {
    paths: HashSet<String>,
    /// The objects and lists that hold them.
    containers: HashSet<String>,
    /// The columns that had no value at all.
    empty: Vec<usize>,
}

impl SampledColumns {
    pub fn new(nested: &[NestedColumn], empty: Vec<usize>) -> Self {
        let container = |column: &NestedColumn| {
            let key = column.path.last()?;
            Some(column.name.strip_suffix(key)?.strip_suffix('.')?.to_owned())
        };
        Self {
            paths: nested.iter().map(|column| column.name.clone()).collect(),
            containers: nested.iter().filter_map(container).collect(),
            empty,
        }
    }

    /// Whether the first rows had a plain value in every column, so that none has to be watched.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.containers.is_empty() && self.empty.is_empty()
    }

    /// The name of a column, or of a value within one, that could hold answers though it did not before.
    pub fn late_answers(
        &self,
        names: &[String],
        fields: Fields,
        notation: &Notation,
    ) -> Option<String> {
        names.iter().enumerate().find_map(|(column, name)| {
            if self.containers.contains(name) {
                return self.new_answers_in(name, &fields.text(column), notation);
            }
            let was_empty = self.empty.binary_search(&column).is_ok();
            (was_empty && could_hold_answers(name, &fields.text(column), notation))
                .then(|| name.clone())
        })
    }

    /// The path of a new part of the container `name` that could hold answers.
    fn new_answers_in(&self, name: &str, json: &str, notation: &Notation) -> Option<String> {
        Entries::parse(json)?.0.into_iter().find_map(|(key, value)| {
            let (path, text) = (format!("{name}.{key}"), json_field(value).text);
            if self.containers.contains(&path) {
                return self.new_answers_in(&path, &text, notation);
            }
            (!self.paths.contains(&path) && could_hold_answers(&path, &text, notation))
                .then_some(path)
        })
    }
}

pub fn could_hold_answers(name: &str, text: &str, notation: &Notation) -> bool {
    is_answer(name) && !is_missing(text) && !is_number(text)
        || !repeats_puzzle(name) && holds_board(text, notation)
        || text.starts_with('{') && Entries::parse(text).is_some_and(|entries| entries.is_reply())
}
