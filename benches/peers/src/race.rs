//! Whole processes, in turns, so that a noisy machine treats them alike.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::{Result, median};

pub fn compare(commands: &[String], stdout: &Path, rounds: usize) -> Result<()> {
    let round = |_| commands.iter().map(|command| time(command, stdout)).collect();
    let times: Vec<Vec<f64>> = (0..=rounds).map(round).collect::<Result<_>>()?;
    let times = &times[1..];
    println!("median time, and the median ratio to the first command's");
    for (index, command) in commands.iter().enumerate() {
        let milliseconds = median(times.iter().map(|round| 1e3 * round[index]));
        let ratio = median(times.iter().map(|round| round[index] / round[0]));
        println!("{milliseconds:10.2} ms {ratio:7.2}×  {command}");
    }
    Ok(())
}

fn time(command: &str, stdout: &Path) -> Result<f64> {
    let words = shlex::split(command).unwrap_or_default();
    let (program, arguments) = words.split_first().ok_or("a command is empty or ill-quoted")?;
    // Some file systems flush a truncated file when it is closed, so each run gets a new one.
    if stdout.is_file() {
        std::fs::remove_file(stdout)?;
    }
    let output = File::create(stdout)?;
    let started = Instant::now();
    let status = Command::new(program).args(arguments).stdout(output).status()?;
    let seconds = started.elapsed().as_secs_f64();
    if status.success() { Ok(seconds) } else { Err(format!("{command}: {status}").into()) }
}
