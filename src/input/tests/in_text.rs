//! Boards within other text.

use super::*;
use crate::board::Alphabet;
use crate::input::options::Layout;
use crate::input::syntax::BoardSyntax;

fn from_text(text: &str) -> Transcript {
    read_with(text, &Options { layout: Some(Layout::Text), ..Options::default() })
}

fn extracting() -> BoardSyntax {
    BoardSyntax { extract: true, ..BoardSyntax::default() }
}

/// The ways in which people and models write a board within text.
fn ways_to_write(board: &str, blank: &str) -> Vec<String> {
    let line = spelled(board, blank, "");
    let each = |between: &str, form: fn(usize, String) -> String| -> String {
        rows(board, blank, between).into_iter().zip(1..).map(|(row, n)| form(n, row)).collect()
    };
    vec![
        format!("After 3 passes, it is {line}."),
        format!("<answer>\n{line}\n</answer>"),
        format!("$\\boxed{{{line}}}$"),
        format!("So: **{line}**, done"),
        format!("https://example.org/?bd={line}&x=1"),
        format!(
            "Use 1 to 9:\n```text\n{}```\nAll 9 rows check out.",
            each(" ", |_, row| row + "\n")
        ),
        format!("grid = [{}]  # solved", each(", ", |_, row| format!("[{row}], "))),
        format!("[\n{}]", each(",\n", |_, row| format!("[\n{row}\n],\n"))),
        each(" ", |n, row| format!("Row {n}: {row}\n")),
        each("", |n, row| format!("row {n}: {row}; ")),
        each(" ", |n, row| format!("{n}. {row}\n")),
        each(" | ", |_, row| format!("| {row} |\n")),
        format!(
            "|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n{}|\n{}",
            "|---".repeat(10),
            each(" | ", |n, row| format!("| **{n}** | {row} |\n"))
        ),
        format!(
            "\\begin{{array}}\n{}\\end{{array}}",
            each(" & ", |_, row| row + " \\\\ \\hline\n")
        ),
        each("</td><td>", |_, row| format!("<tr><td>{row}</td></tr>")),
        each(" ", |n, row| format!("{row}\n{}", if n % 3 == 0 { "------+------\n" } else { "" })),
        each("", |n, row| format!("{row}\n{}", if n % 3 == 0 { "\n" } else { "" })),
        format!("log: {}", each(" ", |_, row| row + "\\n")),
    ]
}

#[test]
fn a_board_is_found_however_it_is_written() {
    for (board, blank) in [(S, ""), (A, "0"), (A, "."), (B, "_")] {
        for text in ways_to_write(board, blank) {
            assert_eq!(puzzles(&from_text(&text)), [board], "in:\n{text}");
        }
    }
}

#[test]
fn the_answer_is_the_last_full_board_and_the_puzzle_the_last_with_blanks() {
    let wrong = format!("84{}", &S[2..]);
    for way in ways_to_write(S, "") {
        let text =
            format!("Given {B}, or rather {A}. Perhaps {wrong}? No.\n{way}\nThat solves {A}");
        assert_eq!(
            extracting().answer(&text).map(|it| Alphabet::USUAL.spell(&it)).unwrap(),
            S,
            "in:\n{text}"
        );
        assert_eq!(Alphabet::USUAL.spell(&extracting().puzzle(&text).unwrap().cells.digits), A);
    }
    for no_board in [format!("<answer>{S}1</answer>"), "I give up.".into()] {
        assert!(extracting().answer(&no_board).is_err());
    }
    assert!(extracting().puzzle(&format!("It is {S}")).is_err());
}

#[test]
fn every_board_in_a_file_is_a_row_and_a_damaged_one_is_reported() {
    let cut = rows(B, "0", " ")[..7].join("\n");
    let text =
        format!("INSERT INTO t VALUES (1,'{A}'),(2,'{}');\n\n{cut}\nat 10.0.0.12: {C}\n", &B[1..]);
    let found = from_text(&text);
    assert_eq!(puzzles(&found), [A, BAD, BAD, C]);
    assert_eq!(found.rows.iter().map(|row| row.number).collect::<Vec<_>>(), [1, 1, 3, 10]);
}

