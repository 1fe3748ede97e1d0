//! `select`, and its alias `convert`.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;

use crate::harness::*;

/// `id,puzzle,third`, in many chunks.
fn numbered(rows: usize) -> String {
    let row = |id: usize| format!("{id},{},{}\n", [EASY, HARD][id % 2], id % 3);
    "id,puzzle,third\n".to_owned() + &String::from_iter((0..rows).map(row))
}

fn ids(done: &Done) -> Vec<usize> {
    done.column("id").iter().map(|id| id.parse().unwrap()).collect()
}

fn counts(values: Vec<String>) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts.into_iter().collect()
}

#[test]
fn converting_keeps_every_row_and_column_and_solves_nothing() {
    let input = numbered(3) + "3,oops,\"a, b\"\n";
    let folder = Folder::new();
    assert_eq!(folder.pipe("convert --report r.json", &input).exits(1).stdout, input);
    assert_eq!(folder.json("r.json")["statuses"]["unique"], 0);
}

#[test]
fn a_field_that_cannot_be_kept_is_a_fault() {
    let input = numbered(2000) + &format!("2000,{EASY},hello, world\n");
    ninefold("convert", &input).exits(1).says(":2002: the row has `column_4`");
    ninefold("convert --fail-on none", &input).exits(0);
    ninefold("convert --head 2000", &input).exits(0);
}

#[test]
fn arrays_hold_a_puzzle_that_was_nested() {
    let folder = Folder::new();
    folder
        .pipe("convert -o a.npz", format!("{{\"task\": {{\"puzzle\": \"{EASY}\"}}, \"id\": 1}}\n"))
        .exits(0);
    assert_eq!(folder.run("solve a.npz").column("solution"), [EASY_SOLUTION]);
}

#[test]
fn each_filter_keeps_only_its_rows() {
    let padded = EASY_SOLUTION[..70].to_owned() + &".".repeat(11);
    let input = lines(&[EASY, HARD, TWO_WAYS, UNSOLVABLE, CLASHING, "oops", &padded]);
    let kept =
        |flags: &str| ninefold(&format!("select --columns line {flags}"), &input).column("line");
    assert_eq!(kept("--status multiple,invalid"), ["3", "5"]);
    assert_eq!(kept("--status malformed"), ["6"]);
    assert_eq!(kept("--status unique --clues 70"), ["7"]);
    assert_eq!(kept("--level easy"), ["1", "7"]);
    assert_eq!(kept("--rating 2.."), ["2"]);
    let solved = ninefold("solve --columns line,minimal", &input).rows();
    let minimal = solved.iter().filter(|row| row["minimal"] == "true").map(|row| &*row["line"]);
    assert_eq!(kept("--minimal"), Vec::from_iter(minimal));
}

#[test]
fn a_high_rating_is_selected_exactly_and_an_impossible_one_is_refused() {
    let kept =
        |range: &str| ninefold(&format!("select --rating {range}"), HARD).exits(0).rows().len();
    assert_eq!(["9..", "10.5", "10.6..", "..10.4"].map(kept), [1, 1, 0, 0]);
    ninefold("select --rating 2.1..2.2", HARD).exits(2).says("no puzzle has a rating");
}

#[test]
fn a_head_ignores_all_that_follows_it() {
    let input = numbered(9000) + "9000,oops,0\n";
    for threads in [1, 4] {
        let done = ninefold(&format!("select --head 4500 --level easy -t {threads}"), &input);
        assert_eq!(ids(&done), Vec::from_iter((0..9000).step_by(2)));
        done.exits(0).says("Kept 4,500 of 8,999 puzzles");
    }
    assert_eq!(ninefold("select --head 0", &input).text(), "id,puzzle,third\n");
}

#[test]
fn a_head_does_not_wait_for_the_end_of_a_pipe() {
    let folder = Folder::new();
    let mut running = Running::start(&mut folder.command("select --head 2"));
    let mut pipe = running.stdin.take().unwrap();
    pipe.write_all(numbered(200).as_bytes()).unwrap();
    assert_eq!(ids(&running.finish().exits(0)), [0, 1]);
}

#[test]
fn a_sample_is_in_order_even_and_the_same_on_any_threads() {
    let input = numbered(60_000);
    let sample = |flags: &str| ids(&ninefold(&format!("select --sample 6k {flags}"), &input));
    let drawn = sample("--seed 1 -t 1");
    assert!(drawn.len() == 6000 && drawn.is_sorted_by(|a, b| a < b));
    assert_eq!(drawn, sample("--seed 1 -t 7"));
    assert_ne!(drawn, sample("--seed 2"));
    // Each tenth of the file expects 600 rows, give or take 22.
    for tenth in drawn.chunk_by(|a, b| a / 6000 == b / 6000) {
        assert!(tenth.len().abs_diff(600) < 90, "{}", tenth.len());
    }
    assert_eq!(ninefold("select --sample 9", numbered(5)).text(), numbered(5));
}

#[test]
fn a_sample_is_taken_from_each_group_of_the_rows_that_pass() {
    let input = numbered(300);
    let groups = |flags: &str, column| {
        counts(ninefold(&format!("select --sample {flags}"), &input).column(column))
    };
    assert_eq!(groups("7 --by third", "third"), ["0", "1", "2"].map(|it| (it.into(), 7)));
    assert_eq!(groups("200 --by third --level easy", "third")[0].1, 50);
    for by in ["level", "clues"] {
        let sizes = groups(&format!("4 --by {by} --columns {by}"), by);
        assert_eq!(Vec::from_iter(sizes.iter().map(|(_, size)| *size)), [4, 4]);
    }
    ninefold("select --sample 101 --by third", &input).exits(0).says("`0` has only 100 rows");
    let own_levels = input.replace("third", "level");
    assert_eq!(ninefold("select --sample 1 --by level", own_levels).rows().len(), 3);
    ninefold("select --sample 1 --by id", numbered(10_001)).exits(2).says("--by");
}

