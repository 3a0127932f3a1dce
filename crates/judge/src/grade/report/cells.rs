//! The numbers and strings of which the CSV and JSON reports are made.

use crate::run::Usage;

/// This number is raised when a field of the JSON reports goes or changes its meaning.
pub const JSON_VERSION: u32 = 2;
pub const USAGE_COLUMNS: [&str; 2] = ["cpu_seconds", "peak_mib"];

/// A mark out of 100 on the scale `out_of`, to two decimals.
pub fn points(percent: f64, out_of: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (percent * out_of).round() / 100.0 + 0.0
}

/// The cells under [`USAGE_COLUMNS`], which hold `unknown` if nothing was measured.
pub fn usage_cells(usage: Option<Usage>, unknown: &str) -> [String; 2] {
    let cells = |Usage { cpu, peak }| {
        [format!("{:.3}", cpu.as_secs_f64()), format!("{:.1}", peak as f64 / f64::from(1 << 20))]
    };
    usage.map_or_else(|| [unknown.to_owned(), unknown.to_owned()], cells)
}

/// A JSON object on one line. The values are JSON already.
pub fn json_object(fields: &[(&str, String)]) -> String {
    format!("{{{}}}", json_fields(fields, ", "))
}

pub fn json_fields(fields: &[(&str, String)], gap: &str) -> String {
    fields.iter().map(|(name, value)| format!("\"{name}\": {value}")).collect::<Vec<_>>().join(gap)
}

/// A JSON string, or `null`. The text holds no control character but the newline, because the
/// others were escaped when it was first read.
pub fn json_string(text: Option<&str>) -> String {
    let escaped = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    text.map_or("null".into(), |text| format!("\"{}\"", escaped(text)))
}
