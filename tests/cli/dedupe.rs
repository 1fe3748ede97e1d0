use crate::harness::*;

fn disguised(puzzle: &str) -> String {
    ninefold("augment --seed 1 --to lines", puzzle).text().trim().into()
}

#[test]
fn the_first_of_each_class_stays_with_its_columns() {
    let rows = [
        format!("a,{EASY},\"x, y\""),
        format!("b,{},z", disguised(EASY)),
        "c,oops,".into(),
        format!("d,{HARD},"),
    ];
    let input =
        format!("source,question,note\n{}\ne,{},\n", rows.join("\n"), HARD.replace('.', "0"));
    let expected = |kept: &[usize]| {
        format!(
            "source,question,note\n{}",
            kept.iter().map(|&at| rows[at].clone() + "\n").collect::<String>()
        )
    };
    assert_eq!(ninefold("dedupe", &input).exits(1).stdout, expected(&[0, 2, 3]));
    assert_eq!(ninefold("dedupe --exact", &input).stdout, expected(&[0, 1, 2, 3]));
    assert_eq!(ninefold("dedupe --to lines", &input).stdout, lines(&[EASY, "malformed", HARD]));
}

#[test]
fn augmented_copies_collapse_to_the_same_rows_on_any_threads() {
    let copies = Folder::with_sets().run("augment minimal.csv --copies 4 --seed 1").text();
    let firsts: Vec<&str> =
        copies.lines().take(1).chain(copies.lines().skip(1).step_by(4)).collect();
    for threads in [1, 6] {
        assert_eq!(ninefold(&format!("dedupe -t {threads}"), &copies).text(), lines(&firsts));
    }
}

#[test]
fn against_drops_only_leaks_and_can_list_their_matches() {
    let folder = Folder::with_sets();
    folder.write("train.txt", lines(&["# puzzles", TWO_WAYS, &disguised(HARD)]));
    let leak = disguised(&folder.read("easy.csv").lines().nth(7).unwrap()[..81]);
    folder.write("test.txt", lines(&[EASY, HARD, EASY, &leak]));
    let dedupe = "dedupe test.txt --against easy.csv --against train.txt";
    assert_eq!(
        folder.run(&format!("{dedupe} --report r.json")).text(),
        lines(&["puzzle", EASY, EASY])
    );
    assert!(folder.json("r.json")["dropped"] == 2 && folder.json("r.json")["kept"] == 2);
    let expected = [
        "file,line,puzzle,match_file,match_line",
        &format!("test.txt,2,{HARD},train.txt,3"),
        &format!("test.txt,4,{leak},easy.csv,8"),
    ];
    assert_eq!(folder.run(&format!("{dedupe} --list-dropped")).text(), lines(&expected));
    folder.run(&format!("{dedupe} -o train.txt")).exits(2).says("also an input");
}

#[test]
fn a_hint_for_an_against_file_names_the_flag_that_applies_to_it() {
    let folder = Folder::with_sets();
    folder.write("train.csv", format!("a,b\n{EASY},{HARD}\n"));
    folder.run("dedupe easy.csv --against train.csv").exits(2).says("--against-column");
    folder.run("dedupe train.csv --against easy.csv").exits(2).says("--puzzle-column");
    folder.run("dedupe easy.csv --against train.csv --against-column b").exits(0);
}

#[test]
fn standard_input_cannot_be_on_both_sides() {
    ninefold("dedupe --against -", EASY).exits(2).says("cannot both come from standard input");
}

#[test]
fn a_comparison_with_other_boxes_or_digits_is_refused() {
    let folder = Folder::new();
    for (name, flags) in
        [("wide", "--box 2x3"), ("tall", "--box 3x2"), ("zero", "--symbols 012345")]
    {
        folder.run(&format!("generate -n 20 --seed 1 {flags} -o {name}")).exits(0);
    }
    folder.run("dedupe wide --against tall").exits(2).says("boxes of 2x3, and those");
    folder.run("dedupe wide --against zero --exact").exits(2).says("another first digit");
    assert_eq!(folder.run("dedupe -q wide --against tall --against wide").exits(0).stderr, "");
}

#[test]
fn solutions_find_a_puzzle_with_other_clues() {
    let more_clues = format!("{}{}", &EASY_SOLUTION[..9], &EASY[9..]);
    let (hidden, open) = (disguised(&more_clues), disguised(TWO_WAYS));
    let input = lines(&[EASY, &more_clues, &hidden, HARD, TWO_WAYS, &open, CLASHING]);
    let kept = |flags: &str| ninefold(&format!("dedupe --to lines {flags}"), &input);
    assert_eq!(kept("").text(), lines(&[EASY, &more_clues, HARD, TWO_WAYS, CLASHING]));
    assert_eq!(
        kept("--solutions").says("compared by their clues").text(),
        lines(&[EASY, HARD, TWO_WAYS, CLASHING])
    );
    assert_eq!(
        kept("--solutions --exact").text(),
        lines(&[EASY, &hidden, HARD, TWO_WAYS, &open, CLASHING])
    );
    kept("--solutions --max-guesses 1").exits(1).says("guesses ran out");

    let folder = Folder::new();
    folder.write("train.txt", lines(&[&hidden])).write("test.txt", lines(&[HARD, EASY]));
    let dedupe = "dedupe test.txt --against train.txt --solutions --to lines";
    assert_eq!(folder.run(dedupe).text(), lines(&[HARD]));
}
