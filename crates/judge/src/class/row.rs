//! One submission's marks: as a line of the class's table, and as the record that a run resumes from.

use std::time::Duration;

use crate::grade::report::{
    self, JSON_VERSION, USAGE_COLUMNS, json_object, json_string, usage_cells,
};
use crate::grade::{Score, Tier, TierMark};
use crate::language::Language;
use crate::run::Usage;
use format::checksum::Checksum;
use format::csv;

pub const RECORD_NAME: &str = ".mark";
const RECORD_HEADER: &str = "solveur mark 1";

#[derive(Debug, PartialEq, Eq)]
pub struct Row {
    pub name: String,
    pub score: u32,
    content_score: u32,
    /// The first fault.
    comment: String,
    tiers: Vec<(String, Option<Usage>)>,
}

/// A place in the ranking, and the CPU time that earned it. Who failed the tier has neither.
pub type Standing = Option<(usize, Duration)>;

impl Row {
    pub fn new(name: String, marks: &[TierMark]) -> Self {
        let Score { percent, content_percent, .. } = Score::of(marks);
        let first_fault =
            || marks.iter().find_map(|mark| Some(format!("{}: {}", mark.tier, mark.detail()?)));
        let comment =
            report::obstacle(marks).map(str::to_owned).or_else(first_fault).unwrap_or_default();
        let tiers =
            marks.iter().map(|mark| (mark.verdict(Language::English).into(), mark.usage)).collect();
        Self { name, score: percent, content_score: content_percent, comment, tiers }
    }

    /// `key` stands for the submission and all that its marks depend on.
    pub fn record(&self, key: Checksum) -> String {
        let Self { score, content_score, comment, .. } = self;
        let mut text = format!(
            "{RECORD_HEADER}\nkey {key}\nscores {score} {content_score}\ncomment {comment}\n"
        );
        for (verdict, usage) in &self.tiers {
            let usage = usage
                .map_or("- -".into(), |Usage { cpu, peak }| format!("{} {peak}", cpu.as_micros()));
            text += &format!("tier {usage} {verdict}\n");
        }
        text
    }

    /// Nothing, unless the record is whole and has this key.
    pub fn of_record(name: String, record: &str, key: Checksum, tiers: usize) -> Option<Self> {
        let rest = record.strip_prefix(&format!("{RECORD_HEADER}\nkey {key}\nscores "))?;
        let mut lines = rest.strip_suffix('\n')?.split('\n');
        let (score, content_score) = lines.next()?.split_once(' ')?;
        let (score, content_score) = (score.parse().ok()?, content_score.parse().ok()?);
        let comment = lines.next()?.strip_prefix("comment ")?.to_owned();
        let tier = |line: &str| {
            let ["tier", cpu, peak, verdict] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            let figures = cpu.parse().ok().zip(peak.parse().ok());
            Some((
                verdict.to_owned(),
                figures.map(|(cpu, peak)| Usage { cpu: Duration::from_micros(cpu), peak }),
            ))
        };
        let tiers =
            lines.map(tier).collect::<Option<Vec<_>>>().filter(|read| read.len() == tiers)?;
        Some(Self { name, score, content_score, comment, tiers })
    }

    /// The CPU time on a tier, if its answers were right.
    pub fn time_on(&self, tier: usize) -> Option<Duration> {
        let (verdict, usage) = &self.tiers[tier];
        usage.filter(|_| verdict == "pass" || verdict == "wrong format").map(|usage| usage.cpu)
    }

    fn usage(&self) -> Option<Usage> {
        Usage::total(self.tiers.iter().map(|tier| tier.1))
    }
}

/// The table of a class.
pub struct Table<'a> {
    pub tiers: &'a [Tier],
    pub is_ranked: bool,
    /// Of the longest name, for text.
    pub width: usize,
}

impl Table<'_> {
    pub fn csv_header(&self) -> String {
        let tiers: String = self.tiers.iter().map(|tier| csv::cell(&tier.name) + ",").collect();
        let rank = if self.is_ranked { ",rank,rank_seconds" } else { "" };
        format!("submission,score,content_score,{tiers}comment,{}{rank}\n", USAGE_COLUMNS.join(","))
    }

    pub fn csv(&self, row: &Row, standing: Standing) -> String {
        let mut cells =
            vec![csv::cell(&row.name), row.score.to_string(), row.content_score.to_string()];
        cells.extend(row.tiers.iter().map(|tier| csv::cell(&tier.0)));
        cells.push(csv::cell(&row.comment));
        cells.extend(usage_cells(row.usage(), ""));
        cells.extend(self.standing_cells(standing, "").into_iter().flatten());
        cells.join(",") + "\n"
    }

    pub fn json(&self, row: &Row, standing: Standing) -> String {
        let tier = |(tier, (verdict, usage)): (&Tier, &(String, _))| {
            let [cpu, peak] = usage_cells(*usage, "null");
            let [name, verdict] = [&tier.name, verdict].map(|text| json_string(Some(text)));
            json_object(&[
                ("name", name),
                ("verdict", verdict),
                (USAGE_COLUMNS[0], cpu),
                (USAGE_COLUMNS[1], peak),
            ])
        };
        let tiers: Vec<String> = self.tiers.iter().zip(&row.tiers).map(tier).collect();
        let mut fields = vec![
            ("version", JSON_VERSION.to_string()),
            ("submission", json_string(Some(&row.name))),
            ("score", row.score.to_string()),
            ("content_score", row.content_score.to_string()),
            ("comment", json_string(Some(&row.comment))),
            ("tiers", format!("[{}]", tiers.join(", "))),
        ];
        fields.extend(
            ["rank", "rank_seconds"]
                .into_iter()
                .zip(self.standing_cells(standing, "null").into_iter().flatten()),
        );
        json_object(&fields) + "\n"
    }

    pub fn text(&self, row: &Row, standing: Standing) -> String {
        let (Row { name, score, comment, .. }, width) = (row, self.width);
        let rank = self
            .standing_cells(standing, "-")
            .map(|[rank, seconds]| format!("{rank:>3}  {seconds:>7}  "));
        let usage = row
            .usage()
            .map(|usage| report::usage_text(usage, Language::English))
            .unwrap_or_default();
        format!("{}{name:width$}  {score:3}/100  {usage:>20}  {comment}", rank.unwrap_or_default())
            .trim_end()
            .to_owned()
            + "\n"
    }

    fn standing_cells(&self, standing: Standing, unknown: &str) -> Option<[String; 2]> {
        let cells = |(rank, time): (usize, Duration)| {
            [rank.to_string(), format!("{:.3}", time.as_secs_f64())]
        };
        self.is_ranked.then(|| standing.map_or_else(|| [unknown.into(), unknown.into()], cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_of_the_record_is_read_whole_or_not_at_all() {
        let (record, key) =
            (include_str!("../../../../tests/samples/judging/mark-v1"), Checksum(0xabc));
        let read = |record: &str, key| Row::of_record("ann".into(), record, key, 2);
        let row = read(record, key).unwrap();
        assert_eq!(
            (row.score, row.time_on(0), row.time_on(1)),
            (50, Some(Duration::from_millis(12)), None)
        );
        assert_eq!(row.record(key), record);
        assert_eq!(read(record, Checksum(1)), None);
        assert!((0..record.len()).all(|length| read(&record[..length], key).is_none()));
    }
}
