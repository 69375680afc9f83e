//! Input from a program or a person, who may be slow or may be waiting for an answer.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// A program that is silent for this long after a whole grid is waiting for its answer.
pub const PROGRAM_SILENCE: Duration = Duration::from_millis(500);
/// The lines of a paste come closer together than this.
pub const PASTE_SILENCE: Duration = Duration::from_millis(50);
const BYTES_AT_ONCE: usize = 1 << 16;
const READS_AHEAD: usize = 4;

type Arrival = io::Result<Cursor<Vec<u8>>>;

/// A thread does the reading, since no read of a pipe can time out on every platform.
pub struct Pipe(Mutex<Inbox>);

struct Inbox {
    arrivals: Receiver<Arrival>,
    /// What has arrived and is not used up.
    current: Option<Arrival>,
    /// The silence which shows that the writer is waiting.
    silence: Duration,
}

impl Pipe {
    pub fn new(mut input: impl Read + Send + 'static, silence: Duration) -> io::Result<Self> {
        let (sender, arrivals) = mpsc::sync_channel(READS_AHEAD);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; BYTES_AT_ONCE];
            loop {
                let arrival = match input.read(&mut buffer) {
                    Ok(0) => return,
                    read => read.map(|count| Cursor::new(buffer[..count].to_vec())),
                };
                if sender.send(arrival).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self(Mutex::new(Inbox { arrivals, current: None, silence })))
    }

    /// Waits to see whether more comes. A writer that has once waited is in conversation, and is not kept waiting again.
    pub fn is_writer_waiting(&self) -> bool {
        let mut inbox = self.inbox();
        if inbox.current.is_some() {
            return false;
        }
        match inbox.arrivals.recv_timeout(inbox.silence) {
            Ok(arrival) => inbox.current = Some(arrival),
            Err(RecvTimeoutError::Disconnected) => {}
            Err(RecvTimeoutError::Timeout) => {
                inbox.silence = Duration::ZERO;
                return true;
            }
        }
        false
    }

    fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for &Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut inbox = self.inbox();
        let Some(arrival) = inbox.current.take().or_else(|| inbox.arrivals.recv().ok()) else { return Ok(0) };
        let mut bytes = arrival?;
        let count = bytes.read(buffer)?;
        if bytes.position() < bytes.get_ref().len() as u64 {
            inbox.current = Some(Ok(bytes));
        }
        Ok(count)
    }
}
