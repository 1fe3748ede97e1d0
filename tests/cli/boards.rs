//! The formats that show a board for each row.

use crate::harness::*;

#[test]
fn the_one_board_that_is_named_is_shown() {
    let done = ninefold("solve -q --columns puzzle --to lines", lines(&[EASY, "oops"]));
    assert_eq!(done.stdout, lines(&[EASY, "malformed"]));
    assert!(!done.stderr.contains("do nothing"));
    let done = ninefold("rate -q --columns solution --to grid-compact", EASY);
    assert_eq!((&*done.stdout.replace('\n', ""), &*done.stderr), (EASY_SOLUTION, ""));
    assert_eq!(ninefold("augment --columns solution --to lines", EASY).text(), "missing\n");
    let done = ninefold("solve --columns puzzle,solution --to lines", EASY);
    assert_eq!(done.says("shows only `solution`").text(), lines(&[EASY_SOLUTION]));
    ninefold("rate --to lines", EASY).exits(0).says("it has no rating");
}

#[test]
fn a_drawing_says_in_words_what_is_not_unique() {
    for command in ["solve", "rate", "check", "select"] {
        let input = lines(&[EMPTY, UNSOLVABLE, CLASHING, "oops\x1b"]);
        let text = ninefold(&format!("{command} --to pretty"), input).stdout;
        for words in
            ["has several solutions.", "has no solution.", "is invalid: r1c1", "malformed: "]
        {
            assert!(text.contains(words), "{command}: {text}");
        }
        assert_eq!(text.matches('┌').count(), 3);
        assert!(!text.contains('\x1b'));
    }
    assert!(ninefold("count --to pretty", TWO_WAYS).text().ends_with("has 2 solutions.\n"));
    assert!(ninefold("dedupe --to pretty", EASY).text().ends_with("┘\n"));
}

#[test]
fn a_drawing_shows_the_rating_and_the_columns_that_are_named() {
    let made = ninefold("generate -n 1 --seed 1 --level hard --to pretty", "").text();
    assert!(made.contains("┘\nRating: ") && made.ends_with(" (hard)\n"), "{made}");
    let input = format!("id,puzzle\n7,{EASY}\n");
    let text = ninefold("solve --columns puzzle,clues --keep id --to pretty", input).text();
    assert_eq!(text.matches('·').count(), 49);
    assert!(text.ends_with("┘\nclues: 32, id: 7\n"), "{text}");
}

/// The digits that a part of a book shows, in order.
fn digits(html: &str) -> String {
    html.match_indices("</text>").map(|(at, _)| &html[at - 1..at]).collect()
}

#[test]
fn a_book_has_numbered_puzzles_with_levels_and_then_their_answers() {
    let folder = Folder::new();
    let table = folder.run("generate -n 13 --seed 1 --columns puzzle,solution,level");
    folder.run("generate -n 13 --seed 1 -o book.html").exits(0);
    let book = folder.read("book.html");
    let (puzzles, answers) = book.split_once("<h2>Answers").unwrap();
    assert_eq!(digits(puzzles), table.column("puzzle").concat().replace('.', ""));
    assert_eq!(digits(answers), table.column("solution").concat());
    for (number, level) in (1..).zip(table.column("level")) {
        assert_eq!(book.matches(&format!("<b>{number}</b> <span>{level}<")).count(), 2);
    }
    assert_eq!(book.matches("<section").count(), 3 + 2);
    for command in ["solve", "rate -t 3", "select"] {
        assert_eq!(ninefold(&format!("{command} --to html"), &table.stdout).text(), book);
    }
    folder.run("generate -n 13 --seed 1 -o book.html.zst").exits(0);
    let compressed = std::fs::File::open(folder.path("book.html.zst")).unwrap();
    assert_eq!(zstd::decode_all(compressed).unwrap(), book.as_bytes());
}

#[test]
fn a_book_names_flawed_rows_and_says_what_it_lacks() {
    let book = ninefold("solve --to html", lines(&[TWO_WAYS, "<script>", EASY])).exits(1).stdout;
    assert!(book.contains("<b>1</b> <span>The puzzle has several solutions."));
    assert!(book.contains("<b>2</b> <span>The row is malformed.") && !book.contains("<script"));
    assert_eq!(ninefold("dedupe --to html", EASY).text(), ninefold("solve --to html", EASY).text());
    ninefold("explain --steps 1 --to html", EASY).says("lacks `level`");
}
