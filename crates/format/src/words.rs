//! Splitting a line of a list into words, and reading the numbers among them.

use crate::messages::{Message, input};
use crate::text::quote;

/// The words of a line, up to a comment. Spaces, commas, semicolons, brackets and quotes separate
/// them.
pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let parts = |byte: &u8| {
        matches!(byte, b' ' | b',' | b';' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'"')
    };
    line.split(parts).filter(|word| !word.is_empty()).take_while(|word| !is_comment(word))
}

/// Whether a text starts with `#` or `//`. A spreadsheet's errors such as `#REF!` are no comments,
/// because each stands where a number should.
#[inline]
pub fn is_comment(text: &[u8]) -> bool {
    const ERRORS: [&str; 6] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!"];
    match text {
        [b'#', rest @ ..] => !ERRORS.iter().any(|error| rest.starts_with(error.as_bytes())),
        _ => text.starts_with(b"//"),
    }
}

/// The whole number that a word spells. A number that is too large becomes the largest.
pub fn number(word: &[u8]) -> Option<i64> {
    let (sign, digits) = match word {
        // Word processors put a minus sign or an en dash for a hyphen.
        [b'-', digits @ ..] | [0xe2, 0x88, 0x92, digits @ ..] | [0xe2, 0x80, 0x93, digits @ ..] => {
            (-1, digits)
        }
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let push = |number: i64, digit: &u8| {
        let digit = char::from(*digit).to_digit(10)?;
        Some(number.saturating_mul(10).saturating_add(digit.into()))
    };
    digits.first().and(digits.iter().try_fold(0, push)).map(|number| sign * number)
}

/// Like [`number`], but also as programs that compute in floating point export it: `7.0`, `7e+00`.
pub fn exported_number(word: &[u8]) -> Option<i64> {
    number(word).or_else(|| {
        let text = str::from_utf8(word).ok().filter(|text| text.len() <= 32)?;
        // `1.` numbers a title, and `1.000` may be a thousand.
        let is_doubtful = text.split_once('.').is_some_and(|(_, rest)| matches!(rest.len(), 0 | 3));
        let value = text.parse::<f64>().ok().filter(|value| value.fract() == 0.0)?;
        (!is_doubtful).then_some(value as i64)
    })
}

pub fn whole_number(word: &[u8]) -> Result<i64, Message> {
    exported_number(word).ok_or_else(|| input::not_whole(&quote(word)))
}

/// A colour that is not a number, such as `R`, `fox/head` or `4h`. The text is stored in place, so
/// that options which hold a name can be copied freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    bytes: [u8; Self::MAX_BYTES],
    length: u8,
}

impl Name {
    pub const MAX_BYTES: usize = 40;

    /// Checks that a word can name a colour. A space becomes `_`, so that answers can be read back.
    pub fn new(word: &[u8]) -> Result<Self, Message> {
        let text = Self::text_of(word)
            .ok_or_else(|| input::not_a_colour(&quote(word), Self::MAX_BYTES))?;
        let mut bytes = [0; Self::MAX_BYTES];
        bytes[..text.len()].copy_from_slice(text.replace(' ', "_").as_bytes());
        Ok(Self { bytes, length: text.len() as u8 })
    }

    /// The name that a word spells, if it is one: letters and digits, perhaps with the marks that
    /// join or sign them. Single quotes around the word are dropped, as in a Python list.
    fn text_of(word: &[u8]) -> Option<&str> {
        let word = if let [b'\'', inner @ .., b'\''] = word { inner } else { word };
        let text = str::from_utf8(word).ok().filter(|text| text.len() <= Self::MAX_BYTES)?;
        let is_allowed = |mark: char| mark.is_alphanumeric() || "/_-+.' ".contains(mark);
        // `1.5` and `1-2` are mistyped numbers, but `1+` and `1/2` are halves.
        let is_half =
            text.trim_end_matches(['+', '-', '\'']).parse::<u32>().is_ok() || text.contains('/');
        let is_word = text.contains(char::is_alphabetic) || is_half;
        let starts_well =
            text.strip_prefix(['+', '-']).unwrap_or(text).starts_with(char::is_alphanumeric);
        (text.chars().all(is_allowed) && is_word && starts_well).then_some(text)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_between_any_separators() {
        let numbers: Vec<_> =
            words(b"(1, -1);+07 - 2x 99999999999999999999 # 5").map(number).collect();
        assert_eq!(numbers, [Some(1), Some(-1), Some(7), None, None, Some(i64::MAX)]);
    }

    #[test]
    fn floating_point_is_read_only_when_plainly_whole() {
        let read = |word: &str| exported_number(word.as_bytes());
        assert_eq!(["7.0", "-1.00", "1.2000e+01"].map(read), [7, -1, 12].map(Some));
        assert_eq!(["7.5", "7.", "1.000", "inf", "NaN"].map(read), [None; 5]);
    }
}
