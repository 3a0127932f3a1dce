//! The marking scheme: what each tier is worth, and what a run may spend.
//!
//! It is lines of `key = value`. Those before the first `[tier]` hold for every tier.

use std::time::Duration;

use super::{Suite, Task};
use format::Note;
use format::lines::Lines;
use format::text::quote;

pub const FILE_NAME: &str = "scheme.ini";
const VERSION: &str = "2";
const KEYS: &str = "weight, partial-credit, time-limit, memory, format-cost or false-no-cost";
const MAX_NUMBER: f64 = 1e6;

/// How one tier is marked. Costs are shares of its weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub weight: f64,
    /// Whether each test earns its share, or only all of them together.
    pub partial_credit: bool,
    pub time: Duration,
    /// In bytes.
    pub memory: Option<u64>,
    pub format_cost: f64,
    /// Taken from the other tiers, beside the loss of this one.
    pub false_no_cost: f64,
    /// Whether a program that is penalised for a false "no" must solve some test to earn anything.
    pub requires_a_solution: bool,
}

impl Terms {
    /// The terms of the built-in suites, of folders without a scheme, and of exports.
    pub const DEFAULT: Self = Self {
        weight: 1.0,
        partial_credit: false,
        time: Duration::from_secs(2),
        memory: None,
        format_cost: 0.2,
        false_no_cost: 0.5,
        requires_a_solution: true,
    };

    /// What absent keys mean in a scheme that says `version = 1`.
    const VERSION_1: Self =
        Self { format_cost: 1.0, false_no_cost: 0.0, requires_a_solution: false, ..Self::DEFAULT };

    /// Fails with what the key takes, or with nothing if there is no such key.
    fn set(&mut self, key: &str, value: &str) -> Result<(), Option<&'static str>> {
        let number = |unit: &str| {
            let digits = value.strip_suffix(unit).unwrap_or(value).trim_end().replace(',', ".");
            digits.parse::<f64>().ok().filter(|number| (0.0..=MAX_NUMBER).contains(number))
        };
        // A bare 0.5 could mean a half, or half of one per cent.
        let share = number("%")
            .filter(|&number| value.ends_with('%') || number == 0.0)
            .map(|number| number / 100.0);
        match (key, value) {
            ("weight", _) => self.weight = number("").ok_or("a number from 0")?,
            ("partial-credit", "yes" | "oui" | "true") => self.partial_credit = true,
            ("partial-credit", "no" | "non" | "false") => self.partial_credit = false,
            ("partial-credit", _) => return Err(Some("yes or no")),
            ("time-limit", _) => {
                let seconds = number("s").filter(|&seconds| seconds > 0.0);
                self.time = Duration::from_secs_f64(seconds.ok_or("seconds, more than 0")?);
            }
            ("memory", "none") => self.memory = None,
            ("memory", _) => {
                let mebibytes = number("mib").filter(|&mebibytes| mebibytes >= 1.0);
                self.memory = Some((mebibytes.ok_or("a number of MiB, or none")? as u64) << 20);
            }
            ("format-cost", _) => {
                self.format_cost = share.filter(|&share| share <= 1.0).ok_or("from 0% to 100%")?
            }
            ("false-no-cost", _) => {
                self.false_no_cost = share.ok_or("a percentage, such as 50%")?
            }
            _ => return Err(None),
        }
        Ok(())
    }
}

#[derive(Debug, PartialEq)]
pub struct Scheme {
    pub task: Option<Task>,
    pub build: Option<String>,
    pub run: Option<String>,
    pub defaults: Terms,
    /// Each tier's line, name and terms.
    pub sections: Vec<(u64, String, Terms)>,
}

impl Scheme {
    pub const DEFAULT: Self =
        Self { task: None, build: None, run: None, defaults: Terms::DEFAULT, sections: Vec::new() };

    pub fn parse(text: &[u8]) -> Result<Self, Note> {
        // The version decides the defaults, and other keys may come before it.
        match Self::parse_over(Terms::DEFAULT, text)? {
            (_, true) => Ok(Self::parse_over(Terms::VERSION_1, text)?.0),
            (scheme, false) => Ok(scheme),
        }
    }

