//! `stats`.

use crate::harness::*;

#[test]
fn the_table_counts_each_kind_of_row() {
    let disguised = ninefold("augment --seed 1 --to lines", EASY).text();
    let rows = [
        (EASY, EASY_SOLUTION),
        (EASY, ""),
        (disguised.trim(), EASY_SOLUTION),
        (CLASHING, EASY_SOLUTION),
        ("oops", EASY_SOLUTION),
    ];
    let input = "puzzle,solution\n".to_owned()
        + &String::from_iter(rows.map(|(a, b)| format!("{a},{b}\n")));
    let done = ninefold("stats --rate --to csv", input).exits(1);
    let clues = format!("clues,{},3", EASY.bytes().filter(|it| (b'1'..=b'9').contains(it)).count());
    for line in [
        "measure,value,rows",
        "status,unique,3",
        "status,invalid,1",
        "status,malformed,1",
        "duplicate,none,2",
        "duplicate,identical,1",
        "duplicate,equivalent,1",
        "answer,right,1",
        "answer,wrong,1",
        "answer,missing,1",
        &clues,
        "guesses,0,3",
        "level,easy,3",
    ] {
        assert!(done.stdout.lines().any(|it| it == line), "{line} in {}", done.stdout);
    }
}

#[test]
fn a_person_gets_one_screen_and_a_page_with_the_same_counts() {
    let folder = Folder::with_sets();
    folder.write("<b>.csv", folder.read("easy.csv"));
    let screen = folder.run("stats easy.csv <b>.csv --rate --report r.html --report r.json").text();
    assert!(
        screen.lines().count() < 45 && screen.contains("Read easy.csv and 1 more file"),
        "{screen}"
    );
    let page = folder.read("r.html");
    for word in ["identical", "clues", "guesses", "hidden_single"] {
        assert!(screen.contains(word) && page.contains(word), "{word}");
    }
    assert!(page.contains("&lt;b&gt;.csv") && !page.contains("<b>.csv"));
    let report = folder.json("r.json");
    assert_eq!(report["duplicates"]["identical"], report["files"]["easy.csv"]);
}

#[test]
fn the_table_is_the_same_on_any_threads_and_is_no_board() {
    let folder = Folder::with_sets();
    let table =
        |threads| folder.run(&format!("stats easy.csv easy.csv --to jsonl -t {threads}")).text();
    assert_eq!(table(1), table(6));
    folder.run("stats easy.csv --to grid").exits(2).says("table");
}
