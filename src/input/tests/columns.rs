//! Which column holds the puzzles, and which the answers.

use super::*;
use crate::input::options::Answers;

#[test]
fn an_unfinished_answer_in_the_first_row_is_not_taken_for_the_puzzle() {
    let unfinished = format!("{}.", &S[..80]);
    for (header, first, expected) in
        [("board,prediction", "", BAD), ("a,b", "NA", BAD), ("input,model", S, S)]
    {
        assert_reads(
            &format!("{header}\n{first},{unfinished}\n{B},{S}\n{C},{S}\n"),
            &[expected, B, C],
        );
    }
}

#[test]
fn the_answer_column_is_found_or_asked_for() {
    let options = Options { answers: Answers::Detected, ..Options::default() };
    let answers = |text: String| {
        let found = read_with(text, &options);
        found.error.map_or_else(
            || Ok(found.rows.into_iter().map(|row| row.answer).collect::<Vec<_>>()),
            Err,
        )
    };
    let given = Some(S.to_owned());
    assert_eq!(answers(format!("{S},{A}\n")), Ok(vec![given.clone()]));
    assert_eq!(
        answers(format!("id,puzzle,model\n1,{A},no idea\n2,{A},{S}\n")),
        Ok(vec![None, given.clone()])
    );
    assert_eq!(
        answers(format!("{A}\n{A},{S}\n{A},{S} or not\n")),
        Ok(vec![None, given.clone(), None])
    );
    assert_eq!(answers(format!("puzzle,canonical,solutions\n{A},{B},1\n")), Ok(vec![None]));
    assert_eq!(
        answers(format!("{},{}\n", spelled(A, "0", ","), spelled(S, "0", ","))),
        Ok(vec![given])
    );
    for text in [
        format!("puzzle,truth,guess\n{A},{S},?\n{A},{S},{S}\n"),
        format!("puzzle,solution,prediction\n{A},{S},\n"),
    ] {
        assert!(answers(text).unwrap_err().contains("`answer_column("));
    }
}

#[test]
fn answers_never_stand_in_for_unreadable_puzzles() {
    let letters: String = A.chars().map(|cell| char::from(cell as u8 + 50)).collect();
    for header in ["puzzle,solution\n", "a,b\n", "board,output\n", ""] {
        for unreadable in [&A[1..], &letters, &A.replace('.', "+"), ""] {
            let text = format!("{header}{}", format!("{unreadable},{S}\n").repeat(3));
            let found = read(&text);
            let is_reported =
                found.rows.len() == 3 && found.rows.iter().all(|it| it.puzzle.is_err());
            assert!(is_reported || found.error.is_some(), "{text}");
        }
    }
    assert_refused(format!("prompt,output\nSolve {A} now,{S}\n"), "`extract(");
    assert_reads(&format!("id,solution\n1,{S}\n"), &[S]);
}

#[test]
fn a_column_that_could_hold_a_models_answers_is_never_passed_over() {
    let options = Options { answers: Answers::Detected, ..Options::default() };
    let with = |name: &str, value: &str| {
        read_with(format!("puzzle,solution,{name}\n{A},{S},{value}\n"), &options)
    };
    let reply = format!("It is {S}.");
    for (name, value) in
        [("completion", "No idea"), ("modelOutput", "error"), ("gpt", &reply), ("label", "")]
    {
        assert!(with(name, value).error.unwrap().contains("`answer_column("), "{name}");
    }
    let prompt = format!("Solve {A} now");
    for (name, value) in
        [("label", "easy"), ("solutions", "1"), ("answer_type", "grid"), ("prompt", &prompt)]
    {
        assert_eq!(with(name, value).rows[0].answer.as_deref(), Some(S), "{name}");
    }
}

#[test]
fn an_answer_is_not_read_from_a_shifted_column() {
    let options = Options { answers: Answers::InColumn("model".into()), ..Options::default() };
    let text = format!("puzzle,truth,model\n{A},{S},{B}\n{A},{S},{B}\n{A},x,{S},{B}\n");
    assert_eq!(read_with(text, &options).rows[2].answer, None);
}
