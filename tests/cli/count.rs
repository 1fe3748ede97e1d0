use std::collections::HashSet;

use crate::harness::*;

#[test]
fn it_counts_up_to_the_limit() {
    let done = ninefold(
        "count --limit 5000",
        lines(&[EASY, TWO_WAYS, EMPTY, UNSOLVABLE, CLASHING, "oops"]),
    );
    let expected = [
        "puzzle,count,status,limit_reached",
        &format!("{EASY},1,unique,false"),
        &format!("{TWO_WAYS},2,multiple,false"),
        &format!("{EMPTY},5000,multiple,true"),
        &format!("{UNSOLVABLE},0,unsolvable,false"),
        &format!("{CLASHING},0,invalid,false"),
        "oops,,malformed,",
    ];
    assert_eq!(done.exits(1).stdout, lines(&expected));
    assert_eq!(ninefold("count --max-guesses 9", EMPTY).exits(1).column("count"), [""]);
}

#[test]
fn one_long_count_is_the_same_on_any_threads() {
    let [one, many] = [1, 4].map(|threads| {
        let count = format!("count --limit 3000000 --columns count,guesses -t {threads}");
        ninefold(&count, format!("{}{}", &EMPTY[..45], &EASY[45..])).text()
    });
    assert_eq!(one, many);
}

#[test]
fn a_list_holds_as_many_different_solutions_as_the_count_says() {
    let open = format!("{}{}", &EMPTY[..18], &EASY[18..]);
    let count: usize =
        ninefold("count --solver candidates", &open).column("count")[0].parse().unwrap();
    let listed = ninefold("count --list", &open).column("solution");
    assert!(
        count > 100 && listed.len() == count && HashSet::<_>::from_iter(&listed).len() == count
    );
    let checked = ninefold(
        "check",
        listed.iter().map(|solution| format!("{open},{solution}\n")).collect::<String>(),
    );
    assert_eq!(checked.column("problem"), vec!["multiple"; count]);
}

#[test]
fn a_list_has_a_row_for_every_record_and_is_the_same_on_any_threads() {
    let input = lines(&[EASY, CLASHING, EMPTY, "oops", TWO_WAYS]);
    let [one, many] =
        [1, 4].map(|threads| ninefold(&format!("count --list --limit 9000 -t {threads}"), &input));
    assert_eq!(one.stdout, many.stdout);
    let expected =
        [&["unique", "invalid"][..], &["multiple"; 9000], &["malformed", "multiple", "multiple"]]
            .concat();
    assert_eq!(one.column("status"), expected);
    let cut_short = ninefold("count --list --max-guesses 200", EMPTY).exits(1).column("status");
    assert_eq!(cut_short[cut_short.len() - 2..], ["multiple", "gave_up"]);
}
