use std::fs::File;
use std::sync::Arc;

use arrow_array::builder::{ListBuilder, UInt8Builder};
use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{ArrayRef, Date32Array, Float32Array, ListArray, RecordBatch, StringArray};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;

use crate::harness::*;

fn write(folder: &Folder, name: &str, columns: Vec<(&str, ArrayRef)>) {
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    let mut writer =
        ArrowWriter::try_new(File::create(folder.path(name)).unwrap(), batch.schema(), None)
            .unwrap();
    writer.write(&batch).unwrap();
    writer.close().unwrap();
}

fn digits(board: &str) -> Vec<u8> {
    board.parse::<ninefold::Puzzle>().unwrap().digits().into()
}

#[test]
fn strings_and_lists_are_puzzles_and_a_null_is_malformed() {
    let flat =
        |board| Some(digits(board).into_iter().map(|digit| Some(digit.into())).collect::<Vec<_>>());
    let lists = ListArray::from_iter_primitive::<Int64Type, _, _>([
        flat(EASY),
        None,
        Some(vec![Some(256); 81]),
        flat(TWO_WAYS),
    ]);
    let mut nested = ListBuilder::new(ListBuilder::new(UInt8Builder::new()));
    for (board, row_length) in [(EASY, 9), (EASY, 0), (EASY, 10), (TWO_WAYS, 9)] {
        for row in digits(board).chunks(row_length.max(1)).filter(|_| row_length > 0) {
            nested.values().append_value(row.iter().copied().map(Some));
        }
        nested.append(row_length > 0);
    }
    let strings = StringArray::from(vec![Some(EASY), None, Some("oops"), Some(TWO_WAYS)]);
    let folder = Folder::new();
    for column in [Arc::new(strings) as ArrayRef, Arc::new(lists), Arc::new(nested.finish())] {
        write(&folder, "in.data", vec![("boards", column)]);
        let done = folder.run("solve in.data").exits(1).says("in.data:2: the value is null");
        assert_eq!(done.column("status"), ["unique", "malformed", "malformed", "multiple"]);
        assert_eq!(
            ninefold("solve", std::fs::read(folder.path("in.data")).unwrap()).stdout,
            done.stdout
        );
    }
}

#[test]
fn kept_columns_keep_their_types() {
    let folder = Folder::new();
    let (day, rating): (ArrayRef, ArrayRef) = (
        Arc::new(Date32Array::from(vec![19_000, 1])),
        Arc::new(Float32Array::from(vec![None, Some(2.5)])),
    );
    write(
        &folder,
        "in.parquet",
        vec![
            ("day", day.clone()),
            ("puzzle", Arc::new(StringArray::from(vec![CLASHING, EASY]))),
            ("rating", rating.clone()),
        ],
    );
    folder
        .run("solve in.parquet --columns solution,line --keep day,rating -o out.parquet")
        .exits(0);
    let batch =
        ParquetRecordBatchReader::try_new(File::open(folder.path("out.parquet")).unwrap(), 10)
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
    assert_eq!(
        batch.column(0).as_string::<i32>().iter().collect::<Vec<_>>(),
        [None, Some(EASY_SOLUTION)]
    );
    assert_eq!(batch.column(1).as_primitive::<Int64Type>().values(), &[1, 2]);
    assert_eq!(batch.columns()[2..], [day, rating]);
    let json = folder.run("solve in.parquet --columns line --keep day,rating --to jsonl").text();
    assert_eq!(json.lines().last(), Some(r#"{"line":2,"day":"1970-01-02","rating":2.5}"#));
}

#[test]
fn every_command_reads_and_writes_it() {
    let folder = Folder::new();
    folder.run("generate -n 3000 --seed 1 --clues 60 -o a.parquet").exits(0);
    folder.run("augment a.parquet --copies 2 -o b.parquet").exits(0);
    folder.run("check b.parquet -o none.parquet").exits(0).says("Checked 6,000 puzzles");
    folder.run("dedupe b.parquet --exact --against a.parquet -o c.parquet").exits(0);
    folder.run("count c.parquet -o d.parquet").exits(0);
    assert_eq!(folder.run("solve d.parquet --keep count").column("count"), ["1"; 6000]);
    assert_eq!(
        folder.run("solve none.parquet").says("no puzzles").text(),
        "puzzle,solution,status\n"
    );

    let whole = std::fs::read(folder.path("a.parquet")).unwrap();
    folder
        .write("cut.parquet", &whole[..whole.len() / 2])
        .run("solve cut.parquet")
        .exits(2)
        .says("cut short");
}
