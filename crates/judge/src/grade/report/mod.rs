//! Marks as text, CSV and JSON. In every report, a contestant's words stay mere text.

pub mod feedback;
pub mod platforms;

use super::{Rejection, Score, TierMark};
use crate::language::{Language, say};
use crate::run::Usage;
use format::{NO_SOLUTION, csv};

/// Raised when a field of the JSON report goes or changes meaning.
pub const JSON_VERSION: u32 = 1;
pub const USAGE_COLUMNS: [&str; 2] = ["cpu_seconds", "peak_mib"];

/// The cells under [`USAGE_COLUMNS`]: `unknown` where nothing was measured.
pub fn usage_cells(usage: Option<Usage>, unknown: &str) -> [String; 2] {
    let cells = |Usage { cpu, peak }| {
        [format!("{:.3}", cpu.as_secs_f64()), format!("{:.1}", peak as f64 / f64::from(1 << 20))]
    };
    usage.map_or_else(|| [unknown.to_owned(), unknown.to_owned()], cells)
}

/// `0.012 s, 3.5 MiB`.
pub fn usage_text(usage: Usage, language: Language) -> String {
    let [cpu, peak] = usage_cells(Some(usage), "");
    say!(language, "{cpu} s, {peak} MiB", "{cpu} s, {peak} Mio")
}

/// Why no test was run, if none was.
pub fn obstacle(marks: &[TierMark]) -> Option<&str> {
    marks.first().filter(|mark| mark.fault() == Some(Rejection::NotRun))?.detail()
}

/// What a false "no" has cost, if anything.
fn penalty(mark: &TierMark, language: Language) -> Option<String> {
    let cost = Score::round(mark.terms.false_no_cost);
    mark.is_penalised().then(|| {
        say!(
            language,
            "a false '{NO_SOLUTION}' costs this tier, and {cost}% more",
            "un '{NO_SOLUTION}' à tort coûte ce palier, et {cost} % en plus"
        )
    })
}

/// One tier of the text report, whose names take `width` columns.
pub fn text_tier(mark: &TierMark, width: usize, has_usage: bool, language: Language) -> String {
    let TierMark { tier, passed, tests, .. } = mark;
    let usage = mark
        .usage
        .filter(|_| has_usage)
        .map(|usage| format!("  ({})", usage_text(usage, language)));
    let mut text = format!(
        "{tier:width$}  {passed}/{tests}  {}{}\n",
        mark.verdict(language),
        usage.unwrap_or_default()
    );
    let saved = mark
        .saved
        .iter()
        .map(|path| say!(language, "input saved as {path}", "entrée enregistrée dans {path}"));
    for line in
        mark.detail().map(str::to_owned).into_iter().chain(penalty(mark, language)).chain(saved)
    {
        text += &format!("    {line}\n");
    }
    text
}

/// The last line of the text report.
pub fn text_total(marks: &[TierMark], language: Language) -> String {
    let (score, all) = (Score::of(marks), marks.len());
    let share = |percent, good: fn(&TierMark) -> usize| {
        let tiers = marks.iter().filter(|mark| good(mark) == mark.tests).count();
        say!(
            language,
            "{percent}/100 ({tiers} of {all} tiers)",
            "{percent}/100 (paliers réussis : {tiers} sur {all})"
        )
    };
    let (total, content) =
        (share(score.percent, |mark| mark.passed), share(score.content_percent, |mark| mark.right));
    if marks.iter().any(|mark| mark.is_forfeited) {
        return say!(
            language,
            "score: {total}; a true '{NO_SOLUTION}' counts only once some test is solved\n",
            "note : {total} ; un '{NO_SOLUTION}' juste ne compte que si un test est résolu\n"
        );
    } else if total == content {
        return say!(language, "score: {total}\n", "note : {total}\n");
    }
    say!(
        language,
        "score: {total}; on content alone: {content}\n",
        "note : {total} ; sur le seul contenu : {content}\n"
    )
}

pub fn csv(marks: &[TierMark], has_usage: bool) -> String {
    let row = |cells: String, usage: [String; 2]| match has_usage {
        true => format!("{cells},{}\n", usage.join(",")),
        false => cells + "\n",
    };
    let header = "tier,tests,passed,right_content,verdict,detail,counterexample";
    let mut text = row(header.into(), USAGE_COLUMNS.map(str::to_owned));
    for mark @ TierMark { tier, tests, passed, right, saved, usage, .. } in marks {
        let [tier, detail, saved] = [Some(tier.as_str()), mark.detail(), saved.as_deref()]
            .map(|cell| csv::cell(cell.unwrap_or("")));
        let verdict = mark.verdict(Language::English);
        text += &row(
            format!("{tier},{tests},{passed},{right},{verdict},{detail},{saved}"),
            usage_cells(*usage, ""),
        );
    }
    text
}

/// `seed` is the built-in suite's.
pub fn json(marks: &[TierMark], seed: Option<u64>, has_usage: bool) -> String {
    let score = Score::of(marks);
    let tiers: Vec<String> = marks.iter().map(|mark| json_tier(mark, has_usage)).collect();
    let fields = [
        ("version", JSON_VERSION.to_string()),
        ("seed", seed.map_or("null".into(), |seed| seed.to_string())),
        ("score", score.percent.to_string()),
        ("content_score", score.content_percent.to_string()),
        ("tiers", format!("[\n    {}\n  ]", tiers.join(",\n    "))),
    ];
    format!("{{\n  {}\n}}\n", json_fields(&fields, ",\n  "))
}

fn json_tier(mark: &TierMark, has_usage: bool) -> String {
    let mut fields = vec![
        ("name", json_string(Some(&mark.tier))),
        ("tests", mark.tests.to_string()),
        ("passed", mark.passed.to_string()),
        ("right_content", mark.right.to_string()),
        ("verdict", json_string(Some(mark.verdict(Language::English)))),
        ("detail", json_string(mark.detail())),
        ("counterexample", json_string(mark.saved.as_deref())),
    ];
    if has_usage {
        fields.extend(USAGE_COLUMNS.into_iter().zip(usage_cells(mark.usage, "null")));
    }
    json_object(&fields)
}

/// On one line.
pub fn json_object(fields: &[(&str, String)]) -> String {
    format!("{{{}}}", json_fields(fields, ", "))
}

fn json_fields(fields: &[(&str, String)], gap: &str) -> String {
    fields.iter().map(|(name, value)| format!("\"{name}\": {value}")).collect::<Vec<_>>().join(gap)
}

/// The contestant's control characters were escaped when its text was first read.
pub fn json_string(text: Option<&str>) -> String {
    let escaped = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    text.map_or("null".into(), |text| format!("\"{}\"", escaped(text)))
}
