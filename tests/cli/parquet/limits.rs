//! Long values and damaged files.

use arrow_array::builder::{Int8Builder, StringViewBuilder};
use parquet::file::properties::WriterProperties;

use super::*;

const MIB: usize = 1 << 20;

fn texts(texts: &[&str]) -> ArrayRef {
    Arc::new(StringArray::from(texts.to_vec()))
}

fn change(folder: &Folder, name: &str, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = std::fs::read(folder.path(name)).unwrap();
    change(&mut bytes);
    folder.write(name, bytes);
}

#[test]
fn a_row_over_the_limit_is_refused_if_its_column_is_used() {
    let mut list = ListBuilder::new(Int8Builder::new());
    list.append_value([Some(1)]);
    list.values().append_value_n(1, MIB);
    list.append(true);
    let folder = Folder::new();
    for column in [texts(&["short", &"x".repeat(MIB + 1)]), Arc::new(list.finish())] {
        write(&folder, "in.parquet", vec![("puzzle", puzzles(2)), ("note", column.clone())]);
        assert_eq!(folder.run("solve in.parquet").exits(0).column("status"), ["unique"; 2]);
        let message = "in column `note`: row 2 is longer than the limit of 1 MiB";
        folder.run("solve in.parquet --keep note").exits(2).says(message);
        write(&folder, "in.parquet", vec![("note", column)]);
        folder.run("solve in.parquet").exits(2).says(message);
    }
}

#[test]
fn solutions_do_not_stand_in_for_puzzles_that_cannot_be_read() {
    let folder = Folder::new();
    write(&folder, "in.parquet", vec![("a", puzzles(1)), ("b", texts(&[EASY_SOLUTION]))]);
    change(&folder, "in.parquet", |bytes| bytes[4] = 0);
    folder.run("solve in.parquet").exits(2).says("in column `a`: the Parquet data is damaged");
}

/// The first page header follows `PAR1`. Its sizes come after two bytes for its type.
#[test]
fn a_page_that_claims_gigabytes_is_refused() {
    let folder = Folder::new();
    write(&folder, "in.parquet", vec![("puzzle", puzzles(1))]);
    change(&folder, "in.parquet", |bytes| {
        bytes[6..14].copy_from_slice(&[0x15, 0xfe, 0xff, 0xff, 0xff, 0x0f, 0x15, 0x02]);
    });
    folder.run("solve in.parquet").exits(2).says("a page unpacks to 2047 MiB");
}

/// The crate writes no checksums, so a wrong one is put into a page header as field 4.
#[test]
fn page_checksums_are_verified() {
    let folder = Folder::new();
    write(&folder, "in.parquet", vec![("puzzle", puzzles(1))]);
    change(&folder, "in.parquet", |bytes| {
        // Field 7, the dictionary's header, follows field 3. It has its count, encoding and order.
        let header = bytes.iter().position(|&byte| byte == 0x4c).unwrap();
        assert_eq!(bytes[header..header + 8], [0x4c, 0x15, 2, 0x15, 0, 0x12, 0, 0]);
        bytes.splice(header..header + 6, [0x15, 2, 0x3c, 0x15, 2, 0x15, 0]);
    });
    folder.run("solve in.parquet").exits(2).says("checksum");
}

#[test]
#[cfg(target_os = "linux")]
fn long_notes_take_little_memory() {
    let mut notes = StringViewBuilder::new();
    let block = notes.append_block(vec![b'x'; MIB / 2].into());
    notes.try_append_view(block, 0, MIB as u32 / 2).unwrap();
    let notes = arrow_select::take::take(&notes.finish(), &UInt8Array::from(vec![0; 600]), None);
    let folder = Folder::new();
    write(&folder, "in.parquet", vec![("puzzle", puzzles(600)), ("note", notes.unwrap())]);
    let script = "ulimit -d 150000; ninefold solve -t 1 in.parquet --keep note -o out.parquet";
    folder.shell(script).exits(0).says("600");
}

#[test]
fn no_damaged_byte_is_worse_than_an_error() {
    let cells = [Some(digits(EASY).into_iter().map(|digit| Some(digit.into())))];
    let lists = Arc::new(ListArray::from_iter_primitive::<Int64Type, _, _>(cells));
    let batch = RecordBatch::try_from_iter([("puzzle", lists as _), ("note", texts(&["n"]))]);
    let properties = WriterProperties::builder()
        .set_statistics_enabled(parquet::file::properties::EnabledStatistics::None);
    let options = ArrowWriterOptions::new()
        .with_properties(properties.build())
        .with_skip_arrow_metadata(true);
    let folder = Folder::new();
    write_batches(&folder, "whole", &[batch.unwrap()], options);
    let whole = std::fs::read(folder.path("whole")).unwrap();
    for place in 4..whole.len() {
        let mut bytes = whole.clone();
        bytes[place] ^= [0x01, 0x7e, 0xff][place % 3];
        let done = folder.write("damaged", bytes).run("solve -t 1 damaged --keep all");
        assert!(matches!(done.status, Some(0..=2)), "byte {place}: {done:?}");
        assert!(!done.stderr.contains("panic"), "byte {place}: {done:?}");
    }
}
