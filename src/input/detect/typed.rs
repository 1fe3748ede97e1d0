//! Chooses the columns of a Parquet file, which has its own names and records.

use super::columns::choose_columns;
use super::profile::Profile;
use crate::input::error::InputErrorKind;
use crate::input::format::parquet::Parquet;
use crate::input::options::{Answers, Options};
use crate::input::record::{FieldBuffer, Record};
use crate::input::schema::Schema;

pub fn schema(parquet: &Parquet, options: &Options) -> Result<Schema, InputErrorKind> {
    let sample = parquet.sample();
    let record = |(fields, line)| Record {
        text: b"",
        line,
        lines: 1,
        fields: Ok(FieldBuffer::fields(fields)),
    };
    let rows: Vec<Record> = sample.rows.iter().zip(1..).map(record).collect();
    let profile = Profile::new(&sample.names, &rows, options);
    let schema = match choose_columns(&profile, sample.names.len(), options) {
        // A board of 81 columns may have been asked for where there are fewer.
        Ok(choice) if choice.schema.names.len() > sample.names.len() => {
            Err(InputErrorKind::NoPuzzleColumn(sample.names.clone()))
        }
        other => other.map(|choice| Schema { types: Some(parquet.types()), ..choice.schema }),
    };
    let Some(fault) = sample.fault else { return schema };

    // The column that could not be read may be the one that was looked for. Then solutions must
    // not stand in for the puzzles, nor other boards for a model's answers.
    let Ok(schema) = schema else { return Err(fault) };
    let has_blanks = profile.places.get(&schema.puzzle).is_some_and(|it| it.with_blanks > 0);
    let has_puzzles = options.puzzle_column.is_some() || has_blanks;
    if has_puzzles && options.answers != Answers::Detected { Ok(schema) } else { Err(fault) }
}
