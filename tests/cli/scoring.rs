//! `check` on a model's replies.

use serde_json::json;

use crate::harness::*;

/// `EASY_SOLUTION` with its first two cells swapped.
fn wrong() -> String {
    format!("84{}", &EASY_SOLUTION[2..])
}

/// Nine rows in `form`, where `#` is a row's number and `@` its cells with `gap` between them.
fn rows(board: &str, gap: &str, form: &str) -> String {
    let row = |at: usize| {
        let cells = Vec::from_iter(board[9 * at..][..9].chars().map(String::from)).join(gap);
        form.replace('#', &(at + 1).to_string()).replace('@', &cells)
    };
    (0..9).map(row).collect()
}

fn ways_to_reply(board: &str) -> Vec<String> {
    let rule = "|---".repeat(10);
    vec![
        format!("<answer>{board}</answer>"),
        format!("\\boxed{{\\text{{{board}}}}}"),
        format!("```\n{}```", rows(board, " ", "@\n")),
        format!("| |C1|C2|C3|C4|C5|C6|C7|C8|C9|\n{rule}|\n{}", rows(board, " | ", "| R# | @ |\n")),
        rows(board, "* | *", "| *@* |\n"),
        rows(board, "` | `", "| `@` |\n"),
        format!("\\begin{{bmatrix}}\n{}\\end{{bmatrix}}", rows(board, "&", "@\\\\\n")),
        rows(board, "} & \\textcolor{red}{", "\\mathbf{@} \\\\\n"),
        rows(board, ", ", "- **Row #:** @\n"),
        rows(board, " ", "Row # - @\n"),
        rows(board, " ", "Row #:\n@\n"),
        rows(board, "-", "Row #: @\n"),
        rows(board, ", ", "Row # is @. "),
        rows(board, "，", "@\n"),
        rows(board, "", "@-").trim_end_matches('-').into(),
        format!("{{{}\"done\": true}}", rows(board, ", ", "\"row#\": [@], ")),
        format!("{{\"grid\": [{}]}}", rows(board, "\", \"", "[\"@\"],").trim_end_matches(',')),
    ]
}

#[track_caller]
fn assert_scored(replies: impl IntoIterator<Item = String>, correct: &str) {
    let replies = Vec::from_iter(replies);
    let record = |reply| format!("{}\n", json!({ "puzzle": EASY, "reply": reply }));
    let input: String = replies.iter().map(record).collect();
    let done = ninefold("check --extract --all --fail-on none", input).exits(0);
    assert_eq!(done.column("correct").len(), replies.len());
    for (found, reply) in done.column("correct").iter().zip(&replies) {
        assert_eq!(*found, correct, "for:\n{reply}");
    }
}

#[test]
fn the_last_board_of_a_reply_counts_however_it_is_written() {
    let after = |draft: &str, last: String| format!("Draft: {draft}\nNo. Final:\n{last}\nDone.");
    assert_scored(ways_to_reply(EASY_SOLUTION), "true");
    assert_scored(ways_to_reply(EASY_SOLUTION).into_iter().map(|it| after(&wrong(), it)), "true");
    assert_scored(ways_to_reply(&wrong()).into_iter().map(|it| after(EASY_SOLUTION, it)), "false");
}

#[test]
fn a_draft_does_not_stand_in_for_a_last_board_that_is_cut_short() {
    let cut = |way: String| String::from_iter(way.chars().take(way.chars().count() / 2));
    let mut lasts = Vec::from_iter(ways_to_reply(&wrong()).into_iter().map(cut));
    lasts.push(rows(EASY_SOLUTION, " ", "Row #: @\n\n")[..110].into());
    lasts.extend([14, 27, 59].map(|length| EASY_SOLUTION[..length].to_owned()));
    lasts.push(rows(EASY_SOLUTION, " ", "@\n").replace('9', "10"));
    lasts.extend([wrong().repeat(2), "Row 1: 8 4 3 9 2 1 6 5 7".into()]);
    let reply = |last: String| format!("{EASY_SOLUTION}\nNo, it is:\n{last}");
    assert_scored(lasts.into_iter().map(reply), "false");
}

