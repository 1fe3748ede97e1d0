//! Boards of other sizes than 9x9, and pencil marks.

use super::*;
use crate::board::{Alphabet, Shape};
use crate::input::board::{FROM_ONE, FROM_ZERO, GivenNotation, LETTERS};
use crate::input::options::{Answers, Layout};
use crate::input::syntax::BoardSyntax;
use crate::input::testing::damaged_files::{boards, npy};

fn shape(rows: usize, columns: usize) -> Shape {
    Shape::with_boxes(rows, columns).unwrap()
}

fn lines(boards: &[Vec<u8>], spell: impl Fn(&[u8]) -> String) -> String {
    boards.iter().map(|board| spell(board) + "\n").collect()
}

fn numbers(cells: &[u8], blank: &str, between: &str) -> String {
    let cell = |&digit: &u8| if digit == 0 { blank.into() } else { digit.to_string() };
    Vec::from_iter(cells.iter().map(cell)).join(between)
}

fn in_rows(board: &[u8], blank: &str, between: &str, between_rows: &str) -> String {
    let rows = board.chunks(board.len().isqrt()).map(|row| numbers(row, blank, between));
    Vec::from_iter(rows).join(between_rows)
}

fn puzzles_of(shape: Shape) -> Vec<Vec<u8>> {
    boards(shape, 1).into_iter().map(|[puzzle, _]| puzzle).collect()
}

fn given(given: GivenNotation) -> Options {
    Options { syntax: BoardSyntax { given, ..BoardSyntax::default() }, ..Options::default() }
}

#[track_caller]
fn assert_finds(text: &str, options: &Options, expected: &[Vec<u8>], alphabet: Alphabet) -> String {
    let found = transcript(text.as_bytes(), options, usize::MAX, 700);
    let expected = Vec::from_iter(expected.iter().map(|board| alphabet.spell(board)));
    assert_eq!(puzzles(&found), expected, "from:\n{text}");
    found.layout
}

