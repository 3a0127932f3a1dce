//! Standard output: one buffer, flushed explicitly, and one place for its errors.

use std::fmt::Display;
use std::io::{self, Write};

use super::{Error, messages};

/// The buffer is flushed at this size, which is the capacity of a pipe on Linux.
pub const SPILL_BYTES: usize = 64 << 10;

pub struct Output {
    buffer: Vec<u8>,
    /// Messages for standard error, which are printed just before the buffer.
    messages: Vec<u8>,
    sink: Box<dyn Write + Send>,
}

impl Output {
    pub fn standard() -> Self {
        Self::new(io::stdout())
    }

    pub fn new(sink: impl Write + Send + 'static) -> Self {
        Self { buffer: Vec::new(), messages: Vec::new(), sink: Box::new(sink) }
    }

    /// The buffer, for the writers of `format` to append to. Call [`spill`](Self::spill) after each
    /// problem.
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.buffer
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.buffer.extend_from_slice(bytes);
        self.spill()
    }

    /// Keeps a message until the next flush, for a stream that may have one for each problem.
    pub fn report(&mut self, message: impl Display) {
        messages::append(&mut self.messages, message);
    }

    /// Prints the messages that were kept, so that another may follow them.
    pub fn report_earlier(&mut self) {
        if !self.messages.is_empty() {
            messages::write(&self.messages);
            self.messages.clear();
        }
    }

    /// Flushes if the buffer is full.
    pub fn spill(&mut self) -> Result<(), Error> {
        if self.buffer.len() + self.messages.len() < SPILL_BYTES { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.report_earlier();
        let sent = send(&mut self.sink, &self.buffer);
        self.buffer.clear();
        sent
    }

    /// Flushes, then sends bytes that were buffered elsewhere without copying them.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.flush()?;
        send(&mut self.sink, bytes)
    }
}

fn send(sink: &mut dyn Write, bytes: &[u8]) -> Result<(), Error> {
    if bytes.is_empty() {
        return Ok(());
    }
    let sent = sink.write_all(bytes).and_then(|()| sink.flush());
    sent.map_err(|error| Error::io("standard output", &error))
}
