//! Killer, jigsaw, diagonal and windoku puzzles.

use crate::harness::*;

const BLANK: &str = "................";
const CAGES: &str = "AABBCCDDEEFFGGHH,3 7 7 3 7 3 3 7";

fn made(folder: &Folder, request: &str) -> Done {
    folder.run(&format!("generate --seed 1 {request}")).exits(0)
}

#[test]
fn generated_puzzles_read_back_in_every_format_with_their_one_solution() {
    let folder = Folder::new();
    let formats = ["csv", "jsonl", "tsv", "json", "parquet"];
    let formats = formats.iter().filter(|&&it| it != "parquet" || cfg!(feature = "parquet"));
    let requests = [
        "diagonal",
        "windoku",
        "jigsaw",
        "killer",
        "killer --size 4",
        "killer --size 6",
        "killer --box 3x2",
        "jigsaw --size 5",
        "jigsaw --size 6",
        "jigsaw,killer --size 7",
        "killer,diagonal,windoku --clues 3",
    ];
    for (request, format) in requests.into_iter().zip(formats.cycle()) {
        let request = format!("-n 6 --variant {request}");
        let solutions = made(&folder, &request).column("solution");
        made(&folder, &format!("{request} -o made.{format}"));
        let solved = folder.run(&format!("solve made.{format}")).exits(0);
        assert_eq!(solved.column("solution"), solutions, "{request}");
        assert_eq!(solved.column("status"), ["unique"; 6], "{request}");
        assert_eq!(folder.pipe("solve", &solved.stdout).text(), solved.stdout);
        folder.run(&format!("check made.{format}")).exits(0);
    }
}

#[test]
fn generated_regions_and_cages_are_connected_and_killers_have_no_clues() {
    let rows = made(&Folder::new(), "-n 10 --variant killer,jigsaw").rows();
    let mut sizes = Vec::new();
    for (row, name) in rows.iter().flat_map(|row| [(row, "regions"), (row, "cages")]) {
        assert_eq!(row["puzzle"], EMPTY);
        let (labels, mut reached) = (row[name].as_bytes(), [false; 81]);
        for label in std::collections::BTreeSet::from_iter(labels) {
            let mut patch = Vec::from_iter(labels.iter().position(|it| it == label));
            while let Some(cell) = patch.pop() {
                reached[cell] = true;
                let is_beside =
                    |it: usize| (it / 9).abs_diff(cell / 9) + (it % 9).abs_diff(cell % 9) == 1;
                patch.extend(
                    (0..81).filter(|&it| is_beside(it) && labels[it] == *label && !reached[it]),
                );
            }
            sizes
                .extend((name == "cages").then(|| labels.iter().filter(|it| *it == label).count()));
        }
        assert_eq!(reached, [true; 81]);
    }
    assert!(10 * sizes.iter().filter(|size| (2..=5).contains(*size)).count() > 9 * sizes.len());
}

#[test]
fn rules_may_differ_from_row_to_row_and_a_bad_row_keeps_its_own() {
    let input = lines(&[
        "puzzle,variant,cages,sums",
        &format!("{BLANK},,,"),
        &format!("{BLANK},diagonal,,"),
        &format!("{BLANK},killer,{CAGES}"),
        &format!("{BLANK},killer,{CAGES} 9"),
        &format!("{BLANK},arrow,,"),
        &format!("{BLANK},diagonal"),
    ]);
    let done = ninefold("count", input)
        .exits(1)
        .says("each of 8 cages, found 9")
        .says("--variant classic");
    assert_eq!(done.column("count"), ["288", "48", "16", "", "", ""]);
    assert_eq!(done.column("variant")[..5], ["classic", "diagonal", "killer", "killer", "arrow"]);
    assert_eq!(done.column("sums")[3], "3 7 7 3 7 3 3 7 9");
}

#[test]
fn flags_name_the_variant_or_the_columns() {
    let count = |flags: &str, input: &str| {
        ninefold(&format!("count --size 4 {flags}"), input).column("count")
    };
    assert_eq!(count("--variant diagonal", BLANK), ["48"]);
    assert_eq!(count("--variant diagonal", "....\n....\n....\n....\n"), ["48"]);
    assert_eq!(count("--variant classic", &format!("puzzle,cages,sums\n{BLANK},{CAGES}")), ["288"]);
    let renamed = format!("puzzle,groups,totals\n{BLANK},{CAGES}");
    assert_eq!(count("--cages-column groups --sums-column 3", &renamed), ["16"]);
    ninefold("count --regions-column zones", renamed).exits(2).says("no column `zones`");
    ninefold("solve --size 5", ".".repeat(25)).exits(2).says("needs regions");
}

#[test]
fn regions_in_digits_are_taken_for_neither_puzzles_nor_answers() {
    let input = r#"{"meta": {"areas": [[1,1,1,2],[1,2,2,2],[3,3,4,4],[3,3,4,4]]}, "grid": "1..............."}"#;
    assert_eq!(ninefold("check --all", input).column("regions"), ["AAABABBBCCDDCCDD"]);
    assert!(!ninefold("check --all", input).stdout.contains("correct"));
}

#[test]
fn rules_under_a_late_key_are_not_passed_over() {
    let classic = format!("{{\"puzzle\": \"{EASY}\"}}\n").repeat(20_000);
    let late = format!("{classic}{{\"puzzle\": \"{EASY}\", \"variant\": \"diagonal\"}}\n");
    let done = ninefold("solve", late).exits(1).says("rules under `variant`");
    assert_eq!(done.column("status")[20_000], "malformed");
}

