//! The table of commands and flags, from which parsing, help, manual and completions are made.

use super::{Arguments, Error, Output, Status};

pub struct Command {
    pub name: &'static str,
    /// Whether a link to the binary under this name runs the command.
    pub is_link: bool,
    /// Each form of the command, after its name.
    pub usage: &'static [&'static str],
    /// One short line, for the list of commands.
    pub summary: &'static str,
    /// Paragraphs, parted by blank lines. Help wraps them, but for lines that start with a space.
    pub details: &'static str,
    /// Besides [`LANGUAGE`], [`HELP`] and [`VERSION`], which every command takes.
    pub flags: &'static [Flag],
    pub operands: Operands,
    /// Whole shell lines.
    pub examples: &'static [&'static str],
    pub run: fn(&Arguments, &mut Output) -> Result<Status, Error>,
}

/// How flags are told from operands. `--` always ends the flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operands {
    /// They mix freely, and an unknown flag is an error.
    Anywhere,
    /// The first operand ends the flags, as the rest belongs to another program.
    Last,
    /// An unknown flag is an operand, as judges pass arguments of their own.
    Raw,
}

#[derive(Clone, Copy)]
pub struct Flag {
    /// With its dashes.
    pub name: &'static str,
    pub short: Option<char>,
    /// What the help calls its value, if it takes one.
    pub value: Option<&'static str>,
    /// The only values allowed, unless empty.
    pub choices: &'static [&'static str],
    pub help: &'static str,
}

pub const HELP: Flag = Flag::switch("--help", "Print this help").or('h');
pub const VERSION: Flag = Flag::switch("--version", "Print the version").or('V');
pub const LANGUAGE: Flag =
    Flag::value("--language", "CODE", "Give reasons and errors in en (default) or fr")
        .among(&["en", "fr"]);

impl Command {
    pub fn all_flags(&self) -> impl Iterator<Item = &'static Flag> + Clone + use<> {
        // A command may describe `--language` in its own words.
        let is_listed = self.flags.iter().any(|flag| flag.name == LANGUAGE.name);
        self.flags.iter().chain((!is_listed).then_some(&LANGUAGE)).chain([&HELP, &VERSION])
    }
}

impl Flag {
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, short: None, value: None, choices: &[], help }
    }

    pub const fn value(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self { value: Some(value), ..Self::switch(name, help) }
    }

    pub const fn among(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }

    /// Adds a one-letter form.
    pub const fn or(self, short: char) -> Self {
        Self { short: Some(short), ..self }
    }
}
