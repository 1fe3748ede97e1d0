use crate::harness::*;

const QUICK: &str = "bench hard.csv --puzzles 200 --repeats 2";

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
        results[0]["share_without_guess"].as_f64() < Some(0.1)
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

#[test]
fn a_baseline_shows_what_changed() {
    let folder = Folder::with_sets();
    folder.run(&format!("{QUICK} -t 1 --report old.json")).exits(0);
    let mut old = folder.json("old.json");
    old["sets"][0]["results"][0]["puzzles_per_second"] = 1e-9.into();
    folder.write("old.json", old.to_string());
    assert!(folder.run(&format!("{QUICK} -t 1 --baseline old.json")).text().contains("% faster"));
    folder.run(&format!("{QUICK} --baseline hard.csv")).exits(2).says("not a JSON report");
}

#[cfg(unix)]
#[test]
fn too_many_puzzles_are_refused_before_any_file_is_opened() {
    let bench = |count: &str| Folder::new().run(&format!("bench absent.csv --puzzles {count}"));
    bench("10000001").exits(2).says("the limit is 10,000,000");
    bench("10M").exits(2).says("absent.csv: cannot open");
}

#[test]
fn peers_are_timed_and_their_answers_checked() {
    let folder = Folder::with_sets();
    let with = |peer: &str| {
        let mut command = folder.command(&format!("{QUICK} -t 1 --report b.json"));
        Running::start(command.args(["--peer", peer])).finish()
    };
    with(&format!("me='{BINARY}' solve -q {{input}} --to lines -o {{output}}")).exits(0);
    let results = &folder.json("b.json")["sets"][0]["results"];
    assert!(results[1]["name"] == "me" && results[1]["answers_checked"] == true);
    assert!(results[2]["whole_process"] == true && results[2]["speedup"].is_f64());

    assert!(with("silent=true").text().contains("unchecked"));
    for (peer, fault) in [
        (format!("liar=echo {EASY_SOLUTION}"), "wrong solution"),
        (
            format!("lazy=sh -c 'head -n 5 | \"$0\" solve -q' '{BINARY}'"),
            "195 of the solutions are missing",
        ),
        ("broken=false".into(), "it failed with"),
    ] {
        assert!(with(&peer).exits(1).stdout.contains(fault), "{peer}");
    }
    with("absent=./no-such-program").exits(2).says("cannot run `./no-such-program`");
}
