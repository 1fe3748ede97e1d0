//! Values within a field's JSON, which are columns by their path: `messages.0.content`.

use memchr::memmem;

use super::fields::{Field, Fields};
use super::json_entries::{Entries, json_field};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NestedColumn {
    /// The whole path, with dots.
    pub name: String,
    /// The column whose JSON holds it.
    pub parent: usize,
    /// Keys, and positions from 0.
    pub path: Vec<String>,
}

impl NestedColumn {
    pub fn root(parent: usize, name: String) -> Self {
        Self { name, parent, path: Vec::new() }
    }

    pub fn part(&self, key: &str) -> Self {
        let path = [&self.path[..], &[key.to_owned()]].concat();
        Self { name: format!("{}.{key}", self.name), parent: self.parent, path }
    }

    pub fn field(&self, fields: Fields) -> Option<Field<'static>> {
        let parent = fields.text(self.parent);
        let mut value: &str = &parent;
        for step in &self.path {
            let entries = Entries::parse(value)?;
            value = entries.0.into_iter().rfind(|(key, _)| key == step)?.1;
        }
        let Field { text, kind } = json_field(value);
        Some(Field { text: text.into_owned().into(), kind })
    }

    /// The values, with their paths, that this column passes over in `json`. For `puzzles.0` they
    /// are the list's other items, and for `meta.puzzle` any earlier value under the same key.
    pub fn values_passed_over<'a>(&self, json: &'a str, root: &str) -> Vec<(String, &'a str)> {
        let may_repeat = |key: &String| memmem::find_iter(json.as_bytes(), key).nth(1).is_some();
        if !self.is_positional() && !self.path.iter().any(may_repeat) {
            return Vec::new();
        }
        let mut found = vec![(root.to_owned(), json)];
        for step in &self.path {
            let parts = |(path, json): (String, &'a str)| {
                let entries = Entries::parse(json).into_iter().flat_map(|it| it.0);
                let alike = entries.filter(move |(key, _)| key == step || json.starts_with('['));
                alike.map(move |(key, value)| (format!("{path}.{key}"), value))
            };
            found = found.into_iter().flat_map(parts).collect();
        }
        found.iter().rposition(|(path, _)| *path == self.name).map(|own| found.remove(own));
        found
    }

    /// Whether it goes by position in a list, so that a missing item shifts it.
    pub fn is_positional(&self) -> bool {
        self.path.iter().any(|step| step.parse::<usize>().is_ok())
    }
}
