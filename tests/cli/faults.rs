//! After any fault, the output holds its old content or the whole result.

use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Child;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::harness::*;

fn with_old_output() -> Folder {
    let folder = Folder::with_sets();
    folder.write("out.csv", "old");
    folder
}

#[track_caller]
fn assert_untouched(folder: &Folder) {
    assert_eq!(folder.read("out.csv"), "old");
    assert!(!folder.names().iter().any(|name| name.starts_with('.')), "{:?}", folder.names());
}

/// Starts a run into `out.csv`, and waits until it has written its header. Its input stays open.
fn under_way(folder: &Folder, arguments: &str, input: &str) -> Child {
    let mut child = folder.command(&format!("{arguments} -o out.csv")).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    while !folder.names().iter().any(|name| name.starts_with('.') && !folder.read(name).is_empty())
    {
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn signalled(mut child: Child, signal: Signal) -> Done {
    let _open_input = child.stdin.take();
    kill(Pid::from_raw(child.id().cast_signed()), signal).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_full_disk() {
    let folder = with_old_output();
    folder
        .shell("ulimit -f 20; ninefold solve hard.csv -o out.csv")
        .exits(2)
        .says("out.csv: cannot write to it");
    assert_untouched(&folder);
    folder.run("solve hard.csv -o /dev/full").exits(2).says("No space left");
    folder.shell("ninefold solve hard.csv > /dev/full").exits(2).says("stdout: cannot write");
}

#[test]
fn a_report_that_fails() {
    let folder = with_old_output();
    folder.write("first.json", "old");
    symlink("/dev/full", folder.path("full.json")).unwrap();
    folder
        .run("solve hard.csv -o out.csv --report first.json --report full.json")
        .exits(2)
        .says("full.json: cannot write to it");
    assert_untouched(&folder);
    assert_eq!(folder.read("first.json"), "old");
}

#[test]
fn ctrl_c_while_a_report_waits_for_its_reader() {
    let folder = with_old_output();
    folder.shell("mkfifo pipe.json").exits(0);
    let mut child = folder.command("solve hard.csv -o out.csv --report pipe.json").spawn().unwrap();
    // The summary comes between the rows and the reports.
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    signalled(child, Signal::SIGINT).exits(130);
    assert_untouched(&folder);
}

#[test]
fn a_truncated_archive() {
    let folder = with_old_output();
    folder.run("solve hard.csv -o whole.csv.gz").exits(0);
    let whole = std::fs::read(folder.path("whole.csv.gz")).unwrap();
    folder.write("cut.gz", &whole[..whole.len() - 100]);
    folder
        .run("solve cut.gz -o out.csv")
        .exits(2)
        .says("cut.gz: cannot read it: the gzip data is damaged or cut short");
    assert_untouched(&folder);
    let (partial, all) =
        (folder.run("solve cut.gz").exits(2).stdout, folder.run("solve hard.csv").text());
    assert!(all.starts_with(&partial) && partial.ends_with('\n') && partial.lines().count() > 400);
}

#[test]
fn a_read_error() {
    let folder = with_old_output();
    folder.shell("ninefold solve hard.csv - -o out.csv < .").exits(2).says("stdin: cannot read it");
    assert_untouched(&folder);
}

#[test]
#[cfg(debug_assertions)]
fn a_workers_panic() {
    let folder = with_old_output();
    folder
        .shell("NINEFOLD_TEST_PANIC=1 \"$0\" solve hard.csv -o out.csv")
        .exits(2)
        .says("a bug in ninefold");
    assert_untouched(&folder);
}

#[test]
fn ctrl_c_while_waiting_for_input_or_deep_in_a_search() {
    let runs = [("solve", EASY), ("count --limit 1000000000000", EMPTY), ("generate -n 1000M", "")];
    for (arguments, puzzle) in runs {
        let folder = with_old_output();
        let child = under_way(&folder, arguments, &lines(&[puzzle]));
        signalled(child, Signal::SIGINT).exits(130).says("Interrupted after");
        assert_untouched(&folder);
    }
}

#[test]
fn termination_and_kill_9() {
    let folder = with_old_output();
    signalled(under_way(&folder, "solve", &lines(&[EASY])), Signal::SIGTERM).exits(143);
    assert_untouched(&folder);
    assert_eq!(
        signalled(under_way(&folder, "solve", &lines(&[EASY])), Signal::SIGKILL).status,
        None
    );
    assert_eq!(folder.read("out.csv"), "old");
}

#[test]
fn an_output_that_is_also_an_input_is_refused_under_any_name() {
    let folder = Folder::with_sets();
    let before = folder.read("hard.csv");
    symlink("hard.csv", folder.path("soft.json")).unwrap();
    std::fs::hard_link(folder.path("hard.csv"), folder.path("firm.csv")).unwrap();
    for rest in [
        "hard.csv -o ./hard.csv",
        "hard.csv --report soft.json",
        "hard.csv -o firm.csv",
        "-o hard.csv < hard.csv",
        "hard.csv >> hard.csv",
    ] {
        folder.shell(&format!("ninefold solve {rest}")).exits(2).says("also an input");
    }
    assert_eq!(folder.read("hard.csv"), before);
    folder.run("solve hard.csv --report a.json --report ./a.json").exits(2).says("two outputs");
}

#[test]
fn bad_paths_fail_before_the_work_starts() {
    let folder = Folder::with_sets();
    let cases = [
        ("absent.csv", "absent.csv: cannot open"),
        (".", "directory"),
        ("-o no/out.csv", "cannot create"),
        ("-o .", "directory"),
        ("--report no/r.json", "no/r.json"),
    ];
    for (rest, cause) in cases {
        assert_eq!(folder.run(&format!("solve hard.csv {rest}")).exits(2).says(cause).stdout, "");
    }
}

#[test]
fn links_pipes_and_devices_work_as_outputs() {
    let folder = with_old_output();
    let expected = folder.run("solve hard.csv").text();
    std::fs::set_permissions(folder.path("out.csv"), PermissionsExt::from_mode(0o640)).unwrap();
    for (link, target) in [("link.csv", "out.csv"), ("dangling.csv", "new.csv")] {
        symlink(target, folder.path(link)).unwrap();
        folder.run(&format!("solve hard.csv -o {link}")).exits(0);
        assert!(folder.path(link).is_symlink() && folder.read(target) == expected);
    }
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(
        (mode("out.csv"), mode("new.csv")),
        (
            0o640,
            folder.write("usual", "").path("usual").metadata().unwrap().permissions().mode()
                & 0o777
        )
    );

    assert_eq!(
        folder.shell("mkfifo pipe; ninefold solve hard.csv -o pipe & cat pipe; wait $!").text(),
        expected
    );
    assert_eq!(
        folder
            .shell("echo first > log; ninefold solve hard.csv -o /dev/stdout >> log; cat log")
            .text(),
        format!("first\n{expected}")
    );
    folder.run("solve hard.csv -o /dev/null").exits(0);
}

#[test]
fn endless_records_are_refused_in_little_memory() {
    let folder = Folder::new();
    let limited =
        |source: &str| folder.shell(&format!("ulimit -v 400000; ({source}) | ninefold solve -t 2"));
    limited("yes 1234567890 | tr -d '\\n'")
        .exits(2)
        .says("stdin:1: a record is longer than the limit of 1 MiB");
    limited(&format!("echo {EASY}; echo '\"'; yes {EASY}"))
        .exits(2)
        .says("stdin:2: a quoted field");
}
