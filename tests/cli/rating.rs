//! `rate`, `explain`, and generating by difficulty.

use std::collections::{BTreeSet, HashSet};

use crate::harness::*;

const XY_WING: &str =
    "58....7...7.4...2...1.....5...9.48..8..3....4..415......3.7.5.6..8...9...6......3";
const CHAINS: &str =
    ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5";

#[test]
fn only_a_unique_puzzle_has_a_rating() {
    let done = ninefold("rate", lines(&[XY_WING, TWO_WAYS, CLASHING, "oops"])).exits(1);
    let expected = [
        "puzzle,rating,level,technique,status",
        &format!("{XY_WING},4.2,hard,xy_wing,unique"),
        &format!("{TWO_WAYS},,,,multiple"),
        &format!("{CLASHING},,,,invalid"),
        "oops,,,,malformed",
    ];
    assert_eq!(done.stdout, lines(&expected));
    let solved =
        ninefold("solve --first --columns rating,level --to jsonl", lines(&[CHAINS, TWO_WAYS]));
    assert_eq!(
        solved.text(),
        lines(&[r#"{"rating":7.2,"level":"expert"}"#, r#"{"rating":null,"level":null}"#])
    );
}

#[test]
fn a_limit_leaves_a_lower_bound_and_no_level() {
    let done =
        ninefold("rate --max-rating 4.2 --columns rating,level,capped", lines(&[XY_WING, CHAINS]));
    assert_eq!(done.text(), "rating,level,capped\n4.2,hard,false\n4.4,,true\n");
    assert_eq!(ninefold("rate --max-rating 4.2", CHAINS).column("capped"), ["true"]);
    ninefold("rate --max-rating 4.25", "").exits(2).says("one decimal");
}

#[test]
fn the_report_has_the_spread_and_the_output_is_the_same_on_any_threads() {
    let folder = Folder::with_sets();
    let one = folder.run("rate easy.csv -t 1 --report r.json").says("technique").text();
    assert_eq!(one, folder.run("rate easy.csv -t 5").text());
    let report = folder.json("r.json");
    assert_eq!(report["levels"]["easy"], one.matches(",easy,").count());
    assert_eq!(report["techniques"]["hidden_single"], one.matches(",hidden_single,").count());
}

#[test]
fn steps_fill_the_board_and_the_hardest_has_the_rating() {
    let done = ninefold("explain", CHAINS).exits(0);
    let placements = done.column("placements").into_iter().filter(|it| !it.is_empty());
    assert_eq!(placements.count(), CHAINS.matches('.').count());
    assert_eq!(done.column("rating").into_iter().max().unwrap(), "7.2");
    assert!(done.column("text").iter().any(|text| text.matches('→').count() == 9));
}

#[test]
fn a_hint_is_one_row_and_so_is_a_puzzle_without_steps() {
    let done =
        ninefold("explain --steps 1", lines(&[XY_WING, TWO_WAYS, CLASHING, "oops"])).exits(1);
    assert_eq!(done.column("line"), ["1", "2", "3", "4"]);
    assert_eq!(done.column("step"), ["1", "", "", ""]);
    for (text, part) in
        done.column("text").iter().zip(["only place", "several", "both hold", "cell 1"])
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_drawing_tells_clues_from_solved_cells_and_marks_the_pattern() {
    let solved = ninefold("solve --to pretty", XY_WING).text();
    assert!(solved.contains("\n1 │[5][8] ") && solved.lines().count() == 14, "{solved}");
    assert_eq!(solved.matches('[').count(), 81 - XY_WING.matches('.').count());
    let walk = ninefold("explain --to pretty", XY_WING).text();
    let (before, _) = walk.split_once(", xy wing (4.2): ").unwrap();
    let drawing = before.rsplit_once('┌').unwrap().1;
    let marked = drawing.split('*').skip(1).map(|rest| rest.split(' ').next().unwrap().len());
    assert_eq!(Vec::from_iter(marked), [2, 2, 2], "{drawing}");
    assert!(
        ninefold("explain --to pretty", CHAINS).text().lines().all(|it| it.chars().count() < 90)
    );
}

#[test]
fn a_hint_up_to_a_placement_always_fills_a_cell() {
    let whole = ninefold("explain --columns board,placements,eliminations,candidates", CHAINS);
    let stuck = whole.column("placements").iter().position(String::is_empty).unwrap();
    let hint = ninefold("explain --placements 1", whole.column("board")[stuck].clone());
    let placements = hint.column("placements");
    assert!(placements.len() > 1);
    assert_eq!(placements.iter().position(|it| !it.is_empty()), Some(placements.len() - 1));

    let marks = |step: usize| whole.column("candidates")[step].replace('.', "").len();
    assert_eq!(
        marks(stuck) - marks(stuck + 1),
        whole.column("eliminations")[stuck].split(' ').count()
    );
}

#[test]
fn generated_puzzles_have_their_level_and_levels_share_no_solutions() {
    let mut solutions = HashSet::new();
    for level in ["easy", "medium", "hard", "expert"] {
        let made =
            ninefold(&format!("generate -n 20 --seed 1 --symmetry rotate180 --level {level}"), "");
        solutions.extend(made.column("solution"));
        assert_eq!(ninefold("rate", made.text()).column("level"), [level; 20]);
    }
    assert_eq!(solutions.len(), 80);
    let made = ninefold("generate -n 5 --seed 1 --rating 4.2 --clues 30..32 --columns rating", "");
    assert_eq!(made.column("rating"), ["4.2"; 5]);
}

#[test]
fn a_range_that_is_impossible_or_too_rare_says_so() {
    ninefold("generate -n 1 --rating 2.1..2.2", "").exits(2).says("no puzzle has a rating");
    ninefold("generate -n 1 --rating 13..", "").exits(2).says("from 13.0 up");
    ninefold("generate -n 1 --seed 1 --level extreme --max-attempts 1", "")
        .exits(2)
        .says("--level");
    ninefold("generate -n 1 --seed 1 --rating 5.4 --max-attempts 100", "")
        .exits(2)
        .says("too rare");
}

#[test]
fn the_hardest_puzzles_get_a_whole_rating_and_a_depth() {
    let done = ninefold("solve --columns rating,capped,level,depth", lines(&[HARD, TWO_WAYS]));
    assert_eq!(done.text(), "rating,capped,level,depth\n10.5,false,extreme,2\n,,,\n");
    // The filter stops early, and the column must not show what it found.
    assert_eq!(
        ninefold("select --level extreme --columns rating", HARD).column("rating"),
        ["10.5"]
    );
    let stats = ninefold("stats --rate --depth --to csv", lines(&[HARD, CHAINS])).text();
    assert!(
        stats.ends_with("level,extreme,1\ntechnique,chain,1\ndepth,1,1\ndepth,2,1\n"),
        "{stats}"
    );
    ninefold("check --by depth", lines(&[HARD, CHAINS])).exits(0).says("depth");
}

#[test]
fn explain_reads_the_marks_that_it_writes() {
    let steps = ninefold("explain --columns candidates,technique,text", CHAINS).rows();
    let chain = steps.iter().find(|step| step["technique"] == "chain").unwrap();
    assert_eq!(
        ninefold("explain --steps 1", &chain["candidates"]).column("text"),
        [&*chain["text"]]
    );
}

#[test]
fn puzzles_are_made_by_technique_and_by_several_levels() {
    let made = |filter: &str, column: &str| {
        let generate = format!("generate -n 40 --seed 1 {filter} --columns {column}");
        BTreeSet::from_iter(ninefold(&generate, "").column(column))
    };
    assert_eq!(
        made("--technique xy_wing,hidden_pair", "technique"),
        ["hidden_pair", "xy_wing"].map(String::from).into()
    );
    assert_eq!(
        made("--level medium,expert", "level"),
        ["expert", "medium"].map(String::from).into()
    );
    assert_eq!(made("--depth 1", "depth"), ["1".to_string()].into());
}

#[test]
fn puzzles_near_others_are_new_and_the_same_on_any_threads() {
    let folder = Folder::new();
    folder.write("near.txt", lines(&[CHAINS, XY_WING]));
    let [one, many] = [1, 5].map(|threads| {
        folder
            .run(&format!("generate -n 2500 --seed 1 --near near.txt --depth 1 -t {threads}"))
            .text()
    });
    assert_eq!(one, many);
    folder.write("made.csv", &one).run("check made.csv").exits(0);
    assert_eq!(folder.run("dedupe made.csv near.txt --columns puzzle").rows().len(), 2502);
    let turned = folder.run("generate -n 1 --near near.txt --symmetry rotate180").column("puzzle");
    let pattern = turned[0].bytes().map(|cell| cell == b'.');
    assert!(pattern.clone().eq(pattern.rev()));
    for filters in ["--technique x_wing --level easy", "--depth 0 --rating 7.."] {
        folder.run(&format!("generate -n 1 {filters}")).exits(2).says("no puzzle can meet");
    }
}

#[test]
fn a_rare_request_starts_a_search_of_its_own() {
    let made = ninefold("generate -n 3 --seed 1 --clues 17..19 --columns clues,status", "").rows();
    assert!(
        made.len() == 3 && made.iter().all(|it| &*it["clues"] <= "19" && it["status"] == "unique")
    );
}

#[test]
fn a_placement_is_also_given_as_numbers() {
    for step in ninefold("explain --columns placements,row,column,digit", HARD).exits(0).rows() {
        let as_text = format!("r{}c{}={}", step["row"], step["column"], step["digit"]);
        assert_eq!(step["placements"], as_text.replace("rc=", ""));
    }
}

#[test]
fn a_search_replays_to_the_solution_at_any_size() {
    let small = ninefold("generate -n 1 --size 6 --seed 1 --to lines", "").text();
    for (puzzle, size) in [(HARD, 9), (small.trim(), 6), ("................", 4)] {
        let (mut board, mut before_guesses) = (puzzle.as_bytes().to_vec(), Vec::new());
        for step in ninefold(&format!("explain --search --size {size}"), puzzle).exits(0).rows() {
            match &*step["action"] {
                "undo" => board = before_guesses.pop().unwrap(),
                action => {
                    before_guesses.extend((action == "guess").then(|| board.clone()));
                    let index = |name| step[name].parse::<usize>().unwrap() - 1;
                    let cell = &mut board[index("row") * size + index("column")];
                    assert_eq!(std::mem::replace(cell, step["digit"].as_bytes()[0]), b'.');
                }
            }
        }
        let input = format!("puzzle,answer\n{puzzle},{}", String::from_utf8(board).unwrap());
        assert_eq!(
            ninefold(&format!("check --all --size {size}"), input).column("correct"),
            ["true"]
        );
    }
}
