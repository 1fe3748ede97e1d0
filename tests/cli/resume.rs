//! A run that is resumed gives what an unbroken one gives.

use std::time::Duration;

use rand::{RngExt, SeedableRng};

use crate::harness::*;

/// Writes `in.csv`, which starts with a malformed row. Checkpoints are a second apart, so it grows
/// until `command` takes a few. That run leaves `whole.json` and `whole.{extension}`.
fn with_long_job(command: &str, extension: &str) -> Folder {
    let folder = Folder::with_sets();
    let rows = folder.run("select minimal.csv --head 200 --to lines").text();
    let mut copies = 1;
    loop {
        folder.write("in.csv", format!("puzzle\noops\n{}", rows.repeat(copies)));
        folder.run(&format!("{command} -o whole.{extension} --report whole.json")).exits(1);
        match folder.json("whole.json")["wall_seconds"].as_f64().unwrap() {
            3.0.. => return folder,
            seconds => copies *= (3.5 / seconds).clamp(2.0, 20.0) as usize,
        }
    }
}

fn has_checkpoint(folder: &Folder, output: &str) -> bool {
    let journal = format!(".{output}.resume");
    folder.path(&journal).exists() && !folder.json(&journal)["checkpoint"].is_null()
}

/// Dropping a child sends it SIGKILL.
fn kill_after_a_checkpoint(folder: &Folder, command: &str, output: &str) {
    let child = Running::start(&mut folder.command(command));
    while !has_checkpoint(folder, output) && !child.has_ended() {
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_finishes_like_the_whole(folder: &Folder, command: &str, extension: &str) {
    folder.run(&format!("{command} --report out.json")).exits(1);
    let bytes = |name| std::fs::read(folder.path(&format!("{name}.{extension}"))).unwrap();
    assert!(bytes("out") == bytes("whole"));
    for key in ["puzzles", "statuses", "guesses", "rows_written", "input_bytes", "warnings"] {
        assert_eq!(folder.json("out.json")[key], folder.json("whole.json")[key], "{key}");
    }
}

#[test]
fn kills_at_random_moments_change_no_byte() {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let explain = "explain in.csv --steps 30";
    for (job, extension) in [("rate in.csv", "csv"), (explain, "json.gz"), (explain, "tsv.zst")] {
        let (folder, output) = (with_long_job(job, extension), format!("out.{extension}"));
        let command = format!("{job} -o {output} --resume");
        let whole = std::fs::read(folder.path(&format!("whole.{extension}"))).unwrap();
        folder.write(&output, "old");
        kill_after_a_checkpoint(&folder, &command, &output);
        for threads in [1, 3, 2] {
            let child = Running::start(&mut folder.command(&format!("{command} -t {threads}")));
            std::thread::sleep(Duration::from_millis(rng.random_range(0..1600)));
            drop(child);
            let held = std::fs::read(folder.path(&output)).unwrap();
            assert!(held == b"old" || held == whole);
        }
        assert_finishes_like_the_whole(&folder, &command, extension);
    }
}

#[test]
fn a_run_goes_on_after_a_full_disk() {
    let folder = with_long_job("rate in.csv", "csv");
    let blocks = folder.read("whole.csv").len() * 4 / 5 / 512;
    let command = "rate in.csv -o out.csv --resume";
    folder.write("out.csv", "old");
    folder.shell(&format!("ulimit -f {blocks}; ninefold {command}")).exits(2).says("cannot write");
    assert_eq!(folder.read("out.csv"), "old");
    assert_finishes_like_the_whole(&folder, command, "csv");
}

#[test]
fn another_input_or_request_is_refused() {
    let folder = Folder::with_sets();
    let command = "solve hard.csv -o out.csv --resume";
    folder.shell(&format!("ulimit -f 20; ninefold {command}")).exits(2);
    folder.run(&format!("{command} --first")).exits(2).says("the options");
    folder.run("solve easy.csv -o out.csv --resume").exits(2).says("other files");
    folder.write("hard.csv", EASY).run(command).exits(2).says("hard.csv has changed");
    assert!(!folder.path("out.csv").exists());
}

#[test]
fn a_finished_output_is_skipped_unless_it_has_been_replaced() {
    let folder = Folder::new();
    let command = "solve in.txt -o out.csv --resume";
    folder.write("in.txt", lines(&[EASY, "oops"])).run(command).exits(1);
    let whole = folder.read("out.csv");
    folder.run(command).exits(1).says("has finished 1 output");
    folder.write("out.csv", "edited").run(command).exits(1);
    assert_eq!(folder.read("out.csv"), whole);
}

#[test]
fn what_cannot_be_resumed_is_refused_at_the_start() {
    let folder = Folder::with_sets();
    for command in ["solve -o out.csv", "solve hard.csv", "solve hard.csv -o out.npz"] {
        folder.pipe(&format!("{command} --resume"), EASY).exits(2);
    }
    folder.run("dedupe hard.csv -o out.csv --resume").exits(2);
    assert_eq!(folder.names(), ["easy.csv", "hard.csv", "minimal.csv"]);
}
