//! Rounded numbers and durations, for messages.

/// Two significant digits, in a form that programs read too: `0.25`, `42`, `1.8e14`.
pub fn rough(number: f64) -> String {
    let scientific = format!("{number:.1e}");
    match scientific.parse::<f64>() {
        Ok(rounded) if rounded == 0.0 || (1e-3..1e5).contains(&rounded) => rounded.to_string(),
        _ => scientific,
    }
}

/// A duration, in the largest unit of which it has at least two.
pub fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(365.25 * 86_400.0, "years"), (86_400.0, "days"), (3_600.0, "h"), (60.0, "min")];
    let unit = UNITS.into_iter().find(|(size, _)| seconds >= 2.0 * size);
    let (size, name) = unit.unwrap_or((1.0, "s"));
    format!("{} {name}", rough(seconds / size))
}

/// A count with its noun: `1 solution`, `2 solutions`.
pub fn solutions(count: u128) -> String {
    format!("{count} solution{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_two_digits() {
        let numbers = [0.0, 2e-9, 0.254, 7.0, 5490.0, 99_999.0, 1.84e14];
        assert_eq!(numbers.map(rough), ["0", "2.0e-9", "0.25", "7", "5500", "1.0e5", "1.8e14"]);
        let times = [0.5, 100.0, 150.0, 9_000.0, 1e6, 1e20];
        let names = ["0.5 s", "100 s", "2.5 min", "2.5 h", "12 days", "3.2e12 years"];
        assert_eq!(times.map(duration), names);
    }
}
