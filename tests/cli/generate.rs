use crate::harness::*;

#[test]
fn puzzles_are_unique_minimal_and_all_different() {
    let made = ninefold("generate -n 700 --seed 5", "").exits(0);
    let solved = ninefold("solve --columns solution,status,minimal", &made.stdout);
    assert_eq!(solved.column("solution"), made.column("solution"));
    assert_eq!(
        [solved.column("status"), solved.column("minimal")],
        [["unique"; 700], ["true"; 700]]
    );
    assert_eq!(ninefold("dedupe", &made.stdout).stdout, made.stdout);
}

#[test]
fn a_seed_fixes_the_output_on_any_threads_and_a_longer_run_extends_a_shorter() {
    let generate = |flags: &str| ninefold(&format!("generate {flags}"), "").text();
    let short = generate("-n 300 --seed 1 -t 1");
    assert!(generate("-n 600 --seed 1 -t 5 --isa portable").starts_with(&short));
    assert!(generate("-n 300 --seed 2").lines().skip(1).all(|row| !short.contains(row)));
    assert_ne!(generate("-n 1"), generate("-n 1"));
    assert_eq!(generate("-n 0"), "puzzle,solution\n");
}

#[test]
fn the_sets_in_data_are_what_their_commands_make() {
    let folder = Folder::with_sets();
    let commands = include_str!("../../data/README.md")
        .lines()
        .filter_map(|line| line.strip_prefix("ninefold "));
    for (arguments, name) in commands.map(|command| command.split_once(" -o data/").unwrap()) {
        let start = folder.run(&arguments.replace("-n 500", "-n 3")).text();
        assert!(start.lines().count() == 4 && folder.read(name).starts_with(&start), "{name}");
    }
}

#[test]
fn clues_and_guesses_narrow_the_sample() {
    let numbers = |flags: &str, column: &str| -> std::collections::BTreeSet<u32> {
        let made =
            ninefold(&format!("generate -n 40 --seed 3 {flags} --columns puzzle"), "").text();
        let solved =
            ninefold(&format!("solve --fail-on multiple --columns {column}"), made).exits(0);
        solved.column(column).iter().map(|number| number.parse().unwrap()).collect()
    };
    assert_eq!(numbers("--clues 22..23", "clues"), [22, 23].into());
    assert_eq!(numbers("--clues 40..42", "clues"), [40, 41, 42].into());
    assert_eq!(numbers("--clues 81", "clues"), [81].into());
    assert!(numbers("--min-guesses 4", "guesses").first() >= Some(&4));
}

#[test]
fn patterns_have_the_symmetry_that_was_asked_for() {
    type Image = fn(usize, usize) -> usize;
    let images: [(&str, Image); 5] = [
        ("rotate180", |row, column| 9 * (8 - row) + 8 - column),
        ("rotate90", |row, column| 9 * column + 8 - row),
        ("mirror", |row, column| 9 * row + 8 - column),
        ("flip", |row, column| 9 * (8 - row) + column),
        ("diagonal", |row, column| 9 * column + row),
    ];
    for (name, image) in images {
        let made =
            ninefold(&format!("generate -n 20 --seed 4 --symmetry {name} --to lines"), "").text();
        for puzzle in made.lines().map(str::as_bytes) {
            assert!(
                (0..81)
                    .all(|cell| (puzzle[cell] == b'.')
                        == (puzzle[image(cell / 9, cell % 9)] == b'.')),
                "{name}"
            );
        }
        assert_eq!(ninefold("solve", made).column("status"), ["unique"; 20]);
    }
}

#[test]
fn a_request_that_cannot_be_met_says_so() {
    ninefold("generate -n 1 --clues 10..16", "").exits(2).says("from 17 to 81");
    ninefold("generate -n 1 --clues 30..20", "").exits(2).says("rising range");
    ninefold("generate -n 1 --clues 26..27 --symmetry rotate90", "").exits(2).says("no pattern");
    ninefold("generate -n 1 --clues 17 --max-attempts 1000", "")
        .exits(2)
        .says("1,000 candidates in a row failed");
}

#[test]
fn different_requests_with_one_seed_share_no_solutions() {
    let filters = ["", "--clues 31..42", "--symmetry rotate180", "--min-guesses 1", "--level easy"];
    let made =
        |filter| crate::harness::ninefold(&format!("generate -q -n 20 --seed 42 {filter}"), "");
    let solutions = filters.into_iter().flat_map(|filter| made(filter).column("solution"));
    assert_eq!(std::collections::HashSet::<String>::from_iter(solutions).len(), 100);
}
