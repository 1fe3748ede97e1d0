use super::*;
use crate::input::options::{Answers, Layout};
use crate::input::syntax::BoardSyntax;

#[test]
fn any_delimiter_header_and_column_order_gives_the_same_rows() {
    let tables = [
        "puzzle,solution\nA,S\nB,S",
        "A,S\nB,S\n",
        "S,A\nS,B\n",
        "Solved,Problem,Level\nS,A,easy\nS,B,hard\n",
        "uno,dos\nA,3.5\nB,1\n",
        ",0\n0,A\n1,B\n",
        ",0,1\n0,A,S\n1,B,S\n",
        "id,QUIZZES,\n1,A,\n2,B,\n",
        "Collected_puzzles\n2\n# a comment\nid,grid\n\n1,A\n,\n2,B,extra\n",
        "puzzle,grid\n1,A\n2,B\n",
    ];
    for table in tables {
        for delimiter in [",", ";", "\t", ":", "|", " ", "   "] {
            let text = table.replace(',', delimiter);
            let lines = text.split('\n').map(|line| {
                let fields = line.split(delimiter).map(|field| match field {
                    "A" => A,
                    "B" => B,
                    "S" => S,
                    other => other,
                });
                fields.collect::<Vec<_>>().join(delimiter)
            });
            assert_reads(&lines.collect::<Vec<_>>().join("\n"), &[A, B]);
        }
    }
}

