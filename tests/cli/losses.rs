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

#[test]
fn cell_columns_are_put_in_the_order_of_their_names() {
    let solved = |mut names: Vec<(String, usize)>, is_sorted_as_text: bool| {
        if is_sorted_as_text {
            names.sort();
        }
        let cells = Vec::from_iter(names.iter().map(|(_, at)| &EASY[*at..=*at]));
        let header = Vec::from_iter(names.iter().map(|(name, _)| &**name));
        ninefold("solve", lines(&[&header.join(","), &cells.join(",")])).text()
    };
    let named = |name: fn(usize, usize) -> String| {
        Vec::from_iter((0..81).map(|at| (name(at % 9, at / 9), at % 9 * 9 + at / 9)))
    };
    let expected = format!("puzzle,solution,status\n{EASY},{EASY_SOLUTION},unique\n");
    assert_eq!(solved(named(|row, column| format!("c{}", 9 * row + column)), true), expected);
    assert_eq!(solved(named(|row, column| format!("r{row}c{column}")), false), expected);
    assert_eq!(solved(named(|row, column| format!("c{column}r{row}")), false), expected);
}

#[test]
fn an_input_with_two_readings_stops_until_a_flag_decides() {
    let cases = [
        ("count --limit 2", ".".repeat(36), "--box 2x3"),
        ("check", lines(&[EASY, EASY_SOLUTION, EASY, EASY_SOLUTION]), "--pairs"),
    ];
    for (command, input, flag) in cases {
        let size = if input.len() == 36 { "--size 6" } else { "" };
        ninefold(&format!("{command} {size}"), &input).exits(2).says(flag);
        ninefold(&format!("{command} {flag}"), input).exits(0);
    }
}

#[test]
fn an_input_that_would_be_misread_is_refused() {
    let by_box = |at: usize| format!("b{}p{}", at / 27 * 3 + at % 9 / 3, at / 9 % 3 * 3 + at % 3);
    let (header, cells) =
        (Vec::from_iter((0..81).map(by_box)), Vec::from_iter(EASY.matches(|_| true)));
    ninefold("solve", lines(&[&header.join(","), &cells.join(",")])).exits(2).says("like `r1c1`");
    let list = format!("[{{\"puzzle\": \"{EASY}\"}}, {{\"puzzle\": \"{HARD}\"}}]\n");
    assert_eq!(ninefold("solve", list.repeat(2)).exits(0).rows().len(), 4);
    ninefold("solve", format!("puzzle\n{EASY},{HARD}\n")).exits(2).says("--puzzle-column");
    let two_rows = Vec::from_iter([&HARD[..9], &HARD[9..18]]).join("\\n");
    let prompt = format!("{{\"prompt\": \"{EASY} gives {EASY_SOLUTION}. Now:\\n{two_rows}\"}}");
    assert_ne!(ninefold("solve --extract", prompt).status, Some(0));
    ninefold("solve", format!("{}\n", "1.34..7.9".repeat(9)).repeat(9))
        .exits(2)
        .says("pencil marks");
    Folder::new()
        .write("empty.csv", "")
        .pipe("dedupe --against empty.csv", EASY)
        .exits(2)
        .says("no puzzles");
}

#[test]
fn infinity_is_kept() {
    let record = format!("{{\"puzzle\": \"{EASY}\", \"a\": Infinity, \"b\": -Infinity}}\n");
    let done = ninefold("convert --verbatim", record.repeat(2)).exits(0);
    assert_eq!([done.column("a"), done.column("b")], [["inf"; 2], ["-inf"; 2]]);
}
