use ninefold::{Isa, Solver, Status};

use crate::harness::*;

fn one_of_each() -> String {
    lines(&[EASY, TWO_WAYS, UNSOLVABLE, CLASHING, "oops", HARD])
}

#[test]
fn every_row_gets_its_status_in_order() {
    let done = ninefold(
        "solve -q --smallest --max-guesses 5 --columns line,status,solution,clues,error",
        one_of_each(),
    );
    let expected = [
        "line,status,solution,clues,error",
        &format!("1,unique,{EASY_SOLUTION},32,"),
        &format!("2,multiple,{OTHER_WAY},77,"),
        "3,unsolvable,,9,",
        "4,invalid,,2,r1c1 and r1c5 both hold 7",
        "5,malformed,,,\"cell 1 is `o`, which is neither a digit nor a blank\"",
        "6,gave_up,,23,",
    ];
    assert_eq!(done.stdout, lines(&expected));
    assert_eq!(
        done.exits(1).stderr,
        "warning: stdin:5: cell 1 is `o`, which is neither a digit nor a blank\n"
    );
    assert_eq!(
        ninefold("solve --first", lines(&[EASY, EMPTY])).column("status"),
        ["solved", "solved"]
    );
}

#[test]
fn the_puzzle_column_repeats_plain_input_and_dots_the_rest() {
    let (zeros, stars) = (EASY.replace('.', "0"), EASY.replace('.', "*"));
    let done = ninefold("solve", lines(&[&zeros, &stars, &zeros[1..]]));
    assert_eq!(done.column("puzzle"), [&zeros, EASY, &zeros[1..]]);
}

#[test]
fn fail_on_chooses_the_statuses_that_fail() {
    ninefold("solve", lines(&[UNSOLVABLE, CLASHING, TWO_WAYS])).exits(0);
    ninefold("solve --fail-on invalid,multiple", lines(&[TWO_WAYS])).exits(1);
    ninefold("solve --fail-on solved", one_of_each()).exits(0);
    ninefold("solve --fail-on none", one_of_each()).exits(0);
}

#[test]
fn grids_in_the_forms_of_programming_contests_are_solved() {
    let grid = |board: &str, between: &str| -> String {
        let row = |row: &[u8]| {
            row.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>().join(between)
                + "\n"
        };
        board.replace('.', "0").as_bytes().chunks(9).map(row).collect()
    };
    let done = ninefold("solve -q --to grid", grid(EASY, " "));
    assert_eq!((done.stdout, done.stderr), (grid(EASY_SOLUTION, " "), String::new()));
    let smallest =
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    assert_eq!(
        ninefold("solve -q --smallest --to grid-compact", grid(EMPTY, "")).text(),
        grid(smallest, "")
    );
}

#[test]
fn output_is_the_same_for_any_threads_instruction_set_and_chunking() {
    let folder = Folder::with_sets();
    let sparse: String = folder
        .read("minimal.csv")
        .lines()
        .skip(1)
        .map(|row| format!("{}{}\n", &EMPTY[..18], &row[18..81]))
        .collect();
    folder.write("sparse.txt", &sparse);
    let solve = "solve -q --columns puzzle,solution,status,guesses,line easy.csv hard.csv";
    let expected = folder.run(&format!("{solve} sparse.txt -t 1")).text();
    assert!(expected.contains("multiple") && expected.lines().count() == 1501);
    for isa in [Isa::Avx512, Isa::Avx2, Isa::Portable] {
        for threads in [2, 7] {
            let done = folder.pipe(&format!("{solve} - --isa {isa} -t {threads}"), &sparse);
            match Solver::new().isa(isa) {
                Ok(_) => assert_eq!(done.text(), expected),
                Err(_) => drop(done.exits(2).says("this CPU does not have")),
            }
        }
    }
}

#[test]
fn every_solver_finds_the_published_solutions() {
    let folder = Folder::with_sets();
    for solver in ["auto", "lanes", "single", "naive", "candidates"] {
        let done =
            folder.run(&format!("solve easy.csv --solver {solver} --keep solution")).exits(0);
        assert_eq!(done.column("solution"), done.column("input_solution"));
        assert_eq!(done.rows().len(), 500);
    }
}

#[test]
fn kept_columns_line_up_by_name_across_files() {
    let folder = Folder::new();
    folder.write("a.csv", format!("id,puzzle,status\n1,{EASY},new\n")).write("empty.csv", "");
    folder.write("b.csv", format!("quiz;extra;id\n{HARD};x;2\n"));
    let done = folder.run("solve empty.csv a.csv b.csv --columns file,status --keep all");
    let expected = [
        "file,status,id,puzzle,input_status,extra",
        &format!("a.csv,unique,1,{EASY},new,"),
        &format!("b.csv,unique,2,{HARD},,x"),
    ];
    assert_eq!(done.text(), lines(&expected));
    assert_eq!(folder.run("solve a.csv b.csv --keep id").column("id"), ["1", "2"]);
    folder.run("solve a.csv --keep level").exits(2).says(
        "a.csv: there is no column `level`; the columns are `id`, `puzzle`, `status`, and --keep",
    );
}

