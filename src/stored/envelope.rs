//! Lines of `KEY VALUE`, between `solveur KIND VERSION` and `end CHECKSUM`.
//!
//! The checksum is of the lines before the last, each ended by LF.

use std::fmt::Display;
use std::io::{Read, Write};
use std::str::FromStr;

use format::Note;
use format::checksum::Checksum;
use format::lines::Lines;

/// Version 2 of a shard adds the line `rules`, and version 3 the line `notation`. A shard is written
/// in the oldest version that can hold it.
const LATEST_VERSION: u32 = 3;

/// Appends lines to a buffer, which the caller may empty between them.
pub struct Writer {
    checksum: Checksum,
}

impl Writer {
    pub fn open(out: &mut Vec<u8>, kind: &str, version: u32) -> Self {
        let mut writer = Self { checksum: Checksum::EMPTY };
        writer.field(out, "solveur", format_args!("{kind} {version}"));
        writer
    }

    pub fn field(&mut self, out: &mut Vec<u8>, key: &str, value: impl Display) {
        self.list(out, key, [value]);
    }

    pub fn list(&mut self, out: &mut Vec<u8>, key: &str, words: impl IntoIterator<Item: Display>) {
        let start = out.len();
        out.extend_from_slice(key.as_bytes());
        for word in words {
            let _ = write!(out, " {word}");
        }
        out.push(b'\n');
        self.checksum = self.checksum.and(&out[start..]);
    }

    pub fn close(mut self, out: &mut Vec<u8>) {
        self.field(out, "end", self.checksum);
    }
}

/// Reads one line ahead. Blank lines, line ends and spaces around a line do not count.
pub struct Reader<R> {
    lines: Lines<R>,
    /// The next line, which is empty at the end of input.
    line: String,
    /// What ended the input early, until it is reported.
    failure: Option<String>,
    has_ended: bool,
    checksum: Checksum,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        let (lines, checksum) = (Lines::new(source), Checksum::EMPTY);
        let mut reader =
            Self { lines, line: String::new(), failure: None, has_ended: false, checksum };
        reader.advance();
        reader
    }

    pub fn is_spent(&self) -> bool {
        self.line.is_empty() && self.failure.is_none()
    }

    pub fn is_at(&self, key: &str) -> bool {
        self.value_of(key).is_some()
    }

    pub fn line_number(&self) -> u64 {
        self.lines.count().max(1)
    }

    pub fn is_at_kind(&self, kind: &str) -> bool {
        self.value_of("solveur").is_some_and(|rest| rest.split(' ').next() == Some(kind))
    }

    /// Reads the first line of a file of this kind, and returns its version.
    pub fn open(&mut self, kind: &str) -> Result<u32, Note> {
        self.open_up_to(kind, LATEST_VERSION)
    }

    pub fn open_up_to(&mut self, kind: &str, latest: u32) -> Result<u32, Note> {
        self.checksum = Checksum::EMPTY;
        let version = self.value_of("solveur").and_then(|rest| rest.strip_prefix(kind));
        let article = if kind.starts_with('o') { "an" } else { "a" };
        let opened = match version.and_then(|version| version.strip_prefix(' ')?.parse().ok()) {
            Some(version) if (1..=latest).contains(&version) => Ok(version),
            Some(version) if version > latest => Err(format!(
                "version {version} of the {kind} format needs a newer solveur; this one reads \
                 up to version {latest}"
            )),
            _ if self.line.is_empty() => Err("truncated: it is empty".into()),
            _ => Err(format!("not {article} {kind} file: expected 'solveur {kind} 1'")),
        };
        let opened = opened.map_err(|flaw| self.flaw(flaw));
        self.advance();
        opened
    }

    /// Reads the line `key`, whose value `parse` must accept.
    pub fn field<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Note> {
        let Some(value) = self.value_of(key).and_then(parse) else {
            return Err(self.refuse(&format!("expected a valid '{key}' line")));
        };
        self.advance();
        Ok(value)
    }

    pub fn number<T: FromStr>(&mut self, key: &str) -> Result<T, Note> {
        self.field(key, |text| text.parse().ok())
    }

    /// Reads the last line, and returns the checksum.
    pub fn close(&mut self) -> Result<u64, Note> {
        let (line, Checksum(actual)) = (self.line_number(), self.checksum);
        let parse = |text: &str| u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
        if self.field("end", parse)? != actual {
            return Err(Note { line, text: "damaged: the checksum does not match".into() });
        }
        Ok(actual)
    }

    /// After a flaw, goes to where another file starts.
    pub fn recover(&mut self) {
        while !self.line.is_empty() && !self.is_at("solveur") {
            self.advance();
        }
    }

    pub fn flaw(&mut self, text: impl Into<String>) -> Note {
        Note { line: self.line_number(), text: self.failure.take().unwrap_or_else(|| text.into()) }
    }

    /// A bad line that is also the last of its file was most likely cut short.
    fn refuse(&mut self, cause: &str) -> Note {
        let line = self.line_number();
        if !self.is_at("solveur") {
            self.advance();
        }
        let text = if self.line.is_empty() || self.is_at("solveur") {
            "truncated: it stops before a whole 'end' line".into()
        } else {
            format!("damaged: {cause}")
        };
        Note { line, ..self.flaw(text) }
    }

    fn value_of(&self, key: &str) -> Option<&str> {
        let rest = self.line.strip_prefix(key)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix(' ') }
    }

    fn advance(&mut self) {
        self.checksum = self.checksum.and(self.line.as_bytes()).and(b"\n");
        self.line.clear();
        while self.line.is_empty() && !self.has_ended {
            match self.lines.next_line() {
                Ok(Some(line)) if !line.is_cut => {
                    self.line += &String::from_utf8_lossy(line.text.trim_ascii());
                    continue;
                }
                Ok(Some(_)) => self.failure = Some("the line is too long".into()),
                Err(error) => self.failure = Some(format!("cannot be read: {}", error.kind())),
                Ok(None) => {}
            }
            self.has_ended = true;
        }
    }
}

/// Numbers separated by spaces.
pub fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}

/// Words of the form `3:17`.
pub fn pairs<T>(text: &str, build: impl Fn(usize, usize) -> T) -> Option<Vec<T>> {
    let pair = |word: &str| {
        let (first, second) = word.split_once(':')?;
        Some(build(first.parse().ok()?, second.parse().ok()?))
    };
    text.split_ascii_whitespace().map(pair).collect()
}
