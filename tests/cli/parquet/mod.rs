mod kept;
mod limits;
mod written;

use std::fs::File;
use std::sync::Arc;

use arrow_array::builder::{ListBuilder, UInt8Builder};
use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type};
use arrow_array::*;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;
use parquet::arrow::arrow_writer::ArrowWriterOptions;

use crate::harness::*;

fn write(folder: &Folder, name: &str, columns: Vec<(&str, ArrayRef)>) {
    write_batches(
        folder,
        name,
        &[RecordBatch::try_from_iter(columns).unwrap()],
        Default::default(),
    );
}

/// Writes a row group for each batch.
fn write_batches(
    folder: &Folder,
    name: &str,
    batches: &[RecordBatch],
    options: ArrowWriterOptions,
) {
    let file = File::create(folder.path(name)).unwrap();
    let mut writer = ArrowWriter::try_new_with_options(file, batches[0].schema(), options).unwrap();
    for batch in batches {
        writer.write(batch).unwrap();
        writer.flush().unwrap();
    }
    writer.close().unwrap();
}

fn read(folder: &Folder, name: &str) -> RecordBatch {
    let file = File::open(folder.path(name)).unwrap();
    ParquetRecordBatchReader::try_new(file, 1000).unwrap().next().unwrap().unwrap()
}

fn puzzles(rows: usize) -> ArrayRef {
    Arc::new(StringArray::from(vec![EASY; rows]))
}

fn digits(board: &str) -> Vec<u8> {
    board.parse::<ninefold::Puzzle>().unwrap().digits().into()
}

#[test]
fn row_groups_that_are_decoded_at_once_keep_their_order() {
    let ends = [0, 3, 9000, 18_000, 50_000, 50_001];
    let group = |ends: &[i64]| {
        let ids = Int64Array::from_iter_values(ends[0] + 1..=ends[1]);
        RecordBatch::try_from_iter([("puzzle", puzzles(ids.len())), ("id", Arc::new(ids))]).unwrap()
    };
    let (folder, groups) = (Folder::new(), ends.windows(2).map(group).collect::<Vec<_>>());
    write_batches(&folder, "in.parquet", &groups, Default::default());
    let expected: String = (1..=50_001).map(|row| format!("{row},{row}\n")).collect();
    for threads in [1, 5] {
        let done = folder.run(&format!("solve in.parquet -t {threads} --columns line --keep id"));
        assert!(done.exits(0).text() == format!("line,id\n{expected}"));
    }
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
fn every_type_of_text_and_binary_holds_boards() {
    let bytes = vec![EASY.as_bytes()];
    let columns: [ArrayRef; 7] = [
        Arc::new(LargeStringArray::from(vec![EASY])),
        Arc::new(StringViewArray::from(vec![EASY])),
        Arc::new(Int8DictionaryArray::from_iter([EASY])),
        Arc::new(BinaryArray::from(bytes.clone())),
        Arc::new(LargeBinaryArray::from(bytes.clone())),
        Arc::new(BinaryViewArray::from(bytes.clone())),
        Arc::new(FixedSizeBinaryArray::try_from_iter(bytes.iter()).unwrap()),
    ];
    let folder = Folder::new();
    for column in columns {
        write(&folder, "in.parquet", vec![("boards", column)]);
        assert_eq!(folder.run("solve in.parquet").column("solution"), [EASY_SOLUTION]);
        assert_eq!(folder.run("dedupe in.parquet").column("boards"), [EASY]);
    }
}

#[test]
fn a_null_among_zeros_is_a_lost_clue() {
    let mut cells = Vec::from_iter(digits(EASY).into_iter().map(|digit| Some(i64::from(digit))));
    let whole = Some(cells.clone());
    cells[2] = None;
    let lists = ListArray::from_iter_primitive::<Int64Type, _, _>([whole, Some(cells)]);
    let folder = Folder::new();
    write(&folder, "in.parquet", vec![("puzzle", Arc::new(lists) as ArrayRef)]);
    assert_eq!(folder.run("solve in.parquet").exits(1).column("status"), ["unique", "malformed"]);
}

#[test]
fn a_null_among_cells_is_a_blank() {
    let cells = || digits(EASY).into_iter().map(|digit| (digit > 0).then_some(digit));
    let integers = [Some(cells().map(|cell| cell.map(i64::from)))];
    let floats = [Some(cells().map(|cell| cell.map(f64::from)))];
    let names: Vec<_> = (0..81).map(|cell| format!("c{cell}")).collect();
    let apart = cells().map(|cell| Arc::new(UInt8Array::from(vec![cell])) as ArrayRef);
    let tables: [Vec<(&str, ArrayRef)>; 3] = [
        vec![("puzzle", Arc::new(ListArray::from_iter_primitive::<Int64Type, _, _>(integers)))],
        vec![("puzzle", Arc::new(ListArray::from_iter_primitive::<Float64Type, _, _>(floats)))],
        names.iter().map(String::as_str).zip(apart).collect(),
    ];
    let folder = Folder::new();
    for columns in tables {
        write(&folder, "in.parquet", columns);
        assert_eq!(folder.run("solve in.parquet").exits(0).column("puzzle"), [EASY]);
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
    let batch = read(&folder, "out.parquet");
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