    /// Returns the scheme, and whether it says `version = 1`.
    fn parse_over(defaults: Terms, text: &[u8]) -> Result<(Self, bool), Note> {
        let (mut scheme, mut lines) = (Self { defaults, ..Self::DEFAULT }, Lines::new(text));
        let mut is_version_1 = false;
        while let Some(line) = lines.next_line().map_err(|error| Note::new(1, error.to_string()))? {
            let text = format!(" {}", String::from_utf8_lossy(line.text));
            let text = text.split(" #").next().unwrap_or_default().trim();
            let taken = scheme.take(line.number, text, &mut is_version_1);
            taken.map_err(|cause| Note::new(line.number, cause))?;
        }
        Ok((scheme, is_version_1))
    }

    fn take(&mut self, line: u64, text: &str, is_version_1: &mut bool) -> Result<(), String> {
        if text.is_empty() || text.starts_with(';') {
            return Ok(());
        }
        if let Some(name) =
            text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(str::trim)
        {
            if let Some((first, ..)) = self.sections.iter().find(|section| section.1 == name) {
                return Err(format!("this tier already has a section, at line {first}"));
            }
            self.sections.push((line, name.to_owned(), self.defaults));
            return Ok(());
        }
        let expected =
            || format!("expected 'key = value' or '[tier]', not {}", quote(text.as_bytes()));
        let (key, value) = text.split_once('=').ok_or_else(expected)?;
        let (key, value) = (key.trim().to_lowercase().replace(['_', ' '], "-"), value.trim());
        let refusal = |takes: &str| format!("{key} takes {takes}, not {}", quote(value.as_bytes()));
        let command = Some(value.to_owned()).filter(|command| !command.is_empty());
        match key.as_str() {
            "version" | "task" | "build" | "run" if !self.sections.is_empty() => {
                return Err(format!("{key} must come before the first tier"));
            }
            "version" if value == VERSION || value == "1" => *is_version_1 = value == "1",
            "version" => return Err(format!("this release reads versions 1 to {VERSION}")),
            "task" => {
                self.task =
                    Some(Task::named(value).ok_or_else(|| refusal(&Task::NAMES.join(", ")))?)
            }
            "build" => self.build = command,
            "run" => self.run = command,
            _ => {
                let terms =
                    self.sections.last_mut().map_or(&mut self.defaults, |section| &mut section.2);
                let unknown = || format!("unknown key {}: expected {KEYS}", quote(key.as_bytes()));
                terms
                    .set(&key, &value.to_lowercase())
                    .map_err(|takes| takes.map_or_else(unknown, refusal))?;
            }
        }
        Ok(())
    }
}

/// The scheme of a built-in suite, whose tiers all have the same terms.
pub fn write(suite: &Suite, seed: u64) -> String {
    let Terms { time, memory, format_cost, false_no_cost, .. } = suite.tiers[0].terms;
    let memory =
        memory.map_or("# memory = 256".into(), |bytes| format!("memory = {}", bytes >> 20));
    let build =
        suite.build.as_ref().map_or("# build = make".into(), |build| format!("build = {build}"));
    let commented = |setting: String, comment: &str| format!("{setting:23} # {comment}\n");
    let mut text = format!(
        "# The marking scheme, which 'solveur grade --tests FOLDER' obeys.\nversion = {VERSION}\n"
    );
    text += &format!("# These tests come from --seed {seed}. Keep it from the students.\n");
    text += &commented(format!("task = {}", suite.task.name()), &Task::NAMES.join(", "));
    text += &commented(build, "by default, it depends on the submission");
    text += &commented(format!("run = {}", suite.run), "{input} names the test's file");
    text += "\n# For every tier, unless its section says otherwise.\n";
    for (setting, comment) in [
        (format!("time-limit = {}", time.as_secs_f64()), "seconds for each run"),
        (memory, "MiB for each run"),
        ("partial-credit = no".into(), "yes: each test earns its share of the tier"),
        (
            format!("format-cost = {}%", 100.0 * format_cost),
            "of the tier, for right answers in the wrong format",
        ),
        (
            format!("false-no-cost = {}%", 100.0 * false_no_cost),
            "a false \"no\" loses the tier, and this much more",
        ),
    ] {
        text += &commented(setting, comment);
    }
    for tier in &suite.tiers {
        text += &format!("\n{}weight = 1\n", commented(format!("[{}]", tier.name), tier.about));
    }
    text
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
        let terms = |text: &str| Scheme::parse(text.as_bytes()).unwrap().sections[0].2;
        let stored = terms("weight = 2\nversion = 1\n[a]");
        assert_eq!((stored.weight, stored.format_cost, stored.false_no_cost), (2.0, 1.0, 0.0));
        assert_eq!([terms("[a]"), terms("version = 2\n[a]")], [Terms::DEFAULT; 2]);
    }
}
