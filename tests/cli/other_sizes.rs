//! The commands, on boards other than 9x9.

use std::collections::BTreeSet;

use crate::harness::*;

fn generated(count: usize, flags: &str) -> String {
    ninefold(&format!("generate -n {count} --seed 1 {flags}"), "").text()
}

fn column(command: &str, input: &str, name: &str) -> Vec<String> {
    ninefold(&format!("{command} --columns {name},line"), input).exits(0).column(name)
}

fn clue_count(puzzle: &str) -> usize {
    puzzle.bytes().filter(|&cell| cell != b'.').count()
}

/// The pencil marks that say no more than the clues of a 9x9 puzzle.
fn as_marks(puzzle: &str) -> String {
    let mark = |clue: char, digit: char| if clue == '.' || clue == digit { digit } else { '.' };
    puzzle.chars().flat_map(|clue| ('1'..='9').map(move |digit| mark(clue, digit))).collect()
}

#[test]
fn generated_puzzles_of_every_size_have_one_solution() {
    for size in [4, 6, 8, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25] {
        let clues = if size > 12 { size * size * 2 / 3 } else { 0 };
        let made = ninefold(&format!("generate -n 2 --seed 1 --size {size} --clues {clues}.."), "");
        let solved = ninefold(&format!("solve --size {size}"), &made.stdout).exits(0);
        assert_eq!(solved.column("status"), ["unique"; 2], "{size}");
        assert_eq!(solved.column("solution"), made.column("solution"));
        assert_eq!(made.column("puzzle")[0].len(), size * size);
    }
}

#[test]
fn generated_puzzles_below_9x9_are_minimal() {
    for shape in ["--size 4", "--size 6", "--box 3x2", "--size 8"] {
        let made = generated(40, shape);
        assert_eq!(column(&format!("solve {shape}"), &made, "minimal"), ["true"; 40]);
    }
}

#[test]
fn a_seed_fixes_the_puzzles_on_any_threads() {
    for (count, size) in [(300, 6), (10, 12), (2, 16)] {
        let longer = generated(count + 1, &format!("--size {size} -t 3 --isa portable"));
        assert!(longer.starts_with(&generated(count, &format!("--size {size} -t 1"))));
    }
}

#[test]
fn generate_obeys_clues_symmetry_guesses_and_symbols() {
    let puzzles = |flags| ninefold(&format!("generate -n 12 --seed 2 {flags}"), "").exits(0);
    let counts = puzzles("--size 6 --clues 20..21").column("puzzle");
    assert_eq!(BTreeSet::from_iter(counts.iter().map(|it| clue_count(it))), [20, 21].into());
    for puzzle in puzzles("--size 10 --symmetry rotate180").column("puzzle") {
        let blanks = || puzzle.bytes().map(|cell| cell == b'.');
        assert!(blanks().eq(blanks().rev()), "{puzzle}");
    }
    let guesses = puzzles("--size 8 --min-guesses 2 --columns guesses").column("guesses");
    assert!(guesses.iter().all(|it| it.parse::<u32>().unwrap() >= 2));
    let spelled = puzzles("--size 4 --symbols wxyz").column("solution");
    assert_eq!(BTreeSet::from_iter(spelled[0].chars()), ['w', 'x', 'y', 'z'].into());
}

#[test]
fn generate_names_the_limits_of_the_size() {
    let refuses = |flags: &str| ninefold(&format!("generate -n 1 {flags}"), "").exits(2);
    refuses("--size 4 --clues 17..").says("no 4x4 puzzle has 17 or more clues").says("4 to 16");
    refuses("--size 6 --clues 11 --symmetry mirror").says("no pattern");
    refuses("--size 6 --clues 8 --symmetry rotate90 --max-attempts 5").says("5 candidates");
    refuses("--size 6 --level easy").says("rating is only for 9x9");
    refuses("--size 16 --columns puzzle,rating").says("rating is only for 9x9");
    refuses("--size 7");
    refuses("--size 6 --box 2x2");
    refuses("--size 6 --symbols abcd");
}