#[test]
fn minimal_and_canonical_are_columns() {
    let folder = Folder::with_sets();
    assert_eq!(
        folder.run("solve minimal.csv --first --columns minimal").column("minimal"),
        ["true"; 500]
    );
    let done =
        ninefold("solve --columns minimal,canonical", lines(&[EASY, TWO_WAYS, CLASHING, "oops"]));
    assert_eq!(done.column("minimal"), ["false", "", "", ""]);
    assert_eq!(done.column("canonical")[2..], [format!("{}1001", "0".repeat(77)), String::new()]);
}

#[test]
fn repeated_warnings_are_summed_up() {
    let done = ninefold("solve -q -t 3", format!("{EASY}\n{}", "1234\n".repeat(20_000))).exits(1);
    let warnings: Vec<_> = done.stderr.lines().collect();
    assert_eq!(
        warnings[4..],
        [
            "warning: stdin:6: expected 81 cells, found 4",
            "warning: rows with too few or too many cells: 19,995 more, 20,000 in all"
        ]
    );
    assert_eq!(done.rows().len(), 20_001);
}

#[test]
fn what_may_hide_a_row_is_a_fault() {
    ninefold("solve", format!("puzzle,author\n{EASY},\"\n{HARD},\"\n"))
        .exits(1)
        .says("stdin:2: a quoted field spans lines");
    ninefold("solve", format!("id,puzzle\n1,{EASY}\n# 2,{HARD}\n")).says("Skipped 1 line");
    assert_eq!(
        ninefold("solve -q", format!("puzzle,reply\n{EASY},\"So:\n{EASY_SOLUTION}\"\n")).stderr,
        ""
    );
}

#[test]
fn an_empty_input_gives_a_header_and_a_note() {
    for input in ["", "quizzes,solutions\n"] {
        assert_eq!(
            ninefold("solve", input).says("stdin holds no puzzles").text(),
            "puzzle,solution,status\n"
        );
    }
}

#[test]
fn the_reports_hold_what_the_summary_says() {
    let folder = Folder::with_sets();
    let done = folder.pipe("solve hard.csv - --columns latency_ns -t 2 --report r.json --report r.html --report r.hgrm", format!("# c\n{EASY}\noops\n"));
    let done = done
        .exits(1)
        .says("Solved 502 puzzles")
        .says("puzzles in flight")
        .says("p99.9")
        .says("hard.csv");
    let report = folder.json("r.json");
    for (key, value) in [("schema", 1), ("threads", 2), ("puzzles", 502), ("skipped_lines", 1)] {
        assert_eq!(report[key], value, "{key}");
    }
    assert!(report["statuses"]["unique"] == 501 && report["statuses"]["malformed"] == 1);
    for key in ["wall_seconds", "puzzles_per_second", "cpu_ns_per_puzzle", "puzzles_in_flight"] {
        assert!(report[key].as_f64().unwrap() > 0.0, "{key}");
    }
    let latencies: Vec<u64> =
        done.column("latency_ns").iter().filter_map(|it| it.parse().ok()).collect();
    let slowest = *latencies.iter().max().unwrap();
    assert!(
        report["latency_ns"]["max"] == slowest && report["slowest"][0]["latency_ns"] == slowest
    );

    let encoded = base64::Engine::decode(
        &base64::prelude::BASE64_STANDARD,
        report["histogram"].as_str().unwrap(),
    );
    let mut decoder = hdrhistogram::serialization::Deserializer::new();
    assert_eq!(decoder.deserialize::<u64, _>(&mut &encoded.unwrap()[..]).unwrap().len(), 501);
    assert!(
        folder.read("r.html").contains("Latency histogram")
            && folder.read("r.hgrm").contains("501]")
    );
}

#[test]
fn the_hardest_rows_are_the_first_with_the_most_guesses_for_any_threads() {
    let folder = Folder::with_sets();
    folder.write("again.csv", folder.read("hard.csv"));
    for threads in [1, 2, 7] {
        let files = "hard.csv minimal.csv again.csv";
        let flags = format!("--columns file,line,guesses -t {threads} --report r.json");
        let done = folder.run(&format!("solve {files} {flags}")).says("hardest");
        let number = |text: &str| text.parse::<u64>().unwrap();
        let mut rows = done.rows();
        rows.sort_by_key(|row| std::cmp::Reverse(number(&row["guesses"])));
        let expected = rows[..10].iter().map(|row| {
            let (line, guesses) = (number(&row["line"]), number(&row["guesses"]));
            serde_json::json!({ "file": row["file"], "line": line, "guesses": guesses })
        });
        assert_eq!(folder.json("r.json")["hardest"], expected.collect::<serde_json::Value>());
    }
}

