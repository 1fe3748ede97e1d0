//! Exit status 0 means that no board or value was dropped, and that nothing was guessed.

use crate::harness::{EASY, EASY_SOLUTION, Folder, HARD, lines, ninefold};

#[test]
fn a_second_puzzle_in_a_record_is_a_fault() {
    let object = format!("{{\"puzzle\": \"{EASY}\"}}\n");
    for rows in [3, 400] {
        let two_on_a_line = format!("{EASY}\n").repeat(rows) + &format!("{EASY},{HARD}\n");
        ninefold("solve", two_on_a_line).exits(1).says("second puzzle");
        let twice =
            object.repeat(rows) + &format!("{{\"puzzle\": \"{EASY}\", \"puzzle\": \"{HARD}\"}}\n");
        ninefold("solve", &twice).exits(1).says("`puzzle` comes twice");
        ninefold("solve --fail-on none", twice).exits(0);
    }
}

#[test]
fn a_board_in_a_skipped_line_is_a_fault() {
    let grid = lines(&["3 4 2 .", "2 . 3 .", "1 . 4 .", ". . . 2"]);
    let prose =
        "Now please solve [[0, 0, 0, 0], [0, 0, 0, 1], [0, 4, 1, 2], [0, 1, 3, 4]] yourself";
    ninefold("solve", format!("{grid}\n{prose}\n\n{grid}"))
        .exits(1)
        .says("stdin:6")
        .says("--from text");
}

#[test]
fn a_value_that_first_comes_late_is_a_fault_where_it_is_needed() {
    let table =
        format!("puzzle,solution,m1\n{}", format!("{EASY},{EASY_SOLUTION},\n").repeat(1500));
    let table = table + &format!("{EASY},{EASY_SOLUTION},{EASY_SOLUTION}\n");
    ninefold("check", &table).exits(1).says("`m1` could hold answers");
    ninefold("solve", table).exits(0);

    let objects = format!("{{\"puzzle\": \"{EASY}\"}}\n").repeat(1500);
    let objects = objects + &format!("{{\"puzzle\": \"{HARD}\", \"note\": 1}}\n");
    ninefold("dedupe", &objects).exits(1).says("`note`");
    ninefold("solve", objects).exits(0);
}

#[test]
fn the_columns_are_those_of_all_files() {
    let (folder, wide) = (Folder::new(), format!("id,quiz\n7,{HARD}\n"));
    folder.write("a.txt", EASY).write("b.csv", &wide);
    assert_eq!(folder.run("convert a.txt b.csv").text(), format!("puzzle,id\n{EASY},\n{HARD},7\n"));
    folder.pipe("convert a.txt -", wide).exits(1).says("leaves out `id`");
}
