use crate::board::{Board, Rules, Shape};

const CAGES: &str = "AABBCCDDEEFFGGHH";
const SUMS: &str = "3 7 7 3 7 3 3 7";

fn read(rules: Rules) -> Result<Rules, String> {
    Ok(Board::parse_with_rules(&".".repeat(16), &rules).map_err(|it| it.to_string())?.rules())
}

#[test]
fn labels_and_sums_may_be_characters_or_lists() {
    let expected = Rules::new().variant("killer").cages("AAB.CCB.........", "3 7 0");
    let listed = r#"[{"cells": [[1, 1], [1, 0]], "sum": null}, {"sum": 3, "cells": [[0, 0], [0, 1]]},
        {"cells": [[0, 2], [1, 2]], "sum": 7}]"#;
    for (cages, sums) in [
        ("zz1.yy1.........", "3,7,0"),
        ("zz1. yy1. .... ....", "[3.0, 7.0, 0.0]"),
        ("[[10, 10, 2, null], [0, 0, 2, null], [., ., ., .], [None, None, None, None]]", "3;7;0"),
        (listed, ""),
        (&listed.replace('"', "'").replace("[1, 1]", "(1, 1)"), ""),
    ] {
        assert_eq!(read(Rules::new().cages(cages, sums)).as_ref(), Ok(&expected), "{cages}");
    }
}

#[test]
fn a_name_is_a_rule_or_promises_labels() {
    assert_eq!(read(Rules::new().variant("Classic").cages("[]", "[]")), Ok(Rules::new()));
    assert!(read(Rules::new().variant("killer")).unwrap_err().contains("needs cages"));
    assert_eq!(read(Rules::new().variant("windoku+Diagonal")).unwrap().variant, "diagonal windoku");
}

#[test]
fn a_board_with_many_cages_reads_back() {
    let labels = Vec::from_iter((0..256).map(|cell| format!("c{cell}"))).join(" ");
    let board =
        Board::parse_with_rules(&".".repeat(256), &Rules::new().cages(labels, "5 ".repeat(256)));
    let board = board.unwrap();
    assert!(board.rules().cages.ends_with("255 256"));
    assert_eq!(Board::parse_with_rules(&".".repeat(256), &board.rules()), Ok(board));
}

#[test]
fn bad_rules_are_refused_with_their_cause() {
    let cage = |cells: &str| Rules::new().cages(format!(r#"[{{"cells": {cells}, "sum": 3}}]"#), "");
    for (rules, cause) in [
        (Rules::new().variant("thermo"), "the variant `thermo`"),
        (Rules::new().regions("AAAABBBBCCCCDDD"), "16 cells, found 15"),
        (Rules::new().regions("AAAABBBCCCCCDDDD"), "the region at r2c1 has 3 cells, not 4"),
        (Rules::new().cages(CAGES, "3 7"), "each of 8 cages, found 2"),
        (Rules::new().cages(CAGES, format!("{SUMS} 1")), "each of 8 cages, found 9"),
        (Rules::new().cages("", SUMS), "each of 0 cages, found 8"),
        (Rules::new().cages(CAGES, SUMS.replace('3', "-3")), "the sum `-3`"),
        (Rules::new().cages(".AAAAA..........", "10"), "the cage at r1c2 has 5 cells"),
        (cage("[[0, 4]]"), "[0, 4], which is outside"),
        (cage("[[0, 1], [0, 1]]"), "r1c2 twice"),
        (cage("[]"), "no cells"),
        (Rules::new().cages(r#"[{"cells": [[0, 0]], "total": 3}]"#, ""), "missing field `sum`"),
    ] {
        let message = read(rules).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    for (size, names, cause) in
        [(5, "", "needs regions"), (6, "windoku", "is for 4x4"), (25, "diagonal", "up to 16x16")]
    {
        let board = Board::parse_with_rules(&".".repeat(size * size), &Rules::new().variant(names));
        assert!(board.unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn an_answer_is_told_which_group_it_breaks() {
    let answer: Board = "1234341221434321".parse().unwrap();
    for (rules, expected) in [
        (Rules::new().variant("diagonal"), "r2c2 and r3c3 both hold 4 on the diagonal from r1c1"),
        (Rules::new().variant("windoku"), "r2c3 and r3c2 both hold 1 in the window at r2c2"),
        (
            Rules::new().regions("AAABABBBCCCDCDDD"),
            "r1c3 and r2c1 both hold 3 in the region at r1c1",
        ),
        (
            Rules::new().cages("..A.A...........", "6"),
            "r1c3 and r2c1 both hold 3 in the cage at r1c3",
        ),
        (Rules::new().cages("..AA............", "6"), "the cage at r1c3 adds up to 7, not 6"),
    ] {
        let puzzle = Board::from_digits(Shape::of_size(4).unwrap(), &[0; 16]).unwrap();
        let puzzle = puzzle.with_rules(&rules).unwrap();
        assert_eq!(puzzle.view().with_cells(answer.digits()).broken_rule().unwrap(), expected);
        assert!(!answer.solves(&puzzle));
    }
}
