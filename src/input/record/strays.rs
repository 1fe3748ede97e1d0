//! Notices a model's answers in a key, an item or a field that the sample did not have.

use std::collections::HashSet;

use super::column_names::{is_answer, repeats_puzzle};
use super::json_entries::{Entries, json_field};
use super::nested::NestedColumn;
use crate::input::board::{Notation, is_missing, is_number};
use crate::input::extract::find_boards;
use crate::message::text::excerpt;
use crate::rows::Rows;

/// The nested columns among which detection looked for answers.
#[derive(Clone, Debug)]
pub struct SampledColumns {
    paths: HashSet<String>,
    /// The objects and lists that hold them.
    containers: HashSet<String>,
    /// The columns that had no value at all.
    pub empty: Vec<usize>,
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

    pub fn is_container(&self, name: &str) -> bool {
        self.containers.contains(name)
    }

    /// The path of a new part of the container `name` that could hold answers.
    pub fn new_answers_in(&self, name: &str, json: &str, notation: &Notation) -> Option<String> {
        Entries::parse(json)?.0.into_iter().find_map(|(key, value)| {
            let (path, text) = (format!("{name}.{key}"), json_field(value).text);
            if self.is_container(&path) {
                return self.new_answers_in(&path, &text, notation);
            }
            (!self.paths.contains(&path) && could_hold_answers(&path, &text, notation))
                .then_some(path)
        })
    }
}

pub fn could_hold_answers(name: &str, text: &str, notation: &Notation) -> bool {
    is_answer(name) && !is_missing(text) && !is_number(text)
        || !repeats_puzzle(name) && find_boards(text, notation).next().is_some()
        || text.starts_with('{') && Entries::parse(text).is_some_and(|entries| entries.is_reply())
}

pub fn warn(name: &str, line: u64, rows: &mut Rows) {
    let name = excerpt(name, 60);
    let text =
        format!("`{name}` could hold answers, but the first rows lack it, so it is not scored");
    rows.lose(line, "rows with answers that are not scored", text.into());
}
