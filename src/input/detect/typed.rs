//! Chooses the columns of a Parquet file, which has its own names and records.

use super::columns::{choose_columns, evidence_in};
use super::notation;
use super::profile::Profile;
use crate::input::doubt::Advice;
use crate::input::error::InputErrorKind;
use crate::input::format::parquet::Parquet;
use crate::input::options::{Answers, Options};
use crate::input::record::{Fields, Schema};

pub fn schema(
    parquet: &Parquet,
    options: &Options,
) -> Result<(Schema, Vec<Advice>), InputErrorKind> {
    let sample = parquet.sample();
    let rows: Vec<_> = (1..).zip(sample.rows.iter().map(|row| row.fields())).collect();
    let line = |(_, fields): &(u64, Fields)| Vec::from_iter(fields.texts()).join(",") + "\n";
    let text: String = rows.iter().map(line).collect();
    let choice = notation::choose(&options.syntax, text.as_bytes(), &mut |syntax| {
        let options = options.with_syntax(syntax);
        let profile = Profile::new(&sample.names, sample.names.len(), &rows, &options);
        (choose_columns(&profile), evidence_in(&profile))
    });
    let schema = choice.reading.map(|schema| Schema { notation: choice.notation, ..schema });
    // The column that could not be read may be the one that was looked for. Then solutions must
    // not stand in for the puzzles, nor other boards for a model's answers.
    let is_sure = |schema: &Schema| {
        let has_puzzles = options.puzzle_column.is_some() || schema.usual.blank.is_some();
        has_puzzles && options.answers != Answers::Detected
    };
    match (schema, sample.fault) {
        (schema, Some(fault)) if !schema.as_ref().is_ok_and(is_sure) => Err(fault),
        // A board of a column for each cell may have been asked for where there are fewer.
        (Ok(schema), _) if schema.names.len() > sample.names.len() => {
            Err(InputErrorKind::NoPuzzleColumn(sample.names))
        }
        (schema, _) => Ok((Schema { types: Some(parquet.types()), ..schema? }, choice.doubts)),
    }
}
