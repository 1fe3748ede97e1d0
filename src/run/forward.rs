//! Lets a run's writer thread, which may outlive a failed run, write to a borrowed writer.

use std::io::{self, ErrorKind, Write};
use std::thread;

use crossbeam_channel::{Sender, bounded};

/// `None` says that the run has ended.
pub struct Forwarder(Sender<Option<Vec<u8>>>);

impl Write for Forwarder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.send(Some(bytes.into()));
        sent.map(|()| bytes.len()).map_err(|_| ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Ends the copying even if the caller's progress callback panics.
struct EndOnDrop(Sender<Option<Vec<u8>>>);

impl Drop for EndOnDrop {
    fn drop(&mut self) {
        let _ = self.0.send(None);
    }
}

/// Calls `run` with a writer whose bytes go to `writer`, and says whether all of them did.
pub fn forward<T>(
    writer: &mut (dyn Write + Send),
    run: impl FnOnce(Forwarder) -> T,
) -> (T, io::Result<()>) {
    let (sender, receiver) = bounded::<Option<Vec<u8>>>(2);
    thread::scope(|scope| {
        let copying = scope.spawn(move || {
            while let Ok(Some(bytes)) = receiver.recv() {
                writer.write_all(&bytes)?;
                writer.flush()?;
            }
            Ok(())
        });
        let end = EndOnDrop(sender.clone());
        let result = run(Forwarder(sender));
        drop(end);
        (result, copying.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