#[test]
fn a_book_of_small_boards_does_without_levels() {
    let solved = ninefold("solve --to html", generated(20, "--size 6")).text();
    for (book, puzzles) in [(generated(2, "--size 6 --to html"), 2), (solved, 20)] {
        assert_eq!(book.matches("<figure").count(), 2 * puzzles);
    }
}

#[test]
fn copies_keep_their_answers_and_their_clue_counts() {
    for shape in ["--size 6", "--box 3x2", "--size 12", "--size 16"] {
        let made = generated(2, &format!("{shape} --clues 30.."));
        let command = format!("augment {shape} --copies 5 --include-original --seed 1");
        let copies = ninefold(&command, &made).exits(0);
        let solved = ninefold(&format!("solve {shape}"), &copies.stdout).exits(0);
        assert_eq!(solved.column("status"), ["unique"; 12]);
        assert_eq!(solved.column("solution"), copies.column("solution"));
        let puzzles = copies.column("puzzle");
        assert!(made.contains(&puzzles[0]) && made.contains(&puzzles[6]));
        assert!(puzzles[..6].iter().all(|it| clue_count(it) == clue_count(&puzzles[0])));
        assert_eq!(BTreeSet::from_iter(puzzles).len(), 12);
    }
}

#[test]
fn equivalence_sees_through_copies_up_to_9x9() {
    for shape in ["--size 4", "--size 6", "--box 3x2", "--size 8", "--box 4x2"] {
        let run =
            |command: &str, input: &str| ninefold(&format!("{command} {shape}"), input).text();
        let distinct = run("dedupe", &generated(20, shape));
        let copies = run("augment --copies 3 --include-original --seed 1", &distinct);
        assert_eq!(run("dedupe", &copies), distinct);
        for (command, name) in
            [("solve", "canonical"), ("select --split a=1,b=1 --seed 1", "split")]
        {
            let values = column(&format!("{command} {shape}"), &copies, name);
            assert!(values.chunks(4).all(|class| class.iter().all(|it| *it == class[0])));
            assert!(values.iter().any(|it| *it != values[0]), "{name} of {shape}");
        }
    }
}

#[test]
fn large_boards_are_compared_only_cell_by_cell() {
    let made = generated(3, "--size 16 --clues 200");
    let twice = format!("{made}{}", made.split_once('\n').unwrap().1);
    assert_eq!(ninefold("dedupe --exact", &twice).text(), made);
    ninefold("dedupe", &twice).exits(2).says("only for boards up to 9x9").says("--exact");
    for command in ["solve --columns canonical", "select --split a=1,b=1 --columns split"] {
        let refused = ninefold(command, &twice).exits(2).says("only for boards up to 9x9");
        assert!(!refused.stderr.contains("--exact"));
    }
    let table = ninefold("stats --to csv", &twice).says("only identical ones").text();
    for row in ["duplicate,none,3", "duplicate,identical,3", "clues,200,6", "answer,right,6"] {
        assert!(table.lines().any(|line| line == row), "{row} in {table}");
    }
    ninefold("stats --rate", &twice).exits(2).says("rating is only for 9x9");
}

#[test]
fn a_minimized_puzzle_is_minimal_and_keeps_its_solution() {
    for (size, clues) in [(4, 12), (6, 30), (9, 60), (12, 100)] {
        let made = generated(3, &format!("--size {size} --clues {clues} --columns puzzle"));
        let solve = format!("solve --size {size}");
        let found =
            ninefold(&format!("{solve} --columns puzzle,minimized,solution,minimal"), &made);
        assert_eq!(found.column("minimal"), ["false"; 3]);
        for row in found.rows() {
            let mut cells = row["minimized"].chars().zip(row["puzzle"].chars());
            assert!(cells.all(|(kept, clue)| kept == '.' || kept == clue));
        }
        let smaller = found.column("minimized").join("\n");
        assert_eq!(column(&solve, &smaller, "solution"), found.column("solution"));
        assert_eq!(column(&solve, &smaller, "minimized"), found.column("minimized"));
        let kept = ninefold(
            &format!("select --size {size} --minimal --to lines"),
            format!("{made}{smaller}"),
        );
        assert_eq!(kept.text().trim_end(), smaller);
    }
}

