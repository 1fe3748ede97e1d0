use crate::harness::*;

const QUICK: &str = "bench hard.csv --puzzles 200 --repeats 2";

fn with_peer(folder: &Folder, arguments: &str, peer: &str) -> Done {
    Running::start(folder.command(arguments).args(["--peer", peer])).finish()
}

#[test]
fn it_measures_every_combination_and_exports_them() {
    let folder = Folder::with_sets();
    let reports = "--report b.json --report b.md --report b.html --report b.hgrm";
    let table = folder
        .run(&format!(
            "{QUICK} --solver lanes,single --isa portable -t 1,2 --mode unique,first {reports}"
        ))
        .text();
    for expected in [
        env!("CARGO_PKG_VERSION"),
        "puzzles/s",
        "no guess",
        "scaling",
        "single, portable, first, 2 threads",
    ] {
        assert!(table.contains(expected), "no {expected:?} in:\n{table}");
    }
    let results = &folder.json("b.json")["sets"][0]["results"];
    assert_eq!(results.as_array().unwrap().len(), 8);
    assert!(results[0]["speedup"] == 1.0 && results[1]["scaling_efficiency"].is_f64());
    assert!(
        results[0]["share_without_guess"].as_f64().is_some_and(|share| share < 0.1)
            && results[0]["guesses_per_puzzle"].as_f64() > Some(2.0)
    );
    assert_eq!(results[0]["guesses_per_puzzle"], results[3]["guesses_per_puzzle"]);
    assert!(folder.read("b.md").contains("| lanes, portable, 1 thread |"));
    assert_eq!(folder.read("b.html").matches("<svg").count(), 3);
    assert!(folder.read("b.hgrm").contains("400]"));
}

#[test]
fn a_time_limit_cuts_a_slow_solver_and_says_so() {
    let table = Folder::with_sets()
        .run("bench hard.csv --solver naive -t 1 --repeats 1 --time-limit 0.1")
        .text();
    assert!(table.contains("cut short") && table.contains("--time-limit"), "{table}");
}

/// A folder whose `old.json` is a baseline with this speed, however the machine is doing.
fn with_baseline(puzzles_per_second: f64) -> Folder {
    let folder = Folder::with_sets();
    folder.run(&format!("{QUICK} -t 1 --report old.json")).exits(0);
    let mut old = folder.json("old.json");
    old["sets"][0]["results"][0]["puzzles_per_second"] = puzzles_per_second.into();
    folder.write("old.json", old.to_string());
    folder
}

#[test]
fn a_baseline_shows_what_changed() {
    let folder = with_baseline(1e-9);
    let done = folder.run(&format!("{QUICK} -t 1 --baseline old.json --fail-on-regression"));
    assert!(done.text().contains("% faster"));
    folder.run(&format!("{QUICK} --baseline hard.csv")).exits(2).says("not a JSON report");
}

#[test]
fn a_regression_sets_the_exit_status_if_that_is_asked_for() {
    let (folder, bench) = (with_baseline(1e18), format!("{QUICK} -t 1 --baseline old.json"));
    assert!(folder.run(&bench).text().contains("% slower"));
    let done = folder.run(&format!("{bench} --fail-on-regression --report new.json"));
    done.exits(1).says("1 thread is slower than in the baseline");
    assert_eq!(folder.json("new.json")["sets"][0]["results"][0]["baseline"]["beyond_noise"], true);
    folder.run(&format!("{QUICK} --fail-on-regression")).exits(2).says("--baseline");
}

#[test]
fn a_baseline_from_an_unlike_run_gets_a_warning_and_passes_no_gate() {
    let folder = with_baseline(1e-9);
    let fewer = "bench hard.csv --puzzles 100 --repeats 2 -t 1 --baseline old.json";
    assert!(!folder.run(fewer).says("it had 200 puzzles a run").text().contains("faster"));
    folder.write("hard.csv", folder.read("easy.csv"));
    let done = folder.run(&format!("{QUICK} -t 1 --baseline old.json --fail-on-regression"));
    done.exits(2).says("held other puzzles").says("no row could be compared");
}

