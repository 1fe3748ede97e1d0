//! Kept values come out as they went in, or the run says why not.

use arrow_array::builder::{Int32Builder, MapBuilder, StringBuilder};
use arrow_array::types::Int32Type;
use arrow_schema::extension::{Json, Uuid};
use arrow_schema::{DataType, Field, Schema};
use parquet::basic::LogicalType;
use parquet::data_type::{
    ByteArrayType, DataType as Stored, FixedLenByteArrayType, Int96, Int96Type,
};
use parquet::file::metadata::{KeyValue, ParquetMetaDataReader};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use super::*;

fn write_beside_puzzles(folder: &Folder, name: &str, column: impl Array + 'static) {
    write(folder, name, vec![("puzzle", puzzles(column.len())), ("x", Arc::new(column))]);
}

/// Writes `x` in a type that Arrow does not write.
fn write_stored<T: Stored>(folder: &Folder, kind: &str, values: &[T::T]) {
    let schema = format!("message m {{ required binary puzzle (UTF8); required {kind}; }}");
    let file = File::create(folder.path("in.parquet")).unwrap();
    let schema = parse_message_type(&schema).unwrap().into();
    let mut writer = SerializedFileWriter::new(file, schema, Default::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    let boards = vec![EASY.into(); values.len()];
    column.typed::<ByteArrayType>().write_batch(&boards, None, None).unwrap();
    column.close().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<T>().write_batch(values, None, None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    writer.close().unwrap();
}

/// The values of `x` as JSON.
fn kept(folder: &Folder, files: &str) -> Vec<String> {
    let text = folder.run(&format!("solve {files} --columns status --keep x --to jsonl")).text();
    let value = |line: &str| line[r#"{"status":"unique","x":"#.len()..line.len() - 1].to_owned();
    text.lines().map(value).collect()
}

fn kept_through_parquet(folder: &Folder, files: &str) -> Vec<String> {
    folder.run(&format!("solve {files} --keep x -o out.parquet")).exits(0);
    kept(folder, "out.parquet")
}

#[test]
fn lists_structs_and_maps_are_json() {
    let mut tags = ListBuilder::new(StringBuilder::new());
    tags.append_value([Some("a, \"b\""), Some("1"), None]);
    let mut counts = MapBuilder::new(None, Int32Builder::new(), StringBuilder::new());
    counts.keys().append_value(7);
    counts.values().append_value("seven");
    counts.append(true).unwrap();
    let floats = [Some([Some(1.0), Some(f64::NAN)])];
    let decimal = Decimal128Array::from(vec![-110]).with_precision_and_scale(3, 2).unwrap();
    let members: Vec<(&str, ArrayRef)> = vec![
        ("tags", Arc::new(tags.finish())),
        ("map", Arc::new(counts.finish())),
        ("pair", Arc::new(FixedSizeListArray::from_iter_primitive::<Float64Type, _, _>(floats, 2))),
        ("price", Arc::new(decimal)),
        ("at", Arc::new(TimestampMillisecondArray::from(vec![1500]).with_timezone("Asia/Tokyo"))),
        ("never", Arc::new(TimestampMicrosecondArray::from(vec![i64::MAX]))),
        ("took", Arc::new(DurationMillisecondArray::from(vec![-1500]))),
        ("bytes", Arc::new(BinaryArray::from(vec![&b"\xff\x00a"[..]]))),
    ];
    let expected = concat!(
        r#"{"tags":["a, \"b\"","1",null],"map":{"7":"seven"},"pair":[1.0,"NaN"],"price":-1.10,"#,
        r#""at":"1970-01-01T00:00:01.500Z","never":9223372036854775807,"took":"-PT1.5S","#,
        r#""bytes":"ff0061"}"#
    );
    let folder = Folder::new();
    write_beside_puzzles(&folder, "in.parquet", StructArray::try_from(members).unwrap());
    assert_eq!(kept(&folder, "in.parquet"), [expected]);
    assert_eq!(folder.run("solve in.parquet --keep x").column("x"), [expected]);
    assert_eq!(kept_through_parquet(&folder, "in.parquet"), [expected]);
    let kind = |name| read(&folder, name).column_by_name("x").unwrap().data_type().clone();
    assert_eq!(kind("out.parquet"), kind("in.parquet"));
}

#[test]
fn a_later_file_fits_the_first_files_type_or_stops_the_run() {
    let list = |item| ListArray::from_iter_primitive::<Float64Type, _, _>([Some([Some(item)])]);
    let whole_list = ListArray::from_iter_primitive::<Int32Type, _, _>([Some([Some(1)])]);
    let nanoseconds = |count| Arc::new(TimestampNanosecondArray::from(vec![count])) as ArrayRef;
    let float = |number| Arc::new(Float64Array::from(vec![number])) as ArrayRef;
    let integer = |number| Arc::new(Int64Array::from(vec![number])) as ArrayRef;
    let cases: [(ArrayRef, _, _); 5] = [
        (integer(1), (float(2.0), "2"), (float(1.9), "`1.9`")),
        (Arc::new(Int8Array::from(vec![1])), (integer(-128), "-128"), (integer(128), "`128`")),
        (float(0.5), (integer(3), "3.0"), (integer((1 << 53) + 1), "`9007199254740993`")),
        (Arc::new(whole_list), (Arc::new(list(2.0)), "[2]"), (Arc::new(list(2.5)), "`2.5`")),
        (
            Arc::new(TimestampMicrosecondArray::from(vec![0])),
            (nanoseconds(1000), r#""1970-01-01T00:00:00.000001""#),
            (nanoseconds(1001), "`1970-01-01T00:00:00.000001001`"),
        ),
    ];
    let folder = Folder::new();
    for (first, (fitting, expected), (misfit, shown)) in cases {
        for (name, column) in [("a", first), ("b", fitting), ("c", misfit)] {
            write(&folder, name, vec![("puzzle", puzzles(1)), ("x", column)]);
        }
        assert_eq!(kept_through_parquet(&folder, "a b")[1], expected);
        let done = folder.run("solve a c --keep x -o cut.parquet").exits(2);
        done.says("column `x` has the type").says(&format!("cannot hold {shown}"));
        assert!(!folder.path("cut.parquet").exists());
    }
}

#[test]
fn text_from_a_later_file_is_read_as_the_first_files_type() {
    let folder = Folder::new();
    write_beside_puzzles(&folder, "a", Date32Array::from(vec![1]));
    folder.write("b", format!("puzzle,x\n{EASY},2024-02-29\n{EASY},\n"));
    assert_eq!(kept_through_parquet(&folder, "a b"), ["\"1970-01-02\"", "\"2024-02-29\"", "null"]);
    assert_eq!(kept_through_parquet(&folder, "b a")[2], "\"1970-01-02\"");
}

#[test]
fn categories_may_outgrow_their_keys_across_row_groups_and_files() {
    let names: Vec<String> = (0..400).map(|number| format!("source {number}")).collect();
    let batch = |names: &[String]| {
        let categories = Int8DictionaryArray::from_iter(names.iter().map(String::as_str));
        RecordBatch::try_from_iter([("puzzle", puzzles(100)), ("x", Arc::new(categories))]).unwrap()
    };
    let batches: Vec<_> = names.chunks(100).map(batch).collect();
    let folder = Folder::new();
    write_batches(&folder, "a", &batches[..3], Default::default());
    write_batches(&folder, "b", &batches[3..], Default::default());
    folder.run("solve a b --columns line --keep x -o out.parquet").exits(0);
    let written = read(&folder, "out.parquet");
    let categories = written.column(1).as_dictionary::<Int32Type>();
    let values = categories.downcast_dict::<StringArray>().unwrap();
    assert_eq!(values.into_iter().flatten().collect::<Vec<_>>(), names);
}

#[test]
fn uuid_and_json_columns_keep_their_types() {
    let schema = Schema::new(vec![
        Field::new("puzzle", DataType::Utf8, false),
        Field::new("x", DataType::FixedSizeBinary(16), false).with_extension_type(Uuid),
        Field::new("y", DataType::Utf8, false).with_extension_type(Json::default()),
    ]);
    let uuid = FixedSizeBinaryArray::try_from_iter([0xab_u128.to_be_bytes()].iter()).unwrap();
    let columns = vec![puzzles(1), Arc::new(uuid), Arc::new(StringArray::from(vec!["[1]"]))];
    let batch = RecordBatch::try_new(schema.into(), columns).unwrap();
    let folder = Folder::new();
    let options = ArrowWriterOptions::new().with_skip_arrow_metadata(true);
    write_batches(&folder, "in.parquet", std::slice::from_ref(&batch), options);
    assert_eq!(kept(&folder, "in.parquet"), ["\"00000000-0000-0000-0000-0000000000ab\""]);

    folder.run("dedupe in.parquet -o out.parquet").exits(0);
    assert_eq!(read(&folder, "out.parquet").columns(), batch.columns());
    let file = File::open(folder.path("out.parquet")).unwrap();
    let metadata = ParquetMetaDataReader::new().parse_and_finish(&file).unwrap();
    let schema = metadata.file_metadata().schema_descr();
    let kinds = [1, 2].map(|leaf| schema.column(leaf).logical_type_ref().cloned());
    assert_eq!(kinds, [Some(LogicalType::Uuid), Some(LogicalType::Json)]);
}

#[test]
fn int96_times_neither_wrap_nor_lose_their_nanoseconds() {
    let (year_9999, precise) =
        (Int96::from(vec![0, 0, 5_373_484]), Int96::from(vec![1, 0, 2_440_588]));
    let folder = Folder::new();
    for (time, expected) in
        [(year_9999, "\"9999-12-31T00:00:00\""), (precise, "\"1970-01-01T00:00:00.000000001\"")]
    {
        write_stored::<Int96Type>(&folder, "int96 x", &[time]);
        assert_eq!(kept_through_parquet(&folder, "in.parquet"), [expected]);
    }
    write_stored::<Int96Type>(&folder, "int96 x", &[year_9999, precise]);
    folder.run("solve in.parquet --keep x").exits(2).says("column `x`").says("INT96");
}

#[test]
fn a_column_that_cannot_be_read_matters_only_if_it_is_used() {
    let folder = Folder::new();
    for (kind, length) in [("(40) x (DECIMAL(80,0))", 40), ("(12) x (INTERVAL)", 12)] {
        let kind = format!("fixed_len_byte_array{kind}");
        write_stored::<FixedLenByteArrayType>(&folder, &kind, &[vec![1; length].into()]);
        assert_eq!(folder.run("solve in.parquet").exits(0).column("solution"), [EASY_SOLUTION]);
        folder.run("solve in.parquet --keep x").exits(2).says("`x`: its type cannot be read");
    }
}

#[test]
fn arrow_types_that_cannot_be_read_leave_the_parquet_types() {
    let unknown = KeyValue::new("ARROW:schema".into(), "AAAA".to_owned());
    let properties =
        WriterProperties::builder().set_key_value_metadata(Some(vec![unknown])).build();
    let options =
        ArrowWriterOptions::new().with_properties(properties).with_skip_arrow_metadata(true);
    let columns = [("puzzle", puzzles(1)), ("x", Arc::new(Int8Array::from(vec![7])))];
    let folder = Folder::new();
    write_batches(&folder, "in.parquet", &[RecordBatch::try_from_iter(columns).unwrap()], options);
    assert_eq!(kept(&folder, "in.parquet"), ["7"]);
}