#[test]
fn nothing_is_minimized_without_a_proof() {
    let flawed = lines(&[TWO_WAYS, UNSOLVABLE, CLASHING]);
    assert_eq!(column("solve", &flawed, "minimized"), [""; 3]);
    assert_eq!(column("solve --first", &flawed, "minimized"), [""; 3]);
    let full = generated(1, "--size 16 --clues 256");
    let found = ninefold("solve --max-guesses 0 --columns status,minimized", full).exits(1).stdout;
    assert_eq!(found, "status,minimized\nunique,\n");
}

#[test]
fn pencil_marks_are_selected_and_counted_and_otherwise_refused() {
    let marks = lines(&[&as_marks(EASY), &as_marks(TWO_WAYS), &as_marks(EASY)]);
    assert_eq!(column("select --status multiple", &marks, "puzzle"), [as_marks(TWO_WAYS)]);
    let table = ninefold("stats --to csv", &marks).text();
    assert!(table.contains("status,unique,2\n") && table.contains("duplicate,identical,1\n"));
    let commands = [
        "augment",
        "dedupe",
        "dedupe --exact",
        "select --minimal",
        "select --split a=1,b=1 --columns split",
        "solve --columns minimal",
        "solve --columns minimized",
        "solve --columns canonical",
    ];
    for command in commands {
        ninefold(command, &marks).exits(2).says("is only for").says("holds pencil marks");
    }
}

#[test]
fn a_puzzle_without_its_highest_digit_still_counts_from_one() {
    for flags in ["", "--size 4"] {
        let done = ninefold(&format!("solve {flags}"), "...1..3.1...23..").exits(0);
        assert_eq!(done.column("solution"), ["3241413214232314"]);
    }
}

#[test]
fn row_labels_are_no_box() {
    let rows = ["... ...", "1.. 245", "..4 ...", "... .1.", "..2 ...", ".3. .6."];
    let line = |(row, label): (&str, u8)| {
        let cells = Vec::from_iter(row.replace(' ', "|").chars().map(String::from));
        format!("{label} | {} |\n", cells.join(" "))
    };
    let drawing = String::from_iter(rows.into_iter().zip(1..).map(line));
    assert_eq!(ninefold("solve", drawing).says("boxes of 2x3").column("status"), ["unique"]);
}

#[test]
fn formats_without_room_for_pencil_marks_refuse_them() {
    let marks = as_marks(EASY) + "\n";
    for format in ["grid", "grid-compact", "pretty", "html", "npy", "npz"] {
        ninefold(&format!("convert --to {format}"), &marks).exits(2).says("pencil marks");
    }
    assert_eq!(ninefold("convert --to lines", &marks).text(), marks);
    assert_eq!(ninefold("solve --to grid-compact", &marks).text().replace('\n', ""), EASY_SOLUTION);
}

#[test]
fn a_budget_that_leaves_a_puzzle_unminimized_is_a_fault() {
    let done = ninefold("solve --columns status,minimized --max-guesses 0", EASY_SOLUTION);
    assert_eq!(done.says("guesses ran out").exits(1).stdout, "status,minimized\nunique,\n");
}

#[test]
fn candidates_are_read_as_forums_post_them() {
    use crate::harness::{EASY, EASY_SOLUTION, ninefold};

    let cells = Vec::from_iter(
        EASY.chars().map(|it| if it == '.' { "123456789".into() } else { it.to_string() }),
    );
    let rows = Vec::from_iter(cells.chunks(9).map(|row| format!("| {} |\n", row.join("  "))));
    let grid: String = rows.chunks(3).map(|band| format!("+-----+\n{}", band.concat())).collect();
    let short = grid.replacen(&rows[4], "", 1);
    let text = format!("{grid}\nPuzzle 2\n{short}\n{}\n{grid}", cells.join(","));
    let done = ninefold("solve --columns line,solution,status", text).exits(1);
    assert_eq!(done.column("line"), ["2", "16", "27", "29"]);
    assert_eq!(done.column("status"), ["unique", "malformed", "unique", "unique"]);
    assert_eq!(done.column("solution")[3], EASY_SOLUTION);
}
