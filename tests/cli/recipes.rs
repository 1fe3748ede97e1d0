//! Runs the scripts of docs/recipes.md.

use crate::harness::*;

/// Runs the script under this heading, and stops at the first command that fails.
fn run_recipe(folder: &Folder, heading: &str) -> Done {
    let (_, section) =
        include_str!("../../docs/recipes.md").split_once(&format!("## {heading}")).unwrap();
    let script = section.split("```").nth(1).unwrap().strip_prefix("sh\n").unwrap();
    folder.shell(&format!("set -e\n{script}")).exits(0)
}

#[test]
fn training_data_is_even_by_level_and_has_no_leaks() {
    let folder = Folder::new();
    folder.run("generate -n 2500 --seed 1 -o first.csv").exits(0);
    folder.run("generate -n 300 --seed 1 --level easy --to lines -o second.txt").exits(0);
    let tested = folder.run("select first.csv --head 200").text();
    folder.pipe("augment --seed 1 -o test.csv", tested).exits(0);
    run_recipe(&folder, "Prepare training data");

    let levels = folder.run("rate sample.csv").column("level");
    for level in ["easy", "medium", "hard", "expert"] {
        assert_eq!(levels.iter().filter(|it| *it == level).count(), 250);
    }
    assert_eq!(folder.run("dedupe sample.csv --against test.csv").rows().len(), 1000);
    let size = folder.path("train.npz").metadata().unwrap().len();
    assert_eq!(size / 1_000_000, 2 * 81);
}

#[test]
fn replies_are_scored_by_level() {
    let folder = Folder::new();
    let reply = |text: &str| format!("{{\"reply\": \"{text}\"}}\n");
    folder.write("test.csv", lines(&["puzzle", EASY, HARD]));
    folder.write(
        "replies.jsonl",
        reply(&format!("So it is **{EASY_SOLUTION}**.")) + &reply("Too hard."),
    );
    run_recipe(&folder, "Score a model").says("easy");
    let scores = folder.read("scores.csv");
    assert_eq!([",true,", ",false,"].map(|it| scores.matches(it).count()), [1, 1]);
    assert!(folder.read("scores.html").contains("easy"));
}

#[test]
fn a_book_has_a_hundred_puzzles_and_their_answers() {
    let folder = Folder::new();
    run_recipe(&folder, "Print a book");
    let book = folder.read("book.html");
    assert_eq!(["<figure>", ">medium<"].map(|it| book.matches(it).count()), [200, 200]);
}

#[cfg(feature = "parquet")]
#[test]
fn a_tidy_file_has_each_sound_puzzle_once() {
    let folder = Folder::new();
    let rows = [EASY, TWO_WAYS, EASY, "oops", HARD].into_iter().zip(1..);
    let rows = String::from_iter(rows.map(|(puzzle, id)| format!("{id};{puzzle}\n")));
    folder.write("unknown.csv", format!("id;grid\n{rows}"));
    assert!(run_recipe(&folder, "Tidy an unknown file").stdout.contains("identical"));
    assert_eq!(folder.run("convert tidy.parquet").column("id"), ["1", "5"]);
}

#[test]
fn a_pasted_puzzle_gets_a_hint_and_its_solution() {
    let shown = run_recipe(&Folder::new(), "Get a hint").stdout;
    assert!(shown.contains("is the only place for") && shown.contains("│ 4  8 [3]│"), "{shown}");
}
