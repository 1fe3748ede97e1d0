//! A file that goes to the disk while it is being written.
//!
//! Left alone, the system would keep all of a new file in memory until its final sync. A mere hint
//! such as `sync_file_range` gains less, because the data then waits in the disk's own cache.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

/// Large enough to be worth a sync, and small enough to leave the last one little to do.
const STEP_BYTES: usize = 8 << 20;

pub struct WriteBack {
    file: Arc<File>,
    bytes_since_request: usize,
    /// A short file needs none.
    syncer: Option<Syncer>,
}

/// A thread that syncs the file on request, until a sync fails.
struct Syncer {
    requests: SyncSender<()>,
    thread: JoinHandle<io::Result<()>>,
}

impl WriteBack {
    pub fn new(file: File) -> Self {
        Self { file: Arc::new(file), bytes_since_request: 0, syncer: None }
    }

    /// Syncs the rest. An earlier failure counts too, because the system reports each only once.
    pub fn sync(self) -> (File, [io::Result<()>; 2]) {
        let earlier = self.syncer.map_or(Ok(()), |Syncer { requests, thread }| {
            drop(requests);
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        });
        let file = Arc::into_inner(self.file).expect("the other thread has ended");
        let last = file.sync_all();
        (file, [earlier, last])
    }

    fn request_sync(&mut self) {
        if self.syncer.is_none() {
            // Without a thread, the final sync does it all.
            self.syncer = Syncer::start(Arc::clone(&self.file)).ok();
        }
        if let Some(syncer) = &self.syncer {
            // A request that is still waiting serves for this one too.
            let _ = syncer.requests.try_send(());
        }
    }
}

impl Syncer {
    fn start(file: Arc<File>) -> io::Result<Self> {
        let (requests, requested) = sync_channel(1);
        let serve = move || requested.iter().try_for_each(|()| file.sync_data());
        Ok(Self { requests, thread: thread::Builder::new().name("syncer".into()).spawn(serve)? })
    }
}

impl Seek for WriteBack {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl Write for WriteBack {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.bytes_since_request += count;
        if self.bytes_since_request >= STEP_BYTES {
            self.bytes_since_request = 0;
            self.request_sync();
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_file_is_synced_on_the_way_and_keeps_every_byte() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut out = WriteBack::new(file.reopen().unwrap());
        let bytes: Vec<u8> = (0..5 * STEP_BYTES / 2).map(|at| (at % 251) as u8).collect();
        for piece in bytes.chunks(700_001) {
            out.write_all(piece).unwrap();
        }
        assert!(out.syncer.is_some());
        assert!(out.sync().1.iter().all(Result::is_ok));
        assert!(std::fs::read(file.path()).unwrap() == bytes);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_sync_that_fails_on_the_way_is_reported() {
        let mut out = WriteBack::new(File::options().write(true).open("/dev/null").unwrap());
        out.write_all(&vec![0; STEP_BYTES]).unwrap();
        let (_, [earlier, _]) = out.sync();
        assert_eq!(earlier.unwrap_err().kind(), io::ErrorKind::InvalidInput);
    }
}
