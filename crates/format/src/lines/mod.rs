//! Splitting an input into numbered lines. A line may end with LF, CR or both. With the feature
//! `utf16`, an input that starts with the byte order mark of UTF-16 is decoded first.
//!
//! Reading is separate from taking lines, so that a caller knows when it may have to wait.

use std::io::{self, ErrorKind, Read};

/// A longer line is cut short, so that no input can take unbounded memory.
pub const MAX_LINE_BYTES: usize = 64 << 20;
const READ_BYTES: usize = 64 << 10;
/// Reads start this small, since clearing a large buffer would slow a process that has one problem.
const FIRST_READ_BYTES: usize = 8 << 10;
/// The bytes that are kept are moved so that the next read starts at a multiple of this. On AMD
/// processors, the kernel can take four times as long to copy to other addresses.
const READ_ALIGNMENT: usize = 64;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const CTRL_Z: u8 = 0x1a;

/// One line, without its end. Tabs and Unicode spaces have become plain spaces.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The number of the line, from 1.
    pub number: u64,
    /// The bytes of the line. They are usually UTF-8, but nothing has checked that.
    pub text: &'a [u8],
    /// Whether the line is past [`MAX_LINE_BYTES`], so that `text` is only its start.
    pub is_cut: bool,
}

/// The lines of a source. The buffer grows only as far as the longest line needs.
pub struct Lines<R> {
    #[cfg(feature = "utf16")]
    source: encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>,
    #[cfg(not(feature = "utf16"))]
    source: R,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has not been taken yet, and `buffer[start..searched]` has no line end.
    start: usize,
    searched: usize,
    end: usize,
    /// How much the next read asks for.
    read_bytes: usize,
    /// How many lines have been taken.
    number: u64,
    /// Whether the last line ended with CR, so that an LF that follows belongs to it.
    after_cr: bool,
    /// Whether the rest of a cut line has still to be dropped.
    in_cut_line: bool,
    source_ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        #[cfg(feature = "utf16")]
        let source = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Self {
            source,
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            end: 0,
            read_bytes: FIRST_READ_BYTES,
            number: 0,
            after_cr: false,
            in_cut_line: false,
            source_ended: false,
        }
    }

    /// The next line, reading as much as it takes, or `None` at the end of input.
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        while !self.has_line() && !self.source_ended {
            self.fill()?;
        }
        Ok(self.buffered_line())
    }

    /// The next line, if it can be had without reading.
    pub fn buffered_line(&mut self) -> Option<Line<'_>> {
        if !self.has_line() {
            return None;
        }
        let is_cut = self.searched - self.start > MAX_LINE_BYTES;
        let line = self.start..if is_cut { self.start + READ_BYTES } else { self.searched };
        let is_ended = self.searched < self.end;
        self.after_cr = is_ended && self.buffer[self.searched] == b'\r';
        self.in_cut_line = !is_ended;
        self.move_to(self.searched + usize::from(is_ended));
        self.number += 1;
        Some(Line { number: self.number, text: tidy(&mut self.buffer[line]), is_cut })
    }

    /// Whether [`fill`](Self::fill) has met the end of input.
    pub fn source_ended(&self) -> bool {
        self.source_ended
    }

    /// Reads from the source once. Every read goes through here, and may block.
    pub fn fill(&mut self) -> io::Result<()> {
        if self.start >= READ_ALIGNMENT {
            let kept_end = self.buffer.as_ptr().addr() + self.end - self.start;
            let start = kept_end.next_multiple_of(READ_ALIGNMENT) - kept_end;
            self.buffer.copy_within(self.start..self.end, start);
            self.searched -= self.start - start;
            self.end -= self.start - start;
            self.start = start;
        }
        let room = self.end + self.read_bytes;
        if self.buffer.len() < room {
            self.grow(room)?;
        }
        let read = loop {
            match self.source.read(&mut self.buffer[self.end..room]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += read;
        if read >= FIRST_READ_BYTES / 2 {
            self.read_bytes = READ_BYTES;
        }
        self.source_ended = read == 0;
        Ok(())
    }

    /// The bytes that have been read but not taken, for the fast path, which finds its own line ends.
    #[inline]
    pub fn ahead(&mut self) -> &[u8] {
        self.finish_crlf();
        if self.in_cut_line { &[] } else { &self.buffer[self.start..self.end] }
    }

    /// Takes whole lines from [`ahead`](Self::ahead). The last of them must end with LF.
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.move_to(self.start + bytes);
        self.number += lines;
    }

    /// How many lines have been taken.
    pub fn count(&self) -> u64 {
        self.number
    }

    /// Makes the buffer `room` bytes long. A lack of memory is an error here, not an abort.
    fn grow(&mut self, room: usize) -> io::Result<()> {
        if self.buffer.capacity() < room {
            let capacity = (room + room / 2).min(MAX_LINE_BYTES + 2 * READ_BYTES).max(room);
            self.buffer.try_reserve_exact(capacity - self.buffer.len())?;
        }
        self.buffer.resize(room, 0);
        Ok(())
    }

    fn move_to(&mut self, start: usize) {
        (self.start, self.searched) = (start, start);
    }

    /// Moves `searched` to the end of the next line, and says whether all of it is here.
    fn has_line(&mut self) -> bool {
        if self.in_cut_line {
            self.search();
            self.in_cut_line = self.searched == self.end;
            self.after_cr = !self.in_cut_line && self.buffer[self.searched] == b'\r';
            self.move_to(self.searched + usize::from(!self.in_cut_line));
        }
        self.finish_crlf();
        self.search();
        let length = self.searched - self.start;
        self.searched < self.end || length > MAX_LINE_BYTES || (self.source_ended && length > 0)
    }

    /// Skips the LF of a CRLF, which may have come in a later read than its CR.
    #[inline]
    fn finish_crlf(&mut self) {
        if self.after_cr && self.start < self.end {
            self.after_cr = false;
            self.move_to(self.start + usize::from(self.buffer[self.start] == b'\n'));
        }
    }

    /// Moves `searched` to the next line end, or to the end of what has been read.
    fn search(&mut self) {
        let rest = &self.buffer[self.searched..self.end];
        self.searched += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    }
}

/// Makes every kind of space plain, and drops the marks that editors leave around a file. Files
/// get concatenated, so those marks may stand on any line.
fn tidy(line: &mut [u8]) -> &[u8] {
    if line.iter().fold(true, |plain, byte| plain & (b' '..=b'~').contains(byte)) {
        return line;
    }
    let (mut from, mut to) = (0, 0);
    while from < line.len() {
        // How many bytes the next character takes, and the byte that replaces it.
        let (width, byte) = match &line[from..] {
            [b'\t' | 0x0b | 0x0c, ..] => (1, Some(b' ')),
            // In UTF-8: the no-break space, the typographic spaces, then the zero-width space.
            [0xc2, 0xa0, ..] => (2, Some(b' ')),
            [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => (3, Some(b' ')),
            [0xe2, 0x80, 0x8b, ..] => (3, None),
            // The no-break space of Latin-1, unless it continues a UTF-8 character.
            [0xa0, ..] if to == 0 || line[to - 1].is_ascii() => (1, Some(b' ')),
            [CTRL_Z, rest @ ..] if to == 0 || rest.is_empty() => (1, None),
            rest if rest.starts_with(BYTE_ORDER_MARK) => (3, None),
            rest => (1, Some(rest[0])),
        };
        from += width;
        if let Some(byte) = byte {
            line[to] = byte;
            to += 1;
        }
    }
    &line[..to]
}

#[cfg(test)]
pub mod tests;
