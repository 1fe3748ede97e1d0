//! Slow and closed pipes.

use std::io::{BufRead, BufReader, Read, Write};

use crate::harness::*;

#[test]
fn a_row_from_a_slow_pipe_comes_out_before_the_next_goes_in() {
    let grid: String = EASY
        .as_bytes()
        .chunks(9)
        .map(|row| format!("{}\n", str::from_utf8(row).unwrap()))
        .collect();
    let layouts = [
        ("", format!("{EASY}\n")),
        ("id,puzzle\r", format!("1,{EASY}\r")),
        ("", format!("{{\"q\":\"{EASY}\"}}\n")),
        ("", grid),
    ];
    for (header, record) in layouts {
        let mut child =
            Running::start(Folder::new().command("solve -q --to lines").current_dir("/"));
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut answers = BufReader::new(stdout).lines();
        stdin.write_all(header.as_bytes()).unwrap();
        for _ in 0..3 {
            stdin.write_all(record.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), EASY_SOLUTION);
        }
        drop(stdin);
        child.finish().exits(0);
    }
}

#[test]
fn a_file_gives_the_rows_and_messages_of_a_pipe_on_any_threads() {
    let records = format!("{EASY},\"two\r\nlines\"\r\n{TWO_WAYS},plain\r\n").repeat(900);
    let table = format!("puzzle,note\r\n{records}oops,bad\r\n{records}");
    let rows = EASY.as_bytes().chunks(9).map(|row| str::from_utf8(row).unwrap());
    let grid = format!("Grid 1\n{}\n", rows.collect::<Vec<_>>().join("\n"));
    let grids = [grid.repeat(2000), grid[..60].to_owned() + "\n", grid.repeat(2000)].concat();
    let unclosed = format!("{table}{EASY},\"open\r\n{records}");
    let folder = Folder::new();
    for (text, rows, fails) in
        [(&table, 3601, false), (&grids, 4001, false), (&unclosed, 3601, true)]
    {
        let arguments = "solve -q --columns line,puzzle,status";
        let piped = folder.pipe(&format!("{arguments} -t 1"), text);
        assert_eq!((piped.rows().len(), piped.status == Some(2)), (rows, fails));
        let place = |stderr: &str| stderr.lines().map(line_and_message).collect::<Vec<_>>();
        for threads in [1, 2, 7] {
            let read = folder.write("in", text).run(&format!("{arguments} -t {threads} in"));
            assert_eq!((read.rows(), read.status), (piped.rows(), piped.status));
            assert_eq!(place(&read.stderr), place(&piped.stderr));
        }
    }
}

/// A message such as `warning: in:7: …` without the name of its input.
fn line_and_message(message: &str) -> Option<String> {
    message.splitn(3, ':').nth(2).map(String::from)
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    folder.write("empty.txt", EMPTY);
    for arguments in ["generate -n 1000M", "count empty.txt --list --limit 1000000M"] {
        let mut child = Running::start(&mut folder.command(arguments));
        child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        assert_eq!(child.finish().exits(0).stderr, "");
    }
}

#[test]
fn memory_stays_flat_while_the_output_is_slow() {
    const ROWS: usize = 500_000;
    let folder = Folder::new();
    folder.write("big.csv", format!("{EASY},{EASY_SOLUTION}\n").repeat(ROWS));
    let mut child = Running::start(&mut folder.command("solve -q -t 2 big.csv --no-output-header"));
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(rows.by_ref().take(ROWS - 10_000).count(), ROWS - 10_000);

    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    assert!(peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() < 64 << 10, "{peak}");
    assert_eq!(rows.count(), 10_000);
    child.finish().exits(0);
}
