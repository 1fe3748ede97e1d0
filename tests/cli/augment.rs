use std::collections::HashSet;

use crate::harness::*;

#[test]
fn copies_differ_are_equivalent_and_keep_their_answers_right() {
    let folder = Folder::with_sets();
    let done = folder.run("augment hard.csv --copies 3 --seed 1").exits(0);
    assert_eq!(HashSet::<_>::from_iter(done.column("puzzle")).len(), 1500);
    ninefold("check", &done.stdout).exits(0).says("boards right         1,500    1,500");
    let forms = |text: &str| ninefold("solve --columns canonical", text).column("canonical");
    let tripled: Vec<_> =
        forms(&folder.read("hard.csv")).into_iter().flat_map(|form| vec![form; 3]).collect();
    assert_eq!(forms(&done.stdout), tripled);
}

#[test]
fn the_output_depends_on_the_seed_and_the_rows_alone() {
    let folder = Folder::with_sets();
    let expected = folder.run("augment hard.csv --copies 20 --seed 1 -t 1").text();
    let reshaped = format!(
        "# a comment\n{}",
        folder.read("hard.csv").replace(',', ";").replace('\n', "\r\n\r\n")
    );
    assert_eq!(ninefold("augment --copies 20 --seed 1 -t 5", reshaped).text(), expected);
    assert_ne!(folder.run("augment hard.csv --copies 20 --seed 2").text(), expected);
}

#[test]
fn blanks_and_kept_columns_stay_and_bad_rows_are_reported_once() {
    let input = format!("id,puzzle,answer\n1,{},nonsense\n2,oops,\n", EASY.replace('.', "0"));
    let done = ninefold("augment --copies 2 --keep id", input)
        .exits(1)
        .says("stdin:2: the answer is left out");
    assert_eq!([done.column("id"), done.column("solution")], [["1", "1", "2"], ["", "", ""]]);
    assert_eq!(done.column("puzzle")[0].matches('0').count(), 49);
    assert!(ninefold("augment", EASY).text().starts_with("puzzle\n"));
}

#[test]
fn the_original_comes_before_copies_that_stay_the_same() {
    let input = format!("puzzle,solution\n{EASY},{EASY_SOLUTION}\noops,\n{TWO_WAYS},{OTHER_WAY}\n");
    let copies = ninefold("augment --copies 2 --seed 1", &input).stdout;
    let (mut expected, originals) = (Vec::from_iter(copies.lines()), Vec::from_iter(input.lines()));
    expected.insert(4, originals[3]);
    expected.insert(1, originals[1]);
    let done = ninefold("augment --copies 2 --seed 1 --include-original", &input);
    assert_eq!(done.stdout, lines(&expected));
}
