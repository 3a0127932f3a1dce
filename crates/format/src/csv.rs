//! Users' text in CSV.

/// An apostrophe disarms a formula. French spreadsheets start a new cell at each semicolon too.
pub fn cell(text: &str) -> String {
    let disarm = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let text: String = text.split_inclusive(';').map(disarm).collect();
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
