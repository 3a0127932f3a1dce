use super::*;

/// Gives at most `step` bytes a read, like a slow pipe.
pub struct Trickle<'a> {
    pub bytes: &'a [u8],
    pub step: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let most = self.step.min(out.len());
        self.bytes.read(&mut out[..most])
    }
}

fn assert_lines(bytes: &[u8], expected: &[&str]) {
    for step in [1, 2, 3, 1000] {
        let mut lines = Lines::new(Trickle { bytes, step });
        for (number, text) in (1..).zip(expected) {
            let line = lines.next_line().unwrap().unwrap();
            assert_eq!((line.number, &*String::from_utf8_lossy(line.text)), (number, *text));
        }
        assert!(lines.next_line().unwrap().is_none());
    }
}

#[test]
fn every_line_end_counts_once() {
    assert_lines(b"a\r\nb\rc\n\r\n\rd", &["a", "b", "c", "", "", "d"]);
    assert_lines(b"", &[]);
}

#[test]
fn marks_vanish_and_spaces_become_plain() {
    assert_lines("\u{feff}a\tb\u{a0}à\u{202f}\nc\x1a".as_bytes(), &["a b à ", "c"]);
    assert_lines(b"\xef\xbb\xbfa\xa0\xa0b", &["a  b"]);
}

#[test]
#[cfg(feature = "utf16")]
fn utf16_is_decoded_in_both_orders() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "\u{feff}é😀\r\nb".encode_utf16().flat_map(to_bytes).collect();
        assert_lines(&bytes, &["é😀", "b"]);
    }
}

#[test]
fn a_line_is_cut_only_past_the_limit() {
    for extra in [0, 1, 1 << 20] {
        let long = io::repeat(b'x').take((MAX_LINE_BYTES + extra) as u64);
        let mut lines = Lines::new(long.chain(&b"\r\nnext"[..]));
        assert_eq!(lines.next_line().unwrap().unwrap().is_cut, extra > 0);
        let next = lines.next_line().unwrap().unwrap();
        assert_eq!((next.number, next.text), (2, &b"next"[..]));
    }
}
