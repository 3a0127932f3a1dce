//! The table of commands and flags, from which parsing, help, manual and completions are made.

use super::{Arguments, Error, Output, Status};

pub struct Command {
    pub name: &'static str,
    /// Whether a link to the binary under this name runs the command.
    pub is_link: bool,
    /// The ways to call the command, each without its name.
    pub usage: &'static [&'static str],
    /// One short line, for the list of commands.
    pub summary: &'static str,
    /// The explanation, in paragraphs that blank lines separate. The help wraps every line that
    /// does not start with a space.
    pub details: &'static str,
    /// The flags other than [`LANGUAGE`], [`HELP`] and [`VERSION`], which every command takes. They
    /// come in groups, so that commands can share some.
    pub flags: &'static [&'static [Flag]],
    pub operands: Operands,
    /// Each example is a whole shell command.
    pub examples: &'static [&'static str],
    pub run: fn(&Arguments, &mut Output) -> Result<Status, Error>,
}

/// How flags are told from operands. `--` always ends the flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operands {
    /// Flags and operands mix freely, and an unknown flag is an error.
    Anywhere,
    /// The first operand ends the flags, as the rest belongs to another program.
    Last,
    /// An unknown flag is an operand, as judges pass arguments of their own.
    Raw,
}

#[derive(Clone, Copy)]
pub struct Flag {
    /// The long name, with its dashes.
    pub name: &'static str,
    pub short: Option<char>,
    /// What the help calls the flag's value, or `None` for a switch.
    pub value: Option<&'static str>,
    /// The values allowed. An empty list allows any value.
    pub choices: &'static [&'static str],
    pub help: &'static str,
}

pub const HELP: Flag =
    Flag::switch("--help", "Print the help: one screen with -h, all of it with --help").or('h');
pub const VERSION: Flag = Flag::switch("--version", "Print the version").or('V');
pub const LANGUAGE: Flag =
    Flag::value("--language", "CODE", "Give reasons and errors in en (default) or fr")
        .among(&["en", "fr"]);

impl Command {
    pub fn own_flags(&self) -> impl Iterator<Item = &'static Flag> + Clone + use<> {
        self.flags.iter().copied().flatten()
    }

    pub fn all_flags(&self) -> impl Iterator<Item = &'static Flag> + Clone + use<> {
        // A command may describe `--language` in its own words.
        let is_listed = self.own_flags().any(|flag| flag.name == LANGUAGE.name);
        self.own_flags().chain((!is_listed).then_some(&LANGUAGE)).chain([&HELP, &VERSION])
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
