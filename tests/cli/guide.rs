//! Runs the commands of docs/guide.md in order, and compares what they print with what it shows.

use crate::harness::*;

/// Drops the time from a headline such as `Kept 2 of 5 puzzles in 1.2 ms`.
fn without_times(text: &str) -> String {
    let words = Vec::from_iter(text.split_whitespace());
    let is_unit = |word: &str| ["µs", "ms", "s"].contains(&word.trim_end_matches(':'));
    let is_time = |at: usize| words[at..].iter().take(2).any(|word| is_unit(word));
    Vec::from_iter((0..words.len()).filter(|&at| !is_time(at)).map(|at| words[at])).join(" ")
}

#[test]
fn the_commands_of_the_guide_print_what_it_shows() {
    let folder = Folder::with_sets();
    folder.shell("mkdir data; mv *.csv data").exits(0);
    let blocks = include_str!("../../docs/guide.md").split("```").skip(1).step_by(2);
    for block in blocks {
        let mut commands = block.split("\n$ ");
        // The output of such a block is mostly times.
        let varies = commands.next() == Some("console varies");
        for (command, shown) in commands.map(|it| it.split_once('\n').unwrap_or((it, ""))) {
            // The guide brings in a new file by showing it.
            if let Some(name) = command.strip_prefix("cat ").filter(|it| !folder.path(it).exists())
            {
                folder.write(name, shown);
            }
            let printed = folder.shell(&format!("exec 2>&1; {command}")).text();
            assert!(
                varies || without_times(&printed) == without_times(shown),
                "{command}\n{printed}"
            );
        }
    }
    assert_eq!(folder.read("killers.html").matches("<figure>").count(), 24);
    assert_eq!(folder.read("clean.csv"), folder.read("test.csv"));
}
