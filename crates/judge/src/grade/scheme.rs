//! Reads and writes the marking scheme: what each tier is worth, and what a run may spend.
//!
//! The settings before the first `[tier]` hold for every tier.

use std::time::Duration;

use super::built_in::describe;
use super::habit::Habit;
use super::ini::{self, Entry};
use super::suite::{Policy, Suite, Terms, Tier};
use super::task::Task;
use crate::language::Language;
use format::Note;
use format::text::quote;

pub const FILE_NAME: &str = "scheme.ini";
const VERSION: &str = "2";
const TIER_KEYS: &str =
    "weight, partial-credit, time-limit, memory, format-cost, false-no-cost, show-inputs or about";
/// What absent keys mean in a scheme that says `version = 1`.
const VERSION_1_TERMS: Terms = Terms { format_cost: 1.0, false_no_cost: 0.0, ..Terms::DEFAULT };

#[derive(Debug, PartialEq)]
pub struct Scheme {
    pub task: Option<Task>,
    pub build: Option<String>,
    pub run: Option<String>,
    pub policy: Policy,
    /// The terms of a tier that has no section.
    pub defaults: Terms,
    pub sections: Vec<Section>,
}

/// What the scheme says of one tier.
#[derive(Debug, PartialEq)]
pub struct Section {
    pub line: u64,
    pub name: String,
    pub about: Option<String>,
    pub run: Option<String>,
    pub terms: Terms,
}

/// Why a setting is refused.
enum Refusal {
    UnknownKey,
    /// What the key takes in place of its value.
    Takes(&'static str),
}

impl Scheme {
    pub const DEFAULT: Self = Self {
        task: None,
        build: None,
        run: None,
        policy: Policy::DEFAULT,
        defaults: Terms::DEFAULT,
        sections: Vec::new(),
    };

    pub fn parse(text: &[u8]) -> Result<Self, Note> {
        let parse_over = |defaults| {
            let mut scheme = Self { defaults, ..Self::DEFAULT };
            ini::read(text, &["about"], |line, entry| scheme.take(line, entry)).map(|()| scheme)
        };
        // The version decides the defaults, and other keys may come before it.
        let scheme = parse_over(Terms::DEFAULT)?;
        if scheme.policy.is_version_1 { parse_over(VERSION_1_TERMS) } else { Ok(scheme) }
    }

    fn take(&mut self, line: u64, entry: Entry) -> Result<(), String> {
        let (key, value) = match entry {
            Entry::Setting { key, value } => (key, value),
            Entry::Section(name) => {
                if let Some(first) = self.sections.iter().find(|section| section.name == name) {
                    return Err(format!("this tier already has a section, at line {}", first.line));
                }
                let (name, terms) = (name.to_owned(), self.defaults);
                self.sections.push(Section { line, name, about: None, run: None, terms });
                return Ok(());
            }
        };
        let set = match self.sections.last_mut() {
            None => self.set(key, value),
            Some(section) => section.set(key, value),
        };
        let mut blank = Self::DEFAULT;
        set.map_err(|refusal| match refusal {
            Refusal::Takes(what) => format!("{key} takes {what}, not {}", quote(value.as_bytes())),
            Refusal::UnknownKey if matches!(blank.set(key, value), Err(Refusal::UnknownKey)) => {
                format!("unknown key {}: a tier has {TIER_KEYS}", quote(key.as_bytes()))
            }
            Refusal::UnknownKey => format!("{key} must come before the first tier"),
        })
    }