#[test]
fn a_reply_may_check_its_answer_afterwards() {
    let listed = |cell: fn(usize, usize) -> usize| {
        let digit = |at: usize| char::from(EASY_SOLUTION.as_bytes()[cell(at / 9, at % 9)]);
        String::from_iter((0..81).map(digit))
    };
    let columns = rows(&listed(|column, row| 9 * row + column), " ", "@\n");
    let boxes = listed(|square, at| square / 3 * 27 + square % 3 * 3 + at / 3 * 9 + at % 3);
    let remarks = [
        format!("Columns:\n{columns}\nBoxes:\n{}", rows(&boxes, ",", "- Next: @ ✓\n")),
        "Each row has 1, 2, 3, 4, 5, 6, 7, 8, 9.".into(),
        "\nRow 2: 9 6 7 3 4 5 8 2 1 ✓\nThe top left square has 4 8 3 9 6 7 2 5 1.".into(),
        format!("Sorted:\n{}", rows(&"123456789".repeat(9), ",", "Row #: @\n")),
        rows(&"492571386".repeat(9), " ", "C#: @\n"),
        "It is one of 6670903752021072936960 boards.".into(),
        format!("It solves {}", &EASY[..40]),
    ];
    assert_scored(remarks.map(|it| rows(EASY_SOLUTION, " ", "Row #: @\n") + &it), "true");
}

#[test]
fn without_the_flag_a_warning_names_it() {
    let input = format!("puzzle,reply\n{EASY},{EASY_SOLUTION}\n{EASY},It is {EASY_SOLUTION}.\n");
    ninefold("check -q", input).exits(1).says("stdin:3:").says("--extract");
    let done = ninefold("check -q", format!("puzzle,reply\n{EASY},No idea\n")).exits(1);
    assert!(!done.stderr.contains("--extract"));
}

#[test]
fn every_row_gets_its_score_and_the_report_counts_the_mistakes() {
    let (folder, unfinished) = (Folder::new(), format!("..{}", &EASY_SOLUTION[2..]));
    let answers = [EASY_SOLUTION, "no", &unfinished, OTHER_WAY, &wrong(), ""];
    let rows = answers.map(|answer| format!("{EASY},{answer}\n")).concat();
    let input = format!("puzzle,answer\n{rows}{TWO_WAYS},\n");
    let done = folder.pipe("check --all --report r.json", input).exits(1).says("not unique");
    let header = "file,line,puzzle,problem,correct,blank_cells_right,blank_cells,mistake\n";
    assert!(done.stdout.starts_with(header));
    assert_eq!(done.column("correct")[..2], ["true", "false"]);
    assert_eq!(done.column("blank_cells_right"), ["49", "0", "47", "46", "47", "0", "0"]);
    assert_eq!(done.column("blank_cells"), ["49", "49", "49", "49", "49", "49", "0"]);
    assert_eq!(
        done.column("mistake"),
        ["", "unreadable", "incomplete", "changed_clue", "clash", "", ""]
    );
    let check = &folder.json("r.json")["check"];
    assert_eq!(
        check["mistakes"],
        json!({ "unreadable": 1, "incomplete": 1, "changed_clue": 1, "clash": 1, "wrong_sum": 0 })
    );
    assert_eq!([&check["non_unique"], &check["problems"]["multiple"]], [1, 0]);
}

