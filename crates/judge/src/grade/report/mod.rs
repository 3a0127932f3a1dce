//! Prints one program's marks. In every report, the program's own words stay mere text.

mod cells;
pub mod feedback;
pub mod platforms;
mod text;

pub use cells::{JSON_VERSION, USAGE_COLUMNS, json_object, json_string, points, usage_cells};
pub use text::{text_ending, text_tier, usage_text};

use super::mark::{Marks, TierMark};
use crate::language::Language;
use cells::json_fields;
use format::csv;

pub fn csv(marks: &Marks) -> String {
    let usage = USAGE_COLUMNS.join(",");
    let mut text =
        format!("tier,tests,passed,right_content,verdict,detail,counterexample,{usage}\n");
    for mark @ TierMark { tier, tests, passed, right, saved, usage, .. } in &marks.tiers {
        let [tier, detail, saved] = [Some(tier.as_str()), mark.detail(), saved.as_deref()]
            .map(|cell| csv::cell(cell.unwrap_or("")));
        let (verdict, usage) = (mark.verdict(Language::English), usage_cells(*usage, "").join(","));
        text += &format!("{tier},{tests},{passed},{right},{verdict},{detail},{saved},{usage}\n");
    }
    text
}

/// `seed` is that of the built-in suite, if it was used.
pub fn json(marks: &Marks, seed: Option<u64>) -> String {
    let out_of = marks.policy.out_of;
    let score =
        |percent: Option<f64>| percent.map_or("null".into(), |it| points(it, out_of).to_string());
    let habits =
        marks.habits.iter().map(|habit| json_string(Some(&habit.summary(Language::English))));
    let tiers: Vec<String> = marks.tiers.iter().map(json_tier).collect();
    let fields = [
        ("version", JSON_VERSION.to_string()),
        ("seed", seed.map_or("null".into(), |seed| seed.to_string())),
        ("score", score(marks.percent())),
        ("content_score", score(marks.content_percent())),
        ("out_of", out_of.to_string()),
        ("habits", format!("[{}]", habits.collect::<Vec<_>>().join(", "))),
        ("tiers", format!("[\n    {}\n  ]", tiers.join(",\n    "))),
    ];
    format!("{{\n  {}\n}}\n", json_fields(&fields, ",\n  "))
}

fn json_tier(mark: &TierMark) -> String {
    let [cpu, peak] = usage_cells(mark.usage, "null");
    json_object(&[
        ("name", json_string(Some(&mark.tier))),
        ("tests", mark.tests.to_string()),
        ("passed", mark.passed.to_string()),
        ("right_content", mark.right.to_string()),
        ("verdict", json_string(Some(mark.verdict(Language::English)))),
        ("detail", json_string(mark.detail())),
        ("counterexample", json_string(mark.saved.as_deref())),
        (USAGE_COLUMNS[0], cpu),
        (USAGE_COLUMNS[1], peak),
    ])
}
