//! Why a request fails. The page has a sentence for each kind, in each of its languages.

use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Error {
    /// A message of the solver's crates, which is shown as it is.
    Worded {
        text: String,
    },
    /// No puzzle has this position: two pieces share a cell, for example.
    Damaged,
    /// The board has more cells than the page can draw.
    TooLarge {
        cells: usize,
    },
    /// A side of the board is longer than the solver allows.
    TooLong {
        most: usize,
    },
    TooManyColours {
        most: usize,
    },
    /// The value of this option cannot be read.
    BadOption {
        option: &'static str,
    },
    /// A bug in solveur.
    Internal {
        text: String,
    },
}

impl From<String> for Error {
    fn from(text: String) -> Self {
        Self::Worded { text }
    }
}

impl From<format::messages::Message> for Error {
    fn from(message: format::messages::Message) -> Self {
        message.to_string().into()
    }
}

impl From<puzzle::verify::Fault> for Error {
    fn from(fault: puzzle::verify::Fault) -> Self {
        Self::Internal { text: format!("a board failed verification: {fault:?}") }
    }
}
