//! Values within a field's JSON, which are columns by their path: `messages.0.content`.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::column_names;
use super::record::{Field, FieldKind, Fields};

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
            let entries = Entries::parse(value).ok()?;
            value = entries.0.into_iter().rfind(|(key, _)| key == step)?.1.get();
        }
        let Field { text, kind } = json_field(value);
        Some(Field { text: text.into_owned().into(), kind })
    }

    /// Whether it goes by position in a list, so that a missing item shifts it.
    pub fn is_positional(&self) -> bool {
        self.path.iter().any(|step| step.parse::<usize>().is_ok())
    }
}

/// A string's content, or any other value as it is written.
pub fn json_field(value: &str) -> Field<'_> {
    let string = value.starts_with('"').then(|| serde_json::from_str::<Text>(value).ok());
    match string.flatten() {
        Some(Text(text)) => Field { text, kind: FieldKind::Text },
        None if value == "null" => Field { text: "".into(), kind: FieldKind::Null },
        None => Field { text: value.into(), kind: FieldKind::Json },
    }
}

/// An object's entries, or a list's items under their positions, with the values left unparsed.
pub struct Entries<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

/// A string that borrows unless it has escapes.
#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Entries<'a> {
    pub fn parse(json: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    /// Whether this is a model's turn in a chat.
    pub fn is_reply(&self) -> bool {
        self.0
            .iter()
            .any(|(key, value)| column_names::is_models_role(key, &json_field(value.get()).text))
    }
}

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(value) = items.next_element()? {
            self.0.push((self.0.len().to_string().into(), value));
        }
        Ok(self)
    }
}
