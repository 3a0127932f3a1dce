//! Standard output: one buffer, flushed explicitly, and one place for its errors.

use std::io::{self, Write};

use super::Error;

/// What a pipe holds.
pub const SPILL_BYTES: usize = 64 << 10;

pub struct Output {
    buffer: Vec<u8>,
    sink: Box<dyn Write + Send>,
}

impl Output {
    pub fn standard() -> Self {
        Self::new(io::stdout())
    }

    pub fn new(sink: impl Write + Send + 'static) -> Self {
        Self { buffer: Vec::new(), sink: Box::new(sink) }
    }

    /// For the writers of `format` to append to. Call [`spill`](Self::spill) now and then.
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.buffer
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.buffer.extend_from_slice(bytes);
        self.spill()
    }

    /// Flushes if the buffer is full.
    pub fn spill(&mut self) -> Result<(), Error> {
        if self.buffer.len() < SPILL_BYTES { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<(), Error> {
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
