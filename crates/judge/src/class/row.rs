//! One submission's result in short, and the record from which a later run takes it up.

use std::time::Duration;

use super::assess::Assessment;
use crate::grade::{Marks, TierMark};
use crate::language::Language;
use crate::run::Usage;
use format::checksum::Checksum;

pub const RECORD_NAME: &str = ".mark";
const RECORD_HEADER: &str = "solveur mark 2\n";
/// Version 1 lacks the lines `program`, `doubt` and `sources`.
const RECORD_HEADER_1: &str = "solveur mark 1\n";

#[derive(Debug, Default, PartialEq)]
pub struct Row {
    pub name: String,
    /// The mark out of 100. A submission that could not be unpacked, built or run has none.
    pub percent: Option<f64>,
    /// The computed mark out of 100, with the format and the habits forgiven.
    pub content_percent: Option<f64>,
    /// Why there is no mark, or else the habits and the first fault.
    pub comment: String,
    /// The files that were marked.
    pub program: String,
    /// Why the teacher should look at this submission, or nothing.
    pub doubt: String,
    /// A hash of the sources without their spacing and comments.
    pub fingerprint: Option<u64>,
    pub tiers: Vec<TierCell>,
}

#[derive(Debug, PartialEq)]
pub struct TierCell {
    /// The verdict in English.
    pub verdict: String,
    pub usage: Option<Usage>,
}

impl TierCell {
    pub fn is_content_right(&self) -> bool {
        self.verdict == "pass" || self.verdict == "wrong format"
    }
}

impl Row {
    pub fn new(name: String, assessment: &Assessment, language: Language) -> Self {
        let Assessment { marks, doubt, fingerprint } = assessment;
        let doubt = match (&marks.obstacle, doubt) {
            _ if marks.teachers_percent.is_some() => String::new(),
            (Some(cause), _) => format!("no mark: {cause}"),
            (None, Some(doubt)) => doubt.clone(),
            (None, None) if marks.score().percent == 0 => "the program runs, and scores 0".into(),
            (None, None) => String::new(),
        };
        let cell = |mark: &TierMark| TierCell {
            verdict: mark.verdict(Language::English).into(),
            usage: mark.usage,
        };
        Self {
            name,
            percent: marks.percent(),
            content_percent: marks.content_percent(),
            comment: comment(marks, language),
            program: marks.programs.join(", "),
            doubt,
            fingerprint: *fingerprint,
            tiers: marks.tiers.iter().map(cell).collect(),
        }
    }

    /// The text of the record. `key` is a hash of everything that the mark depends on.
    pub fn record(&self, key: Checksum) -> String {
        let Self { comment, program, doubt, .. } = self;
        let [percent, content] = [self.percent, self.content_percent]
            .map(|one| one.map_or("-".into(), |it| it.to_string()));
        let sources = self.fingerprint.map_or("-".into(), |hash| format!("{hash:016x}"));
        let mut text = format!(
            "{RECORD_HEADER}key {key}\nscores {percent} {content}\ncomment {comment}\n\
             program {program}\ndoubt {doubt}\nsources {sources}\n"
        );
        for TierCell { verdict, usage } in &self.tiers {
            let figures = |Usage { cpu, peak }| format!("{} {peak}", cpu.as_micros());
            text += &format!("tier {} {verdict}\n", usage.map_or("- -".into(), figures));
        }
        text
    }

    /// Reads a record, unless it is cut short, has another key or has another number of tiers.
    pub fn from_record(name: String, record: &str, key: Checksum, tiers: usize) -> Option<Self> {
        let body = record.strip_prefix(RECORD_HEADER).or(record.strip_prefix(RECORD_HEADER_1))?;
        let mut row = Self { name, ..Self::default() };
        for line in body.strip_prefix(&format!("key {key}\n"))?.strip_suffix('\n')?.split('\n') {
            match line.split_once(' ')? {
                ("scores", scores) => {
                    let (percent, content) = scores.split_once(' ')?;
                    (row.percent, row.content_percent) =
                        (percent.parse().ok(), content.parse().ok());
                }
                ("comment", text) => row.comment = text.into(),
                ("program", text) => row.program = text.into(),
                ("doubt", text) => row.doubt = text.into(),
                ("sources", hash) => row.fingerprint = u64::from_str_radix(hash, 16).ok(),
                ("tier", fields) => {
                    let [cpu, peak, verdict] = fields.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                        return None;
                    };
                    let figures = cpu.parse().ok().zip(peak.parse().ok());
                    let usage =
                        figures.map(|(cpu, peak)| Usage { cpu: Duration::from_micros(cpu), peak });
                    row.tiers.push(TierCell { verdict: verdict.into(), usage });
                }
                _ => return None,
            }
        }
        (row.tiers.len() == tiers).then_some(row)
    }

    /// The CPU time on the tier at this position, if its answers were right.
    pub fn time_on(&self, tier: usize) -> Option<Duration> {
        let cell = &self.tiers[tier];
        cell.usage.filter(|_| cell.is_content_right()).map(|usage| usage.cpu)
    }

    pub fn usage(&self) -> Option<Usage> {
        Usage::total(self.tiers.iter().map(|tier| tier.usage))
    }
}

fn comment(marks: &Marks, language: Language) -> String {
    let by_teacher = marks.teachers_percent.map(|_| "marked by the teacher".to_owned());
    let habits = marks.habits.iter().map(|habit| habit.summary(language));
    let first_fault =
        || marks.tiers.iter().find_map(|mark| Some(format!("{}: {}", mark.tier, mark.detail()?)));
    let fault = marks.obstacle.clone().or_else(first_fault);
    by_teacher.into_iter().chain(habits).chain(fault).collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_version_of_the_record_is_read_whole_or_not_at_all() {
        let records = [
            include_str!("../../../../tests/samples/judging/mark-v1"),
            include_str!("../../../../tests/samples/judging/mark-v2"),
        ];
        let (key, read) =
            (Checksum(0xabc), |record, key| Row::from_record("a".into(), record, key, 2));
        for record in records {
            let row = read(record, key).unwrap();
            assert_eq!(row.percent, Some(50.0));
            assert_eq!(
                [0, 1].map(|tier| row.time_on(tier)),
                [Some(Duration::from_millis(12)), None]
            );
            assert_eq!(read(record, Checksum(1)), None);
            assert!((0..record.len()).all(|length| read(&record[..length], key).is_none()));
        }
        assert_eq!(read(records[1], key).unwrap().record(key), records[1]);
    }
}
