//! What pandas notes in a Parquet file about its own types and its index.
//!
//! Without the note it reads a nullable integer back as a float. A file has one note for all columns,
//! so here each column carries its share in its own metadata, from the input to the output.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_schema::{Field, Schema};
use serde_json::{Value, json};

const KEY: &str = "pandas";

/// The fields of `schema`, each with its share of the note.
pub fn fields_of(schema: &Schema) -> Vec<Field> {
    let note = schema.metadata().get(KEY).and_then(|json| serde_json::from_str(json).ok());
    let note: Value = note.unwrap_or_default();
    let list = |key: &str| note[key].as_array().into_iter().flatten();
    let entries: HashMap<_, _> =
        list("columns").map(|it| (it["field_name"].as_str(), it)).collect();
    let with_share = |stored: &Arc<Field>| {
        let mut field = Field::clone(stored);
        if let Some(entry) = entries.get(&Some(stored.name())) {
            let is_index = list("index_columns").any(|name| name == field.name());
            field.metadata_mut().insert(KEY, json!([entry, is_index]).to_string());
        }
        field
    };
    schema.fields().iter().map(with_share).collect()
}

/// A schema of these fields, with one note made of their shares.
pub fn schema_of(mut fields: Vec<Field>) -> Schema {
    let (mut columns, mut index) = (Vec::new(), Vec::new());
    for field in &mut fields {
        let share = field.metadata_mut().remove(KEY).and_then(|it| serde_json::from_str(&it).ok());
        let Some((mut entry, is_index)): Option<(Value, bool)> = share else { continue };
        // A kept column may have been renamed, as `input_solution` is.
        if entry["field_name"] != **field.name() {
            (entry["name"], entry["field_name"]) = (json!(field.name()), json!(field.name()));
        }
        index.extend(is_index.then(|| field.name().clone()));
        columns.push(entry);
    }
    let note = json!({"index_columns": index, "column_indexes": [], "columns": columns});
    let metadata = (!columns.is_empty()).then(|| (KEY.to_owned(), note.to_string()));
    Schema::new_with_metadata(fields, HashMap::from_iter(metadata))
}
