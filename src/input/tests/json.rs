use super::*;
use crate::input::options::Answers;

#[test]
fn json_lines_are_read_by_key() {
    let list = spelled(B, "0", ",");
    let text = format!(
        "{{\"id\": 1, \"q\": \"{A}\"}}\n\n{{\"q\": [{list}], \"id\": \"a\\u00e9\"}}\n{{\"q\": null}}\n{{\"q\": \"{C}\"\n[1]\n"
    );
    let found = read(text);
    assert_eq!(puzzles(&found), [A, B, BAD, BAD, BAD]);
    assert_eq!([&found.rows[0].fields[0], &found.rows[1].fields[0]], ["1", "aé"]);
    let floats =
        read(format!("{{\"q\": \"{A}\", \"p\": NaN, \"s\": \"\\\"NaN\", \"t\": -Infinity}}"));
    assert_eq!(floats.rows[0].fields, [A, "", "\"NaN", "-inf"]);
    assert_eq!(read(format!("A title\n{{\"q\": \"{A}\"}}\n")).names, ["q"]);
    assert_reads(&format!("{{\"q\": \n{{\"q\": \"{A}\"}}\n"), &[BAD, A]);
}

fn nested(board: &str) -> String {
    format!("[[{}]]", rows(board, "null", ", ").join("], ["))
}

/// `text` with boards for the capitals: `A` as a string, and `<A>` as nested lists.
fn json(text: &str) -> String {
    let text = [("<A>", A), ("<B>", B), ("<S>", S)]
        .iter()
        .fold(text.replace('\'', "\""), |text, (name, board)| text.replace(name, &nested(board)));
    [('A', A), ('B', B), ('S', S)]
        .iter()
        .fold(text, |text, (name, board)| text.replace(*name, &format!("\"{board}\"")))
}

#[test]
fn a_document_is_read_in_each_of_its_shapes_on_one_line_or_many() {
    let documents = [
        "[A, B]",
        "[<A>, <B>]",
        "[{'q': A, 'r': S}, {'q': B, 'r': S}]",
        "[[1, A, S], [2, B, S]]",
        "[{'meta': {'puzzle': <A>}}, {'meta': {'puzzle': <B>}}]",
        "{'count': 2, 'puzzles': [A, B]}",
        "{'v': 1, 'data': {'items': [{'q': <A>}, {'q': <B>}]}}",
        "{'0': <A>, '1': <B>}",
        "{'p1': {'start': A, 'end': S}, 'p2': {'start': B, 'end': S}}",
        "{'p1': [A, S], 'p2': [B, S]}",
        "{'solution': {'0': S, '1': S}, 'id': {'0': 7, '1': 8}, 'q': {'0': A, '1': B}}",
        "{'solutions': [<S>, <S>], 'puzzles': [<A>, <B>], 'tags': ['x']}",
        "{'columns': ['solution', 'q'], 'index': [0, 1], 'data': [[S, A], [S, B]]}",
    ];
    for document in documents.map(json) {
        let parsed: serde_json::Value = serde_json::from_str(&document).unwrap();
        assert_reads(&document, &[A, B]);
        assert_reads(&format!("{parsed:#}"), &[A, B]);
    }
    for record in ["{'puzzle': A, 'hints': [B, B]}", "<A>", "{'data': {'q': A, 'r': S}}"].map(json)
    {
        let parsed: serde_json::Value = serde_json::from_str(&record).unwrap();
        assert_reads(&format!("{parsed:#}\n{parsed:#}"), &[A, A]);
        assert_reads(&record, &[A]);
    }
    assert_reads("[]", &[]);
}

#[test]
fn a_documents_keys_and_other_columns_are_kept() {
    let found = read(json("{'id': {'a': 7, 'b': 8}, 'q': {'a': A, 'b': B}}"));
    assert_eq!(
        (found.names, &found.rows[1].fields[..2]),
        (["key", "id", "q"].map(String::from).into(), &["b", "8"].map(String::from)[..])
    );
}

#[test]
fn a_list_longer_than_a_record_streams() {
    let document = format!("[{}]", vec![json("{'q': A}"); 20_000].join(","));
    for text in [format!("{{\"data\": {document}}}"), document] {
        let found = transcript(text.as_bytes(), &Options::default(), 1 << 16, 1 << 18);
        assert_eq!(puzzles(&found), [A; 20_000]);
    }
}

#[test]
fn a_bad_item_is_a_row_and_broken_brackets_stop_the_run() {
    assert_reads(&json("[{'q': A}, {'q': x}, 7, {'q': B, 'n': Infinity},]"), &[A, BAD, BAD, B]);
    let cut = read(json("[{'q': A},\n{'q': B}, {'q':"));
    assert!(cut.rows.len() == 2 && cut.error.unwrap().contains("in line 2: the value"));
    assert_refused(json("{'data': [\n{'q': A}]\n}\n]"), "more text follows");
}