#[test]
fn too_many_puzzles_are_refused_before_any_file_is_opened() {
    let bench = |count: &str| Folder::new().run(&format!("bench absent.csv --puzzles {count}"));
    bench("10000001").exits(2).says("the limit is 10,000,000");
    bench("10M").exits(2).says("absent.csv: cannot open");
}

#[test]
fn peers_are_timed_and_their_answers_checked() {
    let folder = Folder::with_sets();
    let with = |peer: &str| with_peer(&folder, &format!("{QUICK} -t 1 --report b.json"), peer);
    with(&format!("me='{BINARY}' solve -q {{input}} --to lines -o {{output}}")).exits(0);
    let results = &folder.json("b.json")["sets"][0]["results"];
    assert!(results[1]["name"] == "me" && results[1]["answers_checked"] == true);
    assert!(results[2]["whole_process"] == true && results[2]["speedup"].is_f64());

    assert!(with("silent=true").text().contains("unchecked"));
    for (peer, fault) in [
        (format!("liar=echo {EASY_SOLUTION}"), "wrong solution"),
        (
            format!("lazy=sh -c 'sed 2,3d | \"$0\" solve -q' '{BINARY}'"),
            "2 of the solutions are missing",
        ),
        ("broken=false".into(), "it failed with"),
    ] {
        assert!(with(&peer).exits(1).stdout.contains(fault), "{peer}");
    }
    with("absent=./no-such-program").exits(2).says("cannot run `./no-such-program`");
}

#[cfg(unix)]
#[test]
fn a_wrong_peer_is_shown_the_puzzle_and_the_broken_rule() {
    let folder = Folder::with_sets();
    // It keeps the clues, and puts 5 in every blank.
    let peer = "fives=sh -c 'tee given.txt | tr . 5'";
    let done = with_peer(&folder, &format!("{QUICK} -t 1 --report b.json"), peer).exits(1);
    let puzzle = folder.read("given.txt");
    let boards = format!("  puzzle  {puzzle}  answer  {}", puzzle.replace('.', "5"));
    assert!(done.stdout.contains("both hold 5") && done.stdout.contains(&boards), "{done:?}");
    let result = &folder.json("b.json")["sets"][0]["results"][1];
    assert_eq!(result["fault_puzzle"], puzzle.trim());
    assert_eq!(result["fault"]["wrong"], puzzle.trim().replace('.', "5"));
}

#[cfg(unix)]
#[test]
fn a_peer_that_is_too_slow_for_the_file_gets_a_figure_from_a_sample() {
    let folder = Folder::with_sets();
    let script = format!("while read p; do sleep 0.05; echo $p; done | '{BINARY}' solve -q -t 1");
    folder.write("slow.sh", script);
    let bench = "bench hard.csv --puzzles 500 -t 1 --repeats 2 --time-limit 5 --report b.json";
    with_peer(&folder, bench, "slow=sh slow.sh").exits(0);
    let slow = &folder.json("b.json")["sets"][0]["results"][1];
    assert!(slow["sampled"] == true && slow["answers_checked"] == true, "{slow}");
    assert!(slow["puzzles_per_second"].is_f64() && slow["startup_seconds"].is_f64(), "{slow}");
}

#[cfg(unix)]
#[test]
fn the_children_of_a_peer_that_times_out_end_with_it() {
    use std::io::Read;

    let folder = Folder::with_sets();
    folder.shell("mkfifo held").exits(0);
    let bench = format!("{QUICK} -t 1 --time-limit 3");
    let peer = "stuck=sh -c '(exec > held; sleep 100; echo survived) & wait'";
    let running = Running::start(folder.command(&bench).args(["--peer", peer]));
    // The pipe ends when its last writer does.
    let mut said = String::new();
    std::fs::File::open(folder.path("held")).unwrap().read_to_string(&mut said).unwrap();
    assert_eq!(said, "");
    assert!(running.finish().text().contains("cut short"));
}

