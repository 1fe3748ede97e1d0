use super::*;

/// Boards as lines, with `inner` between bands and `between` before each board.
fn stacked(boards: &[Vec<String>], inner: &[&str], between: &[&str]) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for board in boards {
        lines.extend(between);
        for (index, row) in board.iter().enumerate() {
            lines.extend(inner.iter().filter(|_| index == 3 || index == 6));
            lines.push(row);
        }
    }
    lines.join("\n") + "\n"
}

fn boards(blank: &str, between: &str) -> Vec<Vec<String>> {
    [A, B, C, A].map(|board| rows(board, blank, between)).into()
}

const SEPARATIONS: [&[&str]; 7] = [
    &[],
    &[""],
    &["", ""],
    &["Grid 01"],
    &["", "17"],
    &["# comment", "========="],
    &["2024-01-31"],
];

#[test]
fn boards_are_read_however_they_are_spelled_and_separated() {
    let spellings = [
        ("0", ""),
        (".", ""),
        ("_", ""),
        ("x", ""),
        (" ", ""),
        ("0", " "),
        ("-", " "),
        ("*", "\t"),
        (".", ","),
        ("", ","),
        (" ", ";"),
        (" ", " "),
    ];
    for (blank, between) in spellings {
        for separation in SEPARATIONS {
            for inner in [&[][..], &[""], &["------+-------+------"]] {
                assert_reads(&stacked(&boards(blank, between), inner, separation), &[A, B, C, A]);
            }
        }
    }
}

#[test]
fn frames_and_brackets_are_no_cells() {
    type FrameRow = fn(&str) -> String;
    let framings: [(&str, FrameRow, &str); 5] = [
        (".", |row| format!(" |{}|{}|{}|", &row[..3], &row[3..6], &row[6..]), " *-----------*"),
        (".", |row| format!("{}!{}!{}", &row[..3], &row[3..6], &row[6..]), "---!---!---"),
        ("0", |row| format!("│ {} │", spelled(row, "0", " │ ")), "├───┼───┤"),
        ("0", |row| format!("  [{}],", spelled(row, "0", ", ")), "["),
        (
            " ",
            |row| {
                format!(
                    "| {} |",
                    [0, 3, 6].map(|at| spelled(&row[at..at + 3], " ", " ")).join(" | ")
                )
            },
            "+---+---+",
        ),
    ];
    for (blank, frame_row, frame) in framings {
        let framed: Vec<Vec<_>> = boards(blank, "")
            .iter()
            .map(|board| board.iter().map(|row| frame_row(row)).collect())
            .collect();
        assert_reads(&stacked(&framed, &[frame], &[frame]), &[A, B, C, A]);
    }
}

#[test]
fn a_line_of_dashes_is_a_frame_or_a_blank_row_as_its_neighbours_need() {
    const DASHES: &str = "---------";
    for blank in ["-", "."] {
        for (inner, between) in
            [(&[][..], &[][..]), (&[DASHES], &[""]), (&[], &[DASHES]), (&[DASHES], &[DASHES])]
        {
            assert_reads(&stacked(&boards(blank, ""), inner, between), &[A, B, C, A]);
        }
    }
    assert_reads(&stacked(&[rows(S, "", "")], &[DASHES], &[]), &[S]);
    assert_reads(&format!("{DASHES}\n").repeat(9), &[EMPTY]);
    assert_reads(&stacked(&boards("0", ","), &[], &[",,,,,,,,"]), &[A, B, C, A]);
}

#[test]
fn numbers_over_the_columns_are_no_row() {
    for ruler in ["0,1,2,3,4,5,6,7,8", "1,2,3,4,5,6,7,8,9", "a,b,c,d,e,f,g,h,i"] {
        assert_reads(&format!("{ruler}\n{}", stacked(&boards("0", ","), &[], &[])), &[A, B, C, A]);
    }
    let counting = format!("123456789{}", &EMPTY[9..]);
    assert_reads(&rows(&counting, "0", " ").join("\n"), &[&counting]);
}

#[test]
fn labels_and_code_round_the_rows_are_no_cells() {
    for (header, first, blank, between) in [
        (",0,1,2,3,4,5,6,7,8", b'0', "0", ","),
        ("", b'1', "", ","),
        ("  1 2 3 4 5 6 7 8 9", b'A', ".", " "),
    ] {
        let label = |(row, label): (String, u8)| format!("{}{between}{row}\n", char::from(label));
        let labelled = |board| {
            rows(board, blank, between).into_iter().zip(first..).map(label).collect::<String>()
        };
        assert_reads(&format!("{header}\n{}{}", labelled(A), labelled(B)), &[A, B]);
    }
    assert_reads(&format!("grid = np.array([[{}]])", rows(A, "0", ", ").join("],\n    [")), &[A]);
}

#[test]
fn a_board_that_cannot_be_read_is_not_skipped_as_text() {
    let three = [rows(A, "0", ""), rows(B, "+", ""), rows(C, "0", "")];
    assert_reads(
        &format!("{}\nA hard one: {A} (rated 9)\n", stacked(&three, &[], &[""])),
        &[A, BAD, C, BAD],
    );
}

