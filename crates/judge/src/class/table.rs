//! The table of a class's marks, as text, CSV or JSON.

use std::time::Duration;

use super::row::{Row, TierCell};
use crate::grade::report::{
    self, JSON_VERSION, USAGE_COLUMNS, json_object, json_string, points, usage_cells,
};
use crate::grade::{Suite, Tier};
use crate::language::Language;
use format::csv;

/// A place in the ranking of `--rank`, and the CPU time that earned it.
#[derive(Clone, Copy)]
pub struct Rank {
    pub place: usize,
    pub time: Duration,
}

pub struct Table<'a> {
    pub suite: &'a Suite,
    pub is_ranked: bool,
    /// The length of the longest name, in characters.
    pub name_width: usize,
}

impl Table<'_> {
    pub fn csv_header(&self) -> String {
        let tiers: String =
            self.suite.tiers.iter().map(|tier| csv::cell(&tier.name) + ",").collect();
        let usage = USAGE_COLUMNS.join(",");
        format!("submission,score,content_score,{tiers}comment,{usage},rank,rank_seconds,program\n")
    }

    pub fn csv(&self, row: &Row, rank: Option<Rank>) -> String {
        let mut cells = vec![csv::cell(&row.name)];
        cells.extend(self.score_cells(row, ""));
        cells.extend(row.tiers.iter().map(|tier| csv::cell(&tier.verdict)));
        cells.push(csv::cell(&row.comment));
        cells.extend(usage_cells(row.usage(), ""));
        cells.extend(rank_cells(rank, ""));
        cells.push(csv::cell(&row.program));
        cells.join(",") + "\n"
    }

    pub fn json(&self, row: &Row, rank: Option<Rank>) -> String {
        let tier = |(tier, cell): (&Tier, &TierCell)| {
            let [cpu, peak] = usage_cells(cell.usage, "null");
            json_object(&[
                ("name", json_string(Some(&tier.name))),
                ("verdict", json_string(Some(&cell.verdict))),
                (USAGE_COLUMNS[0], cpu),
                (USAGE_COLUMNS[1], peak),
            ])
        };
        let tiers: Vec<String> = self.suite.tiers.iter().zip(&row.tiers).map(tier).collect();
        let ([score, content_score], [place, seconds]) =
            (self.score_cells(row, "null"), rank_cells(rank, "null"));
        let object = json_object(&[
            ("version", JSON_VERSION.to_string()),
            ("submission", json_string(Some(&row.name))),
            ("score", score),
            ("content_score", content_score),
            ("out_of", self.suite.policy.out_of.to_string()),
            ("comment", json_string(Some(&row.comment))),
            ("program", json_string(Some(&row.program))),
            ("tiers", format!("[{}]", tiers.join(", "))),
            ("rank", place),
            ("rank_seconds", seconds),
        ]);
        object + "\n"
    }

    pub fn text(&self, row: &Row, rank: Option<Rank>) -> String {
        let (Row { name, comment, .. }, width) = (row, self.name_width);
        let [place, seconds] = rank_cells(rank, "-");
        let rank =
            if self.is_ranked { format!("{place:>3}  {seconds:>7}  ") } else { String::new() };
        let usage = row.usage().map(|usage| report::usage_text(usage, Language::English));
        let (score, usage) = (self.score(row), usage.unwrap_or_default());
        format!("{rank}{name:width$}  {score:>7}  {usage:>20}  {comment}").trim_end().to_owned()
            + "\n"
    }

    /// `15/20`, or `no mark`.
    pub fn score(&self, row: &Row) -> String {
        let out_of = self.suite.policy.out_of;
        row.percent
            .map_or("no mark".into(), |percent| format!("{}/{out_of}", points(percent, out_of)))
    }

    fn score_cells(&self, row: &Row, unknown: &str) -> [String; 2] {
        let cell = |percent| points(percent, self.suite.policy.out_of).to_string();
        [row.percent, row.content_percent].map(|percent| percent.map_or(unknown.into(), cell))
    }
}

fn rank_cells(rank: Option<Rank>, unknown: &str) -> [String; 2] {
    let cells = |Rank { place, time }| [place.to_string(), format!("{:.3}", time.as_secs_f64())];
    rank.map_or_else(|| [unknown.into(), unknown.into()], cells)
}
