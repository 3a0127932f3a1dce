//! A command line, checked against its command's table.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::messages::quoted;
use super::{Command, Error, Flag, Operands, spelling};
use format::text::quote;

pub struct Arguments {
    command: &'static Command,
    /// The flags given, in order, each with its value. A switch has an empty value.
    flags: Vec<(&'static Flag, OsString)>,
    operands: Vec<OsString>,
    /// The one-letter forms that were typed, since `-h` prints less than `--help`.
    letters: Vec<u8>,
}

impl Arguments {
    pub fn parse(command: &'static Command, words: &[OsString]) -> Result<Self, Error> {
        let mut arguments =
            Self { command, flags: Vec::new(), operands: Vec::new(), letters: Vec::new() };
        let mut words = words.iter();
        while let Some(word) = words.next().filter(|&word| word != "--") {
            let Some((name, attached)) = split_flag(word) else {
                arguments.operands.push(word.clone());
                if command.operands == Operands::Last {
                    break;
                }
                continue;
            };
            match command.all_flags().find(|flag| is_named(flag, name)) {
                Some(flag) => {
                    arguments.letters.extend((name.len() == 2).then(|| name[1]));
                    arguments.take(flag, attached, &mut words)?;
                }
                None if command.operands == Operands::Raw => arguments.operands.push(word.clone()),
                None => return Err(arguments.unknown_flag(name, word)),
            }
        }
        arguments.operands.extend(words.cloned());
        Ok(arguments)
    }

    fn take(
        &mut self,
        flag: &'static Flag,
        attached: Option<&OsStr>,
        words: &mut std::slice::Iter<OsString>,
    ) -> Result<(), Error> {
        let value = match (flag.value, attached) {
            (None, None) => OsStr::new(""),
            (None, Some(_)) => return Err(self.misuse(format!("{} takes no value", flag.name))),
            (Some(_), Some(value)) => value,
            (Some(what), None) => words
                .next()
                .ok_or_else(|| self.misuse(format!("{} needs a value: {what}", flag.name)))?,
        };
        if !flag.choices.is_empty() && !flag.choices.iter().any(|&choice| value == choice) {
            return Err(self.bad_value(
                flag,
                value,
                &format!("one of {}", flag.choices.join(", ")),
            ));
        }
        self.flags.push((flag, value.to_owned()));
        Ok(())
    }

    pub fn command(&self) -> &'static Command {
        self.command
    }

    pub fn operands(&self) -> &[OsString] {
        &self.operands
    }

    pub fn has(&self, flag: &Flag) -> bool {
        self.value(flag).is_some()
    }

    /// Whether a flag was given in its one-letter form.
    pub fn has_short(&self, flag: &Flag) -> bool {
        flag.short.is_some_and(|letter| self.letters.contains(&(letter as u8)))
    }

    /// The last value given to a flag.
    pub fn value(&self, flag: &Flag) -> Option<&OsStr> {
        self.flags.iter().rfind(|(given, _)| given.name == flag.name).map(|(_, value)| &**value)
    }

    /// The value of a flag that has choices.
    pub fn choice(&self, flag: &Flag) -> Option<&'static str> {
        let value = self.value(flag)?;
        flag.choices.iter().copied().find(|&choice| value == choice)
    }

    /// A flag's value as `parse` reads it. `expected` completes "--flag takes ...".
    pub fn parsed<T>(
        &self,
        flag: &Flag,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(value) = self.value(flag) else { return Ok(None) };
        value
            .to_str()
            .and_then(parse)
            .map(Some)
            .ok_or_else(|| self.bad_value(flag, value, expected))
    }

    /// A whole number, which may be written `1000000`, `1_000_000`, `1e6` or `2.5e6`.
    pub fn number(&self, flag: &Flag, range: RangeInclusive<u64>) -> Result<Option<u64>, Error> {
        if !self.has(flag) {
            return Ok(None);
        }
        let expected = match (range.start(), range.end()) {
            (least, &u64::MAX) => format!("a whole number from {least}"),
            (least, most) => format!("a whole number from {least} to {most}"),
        };
        self.parsed(flag, &expected, |text| whole_number(text).filter(|n| range.contains(n)))
    }

    /// Refuses two flags that make no sense together.
    pub fn exclude(&self, one: &Flag, other: &Flag) -> Result<(), Error> {
        if self.has(one) && self.has(other) {
            return Err(self.misuse(format!("{} cannot be used with {}", one.name, other.name)));
        }
        Ok(())
    }

    /// An error of usage, which points to the help.
    pub fn misuse(&self, cause: impl Display) -> Error {
        Error::new(format!("{cause} (see 'solveur {} --help')", self.command.name))
    }

    fn bad_value(&self, flag: &Flag, value: &OsStr, expected: &str) -> Error {
        self.misuse(format!("{} takes {expected}, not {}", flag.name, quoted(value)))
    }

    fn unknown_flag(&self, name: &[u8], word: &OsStr) -> Error {
        let typed = if name.starts_with(b"--") { name } else { word.as_encoded_bytes() };
        let names = self.command.all_flags().map(|flag| flag.name);
        let cause = format!("unknown option {}", quote(typed));
        match spelling::closest(&String::from_utf8_lossy(typed), names) {
            Some(name) => Error::new(format!("{cause}; did you mean '{name}'?")),
            None => self.misuse(cause),
        }
    }
}

/// The name and the attached value of `--name=value` or `-nvalue`. `-` and `-1` are operands.
fn split_flag(word: &OsStr) -> Option<(&[u8], Option<&OsStr>)> {
    let bytes = word.as_encoded_bytes();
    let (name_end, value_start) = match bytes {
        [b'-', b'-', ..] => {
            memchr::memchr(b'=', bytes).map_or((bytes.len(), None), |at| (at, Some(at + 1)))
        }
        [b'-', b'0'..=b'9', ..] => return None,
        [b'-', _, b'=', ..] => (2, Some(3)),
        [b'-', _, rest @ ..] => (2, (!rest.is_empty()).then_some(2)),
        _ => return None,
    };
    Some((&bytes[..name_end], value_start.and_then(|start| sys::after_ascii(word, start))))
}

fn is_named(flag: &Flag, name: &[u8]) -> bool {
    name == flag.name.as_bytes() || flag.short.is_some_and(|short| name == [b'-', short as u8])
}

pub fn whole_number(text: &str) -> Option<u64> {
    let text = text.replace('_', "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(decimals.len().try_into().ok()?)?;
    [whole, decimals].concat().parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}
