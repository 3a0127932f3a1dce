//! Suggesting the flag or the command that a mistyped word was meant to be.

/// The name that a mistyped word most likely stands for.
pub fn closest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.trim_start_matches('-').to_lowercase();
    let likeness = |name: &'a str| {
        let bare = name.trim_start_matches('-').to_lowercase();
        let is_start = word.len() >= 3 && bare.starts_with(&word);
        let edits = if is_start { 1 } else { edit_distance(word.as_bytes(), bare.as_bytes()) };
        (edits <= bare.len().div_ceil(4).min(2)).then_some((edits, name))
    };
    names.filter_map(likeness).min().map(|(_, name)| name)
}

/// The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    let mut rows = [(); 3].map(|()| (0..=b.len()).collect::<Vec<_>>());
    for i in 1..=a.len() {
        rows.rotate_left(1);
        let [older, last, row] = &mut rows;
        row[0] = i;
        for j in 1..=b.len() {
            let changed = last[j - 1] + usize::from(a[i - 1] != b[j - 1]);
            row[j] = changed.min(last[j] + 1).min(row[j - 1] + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                row[j] = row[j].min(older[j - 2] + 1);
            }
        }
    }
    rows[2][b.len()]
}
