//! Writing the replies of several threads in the order of the input.

use std::collections::BTreeMap;

use crate::cli::Error;
use crate::solve::writer::{Reply, ReplyWriter};

/// No more input is read while this much output waits behind a slow problem.
const MAX_WAITING_BYTES: usize = 2 << 20;

/// Batches are numbered from 0, and the reply to each is written after those before it.
pub struct OrderedWriter<'a, 'w> {
    writer: &'a mut ReplyWriter<'w>,
    /// The number of the first batch whose reply has not been written.
    next: u64,
    waiting: BTreeMap<u64, Reply>,
    waiting_bytes: usize,
}

impl<'a, 'w> OrderedWriter<'a, 'w> {
    pub fn new(writer: &'a mut ReplyWriter<'w>) -> Self {
        Self { writer, next: 0, waiting: BTreeMap::new(), waiting_bytes: 0 }
    }

    pub fn is_next(&self, batch: u64) -> bool {
        self.next == batch
    }

    pub fn is_full(&self) -> bool {
        self.waiting_bytes > MAX_WAITING_BYTES
    }

    /// Takes the whole reply to a batch, and leaves it empty.
    pub fn finish(&mut self, batch: u64, reply: &mut Reply) -> Result<(), Error> {
        if !self.is_next(batch) {
            self.waiting_bytes += reply.bytes();
            self.waiting.insert(batch, reply.clone());
            reply.clear();
            return Ok(());
        }
        self.writer.write(reply)?;
        self.next += 1;
        while let Some(mut reply) = self.waiting.remove(&self.next) {
            self.waiting_bytes -= reply.bytes();
            self.writer.write(&mut reply)?;
            self.next += 1;
        }
        Ok(())
    }

    /// Writes the first part of a reply, if no earlier batch is unfinished.
    pub fn write_early(&mut self, batch: u64, reply: &mut Reply) -> Result<(), Error> {
        if self.is_next(batch) { self.writer.write(reply) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::cli::{Arguments, Output};
    use crate::solve::COMMAND;
    use crate::solve::options::Settings;

    #[test]
    fn replies_are_written_in_the_order_of_their_batches() {
        let settings = Settings::parse(&Arguments::parse(&COMMAND, &[]).unwrap()).unwrap();
        let (reader, pipe) = io::pipe().unwrap();
        let mut output = Output::new(pipe);
        let mut writer = ReplyWriter::new(&mut output, &settings);
        let mut ordered = OrderedWriter::new(&mut writer);
        for (batch, answer) in [(2, "\nc\n"), (1, "\nb\n"), (3, "\nd\n"), (0, "\na\n")] {
            let mut reply = Reply::default();
            reply.answers.extend(answer.bytes());
            ordered.finish(batch, &mut reply).unwrap();
        }
        drop(output);
        assert_eq!(io::read_to_string(reader).unwrap(), "a\n\nb\n\nc\n\nd\n");
    }
}