#[test]
fn every_spelling_of_the_cells_reads_the_same() {
    let nested = |board| format!("[[{}]]", rows(board, "0", ", ").join("], ["));
    let spellings: [&dyn Fn(&'static str) -> String; 13] = [
        &|board| format!("'{}", spelled(board, "0", "")),
        &|board| format!("=\"{}\"", spelled(board, "0", "")),
        &|board| format!("\"=\"\"{}\"\"\"", spelled(board, "0", "")),
        &|board| format!("  {board}\u{a0}"),
        &|board| format!("{board} 3.4 quite hard, really"),
        &|board| format!("{board}#7"),
        &|board| format!("\"{}\"", nested(board)),
        &nested,
        &|board| format!("[{}]", spelled(board, "0", " ")),
        &|board| rows(board, ".", "").join("/"),
        &|board| rows(board, "0", "").join(","),
        &|board| format!("\"{}\"", rows(board, ".", " ").join("\n")),
        &|board| spelled(board, "0", ".0,") + ".0",
    ];
    for spelling in spellings {
        assert_reads(&format!("{}\n{}\n", spelling(A), spelling(B)), &[A, B]);
    }
    for blank in ["0", ".", "_", "-", "*", "x", " ", ""] {
        let is_visible = |between: &&str| !matches!((blank, *between), ("", "" | " ") | (" ", " "));
        for between in ["", ",", ";", "\t", " "].into_iter().filter(is_visible) {
            assert_reads(
                &[A, B, C].map(|board| spelled(board, blank, between)).join("\n"),
                &[A, B, C],
            );
        }
    }
}

#[test]
fn eighty_one_columns_are_found_beside_an_index_and_a_rating() {
    let lines = |form: fn(usize, String) -> String| -> String {
        [A, B, C]
            .iter()
            .enumerate()
            .map(|(at, board)| form(at, spelled(board, "0", ",")) + "\n")
            .collect()
    };
    let numbers = (0..81).map(|n| n.to_string()).collect::<Vec<_>>().join(",");
    assert_reads(&lines(|at, cells| format!("{at},{cells}")), &[A, B, C]);
    assert_reads(&lines(|at, cells| format!("{cells},{at}")), &[A, B, C]);
    assert_reads(&lines(|_, cells| format!("{},{cells},", spelled(S, "0", ","))), &[A, B, C]);
    assert_reads(&format!("{numbers}\n{}", lines(|_, cells| cells)), &[A, B, C]);
    assert_reads(
        &format!(",{numbers}\n{}", lines(|at, cells| format!("{at},{cells}"))),
        &[A, B, C],
    );

    let [a, b] = [A, B].map(|board| spelled(board, "0", ","));
    assert_reads(&format!("{a}\n{b},5\n{}\n{},\n{b}", &b[2..], &b[2..]), &[A, BAD, BAD, BAD, B]);
    assert_reads(&format!("{}\n{b}\n{a}", &a[2..]), &[BAD, B, A]);
    assert_reads(&format!("7,{a}\n{b}\n{a}"), &[BAD, B, A]);
    assert_reads(&format!("{a},1\n{},2\n{b},3\n{a},4", &b[2..]), &[A, BAD, B, A]);
}

#[test]
fn a_bad_first_row_is_reported_not_taken_for_a_header() {
    let (short, stray, letters) = (&A[1..], A.replacen('3', "?", 1), "q".repeat(81));
    for bad in [
        short,
        &stray,
        &letters,
        "..3.2",
        "1234567890123",
        &A.replace('.', "+"),
        "null",
        "#NAME?",
        "\"\"",
        "4.30021E+78",
    ] {
        assert_reads(&format!("{bad}\n{B}\n"), &[BAD, B]);
        assert_reads(&format!("{bad},{S}\n{B},{S}\n"), &[BAD, B]);
        assert_reads(&format!("1,{bad},easy\n2,{B},hard\n"), &[BAD, B]);
    }
    assert_reads(&format!("puzzle\noops\n{B}\n"), &[BAD, B]);
    assert_reads(&format!("a,b\nc,d\n{B},{S}\n"), &[BAD, B]);
    assert_reads(&format!("1,\n2,{B}\n"), &[BAD, B]);
    assert_reads(&format!("sudoku,{short}\nsudoku,{B}\n"), &[BAD, B]);
    assert_reads("puzzle,solution\noops,\n", &[BAD]);
    assert_reads("12345\n", &[BAD]);
}

#[test]
fn only_plain_non_records_are_skipped_and_they_are_counted() {
    let comment = format!("#{}", &A[1..]);
    let found = read(format!(
        "My set, 2nd edition\n2024-01-31\n2\n{comment}\n\n{A}\n{comment}\n  \nThe end\n{B}"
    ));
    assert_eq!(puzzles(&found), [A, BAD, B]);
    assert_eq!(found.rows.iter().map(|row| row.number).collect::<Vec<_>>(), [6, 9, 10]);
    assert_eq!(found.skipped_lines, 7);
    assert_reads(&format!("#,puzzle\n#1,{A}\n# 2,{B}\n#3,{C}\n"), &[A, C]);
    assert_reads(&format!("| id | puzzle |\n|---|---|\n| 1 | {A} |\n"), &[A]);
    assert_reads(&format!("{}{A}\n", format!("#{}\n", "long ".repeat(40)).repeat(11_000)), &[A]);
}

#[test]
fn neighbours_tell_an_empty_board_from_a_ruled_or_an_empty_line() {
    let (commas, dashes) = (",".repeat(80), "-".repeat(81));
    assert_reads(&format!("{commas}\n{}\n{commas}\n", spelled(A, "", ",")), &[EMPTY, A, EMPTY]);
    assert_reads(&format!("{commas}\n{}\n{commas}\n", spelled(A, "0", ",")), &[A]);
    assert_reads(&format!("{dashes}\n{}\n{dashes}\n", spelled(A, "-", "")), &[EMPTY, A, EMPTY]);
    assert_reads(&format!("{dashes}\n{A}\n{dashes}\n"), &[A, BAD]);
    assert_reads(&dashes, &[EMPTY]);
}

#[test]
fn lines_count_as_an_editor_shows_them() {
    let found =
        read(format!("note,puzzle\r\n\"two\r\nlines\",{A}\r\r\n\"a \"\"b\"\"\",{B}\rc,{C}\n"));
    let rows: Vec<_> = found.rows.iter().map(|row| (row.number, &*row.fields[0])).collect();
    assert_eq!(rows, [(2, "two\r\nlines"), (5, "a \"b\""), (6, "c")]);
}

#[test]
fn damage_is_named() {
    let zeros = spelled(A, "0", "");
    let cases = [
        (&zeros[2..], "`pad_zeros("),
        (&zeros[..80], "expected 81 cells, found 80"),
        ("3.0206E+78", "spreadsheet"),
        ("3102200002100320", "4x4"),
        (&A.replacen('3', "é", 1), "cell 3 is `é`"),
        (&format!("\"{A}\n{B}\""), "found 162"),
    ];
    for (text, cause) in cases {
        let found = read(format!("{B}\n{text}\n"));
        assert!(
            found.rows[1].puzzle.as_ref().is_err_and(|error| error.contains(cause)),
            "{found:?}"
        );
    }
    let padded = read_with(
        format!("7,{},{S}\n", &zeros[2..]),
        &Options {
            syntax: BoardSyntax { pad_zeros: true, ..BoardSyntax::default() },
            ..Options::default()
        },
    );
    assert_eq!(puzzles(&padded), [A]);
}

#[test]
fn files_that_hold_something_else_are_refused_by_name() {
    assert_refused("version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS");
    assert_refused("a;b\n4,30021E+78;8,64371E+80\n", "spreadsheet");
    assert_refused("1...............\n", "`size(4)`");
    assert_refused(format!("{}\n", "1 0 16 12 ".repeat(4)).repeat(48), "`size(16)`");
    assert_refused(".AZ3".repeat(64), "16x16");
    assert_refused("Dear reader,\nthere are no puzzles here.\n", "found no puzzle");
    assert_refused([7, 0, 0, 1, 200, 0, 10, 3], "binary");
}

#[test]
fn past_a_limit_the_rows_so_far_are_kept_and_the_line_is_named() {
    let long = "a".repeat(1 << 20);
    let cases = [
        (format!("{B},\"never closed\n{C},x\n"), "input:2: a quoted field"),
        (format!("{B},\"stray\n{C},\"x\"\n"), "input:2: a quoted field"),
        (format!("{B},\"{long}\n{long}"), "input:2: a quoted field"),
        (format!("{B},{long}\n"), "input:2: a record is longer"),
    ];
    for (rest, cause) in cases {
        let found =
            transcript(format!("{A},x\n{rest}").as_bytes(), &Options::default(), 1 << 16, 1 << 18);
        assert!(
            found.rows.len() == 1 && found.error.as_ref().unwrap().starts_with(cause),
            "{:?}",
            found.error
        );
    }
    let at_limit = transcript(
        format!("{A},{}\r\n{B}", &long[82..]).as_bytes(),
        &Options::default(),
        1 << 16,
        1,
    );
    assert_eq!(puzzles(&at_limit), [A, B]);
    assert_refused(format!("{A}{}", ",x".repeat(20_000)), "more columns");
}

#[test]
fn an_empty_or_header_only_file_has_no_rows() {
    for text in [
        "",
        "\n\n",
        "\u{feff}",
        "# nothing\n",
        "puzzle,solution",
        "a;b\r\n",
        "Title\nid,puzzle\n\n",
    ] {
        assert_reads(text, &[]);
    }
}

#[test]
fn an_ambiguous_table_asks_and_flags_settle_it() {
    let text = format!("one,two\n{A},{B}\n");
    assert_refused(&text, "could be in `one`, `two`; choose with `puzzle_column(");
    let with = |column: &str| {
        read_with(&text, &Options { puzzle_column: Some(column.into()), ..Options::default() })
    };
    assert_eq!([puzzles(&with("TWO")), puzzles(&with("1"))], [[B], [A]]);
    assert!(with("three").error.unwrap().contains("the columns are `one`, `two`"));
    assert_reads(&format!("prediction,question\n{B},{A}\n"), &[A]);

    let options = Options {
        no_header: true,
        delimiter: Some(b'~'),
        layout: Some(Layout::Table),
        ..Options::default()
    };
    assert_eq!(puzzles(&read_with(format!("id~puzzle\n1~{A}\n"), &options)), [BAD, A]);
}

#[test]
fn no_puzzle_hides_in_a_remark_an_id_or_a_shifted_row() {
    assert_reads(&format!("{A}\n{B} {C}\n"), &[A, BAD]);
    assert_reads(&format!("id puzzle\n#1 {A}\n#2 {B}\n"), &[A, B]);
    assert_reads(&format!("note,puzzle\nx,{A}\n## Step 1,{B}\n#REF!,#REF!\n"), &[A, B, BAD]);
    assert_reads(&format!("{}\n,{}\n", spelled(B, "", ","), spelled(A, "", ",")), &[B, BAD]);
}

#[test]
fn a_damaged_first_row_changes_no_column() {
    assert_reads(&format!(",{A},{S}\n{B},{S}\n{C},{S}\n"), &[BAD, B, C]);
    assert_reads(&format!("id,task,puzzle\n1,sudoku,\n2,sudoku,{A}\n"), &[BAD, A]);
    assert_reads(&format!("id,puzzle\n#1,{}\n#2,{A}\n#3\n", &B[..40]), &[BAD, A, BAD]);
}

#[test]
fn a_row_with_other_fields_is_read_only_where_no_board_can_have_moved() {
    let rows = [
        (format!("3,{C},{S},web,extra"), C),
        (format!("3,{C}"), C),
        (format!("{C},{S},web"), BAD),
        (format!("3,x,{C},{S},web"), BAD),
    ];
    for (row, expected) in rows {
        assert_reads(&format!("1,{A},{S},web\n2,{B},{S},web\n{row}\n"), &[A, B, expected]);
    }
    assert_reads(&format!("{A},{S}\n{B},{S}\n{S}\n"), &[A, B, BAD]);
}

#[test]
fn rows_between_two_stray_quotes_are_reported() {
    assert_reads(&format!("puzzle,note\n{A},x\n{B},\"a\n{C},b\"\n{A},\"c\n{S}\"\n"), &[A, BAD, A]);
}

#[test]
fn rare_blanks_count_only_as_a_boards_one_kind_of_blank() {
    for blank in ["?", "-1", "null", "None", "-1.0"] {
        let mixed = spelled(B, "0", " ").replacen('2', blank, 1);
        assert_reads(&format!("{}\n{mixed}\n", spelled(A, blank, " ")), &[A, BAD]);
    }
    let lost_clue = spelled(B, "0", ",").replacen('2', "", 1);
    assert_reads(&format!("{0}\n{lost_clue}\n{0}\n", spelled(A, "0", ",")), &[A, BAD, A]);
}

#[test]
fn other_blanks_are_named_and_an_option_reads_them() {
    for blank in ["+", "·", "o"] {
        let text = format!("{},{S}\n", spelled(A, blank, ""));
        assert!(
            read(&text).rows[0]
                .puzzle
                .as_ref()
                .unwrap_err()
                .contains(&format!("`blank({blank:?})`"))
        );
        let syntax = BoardSyntax { blanks: blank.into(), ..BoardSyntax::default() };
        assert_eq!(puzzles(&read_with(text, &Options { syntax, ..Options::default() })), [A]);
    }
}

#[test]
fn the_layout_is_described_in_a_line() {
    let cases = [
        (format!("{A}\n"), "one board a line"),
        (
            format!("id;quiz\n1;{A}\n"),
            "a table, separated by `;`, with a header; puzzles in `quiz`",
        ),
        (rows(A, "0", " ").join("\n"), "boards on nine lines"),
        (format!("[{{\"a\": {{\"b\": \"{A}\"}}}}]"), "a JSON document; puzzles in `a.b`"),
    ];
    for (text, description) in cases {
        assert_eq!(read(text).layout, description);
    }
}

#[test]
fn pairs_are_joined_by_content_so_that_a_lost_board_spoils_one_row() {
    let options = Options { pairs: true, answers: Answers::Detected, ..Options::default() };
    let found = read_with([A, S, B, C, S, S, "oops", S, A].join("\n"), &options);
    assert_eq!(puzzles(&found), [A, B, C, BAD, BAD, A]);
    let answered: Vec<_> = found.rows.iter().map(|row| row.answer.is_some()).collect();
    assert_eq!(answered, [true, false, true, false, true, false]);
    assert_eq!(found.rows[0].fields, [A, S]);
    assert_refused([A, S, A, S].join("\n"), "`pairs(");
}

#[test]
fn two_rows_on_one_line_are_reported_wherever_they_stand() {
    let cells = format!("17,{},2.5", spelled(A, "0", ","));
    for row in
        [format!("{A},{S}"), format!("1,{A},2.5"), format!("{A},easy"), format!("{A} {S}"), cells]
    {
        for before in [0, 3, 300] {
            let line = format!("{row}\n");
            let text = format!("{}{row}{}", line.repeat(before), line.repeat(4));
            assert_reads(&text, &[&vec![A; before][..], &[BAD, A, A, A]].concat());
        }
    }
}

#[test]
fn a_word_beside_an_empty_field_is_a_title_only_above_a_header() {
    assert_reads(&format!("alpha\t\nbeta\t{A}\ngamma\t{B}\n"), &[BAD, A, B]);
    assert_reads(&format!("alpha\t\nname\tpuzzle\nbeta\t{A}\n"), &[A]);
}

#[test]
fn cells_are_moved_only_if_their_names_are_out_of_order() {
    let moves = |name: fn(u8, u8) -> String| {
        let names: Vec<_> = (0..81).map(|cell| name(cell / 9, cell % 9)).collect();
        puzzles(&read(format!("{}\n{}\n", names.join(","), spelled(A, "0", ",")))) != [A]
    };
    assert!(moves(|row, column| format!("r{column}c{row}")));
    assert!(!moves(|row, column| format!("r{row}c{column}")));
    assert!(!moves(|row, column| format!("c{}", 9 * row + column)));
    assert!(!moves(|row, column| format!("{}{column}", char::from(b'A' + row))));
    assert!(!moves(|row, column| format!("{}{row}", char::from(b'A' + column))));
}