#[test]
fn every_layout_gives_the_size_and_the_way_that_boxes_lie() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (2, 4), (2, 5), (4, 3), (4, 4), (5, 5)] {
        let all = puzzles_of(shape(rows, columns));
        let nested = |board: &[u8]| format!("[[{}]]", in_rows(board, "0", ", ", "], ["));
        let list = Vec::from_iter(all.iter().map(|board| nested(board))).join(",\n");
        let files = [
            lines(&all, |board| Alphabet::USUAL.spell(board)),
            format!(
                "id,quiz\n{}",
                lines(&all, |it| format!("7,{}", Alphabet::WITH_ZEROS.spell(it)))
            ),
            lines(&all, |board| numbers(board, "0", ",")),
            lines(&all, |board| in_rows(board, "-1", "\t", "\n")),
            lines(&all, |board| in_rows(board, ".", " ", "\n") + " #1\n"),
            lines(&all, |board| format!(r#"{{"puzzle": {}}}"#, nested(board))),
            format!("[{list}]"),
            format!(r#"{{"data": [{list}]}}"#),
        ];
        for file in files {
            let layout = assert_finds(&file, &Options::default(), &all, Alphabet::USUAL);
            assert!(layout.contains(&format!("boxes of {rows}x{columns}")), "{layout}:\n{file}");
        }
    }
}

#[test]
fn the_sample_tells_the_alphabet_and_whether_zero_is_a_blank() {
    let all = puzzles_of(shape(4, 4));
    for symbols in [FROM_ONE, FROM_ZERO, LETTERS, &FROM_ZERO.to_ascii_lowercase()] {
        for blank in b".0".iter().filter(|blank| !symbols.contains(blank)) {
            let file = lines(&all, |board| Alphabet::new(symbols, *blank).spell(board));
            assert_finds(&file, &Options::default(), &all, Alphabet::new(symbols, b'.'));
        }
    }
}

#[test]
fn numbered_names_of_cells_are_a_header_and_no_cells() {
    for size in [4, 9, 12, 16] {
        let all = puzzles_of(Shape::of_size(size).unwrap());
        for prefix in ["X", "c", "c0", "V", "cell_"] {
            let names = Vec::from_iter((0..size * size).map(|cell| format!("{prefix}{cell}")));
            let file = names.join(",") + "\n" + &lines(&all, |board| numbers(board, "0", ","));
            assert_finds(&file, &Options::default(), &all, Alphabet::USUAL);
        }
    }
}

#[test]
fn a_title_in_the_letters_of_a_large_board_is_no_row() {
    let all = puzzles_of(shape(5, 5));
    for title in ["Game 1", "Grid 01"] {
        let file = lines(&all, |board| format!("{title}\n{}", in_rows(board, "0", " ", "\n")));
        assert_finds(&file, &Options::default(), &all, Alphabet::USUAL);
    }
}

#[test]
fn a_json_list_of_small_boards_keeps_each_as_a_row() {
    let all = puzzles_of(shape(2, 2));
    let letters = Alphabet::new(&LETTERS[..4], b'.');
    let mut texts = Vec::from_iter(all.iter().map(|board| letters.spell(board)));
    assert_finds(&format!("{texts:?}"), &Options::default(), &all, letters);
    texts = Vec::from_iter(all.iter().map(|board| Alphabet::USUAL.spell(board)));
    texts[1].pop();
    let found = read(format!("{texts:?}"));
    assert_eq!((found.rows.len(), puzzles(&found)[1]), (all.len(), BAD));
}

#[test]
fn pandas_columns_of_a_large_board_are_read() {
    let all = puzzles_of(shape(4, 4));
    let column = |cell: usize| {
        let values =
            all.iter().enumerate().map(|(row, board)| format!(r#""{row}":{}"#, board[cell]));
        format!(r#""c{cell}":{{{}}}"#, Vec::from_iter(values).join(","))
    };
    let file = format!("{{{}}}", Vec::from_iter((0..256).map(column)).join(","));
    let sized = given(GivenNotation { size: Some(16), ..GivenNotation::default() });
    assert_finds(&file, &sized, &all, Alphabet::USUAL);
}

#[test]
fn a_large_answer_may_be_in_italics_and_have_its_columns_listed_below() {
    let [puzzle, solution] = &boards(shape(4, 4), 2)[0];
    let table = format!("| *{}* |", in_rows(solution, "0", "* | *", "* |\n| *"));
    let column = |at: usize| Vec::from_iter(solution.iter().copied().skip(at).step_by(16));
    let columns = (0..16).map(|at| format!("C{}: {}\n", at + 1, numbers(&column(at), "0", " ")));
    let reply = format!("{table}\nChecks:\n{}", String::from_iter(columns));
    let record = serde_json::json!({"puzzle": Alphabet::USUAL.spell(puzzle), "reply": reply});
    let syntax = BoardSyntax { extract: true, ..BoardSyntax::default() };
    let options = Options { syntax, answers: Answers::Detected, ..Options::default() };
    let found = read_with(format!("{record}\n").repeat(3), &options);
    assert_eq!(found.rows[0].answer, Some(Alphabet::USUAL.spell(solution)));
}

#[test]
fn sixteen_characters_are_a_small_board_or_a_row_of_a_large_one() {
    let small = [puzzles_of(shape(2, 2)), puzzles_of(shape(2, 2))].concat()[..16].to_vec();
    let large = puzzles_of(shape(4, 4))[..1].to_vec();
    for all in [small, large] {
        let rows = Vec::from_iter(all.concat().chunks(16).map(<[u8]>::to_vec));
        let file = lines(&rows, |row| Alphabet::USUAL.spell(row));
        assert_finds(&file, &Options::default(), &all, Alphabet::USUAL);
        let records = Vec::from_iter(rows.iter().map(|row| Alphabet::WITH_ZEROS.spell(row)));
        assert_eq!(puzzles(&read(npy(&records))).len(), all.len());
    }
}

#[test]
fn rows_that_are_cut_short_pass_for_no_smaller_board() {
    // Without its high digits, every cell of a cut row would fit the smaller board.
    for size in [4_usize, 6, 8] {
        let low = |c: char| if c.to_digit(10) > Some(size as u32) { '.' } else { c };
        let cut = |board: &str| String::from_iter(board[..size * size].chars().map(low)) + "\n";
        let found = read([A, B, C].map(cut).concat());
        assert!(found.rows.iter().all(|row| row.puzzle.is_err()), "{found:?}");
        assert!(
            found
                .rows
                .iter()
                .filter_map(|row| row.puzzle.as_ref().err())
                .chain(&found.error)
                .any(|it| it.contains("`size(")),
            "{found:?}"
        );
    }
}

#[test]
fn a_row_of_another_size_is_malformed_and_says_so() {
    let small = lines(&puzzles_of(shape(2, 2)), |board| Alphabet::USUAL.spell(board));
    let found = read(format!("{A}\n{small}{}\n", ".AG3".repeat(64)));
    let errors = Vec::from_iter(found.rows.iter().filter_map(|row| row.puzzle.as_ref().err()));
    assert_eq!((found.rows.len(), errors.len()), (14, 2));
    assert!(errors[0].contains("a 9x9 board, but the input is read as 4x4"), "{errors:?}");
    assert!(errors[1].contains("a 16x16 board"), "{errors:?}");
}

#[test]
fn empty_rows_between_frames_keep_boards_in_step() {
    let mut all =
        Vec::from_iter((0..20).flat_map(|seed| boards(shape(2, 3), seed)).map(|[it, _]| it));
    for (index, board) in all.iter_mut().enumerate() {
        board.iter_mut().skip(index % 2).step_by(2).for_each(|cell| *cell = 0);
        board[index * 7 % 11 % 6 * 6..][..6].fill(0);
    }
    let frame = "+---".repeat(6) + "+";
    let rows = |board: &[u8]| in_rows(board, " ", " | ", &format!(" |\n{frame}\n| "));
    let file = lines(&all, |board| format!("{frame}\n| {} |\n{frame}", rows(board)));
    assert_finds(&file, &Options::default(), &all, Alphabet::USUAL);
}

#[test]
fn options_override_detection_and_must_agree() {
    let all = puzzles_of(shape(2, 2));
    let (symbols, alphabet) = (Some("WXYZ".into()), Alphabet::new(b"WXYZ", b'.'));
    let options = given(GivenNotation { symbols, ..GivenNotation::default() });
    assert_finds(&lines(&all, |board| alphabet.spell(board)), &options, &all, alphabet);

    let empty = ".".repeat(36);
    let sized = read_with(&empty, &given(GivenNotation { size: Some(6), ..Default::default() }));
    assert!(sized.error.is_some_and(|error| error.contains("`boxes(2, 3)` or `boxes(3, 2)`")));
    let tall = GivenNotation { boxes: Some(shape(3, 2)), ..GivenNotation::default() };
    assert!(read_with(&empty, &given(tall.clone())).layout.contains("boxes of 3x2"));
    let error = read_with(&empty, &given(GivenNotation { size: Some(4), ..tall })).error;
    assert!(error.is_some_and(|error| error.contains("must agree")));
}

#[test]
fn boards_are_found_within_text_and_in_pairs() {
    for shape in [shape(2, 2), shape(2, 3), shape(4, 4)] {
        let [puzzle, solution] = &boards(shape, 2)[0];
        let (prompt, reply) = (in_rows(puzzle, "0", " ", "\\n"), Alphabet::USUAL.spell(solution));
        let chat =
            format!(r#"{{"prompt": "Solve this:\n{prompt}\nThanks", "reply": "It is {reply}."}}"#);
        let pair = format!("{}\n{reply}\n", Alphabet::USUAL.spell(puzzle));
        let scoring = Options { answers: Answers::Detected, ..Options::default() };
        let syntax = BoardSyntax { extract: true, ..BoardSyntax::default() };
        let extracting = Options { syntax, ..scoring.clone() };
        for (file, options) in
            [(format!("{chat}\n"), extracting), (pair, Options { pairs: true, ..scoring })]
        {
            let found = read_with(file.repeat(3), &options);
            assert_eq!(puzzles(&found), [&Alphabet::USUAL.spell(puzzle); 3]);
            assert_eq!(found.rows[2].answer.as_ref(), Some(&reply));
        }
        let sized = given(GivenNotation { boxes: Some(shape), ..GivenNotation::default() });
        let options = Options { layout: Some(Layout::Text), ..sized };
        assert_finds(&chat, &options, &[puzzle.clone(), solution.clone()], Alphabet::USUAL);
    }
}

#[test]
fn pencil_marks_are_the_puzzles_even_beside_solutions() {
    let cell = |clue: char| "123456789".replace(|mark| clue != '.' && mark != clue, ".");
    let marks = String::from_iter(A.chars().map(cell));
    assert_reads(
        &format!("{marks},{S}\n{marks},{S}\n{},{S}\n{A},{S}\n", &marks[1..]),
        &[&marks, &marks, BAD, BAD],
    );
}

#[test]
fn one_row_of_pencil_marks_does_not_decide_the_kind() {
    for shape in [shape(2, 2), shape(4, 4)] {
        let mut expected =
            Vec::from_iter(puzzles_of(shape).iter().map(|it| Alphabet::USUAL.spell(it)));
        let found = read(format!("{}\n{}\n", expected.join("\n"), "1.3456789".repeat(81)));
        expected.push(BAD.into());
        assert_eq!(puzzles(&found), expected);
    }
}

#[test]
fn a_small_answer_is_found_in_indented_json() {
    let [_, solution] = &boards(shape(2, 2), 2)[0];
    let json = serde_json::json!({"solution": Vec::from_iter(solution.chunks(4))});
    let notation = crate::input::Notation::new(shape(2, 2), FROM_ONE);
    let syntax = BoardSyntax { extract: true, notation, ..BoardSyntax::default() };
    assert_eq!(*syntax.answer(&format!("So:\n{json:#}")).unwrap(), solution[..]);
}

#[test]
fn a_notation_that_rests_on_one_doubtful_board_is_refused() {
    let advice = |text: &str| read(text).error.unwrap_or_default();
    assert!(advice("1.......6.2.....1....5.2.2......236.").contains("`boxes(2, 3)`"));
    let mut board = puzzles_of(shape(4, 4)).remove(0);
    assert_eq!(advice(&Alphabet::USUAL.spell(&board)), "");
    board.iter_mut().filter(|digit| **digit == 16).for_each(|digit| *digit = 0);
    assert!(advice(&Alphabet::USUAL.spell(&board)).contains("0123456789ABCDEF"));
    assert_eq!(advice(&Alphabet::WITH_ZEROS.spell(&board)), "");
}

#[test]
fn a_few_fields_show_their_notation() {
    let fields = Vec::from_iter(puzzles_of(shape(3, 2)).iter().map(|it| Alphabet::USUAL.spell(it)));
    let syntax =
        BoardSyntax::default().fitted_to(&Vec::from_iter(fields.iter().map(String::as_str)));
    assert_eq!(syntax.unwrap().notation.shape(), shape(3, 2));
}