#[test]
fn one_bad_line_spoils_its_own_board_and_no_other() {
    let faults: [fn(&mut String); 4] = [
        |row| row.truncate(8),
        |row| row.truncate(4),
        |row| row.push('0'),
        |row| row.replace_range(..1, "l"),
    ];
    for separation in SEPARATIONS {
        for (board, row, fault) in
            (0..4).flat_map(|b| (0..9).flat_map(move |r| faults.map(|f| (b, r, f))))
        {
            let (mut damaged, mut expected) = (boards("0", ""), [A, B, C, A]);
            fault(&mut damaged[board][row]);
            expected[board] = BAD;
            assert_reads(&stacked(&damaged, &[], separation), &expected);
        }
    }
}

#[test]
fn a_missing_line_spoils_only_its_own_board_where_boards_are_apart() {
    for separation in &SEPARATIONS[1..] {
        for (board, row) in (0..4).flat_map(|board| (0..9).map(move |row| (board, row))) {
            let (mut damaged, mut expected) = (boards(".", ""), [A, B, C, A]);
            damaged[board].remove(row);
            expected[board] = BAD;
            assert_reads(&stacked(&damaged, &[], separation), &expected);
        }
    }
}

#[test]
fn a_board_that_clashes_is_still_a_board() {
    let clashing = A.replacen('.', "3", 1);
    let three = [A, &clashing, B].map(|board| rows(board, ".", ""));
    assert_reads(&stacked(&three, &[], &[]), &[A, &clashing, B]);
}

#[test]
fn a_board_has_the_number_of_its_first_line_and_other_text_is_counted() {
    let mut damaged = boards(".", "");
    damaged[1][2].pop();
    let found = read(stacked(&damaged[..2], &[], &["Grid"]) + "\nI001\nE450023\n" + C);
    assert_eq!(puzzles(&found), [A, BAD, C]);
    assert_eq!(found.rows.iter().map(|row| row.number).collect::<Vec<_>>(), [2, 12, 24]);
    assert_eq!(found.rows[1].puzzle, Err("in line 14: expected 9 cells, found 8".into()));
    assert_eq!(found.skipped_lines, 5);
}

#[test]
fn floats_with_gaps_are_cells_and_not_groups() {
    let float = |row: String| {
        let cells = row
            .split(',')
            .map(|cell| if cell.is_empty() { cell.into() } else { format!("{cell}.0") });
        cells.collect::<Vec<_>>().join(",")
    };
    let floats = [A, B, C].map(|board| rows(board, "", ",").into_iter().map(float).collect());
    assert_reads(&stacked(&floats, &[], &[""]), &[A, B, C]);
}

#[test]
fn spaces_are_blanks_between_any_bars() {
    type Draw = fn(Vec<String>) -> String;
    let drawings: [(Draw, &str); 3] = [
        (
            |boxes| {
                format!(
                    "║ {} ║",
                    boxes.iter().map(|it| spelled(it, " ", " │ ")).collect::<Vec<_>>().join(" ║ ")
                )
            },
            "────────",
        ),
        (
            |boxes| {
                format!(
                    " {} ",
                    boxes.iter().map(|it| spelled(it, " ", " ")).collect::<Vec<_>>().join(" || ")
                )
            },
            "––––––––",
        ),
        (|boxes| boxes.join("|").replace('.', " "), ""),
    ];
    for (draw, frame) in drawings {
        let draw_row = |row: &String| draw([0, 3, 6].map(|at| row[at..at + 3].to_owned()).into());
        let drawn: Vec<Vec<_>> =
            boards(".", "").iter().map(|it| it.iter().map(draw_row).collect()).collect();
        assert_reads(&stacked(&drawn, &[frame], &[""]), &[A, B, C, A]);
    }
}

#[test]
fn a_small_or_cut_board_among_boards_is_reported() {
    for odd in [vec!["120456".into(); 6], vec!["12045".into()]] {
        let mut all = boards("0", "");
        all[1] = odd;
        assert_reads(&stacked(&all, &[], &[""]), &[A, BAD, C, A]);
    }
}

#[test]
fn a_board_with_a_cell_too_many_is_reported_though_it_is_wrapped_at_nine() {
    let long = format!("{}8{}", &B[..30], &B[30..]);
    let mut all = boards("0", " ");
    all[1] = [rows(&long, "0", " "), vec![long[81..].into()]].concat();
    assert_reads(&stacked(&all, &[], &[""]), &[A, BAD, C, A]);
    assert_reads(&stacked(&all[1..2], &[], &[]), &[BAD]);
    assert_reads(&(stacked(&boards("0", " "), &[], &[""]) + "0\n"), &[A, B, C, A]);
}

#[test]
fn every_board_may_have_numbers_over_it_and_an_index_may_run_on() {
    for ruler in [&["0,1,2,3,4,5,6,7,8"][..], &["", "Grid", "1,2,3,4,5,6,7,8,9"]] {
        assert_reads(&stacked(&boards("0", ","), &[], ruler), &[A, B, C, A]);
    }
    let lines = boards("0", ",").concat().into_iter().zip(0..);
    assert_reads(
        &lines.map(|(row, index)| format!("{index},{row}\n")).collect::<String>(),
        &[A, B, C, A],
    );
}

#[test]
fn a_short_board_in_a_stack_says_that_those_above_may_be_out_of_step() {
    let mut boards = boards(".", "");
    boards[3].pop();
    for (between, is_said) in [(&[][..], true), (&[""], false)] {
        let found = read(stacked(&boards, &[], between));
        let damage = found.rows.iter().find_map(|row| row.puzzle.clone().err()).unwrap();
        assert_eq!(damage.contains("out of step"), is_said, "{damage}");
    }
}
