//! What a class run ends with: statistics, and the submissions that the teacher must look at.

use std::collections::BTreeMap;

use super::row::Row;
use crate::grade::Suite;
use crate::grade::report::points;

const BANDS: usize = 5;
const LONGEST_BAR: usize = 40;

/// The mean, a histogram and the pass rate of each tier, over the submissions that have a mark.
pub fn statistics(rows: &[Row], suite: &Suite) -> String {
    let percents: Vec<f64> = rows.iter().filter_map(|row| row.percent).collect();
    if percents.is_empty() {
        return String::new();
    }
    let out_of = suite.policy.out_of;
    let mean = points(percents.iter().sum::<f64>() / percents.len() as f64, out_of);
    let mut text = format!("\nmean: {mean:.1}/{out_of}\n");

    let band_width = 100.0 / BANDS as f64;
    let mut counts = [0_usize; BANDS];
    for percent in percents {
        counts[((percent / band_width) as usize).min(BANDS - 1)] += 1;
    }
    let full_bar = counts.into_iter().fold(LONGEST_BAR, usize::max);
    for (band, count) in counts.into_iter().enumerate() {
        let from = points(band as f64 * band_width, out_of);
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(full_bar));
        text += format!("  from {from:<4} {count:4}  {bar}").trim_end();
        text.push('\n');
    }

    let tested: Vec<&Row> = rows.iter().filter(|row| row.content_percent.is_some()).collect();
    if !tested.is_empty() {
        text += "\npass rate, in any format:\n";
        for (position, tier) in suite.tiers.iter().enumerate() {
            let passed = tested.iter().filter(|row| row.tiers[position].is_content_right()).count();
            let (name, width) = (&tier.name, suite.name_width());
            text += &format!("  {name:width$}  {:3}%\n", 100 * passed / tested.len());
        }
    }
    text
}

/// A line for each submission that has no mark or a doubtful one, and for each group of
/// submissions whose sources are the same.
pub fn to_review(rows: &[Row]) -> Vec<String> {
    let doubtful = rows.iter().filter(|row| !row.doubt.is_empty());
    let mut lines: Vec<String> =
        doubtful.map(|row| format!("{}: {}", row.name, row.doubt)).collect();
    let mut by_sources: BTreeMap<u64, Vec<&str>> = BTreeMap::new();
    for row in rows {
        if let Some(fingerprint) = row.fingerprint {
            by_sources.entry(fingerprint).or_default().push(&row.name);
        }
    }
    let groups = by_sources.into_values().filter(|names| names.len() > 1);
    let mut groups: Vec<String> = groups.map(|names| names.join(", ")).collect();
    groups.sort();
    lines.extend(
        groups
            .iter()
            .map(|names| format!("{names}: the same sources, but for spacing and comments")),
    );
    lines
}
