//! `--help`, made from the table of commands.

use super::{Command, Flag};
use crate::commands;
use crate::solve;

const WIDTH: usize = 79;
const SECOND_COLUMN: usize = 24;

/// The help of one command, or of the program: that of `solve`, and the list of the others.
pub fn page(command: Option<&Command>) -> String {
    let shown = command.unwrap_or(&solve::COMMAND);
    let name = if command.is_some() { shown.name } else { "[solve]" };
    let mut page = format!("{}.\n\nUsage:\n", shown.summary.trim_end_matches('.'));
    for usage in shown.usage {
        page += format!("  solveur {name} {usage}").trim_end();
        page.push('\n');
    }
    if command.is_none() {
        page += "  solveur COMMAND [--help] ...\n";
    }
    for paragraph in paragraphs(shown) {
        page.push('\n');
        for run in runs(&paragraph) {
            match run[0].starts_with(' ') {
                true => page.extend(run.iter().flat_map(|line| [line, "\n"])),
                false => wrap(&mut page, &run.join(" "), 0),
            }
        }
    }
    if command.is_none() {
        write_commands(&mut page, "Commands", false);
        write_commands(&mut page, "Commands that also run through a link of the same name", true);
    }
    page += "\nOptions:\n";
    shown.all_flags().for_each(|flag| write_flag(&mut page, flag));
    page += "\nExamples:\n";
    page.extend(shown.examples.iter().map(|example| format!("  {example}\n")));
    page
}

/// The lines of each paragraph of a command's details.
pub fn paragraphs(command: &Command) -> impl Iterator<Item = Vec<&'static str>> {
    command.details.split_terminator("\n\n").map(|paragraph| paragraph.lines().collect())
}

/// Runs of prose, and of indented lines, which stay as they are.
pub fn runs<'a>(lines: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    lines.chunk_by(|a, b| a.starts_with(' ') == b.starts_with(' '))
}

fn write_commands(page: &mut String, title: &str, links: bool) {
    *page += &format!("\n{title}:\n");
    for command in commands().filter(|command| command.is_link == links) {
        write_entry(page, command.name, command.summary);
    }
}

fn write_flag(page: &mut String, flag: &Flag) {
    let short = flag.short.map(|short| format!("-{short}, ")).unwrap_or_default();
    let term = format!("{short}{} {}", flag.name, flag.value.unwrap_or_default());
    let is_explained = flag.choices.iter().all(|choice| flag.help.contains(choice));
    let choices =
        if is_explained { String::new() } else { format!("[{}]", flag.choices.join(", ")) };
    write_entry(page, term.trim_end(), &format!("{} {choices}", flag.help));
}

fn write_entry(page: &mut String, term: &str, text: &str) {
    let term = format!("  {term}");
    if term.len() + 2 > SECOND_COLUMN {
        *page += &format!("{term}\n{:SECOND_COLUMN$}", "");
    } else {
        *page += &format!("{term:SECOND_COLUMN$}");
    }
    wrap(page, text, SECOND_COLUMN);
}

/// Fills lines that start at column `indent`, where the page already stands.
fn wrap(page: &mut String, text: &str, indent: usize) {
    let mut column = indent;
    for word in text.split_whitespace() {
        let width = word.chars().count();
        if column > indent && column + 1 + width > WIDTH {
            *page += &format!("\n{:indent$}", "");
            column = indent;
        } else if column > indent {
            page.push(' ');
            column += 1;
        }
        *page += word;
        column += width;
    }
    page.push('\n');
}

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

/// Insertions, deletions, changes and swaps of neighbours.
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
