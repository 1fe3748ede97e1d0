//! The flags and messages of reading. The layouts themselves are tested beside their readers.

use serde_json::json;

use crate::harness::*;

#[test]
fn the_summary_and_the_report_say_how_each_file_was_read() {
    let folder = Folder::with_sets();
    folder.write("b.jsonl", format!("{{\"m\": {{\"q\": \"{EASY}\"}}}}\n"));
    folder
        .run("solve easy.csv hard.csv b.jsonl --report r.json")
        .says(
            "Read easy.csv and 1 more file as a table, comma-separated, with a header; puzzles in",
        )
        .says("Read b.jsonl as JSON Lines; puzzles in `m.q`.");
    let input = &folder.json("r.json")["input"][0];
    let facts = ["file", "layout", "separator", "header", "puzzle_column"].map(|key| &input[key]);
    assert_eq!(json!(facts), json!(["easy.csv", "table", ",", true, "puzzle"]));
}

#[test]
fn puzzles_can_be_arguments_and_one_in_place_of_a_file_gets_a_hint() {
    let dashes = HARD.replace('.', "-").replacen('1', "-", 1);
    let done = ninefold(&format!("solve -p {EASY} --puzzle {dashes} -p oops"), "").exits(1);
    assert_eq!(done.column("status"), ["unique", "multiple", "malformed"]);
    ninefold(&format!("solve {EASY}"), "").exits(2).says("use --puzzle");
}

#[test]
fn another_code_page_can_be_named() {
    let row = [EASY.as_bytes(), b",\xcf\xf0\xe8\n"].concat();
    let input = [&b"puzzle,note\n"[..], &row.repeat(3000)].concat();
    ninefold("check --by note", &input).exits(2).says("stdin:2: the text is not UTF-8");
    assert_eq!(ninefold("solve -q", &input).stderr, "");
    let named = ninefold("solve -q --keep note --encoding windows-1251", &input);
    assert_eq!((&*named.column("note")[0], &*named.stderr), ("При", ""));
    ninefold("solve --encoding klingon", "").exits(2).says("WHATWG");
}

#[test]
fn pairs_are_scored_and_kept_as_two_columns() {
    let input = lines(&[EASY, EASY_SOLUTION, HARD, EASY_SOLUTION]);
    assert_eq!(ninefold("check --pairs", &input).exits(1).column("line"), ["3"]);
    assert_eq!(ninefold("dedupe --pairs", &input).column("answer"), [EASY_SOLUTION; 2]);
}

#[test]
fn nested_keys_can_be_kept_and_grouped_by() {
    let input = format!("{{\"q\": \"{EASY}\", \"meta\": {{\"tags\": [\"a\", 7], \"id\": 1}}}}\n");
    let done = ninefold("solve --columns status --keep meta.tags.1,meta.id --to jsonl", &input);
    assert_eq!(done.text(), "{\"status\":\"unique\",\"meta.tags.1\":7,\"meta.id\":1}\n");
    ninefold("check --by meta.tags.0", &input).exits(0).says("meta.tags.0");
}

#[test]
fn answers_line_up_across_files_and_a_missing_column_is_blank_with_a_note() {
    let folder = Folder::new();
    folder.write("a.csv", format!("id,puzzle,solution\n1,{EASY},{EASY_SOLUTION}\n"));
    folder.write("b.csv", format!("answer,quiz\n{OTHER_WAY},{TWO_WAYS}\n"));
    assert_eq!(folder.run("dedupe a.csv b.csv").column("solution"), [EASY_SOLUTION, OTHER_WAY]);
    let done = folder.run("solve a.csv b.csv --keep id").exits(0).says("b.csv lacks `id`");
    assert_eq!(done.column("id"), ["1", ""]);
}

#[test]
fn check_says_what_it_scored_even_when_quiet_if_it_had_a_choice() {
    let plain = format!("puzzle,solution\n{EASY},{EASY_SOLUTION}\n");
    assert_eq!(ninefold("check -q", plain).exits(0).stderr, "");
    let with_more = format!("puzzle,solution,gpt\n{EASY},{EASY_SOLUTION},no idea\n");
    ninefold("check -q", with_more).exits(0).says("scored the answers in `solution`");
    let replies = format!("puzzle,reply\n{EASY},\"Sure:\n{EASY_SOLUTION}.\"\n");
    ninefold("check -q", &replies).exits(1);
    ninefold("check -q --extract", &replies).exits(0);
}