#[test]
fn without_the_option_a_message_names_it() {
    assert_refused(format!("https://example.org/?bd={A}\n"), "`layout(Layout::Text)`");
    assert_refused(
        format!("{{\"prompt\": \"Solve {A} now\", \"output\": \"{S}\"}}\n"),
        "`extract(",
    );
    assert!(
        read(format!("Puzzle 1\n{A}\nPuzzle 2\n{B}\nPuzzle 3\n{C}")).rows[1]
            .puzzle
            .clone()
            .unwrap_err()
            .contains("`layout(Layout::Text)`")
    );
}

#[test]
fn a_prompt_with_line_breaks_is_extracted_from_its_column() {
    let row =
        |board| format!("\"Solve this:\n{}\nThanks\",{S}\n", rows(board, "_", " ").join("\n"));
    let text = format!("instruction,output\n{}{}", row(A), row(B));
    let options = Options { syntax: extracting(), ..Options::default() };
    assert_eq!(puzzles(&read_with(&text, &options)), [A, B]);
    assert_refused(text, "`extract(");
}

#[test]
fn an_earlier_board_never_stands_in_for_a_damaged_last_one() {
    for last in
        [B[1..].to_owned(), format!("{}l{}", &B[..40], &B[41..]), rows(B, "0", " ")[1..].join("\n")]
    {
        assert!(extracting().puzzle(&format!("Example: {A} gives {S}\nNow:\n{last}")).is_err());
    }
    assert!(extracting().puzzle(&format!("{A} gives {}.", &S[1..])).is_ok());

    let answer = |last: &str| {
        let puzzle: crate::Puzzle = A.parse().unwrap();
        extracting().answer_to(Some(puzzle.view()), &format!("Draft {S}\nFinal:\n{last}"))
    };
    let unfinished = format!("{}{}", &S[..18], &A[18..]);
    assert!(answer(&S[1..]).is_err());
    assert_eq!(answer(&unfinished).map(|it| Alphabet::USUAL.spell(&it)).unwrap(), unfinished);
    assert_eq!(answer(A).map(|it| Alphabet::USUAL.spell(&it)).unwrap(), S);
}

#[test]
fn a_tenth_cell_is_no_label_where_the_other_rows_have_none() {
    let mut lines = rows(S, "", " ");
    lines[3].insert_str(0, "4 ");
    assert_eq!(puzzles(&from_text(&lines.join("\n"))), [BAD]);
}

#[test]
fn an_empty_cell_of_a_table_is_a_blank() {
    let html = |row| format!("<tr><td>{row}</td></tr>\n");
    for lines in [
        rows(B, "", "</td><td class=\"c\">").into_iter().map(html).collect(),
        rows(B, "&nbsp;", "</td>\n<td>").into_iter().map(html).collect(),
        rows(B, "", " & ").join(" \\\\\n"),
    ] {
        assert_eq!(puzzles(&from_text(&lines)), [B], "in:\n{lines}");
    }
}

#[test]
fn columns_that_a_reply_lists_are_no_board() {
    let listed: String = (1..=9).map(|n| format!("Column {n}: 4 9 2 5 7 1 3 8 6\n")).collect();
    assert_eq!(puzzles(&from_text(&format!("{}\n{listed}", rows(S, "", " ").join("\n")))), [S]);
}

#[test]
fn thinking_is_no_answer_and_a_step_is_no_puzzle() {
    for reply in [format!("<think>{S}</think>I cannot."), format!("<think>maybe {S}, but")] {
        assert!(extracting().answer(&reply).is_err(), "{reply}");
    }
    assert!(extracting().answer(&format!("{A}</think>It is {S}.")).is_ok());

    let step = format!("{}{}", &S[..27], &A[27..]);
    let puzzle = |text: &str| extracting().puzzle(text).map(|it| it.view().cells.to_vec());
    assert_eq!(puzzle(&format!("Like {B}. Solve {A}. Now we have {step}. Done: {S}")), puzzle(A));
}

#[test]
fn boards_side_by_side_stay_apart_and_candidates_are_not_skipped_in_silence() {
    let line = |row: usize| format!("{}    {}\n", &A[9 * row..][..9], &B[9 * row..][..9]);
    let puzzles = |text: &str| Vec::from_iter(from_text(text).rows.into_iter().map(|it| it.puzzle));
    assert_eq!(puzzles(&String::from_iter((0..9).map(line))), puzzles(&format!("{A}\n{B}\n")));
    assert_eq!(from_text(&format!("{A}\n| 238 2368 5 | 2478 247 9 | 78 67 1 |\n")).losses, 1);
}
