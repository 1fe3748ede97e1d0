//! Chooses the columns of a Parquet file or of NumPy arrays, which have their own names and records.

use super::columns::{choose_columns, evidence_in};
use super::notation;
use super::profile::Profile;
use crate::input::error::InputErrorKind;
use crate::input::options::Options;
use crate::input::record::{FieldBuffer, Fields, Schema};

pub fn typed_schema(
    names: &[String],
    sample: &[FieldBuffer],
    options: &Options,
) -> Result<Schema, InputErrorKind> {
    let rows: Vec<_> = (1..).zip(sample.iter().map(FieldBuffer::fields)).collect();
    let line = |(_, fields): &(u64, Fields)| Vec::from_iter(fields.texts()).join(",") + "\n";
    let text: String = rows.iter().map(line).collect();
    let choice = notation::choose(&options.syntax, text.as_bytes(), &mut |syntax| {
        let options = options.with_syntax(syntax);
        let profile = Profile::new(names, names.len(), &rows, &options);
        (choose_columns(&profile), evidence_in(&profile))
    });
    match (choice.reading?, choice.doubt) {
        // A board of a column for each cell may have been asked for where there are fewer.
        (schema, _) if schema.names.len() > names.len() => {
            Err(InputErrorKind::NoPuzzleColumn(names.to_vec()))
        }
        (_, Some(doubt)) => Err(doubt.into()),
        (schema, None) => Ok(Schema { notation: choice.notation, ..schema }),
    }
}

#[cfg(feature = "parquet")]
pub fn parquet_schema(
    parquet: &crate::input::format::parquet::Parquet,
    options: &Options,
) -> Result<Schema, InputErrorKind> {
    let sample = parquet.sample();
    // The column that could not be read may be the one that was looked for. Then solutions must
    // not stand in for the puzzles, nor other boards for a model's answers.
    let is_sure = |schema: &Schema| {
        let has_puzzles = options.puzzle_column.is_some() || schema.usual.blank.is_some();
        has_puzzles && options.answers != crate::input::options::Answers::Detected
    };
    match (typed_schema(&sample.names, &sample.rows, options), sample.fault) {
        (schema, Some(fault)) if !schema.as_ref().is_ok_and(is_sure) => Err(fault),
        (schema, _) => Ok(Schema { types: Some(parquet.types()), ..schema? }),
    }
}
