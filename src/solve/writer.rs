//! Answers, messages, statistics and proofs, on their way to the standard streams and their files.

use std::fmt::Display;

use search::lock::lock;

use super::options::Settings;
use crate::cli::{Error, Output, Status, messages, progress};

/// What is to be said about some consecutive problems.
#[derive(Clone, Default)]
pub struct Reply {
    /// The text for standard output. Each answer starts with the blank line that separates it
    /// from the one before.
    pub answers: Vec<u8>,
    /// The messages for standard error. Each comes with the length that `answers` had when it was
    /// added, so that a terminal shows both streams in order.
    messages: Vec<(usize, String)>,
    /// The rows for `--stats-file`.
    pub rows: String,
    /// The records for `--proof`.
    pub proofs: String,
    pub status: Status,
}

impl Reply {
    pub fn add_message(&mut self, message: impl Display) {
        self.messages.push((self.answers.len(), message.to_string()));
    }

    /// Roughly how much memory the reply holds.
    pub fn bytes(&self) -> usize {
        let entry = |(_, text): &(usize, String)| size_of::<(usize, String)>() + text.len();
        let messages: usize = self.messages.iter().map(entry).sum();
        size_of::<Self>() + self.answers.len() + self.rows.len() + self.proofs.len() + messages
    }

    pub fn clear(&mut self) {
        self.answers.clear();
        self.messages.clear();
        self.rows.clear();
        self.proofs.clear();
    }
}

pub struct ReplyWriter<'a> {
    output: &'a mut Output,
    settings: &'a Settings,
    has_answered: bool,
    /// The first failure to write, after which nothing more is written.
    result: Result<(), Error>,
    status: Status,
}

impl<'a> ReplyWriter<'a> {
    pub fn new(output: &'a mut Output, settings: &'a Settings) -> Self {
        Self { output, settings, has_answered: false, result: Ok(()), status: Status::SUCCESS }
    }

    /// The exit status of everything written so far.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Writes a reply, and leaves it empty.
    pub fn write(&mut self, reply: &mut Reply) -> Result<(), Error> {
        let is_empty = reply.answers.is_empty()
            && reply.messages.is_empty()
            && reply.rows.is_empty()
            && reply.proofs.is_empty();
        if self.result.is_ok() && !is_empty {
            self.result = self.send(reply);
        }
        self.status = self.status.and(reply.status);
        reply.clear();
        self.result.clone()
    }

    fn send(&mut self, reply: &Reply) -> Result<(), Error> {
        let _hidden = progress::hide();
        // The first answer of the run has no blank line before it.
        let mut sent = usize::from(!self.has_answered && !reply.answers.is_empty());
        self.has_answered |= sent > 0;
        for (position, message) in &reply.messages {
            let position = sent.max(*position);
            self.output.send(&reply.answers[sent..position])?;
            sent = position;
            messages::report(message);
        }
        self.output.send(&reply.answers[sent..])?;
        if let Some(mut file) = self.settings.proof_file.as_ref().map(lock) {
            // An earlier run's proofs go with the first answer, even if this run has no "no".
            if self.has_answered {
                file.drop_old_rows();
            }
            file.write(&reply.proofs);
            file.check()?;
        }
        self.settings.stats_file.as_ref().map(lock).map_or(Ok(()), |mut csv| {
            csv.write(&reply.rows);
            csv.check()
        })
    }
}
