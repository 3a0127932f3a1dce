//! Users' bytes, made safe to show in a message.

use std::fmt::Write;

const EXCERPT_CHARS: usize = 40;

/// Valid UTF-8 on one line: control characters and stray bytes appear as `\xNN`.
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() {
                let _ = write!(text, "\\x{:02x}", u32::from(character));
            } else if is_invisible(character) {
                text.extend(character.escape_unicode());
            } else {
                text.push(character);
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Characters that hide or reorder the text around them.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// The start of a text, escaped and between single quotes.
pub fn quote(bytes: &[u8]) -> String {
    let starts_character = |&at: &usize| bytes[at] & 0xc0 != 0x80;
    let most = bytes.len().min(4 * EXCERPT_CHARS);
    let end = (0..most).filter(starts_character).nth(EXCERPT_CHARS).unwrap_or(most);
    format!("'{}{}'", escape(&bytes[..end]), if end < bytes.len() { "..." } else { "" })
}

/// `1 piece`, `2 pieces`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_stray_bytes_are_spelled_out() {
        assert_eq!(escape(b"a\0\x1b\n\xe9 \xc3\xa9"), "a\\x00\\x1b\\x0a\\xe9 é");
        assert_eq!(escape("\u{202e}".as_bytes()), "\\u{202e}");
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(quote("é".repeat(99).as_bytes()), format!("'{}...'", "é".repeat(40)));
        assert_eq!(quote(b"short"), "'short'");
        assert!(quote(&[0x80; 9999]).len() < 700);
    }
}
