//! Folders and patterns as inputs, and an output for each input.

use crate::harness::*;

/// `in/` has three data files, beside what a cluster leaves in such a folder.
fn with_shards() -> Folder {
    let folder = Folder::new();
    for name in ["in/2024", "in/_temporary"] {
        std::fs::create_dir_all(folder.path(name)).unwrap();
    }
    folder.write("in/b.csv", lines(&["puzzle", HARD])).write("in/a.txt", lines(&[EASY, TWO_WAYS]));
    folder.pipe("convert -o in/2024/c.jsonl.gz", lines(&[UNSOLVABLE])).exits(0);
    folder.write("in/_SUCCESS", "").write("in/.b.csv.crc", "x").write("in/_temporary/d.txt", EASY);
    folder
}

#[test]
fn a_folder_or_a_pattern_stands_for_its_data_files_in_the_order_of_their_names() {
    let folder = with_shards();
    let files =
        |input| folder.run(&format!("solve {input} --columns file")).exits(0).column("file");
    let all = ["in/2024/c.jsonl.gz", "in/a.txt", "in/a.txt", "in/b.csv"];
    assert_eq!(files("in/*"), all[1..]);
    folder.write("in/README.md", "# Puzzles\n\nThey are hard.");
    assert_eq!(files("in"), all);
    assert_eq!(files("in/**/*.gz in/?.csv"), [all[0], all[3]]);
    assert_eq!(folder.pipe("dedupe --against in", lines(&[HARD, EMPTY])).rows().len(), 1);
    folder.run("solve in/*.parquet").exits(2).says("in/*.parquet");
}

#[test]
fn each_input_gets_an_output_of_its_name() {
    let folder = with_shards();
    folder.run("solve in -o out/{name}.csv --report all.json").exits(0);
    for (input, output) in [("a.txt", "a"), ("b.csv", "b"), ("2024/c.jsonl.gz", "2024/c")] {
        let alone = folder.run(&format!("solve in/{input}")).text();
        assert_eq!(folder.read(&format!("out/{output}.csv")), alone);
    }
    assert_eq!(folder.json("all.json")["puzzles"], 4);
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 3);
}

#[test]
fn a_truncated_shard_costs_only_its_own_output_and_the_rest_are_not_done_again() {
    let folder = with_shards();
    let whole = std::fs::read(folder.path("in/2024/c.jsonl.gz")).unwrap();
    folder.write("in/2024/c.jsonl.gz", &whole[..whole.len() - 9]);
    folder.run("solve in -o out/{name}.csv").exits(2).says("c.jsonl.gz");
    assert!(!folder.path("out/2024/c.csv").exists());
    let written = || folder.path("out/b.csv").metadata().unwrap().modified().unwrap();
    let first = written();

    folder.write("in/2024/c.jsonl.gz", whole);
    folder.run("solve in -o out/{name}.csv --resume --report all.json").exits(0).says("2 outputs");
    assert!(folder.read("out/2024/c.csv").contains("unsolvable") && written() == first);
    assert_eq!(folder.json("all.json")["puzzles"], 4);
}

#[test]
fn outputs_that_would_lose_rows_are_refused_before_the_work() {
    let folder = with_shards();
    folder.run("solve in/b.csv -o in/{name}.csv").exits(2).says("input");
    folder.run("solve in -o in/out/{name}.csv").exits(2).says("within an input folder");
    folder.run("solve . -o all.csv --resume").exits(2).says("within an input folder");
    // Each file would be rid only of its own repeats.
    folder.run("dedupe in -o out/{name}.csv").exits(2).says("dedupe");
    folder.pipe("solve -o out/{name}.csv", EASY).exits(2).says("stdin");
    folder.write("in/a.csv", EASY).run("solve in -o out/{name}.csv").exits(2).says("both give");
    assert!(!folder.path("out").exists());
}