#[test]
fn a_document_with_several_lists_asks_for_one() {
    let text = json("{'train': [{'q': A}, {'q': A}], 'test': [{'q': B}]}");
    assert_refused(&text, "`train`, `test`; choose one with `member(");
    let options = Options { member: Some("test".into()), ..Options::default() };
    assert_eq!(puzzles(&read_with(text, &options)), [B]);
    assert_refused(json("{'easy': [A, A], 'hard': [B]}"), "`member(");
}

#[test]
fn a_reply_is_not_taken_for_the_puzzle_of_a_shorter_chat() {
    let chat = |contents: &[&str]| {
        let messages: Vec<_> = contents.iter().map(|it| format!("{{'content': {it}}}")).collect();
        json(&format!("{{'messages': [{}]}}\n", messages.join(", ")))
    };
    let text = [chat(&["'hi'", "A", "S"]), chat(&["'hi'", "B", "S"]), chat(&["A", "S"])].concat();
    assert_reads(&text, &[A, B, BAD]);
    assert!(read(text).layout.ends_with("`messages.1.content`"));
}

#[test]
fn a_malformed_line_keeps_its_text() {
    assert_eq!(
        read(json("{'n': 1, 'q': A}\n{'n': 2, 'q\n")).rows[1].fields,
        ["", "{\"n\": 2, \"q"]
    );
}

fn checking() -> Options {
    Options { answers: Answers::Detected, ..Options::default() }
}

#[test]
fn a_maps_keys_may_be_the_puzzles() {
    for map in ["{A: S, B: S}", "{\n A: S,\n B: 'no'\n}", "{'data': {A: {'solution': S}, B: {}}}"] {
        let found = read_with(json(map), &checking());
        assert_eq!((puzzles(&found), found.rows[0].answer.as_deref()), (vec![A, B], Some(S)));
    }
    assert_refused(json("{A: S}\n{B: S}\n"), "the puzzles are keys");
}

#[test]
fn a_list_of_damaged_puzzles_is_not_dropped_beside_a_sound_one() {
    for item in ["{'puzzle': null}".into(), format!("{{'q': '{}'}}", &B[1..])] {
        assert_refused(
            json(&format!("{{'train': [{{'q': A}}], 'test': [{item}]}}")),
            "several lists",
        );
    }
}

#[test]
fn replies_without_boards_are_not_passed_over() {
    for (text, column) in [
        ("{'puzzles': [A, B], 'solutions': [S, S], 'predictions': ['no']}", "`predictions`"),
        ("{'q': A, 'r': S, 'choices': [{'text': 'no'}]}\n", "`choices.0.text`"),
        (
            "{'q': A, 'r': S, 'chat': [{'role': 'assistant', 'content': 'no'}]}\n",
            "`chat.0.content`",
        ),
    ] {
        let text = json(text).repeat(text.matches('\n').count() + 1);
        assert!(read_with(text, &checking()).error.unwrap().contains(column));
    }
}

#[test]
fn answers_that_first_appear_after_the_sample_get_a_warning() {
    for (usual, late, name) in [
        ("{'q': A, 'r': S}", "{'q': A, 'r': S, 'prediction': 'no'}", "`prediction`"),
        ("{'chat': [{'t': A}, {'t': S}]}", "{'chat': [{'t': A}, {'t': S}, {'t': S}]}", "`chat.2`"),
        ("A,S", "A,S,S", "`column_3`"),
    ] {
        let text = json(&format!("{}{late}", format!("{usual}\n").repeat(200)));
        let warning = read_with(&text, &checking()).unscored.unwrap();
        assert!(warning.starts_with(&format!("input:201: {name} could hold answers")), "{warning}");
    }
}

#[test]
fn each_cell_may_have_a_key_or_a_column_in_a_document() {
    let object = |value: &dyn Fn(usize) -> String| {
        let entries: Vec<_> = (0..81).map(|cell| format!("'{cell}': {}", value(cell))).collect();
        format!("{{{}}}", entries.join(", "))
    };
    let digit = |board: &str, cell: usize| board[cell..=cell].replace('.', "0");
    let columns = object(&|cell| format!("{{'0': {}, '1': {}}}", digit(A, cell), digit(B, cell)));
    let [a, b] = [A, B].map(|board| object(&|cell| digit(board, cell)));
    for text in [columns, format!("{{'schema': {{}}, 'data': [{a}, {b}]}}")] {
        assert_reads(&json(&text), &[A, B]);
    }
}
