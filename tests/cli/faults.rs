//! After any fault, the output holds its old content or the whole result.

use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;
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
fn under_way(folder: &Folder, arguments: &str, input: &str) -> Running {
    started(folder, &mut folder.command(&format!("{arguments} -o out.csv")), input)
}

fn started(folder: &Folder, command: &mut Command, input: &str) -> Running {
    let mut child = Running::start(command);
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    while !folder.names().iter().any(|name| name.starts_with('.') && !folder.read(name).is_empty())
    {
        assert!(!child.has_ended(), "it wrote no header: {:?}", child.finish());
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn signalled(mut child: Running, signal: Signal) -> Done {
    let _open_input = child.stdin.take();
    kill(Pid::from_raw(child.id().cast_signed()), signal).unwrap();
    child.finish()
}

/// Writes to the stream itself, because the test runner would capture `eprintln!`.
fn report_skipped(what: &str) {
    std::io::stderr().write_all(format!("\nSKIPPED: {what}\n").as_bytes()).unwrap();
}

#[test]
fn a_full_disk_leaves_the_old_output() {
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
fn a_report_that_fails_leaves_the_old_output() {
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
fn ctrl_c_ends_a_report_that_waits_for_its_reader() {
    let folder = with_old_output();
    folder.shell("mkfifo pipe.json").exits(0);
    let mut child =
        Running::start(&mut folder.command("solve hard.csv -o out.csv --report pipe.json"));
    // The summary comes between the rows and the reports.
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    signalled(child, Signal::SIGINT).dies_of(Signal::SIGINT);
    assert_untouched(&folder);
}

#[test]
fn a_truncated_archive_leaves_the_old_output() {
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
fn a_read_error_leaves_the_old_output() {
    let folder = with_old_output();
    folder.shell("ninefold solve hard.csv - -o out.csv < .").exits(2).says("stdin: cannot read it");
    assert_untouched(&folder);
}

#[test]
fn ctrl_c_ends_a_wait_for_input_and_a_deep_search() {
    let runs = [("solve", EASY), ("count --limit 1000000000000", EMPTY), ("generate -n 1000M", "")];
    for (arguments, puzzle) in runs {
        let folder = with_old_output();
        let child = under_way(&folder, arguments, &lines(&[puzzle]));
        signalled(child, Signal::SIGINT).dies_of(Signal::SIGINT).says("Interrupted after");
        assert_untouched(&folder);
    }
}

#[test]
fn termination_and_kill_9_leave_the_old_output() {
    let folder = with_old_output();
    signalled(under_way(&folder, "solve", &lines(&[EASY])), Signal::SIGTERM)
        .dies_of(Signal::SIGTERM);
    assert_untouched(&folder);
    assert_eq!(
        signalled(under_way(&folder, "solve", &lines(&[EASY])), Signal::SIGKILL).status,
        None
    );
    assert_eq!(folder.read("out.csv"), "old");
}

#[test]
fn a_hangup_cleans_up_unless_it_is_ignored() {
    let folder = with_old_output();
    let with = |option: &str| {
        let arguments = [option, BINARY, "solve", "--to", "lines", "-o", "out.csv"];
        started(&folder, folder.program("env").args(arguments), &lines(&[EASY]))
    };
    signalled(with("--default-signal=HUP"), Signal::SIGHUP).dies_of(Signal::SIGHUP);
    assert_untouched(&folder);

    let child = with("nohup");
    kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGHUP).unwrap();
    child.finish().exits(0);
    assert_eq!(folder.read("out.csv"), lines(&[EASY_SOLUTION]));
}

#[test]
fn a_mounted_file_is_refused_before_the_work() {
    let folder = with_old_output();
    let mounted = "unshare -rm sh -c 'mount --bind out.csv easy.csv && exec \"$@\"' sh";
    if folder.shell(&format!("{mounted} true")).status != Some(0) {
        return report_skipped("the test of a mounted file: this user may not mount");
    }
    let done = folder.shell(&format!("{mounted} \"$0\" solve hard.csv -o easy.csv")).exits(2);
    let start = "error: easy.csv: cannot replace it, because it is a mount point";
    assert!(done.stderr.starts_with(start), "{}", done.stderr);
    assert_untouched(&folder);
}

#[test]
fn another_users_file_keeps_its_owner_or_is_refused_before_the_work() {
    let (folder, owner, other) = (with_old_output(), 60_001, 60_002);
    if chown(folder.path("out.csv"), Some(owner), Some(owner)).is_err() {
        return report_skipped("the test of file owners: only root can act as other users");
    }
    let set_mode = |name, mode| {
        std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
    };
    let access = || folder.path("out.csv").metadata().map(|it| (it.uid(), it.gid(), it.mode()));
    // The other user may not be able to reach the build's folder.
    folder.shell("cp \"$0\" ninefold; chmod a+rX *").exits(0);
    let run_as_other = || {
        let mut command = folder.program("./ninefold");
        command.args(["solve", "hard.csv", "-o", "out.csv"]).uid(other).gid(other);
        Running::start(&mut command).finish()
    };
    set_mode("out.csv", 0o666);
    set_mode(".", 0o1777);
    let done = run_as_other().exits(2).says("sticky folder");
    assert!(done.stderr.starts_with("error: out.csv: cannot replace it"), "{}", done.stderr);
    assert_untouched(&folder);

    folder.run("solve hard.csv -o out.csv").exits(0);
    assert_eq!(access().unwrap(), (owner, owner, 0o100_666));
    set_mode(".", 0o777);
    run_as_other().exits(0);
    assert_eq!(access().unwrap(), (other, other, 0o100_666));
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

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let folder = with_old_output();
    let arguments = ["--ignore-signal=INT", BINARY, "solve", "--to", "lines", "-o", "out.csv"];
    let child = started(&folder, folder.program("env").args(arguments), &lines(&[EASY]));
    kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGINT).unwrap();
    child.finish().exits(0);
    assert_eq!(folder.read("out.csv"), lines(&[EASY_SOLUTION]));
}

#[test]
fn a_closed_pipe_hides_neither_a_fault_nor_a_report_that_is_missing() {
    let folder = Folder::new();
    let right = format!("{EASY},{EASY_SOLUTION}\n").repeat(20_000);
    folder.write("right.csv", &right).write("wrong.csv", format!("{EASY},{EASY}\n{right}"));
    let status = |arguments: &str| {
        let script = format!("{{ ninefold {arguments} -q; echo $? > status; }} | head -n 2");
        (folder.shell(&script).stderr, folder.read("status"))
    };
    assert_eq!(status("check --all right.csv"), (String::new(), "0\n".into()));
    assert_eq!(status("check --all wrong.csv").1, "1\n");
    let (message, code) = status("solve right.csv --report r.json");
    assert!(code == "2\n" && message.contains("r.json was not written"), "{message}");
}

#[test]
fn empty_lines_take_no_memory() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{EASY}{}", "\n".repeat(3_000_000)));
    let done = folder.shell("ulimit -d 200000; ninefold solve -t 1 --to lines in.txt");
    assert_eq!(done.text(), lines(&[EASY_SOLUTION]));
}