#[test]
fn scores_go_by_level_or_clues_unless_the_input_has_such_a_column() {
    let folder = Folder::new();
    let pairs = [(HARD, ""), (EASY, EASY_SOLUTION), (TWO_WAYS, OTHER_WAY)];
    let table = pairs.map(|(puzzle, answer)| format!("{puzzle},{answer}\n")).concat();
    let records = pairs.map(|(puzzle, answer)| json!({ "puzzle": puzzle, "answer": answer }));
    let groups = |by: &str, input: &str| {
        folder.pipe(&format!("check --by {by} --report r.json --report r.html"), input).exits(1);
        let groups = folder.json("r.json")["check"]["groups"].take();
        let mut names = Vec::from_iter(groups.as_object().unwrap().keys().cloned());
        names.sort();
        names
    };
    let lines = records.iter().map(|record| format!("{record}\n")).collect();
    for input in [format!("puzzle,answer\n{table}"), table, lines, json!(records).to_string()] {
        assert_eq!(groups("clues", &input), ["23", "32", "77"]);
        assert_eq!(groups("level", &input), ["", "easy", "extreme"]);
    }
    let levels = ["expert", "<i>", "hard", "easy"].map(|level| format!("{level},{EASY},\n"));
    assert_eq!(groups("level", &format!("level,puzzle,answer\n{}", levels.concat())).len(), 4);
    let page = folder.read("r.html");
    let bars = page.split_once("Boards right, by level").unwrap().1;
    let bar = |name| bars.find(&format!("<span>{name}</span>")).unwrap();
    assert!(["easy", "hard", "expert", "&lt;i&gt;"].map(bar).is_sorted());
}

#[test]
fn a_file_of_answers_stays_in_step_past_empty_and_unreadable_rows() {
    let folder = Folder::new();
    folder.write(
        "puzzles.csv",
        format!("puzzle,solution\n{}", format!("{EASY},{EASY_SOLUTION}\n").repeat(6)),
    );
    let (sentence, wrong) = (format!("Well, it is {EASY_SOLUTION}."), wrong());
    let replies = ["", "Sorry, no", EASY_SOLUTION, "# Hm", &sentence, &wrong];
    let each = |form: &dyn Fn(&str) -> String| replies.map(|it| form(it) + "\n").concat();
    for answers in [
        each(&|it| it.into()),
        format!("reply\n{}", each(&|it| format!("\"{it}\""))),
        format!("id,puzzle,model_output\n{}", each(&|it| format!("7,{EASY},\"{it}\""))),
        each(&|it| json!({ "prompt": format!("Solve {EASY}"), "response": it }).to_string()),
        each(&|it| {
            let prompt = json!({ "role": "user", "content": format!("Solve {EASY}") });
            json!({ "messages": [prompt, { "role": "assistant", "content": it }] }).to_string()
        }),
        json!(replies).to_string(),
    ] {
        let done = folder.pipe("check puzzles.csv --answers - --extract --all", &answers).exits(1);
        let correct = ["false", "false", "true", "false", "true", "false"];
        assert_eq!(done.column("correct"), correct, "for:\n{answers}");
        assert_eq!(done.column("problem")[..2], ["missing_answer", "wrong_answer"]);
        folder.pipe("check puzzles.csv --answers -", &answers).exits(1).says("--extract");
    }
}

#[test]
fn a_file_of_answers_has_its_replies_found_and_never_passed_over() {
    let folder = Folder::new();
    folder.write("two", lines(&[EASY, EASY]));
    let on_lines = format!("reply\n\"Here:\n{}\"\nno\n", rows(EASY_SOLUTION, " ", "@\n"));
    let done = folder.pipe("check two --answers - --extract --all", on_lines);
    assert_eq!(done.column("correct"), ["true", "false"]);
    let row = format!("{EASY_SOLUTION},{EASY} gives {}\n", wrong());
    let done = folder.pipe("check two --answers - --extract", format!("solution,gpt\n{row}{row}"));
    done.exits(2).says("could be in `solution`, `gpt`");
}

