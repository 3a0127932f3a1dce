//! Reading and writing every text that solveur exchanges with its users.
//!
//! The main job reads problems with [`stream`], which gets its [`lines`] from the input, and writes
//! solutions with [`answer`]. [`triominos`] and [`squares`] lay out the two formats, and all that
//! is said to the user about an input comes from the catalogue in [`messages`].

pub mod answer;
pub mod checksum;
mod classify;
mod colours;
mod conventions;
pub mod csv;
mod dialects;
pub mod drawn;
pub mod exchange;
pub mod explain;
pub mod lines;
pub mod list;
pub mod messages;
pub mod misreading;
pub mod names;
pub mod picture;
pub mod report;
pub mod rules;
pub mod squares;
pub mod stream;
pub mod text;
pub mod triominos;
mod words;

/// The answer when a problem is proved impossible.
pub const NO_SOLUTION: &str = "pas de solution.";
/// The answer when a problem is malformed or past a limit.
pub const MALFORMED: &str = "format incorrect.";
/// The answer when the work ended before the question was settled.
pub const LIMIT_REACHED: &str = "limite atteinte.";
/// The answer when the verifier rejects what the search found.
pub const INTERNAL_ERROR: &str = "erreur interne.";

/// Something to tell the user about a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub line: u64,
    pub text: String,
}

impl Note {
    pub fn new(line: u64, text: impl Into<String>) -> Self {
        Self { line, text: text.into() }
    }
}

/// Why a line that was cut short cannot be read.
fn too_long() -> messages::Message {
    messages::input::line_too_long(lines::MAX_LINE_BYTES >> 20)
}

/// Appends a number in decimal.
pub fn write_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
