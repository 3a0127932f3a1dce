//! Bytes to data and back.

pub mod checksum;
pub mod drawn;
pub mod exchange;
pub mod lines;
pub mod names;
pub mod picture;
pub mod squares;
pub mod stored;
pub mod stream;
pub mod text;
pub mod triominos;

/// The answer when a problem is proved impossible.
pub const NO_SOLUTION: &str = "pas de solution.";
/// The answer when a problem is malformed or past a limit.
pub const MALFORMED: &str = "format incorrect.";
/// The answer when the work ended before the question was settled.
pub const LIMIT_REACHED: &str = "limite atteinte.";

/// Appends a number in decimal.
pub fn write_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
