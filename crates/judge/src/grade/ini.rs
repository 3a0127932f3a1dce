//! Reads the teacher's settings: lines of `[section]` and `key = value`, with comments.

use format::Note;
use format::lines::Lines;
use format::text::quote;

/// No setting needs a larger number, and sums of such numbers stay exact enough.
const MAX_NUMBER: f64 = 1e6;

pub enum Entry<'a> {
    Section(&'a str),
    /// The key is in small letters, with hyphens between its words.
    Setting {
        key: &'a str,
        value: &'a str,
    },
}

/// Shows each entry to `take`, with its line, and stops at the first one that is refused.
///
/// A `#` after a space starts a comment, except in the value of one of the `prose_keys`.
pub fn read(
    text: &[u8],
    prose_keys: &[&str],
    mut take: impl FnMut(u64, Entry) -> Result<(), String>,
) -> Result<(), Note> {
    let mut lines = Lines::new(text);
    while let Some(line) = lines.next_line().map_err(|error| Note::new(1, error.to_string()))? {
        let whole = format!(" {}", String::from_utf8_lossy(line.text));
        let text = whole.split(" #").next().unwrap_or_default().trim();
        let taken = if text.is_empty() || text.starts_with(';') {
            Ok(())
        } else if let Some(name) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            take(line.number, Entry::Section(name.trim()))
        } else if let Some((key, value)) = text.split_once('=') {
            let key = key.trim().to_lowercase().replace(['_', ' '], "-");
            let prose = whole.split_once('=').filter(|_| prose_keys.contains(&key.as_str()));
            let value = prose.map_or(value, |(_, prose)| prose).trim();
            take(line.number, Entry::Setting { key: &key, value })
        } else {
            Err(format!("expected 'key = value' or '[name]', not {}", quote(text.as_bytes())))
        };
        taken.map_err(|cause| Note::new(line.number, cause))?;
    }
    Ok(())
}

/// Reads a number from 0, with a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number| (0.0..=MAX_NUMBER).contains(number))
}