#[test]
fn a_split_keeps_equivalent_puzzles_together_in_any_file() {
    let folder = Folder::with_sets();
    folder.run("augment easy.csv --copies 3 --seed 1 -o copies.csv").exits(0);
    folder
        .run("select copies.csv --split a=3,b=1 --seed 1 -o {split}.csv --report r.json")
        .exits(0);
    let classes =
        |file: &str| folder.run(&format!("solve {file} --columns canonical")).column("canonical");
    let (a, b) = (classes("a.csv"), classes("b.csv"));
    assert_eq!(a.len() + b.len(), classes("copies.csv").len());
    assert!((2.0..4.5).contains(&(a.len() as f64 / b.len() as f64)));
    assert_eq!(folder.json("r.json")["split"]["b"], b.len());
    let in_b: HashSet<_> = b.into_iter().collect();
    assert!(!a.iter().any(|class| in_b.contains(class)));

    let originals = folder.run("select easy.csv --split a=75%,b=25% --seed 1 --columns split");
    for (class, part) in classes("easy.csv").iter().zip(originals.column("split")) {
        assert_eq!(in_b.contains(class), part == "b");
    }
}

#[test]
fn no_part_appears_unless_all_do() {
    let folder = Folder::new();
    folder.write("in.csv", numbered(10)).write("a.csv", "old").write("cut.csv.gz", [0x1f, 0x8b, 8]);
    let before = folder.names();
    folder.run("select in.csv cut.csv.gz --split a=1,b=1 -o {split}.csv").exits(2);
    folder.run("select in.csv --split a=1,in=1 -o {split}.csv").exits(2).says("also an input");
    folder.run("select in.csv --split a=1,b=1 -o one.csv").exits(2).says("{split}");
    folder.run("select in.csv -o {split}.csv").exits(2).says("--split");
    for wrong in ["a=1,a=2", "a=0", "../a=1", "a", "a=nan"] {
        folder
            .run(&format!("select in.csv --split {wrong} -o {{split}}.csv"))
            .exits(2)
            .says("--split");
    }
    assert_eq!((folder.names(), folder.read("a.csv")), (before, "old".into()));
}

#[test]
fn a_part_that_is_far_from_its_weight_gets_a_note() {
    let split = "select --split a=1,b=1 --seed 1 --columns split,line";
    ninefold(split, lines(&[EASY; 50])).exits(0).says("of 50 rows, since equivalent puzzles");
    let distinct = ninefold("generate -n 50 --seed 1", "").text();
    assert!(!ninefold(split, distinct).exits(0).stderr.contains("Note"));
}

#[test]
fn an_extra_field_is_a_fault_even_if_only_some_columns_are_kept() {
    use crate::harness::{EASY, ninefold};

    let input = format!("puzzle,id\n{EASY},1\n{EASY},2\n{EASY},x,3\n");
    ninefold("select --columns puzzle --keep id", input).exits(1).says("may be shifted");
}

#[test]
fn a_split_by_solutions_keeps_a_puzzle_with_its_disguised_solution() {
    let folder = Folder::with_sets();
    let full = folder.run("solve minimal.csv --to lines").text();
    folder.write("full.txt", folder.pipe("augment --seed 1 --to lines", full).text());
    let parts = |file: &str, flags: &str| {
        let select = format!("select {file} --split a=1,b=1 --seed 1 --columns split {flags}");
        folder.run(&select).column("split")
    };
    assert_eq!(parts("minimal.csv", "--solutions"), parts("full.txt", "--solutions"));
    assert_ne!(parts("minimal.csv", ""), parts("full.txt", ""));
    folder.run("select minimal.csv --solutions").exits(2).says("--split");
}

#[test]
fn a_condition_is_on_the_column_of_the_input_or_else_on_ours() {
    let rows = [(EASY, "9"), (HARD, "50"), (EASY, "120.5"), (HARD, "")].into_iter().enumerate();
    let rows = rows.map(|(id, (puzzle, rating))| format!("{id},{puzzle},{rating}\n"));
    let input = format!("id,puzzle,rating\n{}", String::from_iter(rows));
    let kept = |flags| ids(&ninefold(&format!("select {flags}"), &input).exits(0));
    assert_eq!(kept("--where rating>=50"), [1, 2]);
    assert_eq!(kept("--where rating>=50 --where guesses=0"), [2]);
    assert_eq!(kept("--where level>medium"), [1, 3]);
    assert_eq!(kept("--sort rating:desc"), [2, 1, 0, 3]);
    assert_eq!(kept("--sort clues,id:desc --head 3"), [3, 1, 2]);
    ninefold("select --rating 9..", &input).exits(0).says("`rating`");
    for slip in ["rating<=2x", "clues<=2x", "status=uniq", "level>hrad"] {
        ninefold(&format!("select --where {slip}"), &input).exits(2).says("cannot be compared");
    }
    ninefold("select --where score>1", &input).exits(2).says("no column `score`");
}

#[test]
fn a_sorted_head_keeps_ties_in_input_order_on_any_threads() {
    for threads in [1, 4] {
        let flags = format!("--sort third:desc --head 2000 -t {threads}");
        let done = ninefold(&format!("select {flags}"), numbered(9000)).exits(0);
        assert_eq!(ids(&done), Vec::from_iter((2..6000).step_by(3)));
    }
}
