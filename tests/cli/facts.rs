//! The facts about a puzzle, which every command offers whose rows are puzzles.

use crate::harness::{
    CLASHING, EASY, EASY_SOLUTION, Folder, HARD, TWO_WAYS, UNSOLVABLE, lines, ninefold,
};

const FACTS: &str = "puzzle,status,file,line,clues,guesses,error,minimal,minimized,canonical,\
                     rating,level,technique,capped,pearl,diamond,steps,depth";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("in.txt", lines(&[EASY, "oops", TWO_WAYS, HARD, CLASHING, UNSOLVABLE]));
    folder
}

#[test]
fn every_command_gives_the_same_facts() {
    let folder = folder();
    let facts = |command: &str| {
        folder.run(&format!("{command} in.txt --columns {FACTS},solution")).exits(1).stdout
    };
    let expected = facts("solve");
    assert!(expected.contains(",1.2,easy,hidden_single,false,1.2,1.2,49,"), "{expected}");
    assert!(expected.contains("r1c1 and r1c5 both hold 7"), "{expected}");
    let commands =
        ["check --all", "count --limit 2", "rate", "select", "select --sample 9", "dedupe"];
    for command in commands {
        assert_eq!(facts(command), expected, "{command}");
    }
}

#[test]
fn new_puzzles_and_copies_have_facts_of_their_own() {
    let folder = folder();
    // Nested chains would take long for so many copies.
    folder.write("in.txt", folder.read("in.txt").replace(HARD, EASY));
    let columns = FACTS.replace("file,line,", "");
    for command in ["generate -n 3", "augment in.txt --copies 300 --fail-on none"] {
        folder.run(&format!("{command} --seed 1 --columns {columns} -o made.csv")).exits(0);
        let made = folder.read("made.csv");
        let solve = format!("solve made.csv --puzzle-column puzzle --columns {columns}");
        assert_eq!(folder.run(&solve).stdout, made, "{command}");
    }
}

#[test]
fn a_fact_that_needs_one_solution_gets_its_proof_where_the_command_made_none() {
    let folder = folder();
    let facts = |command: &str| {
        folder.run(&format!("{command} in.txt --columns minimal,minimized,rating")).stdout
    };
    assert_eq!(facts("solve --first"), facts("solve"));
    assert_eq!(facts("count --limit 1"), facts("solve"));
}

#[test]
fn nothing_is_solved_for_columns_that_do_not_need_it() {
    let folder = folder();
    for (columns, unique) in [("canonical,clues,error", 0), ("status", 2)] {
        folder.run(&format!("dedupe in.txt --columns {columns} --report r.json")).exits(1);
        assert_eq!(folder.json("r.json")["statuses"]["unique"], unique);
    }
}

#[test]
fn a_fact_that_the_boards_do_not_have_is_refused() {
    let refused = |arguments: &str, why: &str| Folder::new().run(arguments).exits(2).says(why);
    refused("generate -n 1 --size 12 --columns canonical", "these would be 12x12");
    refused("augment -p 1.....2..3.....4 --columns technique", "holds 4x4 boards");
}

#[test]
fn a_book_of_copies_has_answers_even_if_the_input_has_none() {
    let book = |input: String| ninefold("augment -q --seed 1 --to html", input).text();
    assert_eq!(book(format!("{EASY}\n")), book(format!("{EASY},{EASY_SOLUTION}\n")));
}

#[test]
fn every_command_that_solves_has_a_budget_and_rates_no_puzzle_that_exceeds_it() {
    for command in ["solve", "check --all", "count", "rate", "select", "dedupe"] {
        let done = ninefold(&format!("{command} --max-guesses 0 --columns status,rating"), HARD);
        assert_eq!(done.exits(1).stdout, "status,rating\ngave_up,\n", "{command}");
    }
    ninefold("explain --max-guesses 0", HARD).exits(1);
    ninefold("stats --max-guesses 0", HARD).exits(1);
}
