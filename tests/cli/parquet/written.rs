//! The shape of the files that ninefold writes.

use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;

use super::*;

/// Runs `arguments` to `out.parquet` on several numbers of threads, which must give the same bytes.
fn write_on_any_threads(folder: &Folder, arguments: &str) {
    let files = [1, 2, 7].map(|threads| {
        folder.run(&format!("{arguments} --threads {threads} -o out.parquet")).exits(0);
        std::fs::read(folder.path("out.parquet")).unwrap()
    });
    assert!(files[0] == files[1] && files[0] == files[2]);
}

#[test]
fn row_groups_are_large_and_the_same_on_any_threads() {
    let folder = Folder::new();
    folder.write(
        "in.csv",
        format!("puzzle,solution\n{}", format!("{EASY},{EASY_SOLUTION}\n").repeat(3)),
    );
    let arguments = "augment in.csv --copies 100k --seed 1";
    write_on_any_threads(&folder, arguments);

    let file = File::open(folder.path("out.parquet")).unwrap();
    let reader = ParquetRecordBatchReaderBuilder::try_new(file).unwrap();
    let [full, _] = reader.metadata().row_groups() else { panic!("not two row groups") };
    assert!((15 << 20..18 << 20).contains(&full.compressed_size()));
    let mut text = String::from("puzzle,solution\n");
    for batch in reader.build().unwrap().map(Result::unwrap) {
        let column = |index: usize| batch.column(index).as_string::<i32>().iter().flatten();
        text.extend(column(0).zip(column(1)).flat_map(|(left, right)| [left, ",", right, "\n"]));
    }
    assert!(text == folder.run(arguments).text());
}

#[test]
fn a_wide_table_keeps_every_cell_in_its_place() {
    let line = |first: &str, row: &str| {
        let cells: String = (0..700).map(|column| format!(",{row}x{column}")).collect();
        format!("{first}{cells}\n")
    };
    let rows: String = (0..150).map(|row| line(EASY, &format!("r{row}"))).collect();
    let table = line("puzzle", "name") + &rows;
    let folder = Folder::new();
    folder.write("in.csv", &table);
    write_on_any_threads(&folder, "solve in.csv --columns status --keep all");
    let names = table.lines().next().unwrap();
    let read_back = |file: &str| {
        folder.run(&format!("solve {file} --columns clues --keep {names}")).exits(0).text()
    };
    assert!(read_back("out.parquet") == read_back("in.csv"));
}
