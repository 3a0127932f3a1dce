//! The catalogue of messages, in English and French, for the command line and the editor alike.
//!
//! Each entry is a function that returns a [`Message`] in the selected [`Language`]. Only the macro
//! `catalogue!` makes a `Message`, and the macro needs both texts, so no message can exist in one
//! language only. A text that names an unknown argument does not compile either.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Defines one function for each entry `name(arguments) { "English", "French" }`.
macro_rules! catalogue {
    ($(
        $(#[$doc:meta])*
        $name:ident($($argument:ident: $type:ty),* $(,)?) { $english:literal, $french:literal $(,)? }
    )*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n\n`", $english, "`")]
        #[cold]
        pub fn $name($($argument: $type),*) -> super::Message {
            super::Message($crate::say!(super::Language::selected(), $english, $french))
        }
    )*};
}

pub mod exchange;
pub mod generator;
pub mod input;
pub mod nouns;
pub mod reasons;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    French,
}

static IS_FRENCH: AtomicBool = AtomicBool::new(false);

impl Language {
    /// Reads `en` or `fr`.
    pub fn parse(code: &str) -> Option<Self> {
        match code {
            "en" => Some(Self::English),
            "fr" => Some(Self::French),
            _ => None,
        }
    }

    /// Makes this the language of every later message of the process, as a locale would.
    pub fn select(self) {
        IS_FRENCH.store(self == Self::French, Relaxed);
    }

    pub fn selected() -> Self {
        if IS_FRENCH.load(Relaxed) { Self::French } else { Self::English }
    }
}

/// `format!` in a given language: `say!(language, "line {line}", "ligne {line}")`.
#[macro_export]
macro_rules! say {
    ($language:expr, $english:literal, $french:literal $(,)?) => {
        match $language {
            $crate::messages::Language::English => format!($english),
            $crate::messages::Language::French => format!($french),
        }
    };
}

/// A text from the catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(String);

impl Message {
    /// The message, about a line of the input.
    pub fn at(self, line: u64) -> crate::Note {
        crate::Note { line, text: self.0 }
    }
}

impl Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Message {}

impl From<Message> for String {
    fn from(message: Message) -> Self {
        message.0
    }
}
