//! Chooses the columns of a Parquet file or of NumPy arrays, which have their own names and records.

use std::io::Read;

use super::columns::{choose_columns, evidence_in};
use super::notation;
use super::plan::Plan;
use super::profile::Profile;
use crate::input::error::InputErrorKind::{self, SeveralMembers, SeveralPuzzleColumns};
use crate::input::format::numpy::Arrays;
use crate::input::options::Options;
use crate::input::record::{FieldBuffer, Fields, Schema};

pub fn detect_arrays<'a>(
    sources: Vec<(String, Box<dyn Read + 'a>)>,
    mut options: Options,
) -> Result<Plan<'a>, InputErrorKind> {
    let arrays = Arrays::open(sources, options.token_offset, &mut options.syntax.given)?;
    match typed_schema(&arrays.names, &arrays.sample(), &options) {
        Err(SeveralPuzzleColumns(names)) => Err(SeveralMembers(names)),
        schema => Ok(Plan::new(arrays, schema?, "numpy")),
    }
}

fn typed_schema(
    names: &[String],
    sample: &[FieldBuffer],
    options: &Options,
) -> Result<Schema, InputErrorKind> {
    let rows: Vec<_> = (1..).zip(sample.iter().map(FieldBuffer::fields)).collect();
    let line = |(_, fields): &(u64, Fields)| Vec::from_iter(fields.texts()).join(",") + "\n";
    let text: String = rows.iter().map(line).collect();
    let choice = notation::choose(&options.syntax, text.as_bytes(), &mut |notation| {
        let options = options.with_notation(notation);
        let profile = Profile::new(names, names.len(), &rows, &options);
        (choose_columns(&profile), evidence_in(&profile))
    });
    match (choice.reading?, choice.doubt) {
        // `--from cells` asks for 81 columns, even of a file that has fewer.
        (schema, _) if schema.names.len() > names.len() => {
            Err(InputErrorKind::NoPuzzleColumn(names.to_vec()))
        }
        (_, Some(doubt)) => Err(doubt.into()),
        (schema, None) => Ok(Schema { notation: choice.notation, ..schema }),
    }
}

#[cfg(feature = "parquet")]
pub fn detect_parquet<'a>(
    file: std::fs::File,
    bytes_read: crate::input::source::BytesRead,
    options: &Options,
) -> Result<Plan<'a>, InputErrorKind> {
    let parquet = crate::input::format::parquet::Parquet::open(file, bytes_read)?;
    let (sample, types) = (parquet.sample(), Some(parquet.types()));
    // The column that could not be read may be the one that was looked for. Then solutions must
    // not stand in for the puzzles, nor other boards for a model's answers.
    let is_sure = |schema: &Schema| {
        let has_puzzles = options.puzzle_column.is_some() || schema.usual.blank.is_some();
        has_puzzles && options.answers != crate::input::options::Answers::Detected
    };
    match (typed_schema(&sample.names, &sample.rows, options), sample.fault) {
        (schema, Some(fault)) if !schema.as_ref().is_ok_and(is_sure) => Err(fault),
        (schema, _) => Ok(Plan::new(parquet, Schema { types, ..schema? }, "parquet")),
    }
}