    /// Takes a setting that comes before the first tier.
    fn set(&mut self, key: &str, value: &str) -> Result<(), Refusal> {
        if let Some(index) = Habit::ALL.iter().position(|&(habit_key, _)| habit_key == key) {
            self.policy.habit_costs[index] = fraction_of_whole(value)?;
            return Ok(());
        }
        match key {
            "version" if value == VERSION || value == "1" => {
                self.policy.is_version_1 = value == "1"
            }
            "version" => return Err(Refusal::Takes("one of this release's versions 1 to 2")),
            "task" => {
                let tasks = "solve, all, count, validePuzzle or creepuzzle";
                self.task = Some(Task::named(value).ok_or(Refusal::Takes(tasks))?);
            }
            "build" => self.build = text(value),
            "run" => self.run = text(value),
            "out-of" => {
                let out_of = ini::number(value).filter(|&out_of| out_of >= 1.0);
                self.policy.out_of = out_of.ok_or(Refusal::Takes("a number from 1"))?;
            }
            _ => set_terms(&mut self.defaults, key, value)?,
        }
        Ok(())
    }
}

impl Section {
    fn set(&mut self, key: &str, value: &str) -> Result<(), Refusal> {
        match key {
            "about" => self.about = text(value),
            "run" => self.run = text(value),
            _ => set_terms(&mut self.terms, key, value)?,
        }
        Ok(())
    }
}

fn set_terms(terms: &mut Terms, key: &str, value: &str) -> Result<(), Refusal> {
    let value = value.to_lowercase();
    let number = |unit: &str| ini::number(value.strip_suffix(unit).unwrap_or(&value));
    let yes_or_no = || match value.as_str() {
        "yes" | "oui" | "true" => Ok(true),
        "no" | "non" | "false" => Ok(false),
        _ => Err(Refusal::Takes("yes or no")),
    };
    match key {
        "weight" => terms.weight = number("").ok_or(Refusal::Takes("a number from 0"))?,
        "partial-credit" => terms.partial_credit = yes_or_no()?,
        "show-inputs" => terms.shows_inputs = yes_or_no()?,
        "time-limit" => {
            let seconds = number("s").filter(|&seconds| seconds > 0.0);
            terms.time =
                Duration::from_secs_f64(seconds.ok_or(Refusal::Takes("seconds, more than 0"))?);
        }
        "memory" if value == "none" => terms.memory = None,
        "memory" => {
            let mebibytes = number("mib").filter(|&mebibytes| mebibytes >= 1.0);
            let mebibytes = mebibytes.ok_or(Refusal::Takes("a number of MiB, or none"))?;
            terms.memory = Some((mebibytes as u64) << 20);
        }
        "format-cost" => terms.format_cost = fraction_of_whole(&value)?,
        "false-no-cost" => {
            terms.false_no_cost =
                fraction(&value).ok_or(Refusal::Takes("a percentage, such as 50%"))?;
        }
        _ => return Err(Refusal::UnknownKey),
    }
    Ok(())
}

fn text(value: &str) -> Option<String> {
    Some(value.to_owned()).filter(|text| !text.is_empty())
}

/// Reads a percentage. The sign is needed, because a bare 0.5 could mean 50% or 0.5%.
fn fraction(value: &str) -> Option<f64> {
    match value.strip_suffix('%') {
        Some(digits) => Some(ini::number(digits)? / 100.0),
        None => ini::number(value).filter(|&number| number == 0.0),
    }
}

fn fraction_of_whole(value: &str) -> Result<f64, Refusal> {
    fraction(value).filter(|&part| part <= 1.0).ok_or(Refusal::Takes("from 0% to 100%"))
}

/// The commented scheme of a built-in suite.
pub fn write(suite: &Suite, seed: u64) -> String {
    let commented = |setting: &str, comment: &str| format!("{setting:25} # {comment}\n");
    let first = &suite.tiers[0];
    let build =
        suite.build.as_ref().map_or("# build = make".into(), |build| format!("build = {build}"));
    let mut text = format!(
        "# The marking scheme, which 'solveur grade --tests FOLDER' obeys.\n\
         # These tests come from --seed {seed}. Keep it from the students.\n\
         # To give one student a command, a mark or a remark, write corrections.ini beside this file.\n\
         version = {VERSION}\n"
    );
    text += &commented(&format!("task = {}", suite.task.name()), &Task::NAMES.join(", "));
    text += &commented(&build, "by default, it depends on the submission");
    let run = suite
        .tiers_of(suite.task)
        .next()
        .map_or(suite.task.usual_command(true), |tier| tier.run.clone());
    text += &commented(&format!("run = {run}"), "{input} names the test's file");
    text += &commented(&format!("out-of = {}", suite.policy.out_of), "the highest mark");

    text += "\n# Each of these is taken from the whole mark once, if the program:\n";
    for ((key, comment), cost) in Habit::ALL.into_iter().zip(suite.policy.habit_costs) {
        text += &commented(&format!("{key} = {}%", 100.0 * cost), comment);
    }

    text += "\n# For every tier, unless its section says otherwise.\n";
    let defaults =
        settings(Terms { time: first.terms.time, memory: first.terms.memory, ..Terms::DEFAULT });
    text.extend(defaults.iter().map(|(setting, comment)| commented(setting, comment)));
    for Tier { name, terms, .. } in &suite.tiers {
        let about = describe(name, Language::English).unwrap_or_default();
        text += &format!("\n{}weight = {}\n", commented(&format!("[{name}]"), about), terms.weight);
        let own = settings(*terms).into_iter().filter(|setting| !defaults.contains(setting));
        text.extend(own.map(|(setting, _)| setting + "\n"));
    }
    text
}

/// The lines that state a tier's terms other than its weight, each with its comment.
fn settings(terms: Terms) -> [(String, &'static str); 6] {
    let word = |is_yes| if is_yes { "yes" } else { "no" };
    let memory =
        terms.memory.map_or("# memory = 256".into(), |bytes| format!("memory = {}", bytes >> 20));
    [
        (format!("time-limit = {}", terms.time.as_secs_f64()), "seconds for each run"),
        (memory, "MiB for each run"),
        (
            format!("partial-credit = {}", word(terms.partial_credit)),
            "yes: each test earns its share of the tier",
        ),
        (
            format!("format-cost = {}%", 100.0 * terms.format_cost),
            "of the tier, for right answers in the wrong format",
        ),
        (
            format!("false-no-cost = {}%", 100.0 * terms.false_no_cost),
            "a false \"no\" loses the tier, and this much more",
        ),
        (
            format!("show-inputs = {}", word(terms.shows_inputs)),
            "no: the feedback keeps the tests secret",
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scheme_reads_the_same_however_it_is_typed() {
        let clean = Scheme::parse(b"format-cost = 25%\n[a]\nweight = 1.5\npartial-credit = yes\n");
        let typed =
            "\u{feff}Format_Cost=25 % # half\r\n [ a ]\r\nweight\t= 1,5\r\npartial credit = Oui";
        assert_eq!(Scheme::parse(typed.as_bytes()).unwrap(), clean.unwrap());
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, cause) in [
            ("wieght = 2", "unknown key 'wieght'"),
            ("weight = -1", "weight takes a number from 0, not '-1'"),
            ("weight = NaN", "weight takes"),
            ("time-limit = 0", "more than 0"),
            ("format-cost = 0.5", "from 0% to 100%"),
            ("task = solve", "before the first tier"),
            ("[a]", "already has a section, at line 1"),
            ("weight 2", "expected 'key = value'"),
        ] {
            let note = Scheme::parse(format!("[a]\n{text}").as_bytes()).unwrap_err();
            assert!(note.line == 2 && note.text.contains(cause), "{note:?}");
        }
        assert!(Scheme::parse(b"version = 3").unwrap_err().text.contains("versions 1 to 2"));
    }

    #[test]
    fn only_version_1_has_its_own_defaults() {
        let terms = |text: &str| Scheme::parse(text.as_bytes()).unwrap().sections[0].terms;
        let stored = terms("weight = 2\nversion = 1\n[a]");
        assert_eq!((stored.weight, stored.format_cost, stored.false_no_cost), (2.0, 1.0, 0.0));
        assert_eq!([terms("[a]"), terms("version = 2\n[a]")], [Terms::DEFAULT; 2]);
    }
}