#[test]
fn a_file_of_answers_may_have_any_layout_but_no_other_length() {
    let folder = Folder::with_sets();
    let count = folder.read("easy.csv").lines().count() - 1;
    for to in ["csv", "jsonl", "json", "grid", "lines", "parquet"] {
        if to == "parquet" && !cfg!(feature = "parquet") {
            continue;
        }
        folder.run(&format!("solve easy.csv --to {to} -o answers")).exits(0);
        folder.run("check easy.csv --answers answers -t 3").exits(0);
    }
    folder.run("check easy.csv --answers answers --answer-column puzzle").exits(1);
    folder.run("check easy.csv --answers answers -o answers").exits(2);

    folder.write("two", lines(&[EASY, EASY])).write("one", lines(&[EASY_SOLUTION]));
    let before = folder.names();
    folder.run("check two --answers one -o out.csv").exits(2).says("2 puzzles but 1 answer");
    let done = folder.run("check two --answers answers -o out.csv").exits(2);
    assert!(done.stderr.replace(',', "").contains(&format!("2 puzzles but {count} answers")));
    assert_eq!(folder.names(), before);
}

#[test]
fn answers_that_count_from_zero_get_a_warning() {
    let from_zero = String::from_iter(EASY_SOLUTION.bytes().map(|digit| char::from(digit - 1)));
    ninefold("check", format!("puzzle,answer\n{EASY},{from_zero}\n")).exits(1).says("count from 0");
}

#[test]
fn a_reply_is_judged_by_what_it_marks_as_its_answer_at_every_size() {
    use crate::harness::{EASY, EASY_SOLUTION, ninefold};

    for (puzzle, right) in [(EASY, EASY_SOLUTION), (".......1.412.134", "1243432134122134")] {
        let (wrong, (start, end)) =
            (format!("{}{}{}", &right[1..2], &right[..1], &right[2..]), right.split_at(11));
        let replies = [
            (format!("<answer>{right}</answer> and not {wrong}"), true),
            (format!("<answer>{start}\n{end}</answer>"), true),
            (format!("<answer>{wrong}</answer> No. <answer>{right}</answer>"), true),
            (format!("\\boxed{{\\text{{{right}}}}} or {wrong}, so r1c1 is \\boxed{{4}}"), true),
            (format!("Done EMOJI {right}"), true),
            (format!("<think>{right}</think><answer>no idea</answer>"), false),
            (format!("<answer>{wrong}</answer> or {right}"), false),
            (format!("<answer>{right}</answer> No. <answer>{}", &wrong[..6]), false),
            (format!("<answer>{right}</answer> in <answer> tags"), true),
            (format!("Draft: {right}. No, it is {}", &wrong[..12]), false),
        ];
        let record = |reply| format!("{}\n", serde_json::json!({"puzzle": puzzle, "reply": reply}));
        let input: String = replies.iter().map(|(reply, _)| record(reply)).collect();
        let done = ninefold(
            "check --extract --all --answer-column reply",
            input.replace("EMOJI", "\\ud83c"),
        );
        assert_eq!(done.column("correct"), replies.map(|(_, is_right)| is_right.to_string()));
    }
}

#[test]
fn a_worked_example_does_not_stand_in_for_a_puzzle_that_is_cut_short() {
    use crate::harness::{EASY, EASY_SOLUTION, HARD, ninefold};

    let prompt =
        |last: &str| format!("{{\"prompt\": \"{EASY} gives {EASY_SOLUTION}. Solve {last}\"}}\n");
    let done = ninefold("solve --extract", prompt(HARD) + &prompt(&HARD[..40])).exits(1);
    assert_eq!(done.column("status"), ["unique", "malformed"]);
}

#[test]
fn wrong_cells_are_the_filled_ones_that_differ_from_the_one_solution() {
    let answer = format!("84.{}", &EASY_SOLUTION[3..]);
    let input = format!("puzzle,answer\n{EASY},{answer}\n{TWO_WAYS},{OTHER_WAY}\n");
    let done = ninefold("check --all --columns wrong_cells,line", input);
    assert_eq!(done.column("wrong_cells"), ["r1c1 r1c2", ""]);
}
