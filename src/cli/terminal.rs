//! Standard error and the keyboard: progress, messages, and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use console::{Style, Term};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::cancel::{Cancelled, Interrupt};
use crate::message::text::{counted, printable};
use crate::report::screen::Screen;
use crate::report::units::scaled;
use crate::run::{Observer, Progress};

/// Follows a run, and turns a signal into its cancellation.
pub struct Terminal {
    /// The number of the signal that has arrived, or 0.
    signal: Arc<AtomicUsize>,
    exits_at_once: Arc<AtomicBool>,
    shows_progress: bool,
    bar: Option<ProgressBar>,
    /// The rows that the run will have, if that is known better than its bytes.
    pub total_rows: Option<u64>,
}

impl Terminal {
    pub fn new(shows_progress: bool) -> Self {
        let (signal, exits_at_once) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
        // If a handler cannot be set, the signal keeps its usual effect, which is safe too.
        for number in signals_to_answer() {
            let _ = flag::register_conditional_default(number, Arc::clone(&exits_at_once));
            let _ = flag::register_usize(number, Arc::clone(&signal), number as usize);
        }
        // With a handler, passing the limit on file sizes is an error to report instead of a crash.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        Self {
            signal,
            exits_at_once,
            shows_progress: shows_progress && io::stderr().is_terminal(),
            bar: None,
            total_rows: None,
        }
    }

    /// Lets a signal end the process, for while this thread may block and so cannot look for one.
    pub fn exit_on_signal(&self, at_once: bool) {
        self.exits_at_once.store(at_once, Ordering::Relaxed);
    }

    /// The signal that has arrived, if any.
    pub fn signal(&self) -> Option<u8> {
        Some(self.signal.load(Ordering::Relaxed) as u8).filter(|&number| number != 0)
    }

    pub fn interrupt(&self) -> Interrupt {
        let signal = Arc::clone(&self.signal);
        Arc::new(move || signal.load(Ordering::Relaxed) != 0)
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        self.signal().map_or(Ok(()), |_| Err(Cancelled))
    }

    /// Runs `work`, which may block as on a pipe without a reader, until it ends or a signal comes.
    pub fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> Result<io::Result<T>, Cancelled> {
        let (sender, receiver) = mpsc::channel();
        if let Err(error) = thread::Builder::new().spawn(move || _ = sender.send(work())) {
            return Ok(Err(error));
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => self.check()?,
                Err(lost @ RecvTimeoutError::Disconnected) => {
                    return Ok(Err(io::Error::other(lost)));
                }
            }
        }
    }

    pub fn show_progress(&mut self, is_wanted: bool) {
        self.shows_progress = is_wanted && io::stderr().is_terminal();
    }

    /// Shows that `done` of `total` is done.
    pub fn show(&mut self, done: u64, total: Option<u64>, message: impl FnOnce() -> String) {
        if !self.shows_progress {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let template = match total {
                Some(_) if screen(&Term::stderr()).width >= 70 => {
                    "{wide_bar:.cyan/dim} {percent:>3}% {msg} · {eta} left"
                }
                Some(_) => "{percent:>3}% · {eta} left · {wide_msg}",
                None => "{spinner:.cyan} {wide_msg}",
            };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            ProgressBar::new(total.unwrap_or(0)).with_style(style.progress_chars("━╸─"))
        });
        bar.set_message(printable(&message()).into_owned());
        bar.set_position(done);
    }

    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Observer for Terminal {
    fn warn(&mut self, message: &str) {
        let print = || print_warning(message);
        self.bar.as_ref().map_or_else(print, |bar| bar.suspend(print));
    }

    fn tick(
        &mut self,
        Progress { rows, bytes_read, total_bytes, elapsed }: Progress,
    ) -> Result<(), Cancelled> {
        let (done, total) =
            self.total_rows.map_or((bytes_read, total_bytes), |total| (rows, Some(total)));
        self.show(done, total, || {
            format!(
                "{} · {}/s",
                counted(rows, "puzzle"),
                scaled(rows as f64 / elapsed.as_secs_f64())
            )
        });
        self.check()
    }
}

/// Those that ask a program to end, unless they are ignored, as under `nohup` or in the background.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe wrapper reads a signal's action without setting it")]
fn signals_to_answer() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM, libc::SIGHUP].into_iter().filter(|&number| {
        // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills it in.
        let action = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(number, std::ptr::null(), &raw mut action);
            action
        };
        action.sa_sigaction != libc::SIG_IGN
    })
}

#[cfg(not(unix))]
fn signals_to_answer() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter()
}

/// What a stream can show. One that is no terminal gets no colours, and room for any table.
pub fn screen(stream: &Term) -> Screen {
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let width = columns.or(stream.size_checked().map(|(_, columns)| usize::from(columns)));
    let is_wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    Screen {
        width: width.unwrap_or(120).max(20),
        colours: is_wanted && stream.features().colors_supported(),
    }
}

/// Writes to standard error, which may have been closed.
pub fn print(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn print_warning(message: &str) {
    print_labelled(Style::new().yellow(), "warning", message);
}

pub fn print_note(message: &str) {
    print_labelled(Style::new().cyan(), "note", message);
}

pub fn print_error(message: &str) {
    print_labelled(Style::new().red(), "error", message);
}

fn print_labelled(style: Style, label: &str, message: &str) {
    print(&format!(
        "{}: {}\n",
        screen(&Term::stderr()).paint(style.bold(), label),
        printable(message)
    ));
}
