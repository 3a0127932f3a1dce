//! UTF-16 to UTF-8, for input that starts with its byte order mark.

use std::io::{self, ErrorKind, Read};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Undecided,
    Bytes,
    Utf16 { big_endian: bool },
}

/// Passes bytes through, or decodes them. It never reads again while it has something to give.
pub struct Decoder<R> {
    source: R,
    encoding: Encoding,
    /// Read, but not decoded yet.
    raw: Vec<u8>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, encoding: Encoding::Undecided, raw: Vec::new() }
    }

    /// Like [`Read::read`], for a buffer of a few dozen bytes or more.
    pub fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.encoding == Encoding::Bytes {
            return read_some(&mut self.source, out);
        }
        loop {
            // Two bytes of UTF-16 make at most three of UTF-8.
            let half = out.len() / 2;
            let read = read_some(&mut self.source, &mut out[..half])?;
            self.raw.extend_from_slice(&out[..read]);
            if self.encoding == Encoding::Undecided {
                self.encoding = match self.raw[..] {
                    [0xff | 0xfe] if read > 0 => continue,
                    [0xff, 0xfe, ..] => Encoding::Utf16 { big_endian: false },
                    [0xfe, 0xff, ..] => Encoding::Utf16 { big_endian: true },
                    _ => Encoding::Bytes,
                };
            }
            let Encoding::Utf16 { big_endian } = self.encoding else {
                let raw = std::mem::take(&mut self.raw);
                out[..raw.len()].copy_from_slice(&raw);
                return Ok(raw.len());
            };
            let written = self.decode(big_endian, read == 0, out);
            if written > 0 || read == 0 {
                return Ok(written);
            }
        }
    }

    fn decode(&mut self, big_endian: bool, is_last: bool, out: &mut [u8]) -> usize {
        let from_bytes = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        let mut pairs = self.raw.as_chunks::<2>().0;
        let opens_surrogate = |&pair| (0xd800..0xdc00).contains(&from_bytes(pair));
        if !is_last && pairs.last().is_some_and(opens_surrogate) {
            pairs = &pairs[..pairs.len() - 1];
        }
        let mut written = 0;
        for character in char::decode_utf16(pairs.iter().copied().map(from_bytes)) {
            let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
            written += character.encode_utf8(&mut out[written..]).len();
        }
        let decoded = 2 * pairs.len();
        self.raw.drain(..decoded);
        written
    }
}

fn read_some(source: &mut impl Read, out: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(out) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
