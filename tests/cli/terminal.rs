//! What a terminal gets to see.

use std::fs::File;
use std::io::{Read, Write};

use nix::pty::{Winsize, openpty};

use crate::harness::*;

/// Runs the binary on a terminal of its own, types `typed`, and returns all that the screen got.
fn on_terminal(
    folder: &Folder,
    arguments: &str,
    columns: u16,
    variables: &[(&str, &str)],
    typed: &str,
) -> String {
    let pty = openpty(&Winsize { ws_row: 50, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }, None)
        .unwrap();
    let end = || pty.slave.try_clone().unwrap();
    let mut command = folder.command(arguments);
    command.env("TERM", "xterm").envs(variables.iter().copied());
    let child = Running::start(command.stdin(end()).stdout(end()).stderr(end()));
    drop((command, pty.slave));

    let (mut terminal, mut screen) = (File::from(pty.master), Vec::new());
    terminal.write_all(typed.as_bytes()).unwrap();
    // The end of a terminal's output is an error, after all has been read.
    let _ = terminal.read_to_end(&mut screen);
    child.finish();
    String::from_utf8(screen).unwrap()
}

#[test]
fn progress_shows_on_a_terminal_only() {
    let folder = Folder::new();
    let generate = "generate -n 300 -o out.csv";
    assert!(on_terminal(&folder, generate, 100, &[], "").contains(" left"));
    assert!(!folder.run(generate).exits(0).stderr.contains(['\x1b', '\r']));
    assert_eq!(on_terminal(&folder, &format!("{generate} -q"), 100, &[], ""), "");
}

#[test]
fn no_color_and_a_narrow_window_are_respected() {
    let folder = Folder::new();
    folder.write("in.txt", EASY);
    let solve = "solve in.txt --to grid";
    assert!(on_terminal(&folder, solve, 40, &[], "").contains("\x1b["));
    let plain = on_terminal(&folder, solve, 40, &[("NO_COLOR", "1")], "");
    assert!(
        !plain.contains('\x1b') && plain.lines().all(|line| line.chars().count() <= 40),
        "{plain}"
    );
}

#[test]
fn input_never_reaches_the_screen_as_a_control_sequence() {
    let folder = Folder::new();
    let name = "\x1b]0;x\x07.csv";
    folder.write(name, format!("puzzle,\x1b[1mnote\n{EASY},\x1b[2J\u{9b}\n\x1b[31m,x\n"));
    for flags in [
        "solve --keep all --verbatim --columns file,error",
        "solve --keep all --to jsonl",
        "check --by 2",
        "solve --keep absent",
    ] {
        let screen =
            on_terminal(&folder, &format!("{flags} '{name}'"), 100, &[("NO_COLOR", "1")], "");
        assert!(
            screen.contains("\\u001b") && !screen.contains(['\x1b', '\x07', '\u{9b}']),
            "{screen:?}"
        );
    }
}

#[test]
fn reading_the_keyboard_prints_a_hint() {
    let screen =
        on_terminal(&Folder::new(), "solve --to lines", 100, &[], &format!("{EASY}\n\x04"));
    assert!(screen.contains("until Ctrl-D") && screen.contains(EASY_SOLUTION), "{screen}");
}
