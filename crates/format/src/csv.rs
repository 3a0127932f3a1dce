//! Writing users' text into CSV files.

/// A text as one cell. An apostrophe goes before anything that a spreadsheet would run as a formula,
/// also after a semicolon, where a French spreadsheet starts a new cell.
pub fn cell(text: &str) -> String {
    let as_text = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let text: String = text.split_inclusive(';').map(as_text).collect();
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