#[test]
fn the_output_has_the_rules_of_a_later_file() {
    let folder = Folder::new();
    folder.write("a.txt", EASY).write("b.csv", made(&folder, "-n 1 --variant jigsaw").stdout);
    let solved = folder.run("solve a.txt b.csv").text();
    assert_eq!(folder.pipe("solve", solved).column("status"), ["unique"; 2]);
}

#[test]
fn check_names_the_cage_or_the_diagonal_that_an_answer_breaks() {
    let input = lines(&[
        "puzzle,variant,cages,sums,answer",
        &format!("{BLANK},,{CAGES},1234341243212143"),
        &format!("{BLANK},,{CAGES},1234341221434321"),
        &format!("{BLANK},diagonal,,,1234341221434321"),
    ]);
    let done = ninefold("check --all --columns correct,mistake,error", input).exits(1);
    assert_eq!(done.column("correct"), ["true", "false", "false"]);
    assert_eq!(done.column("mistake"), ["", "wrong_sum", "clash"]);
    assert!(done.stdout.contains("the cage at r3c1 adds up to 3, not 7"));
    assert!(done.stdout.contains("on the diagonal from r1c1"));
}

#[test]
fn only_the_same_clues_under_the_same_rules_are_a_repeat() {
    let rows = [CAGES, &CAGES.to_lowercase(), &CAGES.replace("3 7 7 3", "7 3 3 7"), ",", ","];
    let input = format!(
        "puzzle,cages,sums\n{}",
        String::from_iter(rows.map(|it| format!("{BLANK},{it}\n")))
    );
    assert_eq!(ninefold("dedupe --exact --list-dropped", &input).column("line"), ["3", "6"]);
    assert!(
        ninefold("stats --to csv", &input)
            .text()
            .contains("duplicate,none,3\nduplicate,identical,2\n")
    );
}

#[test]
fn a_clue_is_needed_or_not_under_the_rules() {
    let folder = Folder::new();
    let minimal = |request: &str| {
        folder.pipe("solve --columns minimal", made(&folder, request).stdout).column("minimal")
    };
    assert_eq!(minimal("-n 3 --variant diagonal --clues ..25"), ["true"; 3]);
    assert_eq!(minimal("-n 3 --variant killer --clues 2"), ["false"; 3]);
}

#[test]
fn work_that_is_not_for_variants_stops() {
    let folder = Folder::new();
    folder.write("in.csv", made(&folder, "-n 1 --variant killer").stdout);
    for command in [
        "rate",
        "explain",
        "augment",
        "dedupe",
        "solve --columns canonical",
        "solve --solver naive",
    ] {
        folder.run(&format!("{command} in.csv")).exits(2).says("holds killer puzzles");
    }
    folder.run("generate -n 1 --variant jigsaw --level easy").exits(2).says("classic puzzles");
    folder.run("convert in.csv --to lines").exits(2).says("has cages");
    folder.run("generate -n 1 --variant jigsaw -o x.npz").exits(2).says("has regions");
}

#[test]
fn drawings_show_the_rules() {
    let input = "puzzle,variant,cages,sums\n1...............,diagonal,AAAB...B........,6 7\n";
    let drawn = ninefold("convert --to pretty", input).text();
    assert!(drawn.contains("┃6        ╏    │7   ┃") && drawn.contains("1╲"), "{drawn}");
    let book = ninefold("convert --to html", input).text();
    assert!(
        ["class=\"cages\"", "class=\"diagonals\"", ">7</text>"].iter().all(|it| book.contains(it))
    );
}

#[cfg(unix)]
#[test]
fn bench_gives_a_peer_the_rules_and_judges_it_by_them() {
    let folder = Folder::new();
    folder.write("in.csv", made(&folder, "-n 5 --variant jigsaw").stdout);
    let bench = |flags: &str| {
        folder.run(&format!(
            "bench in.csv -t 1 --puzzles 5 --repeats 1 --peer 'it={BINARY} solve {flags} {{input}}'"
        ))
    };
    bench("").exits(0);
    bench("--variant classic").exits(1);
}

#[test]
fn no_rule_is_dropped_in_silence() {
    let folder = Folder::new();
    let count = |flags: &str, input: String| folder.pipe(&format!("count --size 4 {flags}"), input);
    let killer = format!("puzzle,variant,cages,sums\n{BLANK},diagonal,{CAGES}\n");
    assert_eq!(count("--variant killer", killer.clone()).column("count"), ["4"]);
    count("--variant killer", killer.replace("cages", "ids")).exits(1).says("a killer needs cages");
    count("", format!("puzzle,variant\n{BLANK},jigsaw\n")).exits(1).says("a jigsaw needs regions");
    let unquoted = format!(
        "puzzle,variant\n{}{BLANK},diagonal,windoku\n",
        format!("{BLANK},diagonal\n").repeat(3)
    );
    count("", unquoted).exits(1).says("more fields");
    let beside = format!(r#"{{"variant": "diagonal", "puzzles": ["{BLANK}", "{BLANK}"]}}"#);
    count("", beside.clone()).exits(2).says("--variant");
    assert_eq!(count("--variant diagonal", beside).column("count"), ["48", "48"]);
    folder.write("classic.txt", BLANK);
    count("classic.txt -", killer).exits(1).says("`cages`");
}
