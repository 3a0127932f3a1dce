//! Telling prose from pieces whose colours are words. A line alone cannot show which it is, but the
//! list can: colours come back on other pieces and on other sides, and the words of a title do not.

use std::collections::HashMap;

use super::row::{Row, has_id, is_header, usual_width};
use crate::classify::is_mostly_numbers;
use crate::list::Size;
use crate::words::exported_number;

/// The words of a row that are not numbers, in small letters, each with its column.
fn names<'a>(row: &'a Row) -> impl Iterator<Item = (usize, Vec<u8>)> + 'a {
    let words = row.words.iter().enumerate();
    words
        .filter(|(_, word)| exported_number(word).is_none())
        .map(|(at, word)| (at, word.to_ascii_lowercase()))
}

/// For each name, the first and the last place where it stands, as `place` numbers the places.
fn places(rows: &[Row], place: impl Fn(&Row, usize) -> u64) -> HashMap<Vec<u8>, [u64; 2]> {
    let mut places = HashMap::<Vec<u8>, [u64; 2]>::new();
    for row in rows {
        for (column, name) in names(row) {
            let place = place(row, column);
            let [least, most] = places.entry(name).or_insert([place; 2]);
            (*least, *most) = (place.min(*least), place.max(*most));
        }
    }
    places
}

/// Removes the rows that are titles.
pub fn remove(rows: &mut Vec<Row>) {
    let lines = places(rows, |row, _| row.line);
    let Some((first, last)) = rows.first().zip(rows.last()).map(|(a, b)| (a.line, b.line)) else {
        return;
    };
    let has_size = rows[0].numbers::<2>().is_some() || Size::of_pyramid(rows[0].text).is_some();
    let width = usual_width(rows);
    rows.retain(|row| {
        let names: Vec<Vec<u8>> = names(row).map(|(_, name)| name).collect();
        let is_shared = |name: &Vec<u8>| lines[name][0] != lines[name][1] || name.contains(&b'/');
        if names.is_empty()
            || names.iter().any(is_shared)
            || is_header(row.text)
            || has_id(row.text)
            || (has_size && has_position(row))
        {
            return true;
        }
        let has_long_word = names
            .iter()
            .any(|name| name.len() > 2 && name.iter().all(|byte| !byte.is_ascii_digit()));
        let is_title = if is_mostly_numbers(row.text) {
            // A piece with a slip in it is mostly numbers too, but so is `Puzzle 1 of 3`.
            let fits_list = names.len() == 1 && row.words.len() == width;
            row.line == first
                && !fits_list
                && has_long_word
                && row.words[0][0].is_ascii_alphabetic()
        } else {
            has_long_word || (names.len() > 1 && (row.line == first || row.line == last))
        };
        !is_title
    });
}

/// Whether a row is long enough for colours and a position, and ends with two numbers.
fn has_position(row: &Row) -> bool {
    row.words.len() >= 5
        && row.words.iter().rev().take(2).all(|word| exported_number(word).is_some())
}

/// Whether any word of a row also stands on one of the `others`.
pub fn shares_a_name(row: &Row, others: &[Row]) -> bool {
    let known = places(others, |_, _| 0);
    names(row).any(|(_, name)| known.contains_key(&name))
}

/// Whether rows that no header announces are pieces. Rows of numbers always are. Rows of words must
/// be enough for a puzzle and nearly all of one length, and unless they are single letters, many
/// of their words must stand in more than one column.
pub fn are_pieces(rows: &[Row]) -> bool {
    const MIN_PIECES: usize = 4;
    if 2 * rows.iter().filter(|row| names(row).nth(1).is_some()).count() < rows.len() {
        return rows.iter().any(|row| names(row).next().is_none() || has_id(row.text));
    }
    let columns = places(rows, |_, column| column as u64);
    let words = || rows.iter().flat_map(names);
    let moving = words()
        .filter(|(_, name)| columns[name][0] != columns[name][1] || name.contains(&b'/'))
        .count();
    let are_letters = words().all(|(_, name)| name.len() == 1);
    let width = usual_width(rows);
    let usual = rows.iter().filter(|row| row.words.len() == width).count();
    rows.len() >= MIN_PIECES
        && 4 * usual >= 3 * rows.len()
        && (are_letters || 5 * moving >= 2 * words().count())
}