#[test]
fn a_few_puzzles_get_a_line_or_two() {
    let summary = ninefold("solve", lines(&[EASY, HARD, UNSOLVABLE])).exits(0).stderr;
    let (first, rest) = summary.split_once('\n').unwrap();
    assert!(first.starts_with("Solved 3 puzzles") && first.ends_with("2 unique · 1 unsolvable"));
    assert_eq!(rest, "Read stdin as one board a line.\n");
    ninefold("generate -n 1 --seed 5", "").says("seed: 5");
}

#[test]
fn clashes_and_several_solutions_are_named_without_asking() {
    let (clash, several) =
        ("stdin:2 is invalid: r1c1 and r1c5 both hold 7.", "stdin:3 has several solutions.");
    let input = lines(&[EASY, CLASHING, TWO_WAYS]);
    ninefold("solve", &input).exits(0).says(clash).says(several);
    ninefold("solve -q --to grid", &input).exits(0).says(clash).says(several);
    assert_eq!(ninefold("solve -q", &input).stderr, "");
    assert_eq!(ninefold("solve -q --to grid --smallest", TWO_WAYS).stderr, "");
    ninefold("solve", input.repeat(2_000))
        .says(clash)
        .says("these clashes, and 1,997 more")
        .says("stdin:3 and 1,999 later puzzles have several solutions.");
}

#[test]
fn wrong_flags_are_usage_errors() {
    for flags in [
        "--columns nope",
        "-t 0",
        "-t 5000",
        "--isa sse9",
        "--fail-on bad",
        "-d ab",
        "--report r.txt",
        "-o r.xlsx",
    ] {
        assert_eq!(
            ninefold(&format!("solve {flags}"), EASY).exits(2).says("error").stdout,
            "",
            "{flags}"
        );
    }
}

#[test]
fn help_completions_and_man_pages_come_from_the_flags() {
    let folder = Folder::new();
    for command in
        " solve bench check count rate explain generate augment dedupe select stats".split(' ')
    {
        assert!(
            folder.run(&format!("{command} --help")).text().contains("Examples:\n  ninefold"),
            "{command}"
        );
    }
    assert!(folder.run("completions zsh").text().contains("--puzzle-column"));
    assert!(folder.run("man").text().contains(".TH ninefold 1"));
    folder.run("man pages").exits(0);
    assert!(folder.read("pages/ninefold-solve.1").contains("smallest"));
}

#[test]
fn the_library_streams_a_file_as_the_command_does() {
    let folder = Folder::with_sets();
    let report =
        Solver::new().solve_file(folder.path("hard.csv"), folder.path("out.csv"), Some(3)).unwrap();
    assert_eq!((report.puzzles(), report.count(Status::Unique)), (500, 500));
    assert!(report.latency(0.5) < report.latency(1.0));
    assert_eq!(folder.read("out.csv"), folder.run("solve hard.csv").text());
    let error = Solver::new()
        .solve_file(folder.path("none.csv"), folder.path("out.csv"), None)
        .unwrap_err();
    assert!(error.to_string().contains("none.csv: cannot open it"));
}

#[test]
fn a_board_that_traps_the_kernel_goes_on_in_the_solver_that_learns() {
    // In the last row, three cells have only the digits 1 and 2 between them.
    let cell = |at| if [72, 75, 78].contains(&at) { "12......." } else { "123456789" };
    let marks: String = (0..81).map(cell).collect();
    let sparse =
        "41.7....2.......7..7......4..6........................1........7.........4.......";
    for board in [&marks, sparse] {
        let solved = |options: &str| {
            let arguments =
                format!("solve -q --max-guesses 100k --columns solution,status {options}");
            crate::harness::ninefold(&arguments, board).text()
        };
        assert_eq!(solved("--solver single"), solved("--solver lanes"));
        assert_eq!(solved("--smallest --solver single"), solved("--smallest"));
    }
    let counted = crate::harness::ninefold("count -q --max-guesses 100k", marks).exits(0);
    assert_eq!(counted.column("status"), ["unsolvable"]);
}

#[test]
fn short_help_fits_a_screen_and_long_help_has_the_rest() {
    for command in ["solve", "check", "count", "rate", "explain", "generate", "select", "dedupe"] {
        let short = ninefold(&format!("{command} -h"), "").text();
        assert!(short.lines().count() <= 45 && !short.contains("--verbatim"), "{short}");
        assert!(ninefold(&format!("{command} --help"), "").text().contains("--verbatim"));
    }
}

#[test]
fn an_output_that_keeps_the_puzzles_under_their_old_name_can_be_read_back() {
    let solved = ninefold("solve --keep all", lines(&["question", EASY, HARD])).text();
    assert_eq!(ninefold("solve", solved).column("puzzle"), [EASY, HARD]);
    ninefold("solve", format!("puzzle,question\n{EASY},{HARD}")).exits(2).says("--puzzle-column");
}