#[cfg(unix)]
#[test]
fn the_page_opens_with_all_sets_and_shows_commands_as_text() {
    let folder = Folder::with_sets();
    let bench = "bench hard.csv easy.csv --puzzles 50 --repeats 1 -t 1 --report b.html";
    with_peer(&folder, bench, "<i>=true '<b>'").exits(0);
    let page = folder.read("b.html");
    let (opening, _) = page.split_once("</section>").unwrap();
    assert!(opening.contains("<h3>hard.csv</h3>") && opening.contains("<h3>easy.csv</h3>"));
    // Two processes on each set. The peer is unchecked, so ninefold's own fills the width.
    let bars = Vec::from_iter(opening.split("<i style=\"width: ").skip(1));
    assert_eq!(bars.len(), 4);
    assert!(bars[1].starts_with("100") && bars[3].starts_with("100"));
    assert!(opening.contains("&lt;b&gt;") && opening.contains("ninefold solve -q"));
    assert!(!page.contains("<i>"));
}

#[cfg(unix)]
#[test]
fn other_sizes_and_pencil_marks_are_measured_and_checked() {
    let folder = Folder::new();
    folder.run("generate -n 20 --seed 1 --box 3x2 -o tall.csv").exits(0);
    folder.run("generate -n 3 --seed 1 --size 12 --clues 90..100 -o large.csv").exits(0);
    folder.write("marks.txt", ninefold("explain --steps 1 --columns candidates", HARD).text());
    for file in ["tall.csv", "large.csv", "marks.txt"] {
        let flags = "--threads 1 --repeats 1 --puzzles 20 --report r.json";
        with_peer(
            &folder,
            &format!("bench {file} {flags}"),
            &format!("own='{}' solve -q", crate::harness::BINARY),
        )
        .exits(0);
        assert_eq!(folder.json("r.json")["sets"][0]["results"][0]["puzzles"], 20);
    }
}

#[cfg(unix)]
#[test]
fn a_peer_that_prints_nothing_is_no_base_for_speed_ups() {
    let folder = Folder::with_sets();
    with_peer(&folder, &format!("{QUICK} -t 1 --report b.json"), "silent=true").exits(0);
    let results = folder.json("b.json")["sets"][0]["results"].clone();
    let mut processes = results.as_array().unwrap().iter().filter(|it| it["whole_process"] == true);
    assert_eq!(processes.find(|it| it["answers_checked"] == true).unwrap()["speedup"], 1.0);
}

#[test]
#[cfg(unix)]
fn a_peer_that_prints_wrong_grids_or_echoes_the_puzzles_fails() {
    let folder = crate::harness::Folder::with_sets();
    folder.write("ones.sh", "while read p; do yes 111111111 | head -n 9; echo; done");
    for peer in ["ones='sh ones.sh'", "echo=cat"] {
        folder
            .run(&format!("bench easy.csv --threads 1 --repeats 1 --puzzles 20 --peer {peer}"))
            .exits(1);
    }
}

#[test]
fn a_gate_for_one_peer_ignores_the_other_rows_and_fails_without_a_match() {
    let folder = Folder::with_sets();
    let bench = |flags: &str, name: &str| {
        let peer = format!("{name}='{BINARY}' solve -q {{input}} --to lines");
        with_peer(&folder, &format!("{QUICK} -t 1 {flags}"), &peer)
    };
    bench("--report old.json", "me").exits(0);
    let mut old = folder.json("old.json");
    for row in old["sets"][0]["results"].as_array_mut().unwrap() {
        row["puzzles_per_second"] = (if row["name"] == "me" { 1e-9 } else { 1e18 }).into();
    }
    folder.write("old.json", old.to_string());
    bench("--baseline old.json --fail-on-regression=me", "me").exits(0);
    bench("--baseline old.json --fail-on-regression", "me").exits(1);
    bench("--baseline old.json --fail-on-regression=new", "new").exits(1).says("new");
}
