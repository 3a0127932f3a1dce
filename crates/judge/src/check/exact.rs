//! Compares an output with our own bytes, which decoding would hide: line ends, tabs and marks.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::rc::Rc;

use crate::language::{Language, say};
use format::Note;
use format::checksum::Checksum;
use format::text::quote;

/// How many lines are remembered. This is more than any answer and one read ahead take together.
const MAX_LINES: usize = 1 << 18;

/// A hash of each raw line that has been read and not yet compared.
#[derive(Default)]
pub struct Transcript {
    hashes: VecDeque<Checksum>,
    /// How many lines came before those.
    forgotten: u64,
    /// The hash so far of a line whose end has not come.
    unfinished: Option<Checksum>,
    /// Where the last answer ended.
    answered: u64,
}

impl Transcript {
    /// The first difference between the answer on `lines` and `wanted`, or in the gap before it.
    pub fn compare(
        &mut self,
        lines: (u64, u64),
        wanted: &[u8],
        language: Language,
    ) -> Option<Note> {
        let (first, last) = lines;
        let before = std::mem::replace(&mut self.answered, last);
        if before == 0 && first > 1 {
            let text = say!(
                language,
                "nothing may come before the first answer",
                "rien ne doit précéder la première réponse"
            );
            return Some(Note { line: 1, text });
        }
        if before > 0 && (first != before + 2 || !self.holds(before + 1, b"\n")) {
            let text = say!(
                language,
                "one empty line must part answers",
                "une seule ligne vide doit séparer les réponses"
            );
            return Some(Note { line: before + 1, text });
        }
        let mut lines = (first..).zip(wanted.split_inclusive(|&byte| byte == b'\n'));
        let (line, wanted) = lines.find(|&(line, wanted)| !self.holds(line, wanted))?;
        let wanted = quote(&wanted[..wanted.len() - 1]);
        let text = say!(
            language,
            "the exact bytes are {wanted}, then LF",
            "il faut exactement {wanted}, puis LF"
        );
        Some(Note { line, text })
    }

    /// What follows the last answer, once everything is read.
    pub fn leftover(&self, language: Language) -> Option<Note> {
        let lines =
            self.forgotten + self.hashes.len() as u64 + u64::from(self.unfinished.is_some());
        let text = say!(
            language,
            "nothing may come after the last answer",
            "rien ne doit suivre la dernière réponse"
        );
        (lines > self.answered).then_some(Note { line: self.answered + 1, text })
    }

    fn holds(&self, line: u64, bytes: &[u8]) -> bool {
        let index = line.checked_sub(self.forgotten + 1);
        index.and_then(|index| self.hashes.get(index as usize)) == Some(&Checksum::EMPTY.and(bytes))
    }

    fn record(&mut self, bytes: &[u8]) {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.unfinished = Some(self.unfinished.unwrap_or(Checksum::EMPTY).and(part));
            self.hashes.extend(self.unfinished.take_if(|_| part.ends_with(b"\n")));
        }
        let excess = self.hashes.len().saturating_sub(MAX_LINES);
        self.hashes.drain(..excess);
        self.forgotten += excess as u64;
    }
}

/// A reader that keeps a transcript of what passes through it.
pub struct Tee<R> {
    pub source: R,
    pub transcript: Rc<RefCell<Transcript>>,
}

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.transcript.borrow_mut().record(&buffer[..length]);
        Ok(length)
    }
}
