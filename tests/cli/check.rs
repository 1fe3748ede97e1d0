use serde_json::json;

use crate::harness::*;

#[test]
fn a_sound_set_passes_and_only_damaged_rows_are_written() {
    let folder = Folder::with_sets();
    assert_eq!(folder.run("check hard.csv").text(), "file,line,puzzle,problem\n");
    let mut rows: Vec<String> = folder.read("hard.csv").lines().map(String::from).collect();
    rows[10].truncate(82);
    rows[400] = format!("{},{EASY_SOLUTION}", &rows[400][..81]);
    let done = folder.pipe("check", rows.join("\n")).exits(1);
    assert_eq!(
        [done.column("line"), done.column("problem")],
        [["11", "401"], ["missing_answer", "wrong_answer"]]
    );
}

#[test]
fn each_row_gets_the_first_problem_that_applies() {
    let rows = [
        ("oops", "", "malformed"),
        (CLASHING, "", "invalid"),
        (UNSOLVABLE, EASY_SOLUTION, "unsolvable"),
        (HARD, "", "gave_up"),
        (TWO_WAYS, "NA", "missing_answer"),
        (EASY, "I give up", "wrong_answer"),
        (EASY, OTHER_WAY, "wrong_answer"),
        (TWO_WAYS, TWO_WAYS, "wrong_answer"),
        (TWO_WAYS, OTHER_WAY, "multiple"),
        (TWO_WAYS, EASY_SOLUTION, "multiple"),
    ];
    let input = format!(
        "puzzle,answer\n{}",
        rows.map(|(puzzle, answer, _)| format!("{puzzle},{answer}\n")).concat()
    );
    let done = ninefold("check --max-guesses 5 --columns problem,error", &input).exits(1);
    assert_eq!(done.column("problem"), rows.map(|row| row.2));
    assert_eq!(
        done.column("error")[6..8],
        ["the answer changes the clue in r1c7", "the answer leaves 4 of its cells blank"]
    );
    ninefold("check --fail-on gave_up", &input).exits(0);
}

#[test]
fn boards_blank_cells_and_all_cells_are_scored_apart_and_by_group() {
    let folder = Folder::new();
    let input = format!(
        "rating,puzzle,truth,guess\n10,{EASY},{EASY_SOLUTION},{EASY_SOLUTION}\n10,{EASY},{EASY_SOLUTION},{EASY}\n\
         9,{TWO_WAYS},{EASY_SOLUTION},{OTHER_WAY}\n9,{CLASHING},,\n"
    );
    folder
        .pipe("check", &input)
        .exits(2)
        .says("could be in `truth`, `guess`; choose with --answer-column");
    let done = folder.pipe("check --answer-column guess --by rating --report r.json", &input);
    done.exits(1)
        .says("from `guess`")
        .says("boards right           2       3  66.67%")
        .says("blank cells right     49      98  50.00%");
    let check = &folder.json("r.json")["check"];
    let score = |rows, with_problems, boards: [u32; 2], blanks: [u32; 2], cells: [u32; 2]| {
        json!({ "rows": rows, "rows_with_problems": with_problems, "boards_right": boards[0], "boards": boards[1],
            "blank_cells_right": blanks[0], "blank_cells": blanks[1], "cells_right": cells[0], "cells": cells[1] })
    };
    assert_eq!(check["score"], score(4, 3, [2, 3], [49, 98], [113, 162]));
    assert_eq!(
        check["groups"],
        json!({ "9": score(2, 2, [1, 1], [0, 0], [0, 0]), "10": score(2, 1, [1, 2], [49, 98], [113, 162]) })
    );
}

#[test]
fn without_answers_it_audits_the_puzzles() {
    let done = ninefold("check", lines(&[EASY, TWO_WAYS])).exits(1).says("no answer column");
    assert_eq!(done.stdout, format!("file,line,puzzle,problem\nstdin,2,{TWO_WAYS},multiple\n"));
    ninefold("check --no-answers", format!("{EASY},{OTHER_WAY}")).exits(0);
}

#[test]
fn too_many_groups_are_refused() {
    let input: String = (0..10_001).map(|id| format!("{id},{EASY}\n")).collect();
    ninefold("check --by 1", input).exits(2).says("limit of 10,000");
}

#[test]
fn an_answer_to_another_puzzle_gets_a_warning() {
    ninefold("check", format!("puzzle,solution\n{HARD},{EASY_SOLUTION}\n"))
        .exits(1)
        .says("another row's");
}
