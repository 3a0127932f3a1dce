//! `-h` and `--help`, made from the table of commands.

use crate::cli::{Command, Flag};
use crate::solve::options::{ALL, COUNT, EXPLAIN};
use crate::{cli, solve};

const WIDTH: usize = 79;
const SECOND_COLUMN: usize = 24;

/// The flags that `solveur -h` shows: those that a student needs for the assignment.
const FIRST_FLAGS: [Flag; 4] = [ALL, COUNT, EXPLAIN, cli::shared::TIME_LIMIT];

/// The headings under which `--help` lists the flags that many commands share, with their names.
/// A command's other flags come first, under "Options".
const FLAG_GROUPS: [(&str, &str); 4] = [
    (
        "Options for reading and writing puzzles",
        "--sides --base --rim --no-turns --halves --case --ignore-case --pieces --layout",
    ),
    ("Options that limit the work", "--time-limit --node-limit --memory --threads"),
    ("Options for long searches", "--checkpoint --checkpoint-every --shard"),
    ("Options for messages", "--language --help --version"),
];

/// The headings under which `solveur --help` lists the commands, with their names.
const COMMAND_GROUPS: [(&str, &str); 4] = [
    ("Commands that search", "solve optimise estimate merge"),
    ("Commands that make and change puzzles", "generate validate show edit hint convert"),
    ("Commands that judge other programs", "check grade"),
    ("Commands that help to install solveur", "manual completions"),
];

/// What `solveur -h` prints. It fits a terminal of 24 lines.
pub fn short_page() -> String {
    let mut page = String::from(
        r"Usage: solveur [OPTIONS] < problems.txt

Solves pyramids of triominos and grids of squares. For each problem, it prints
a verified solution, or 'pas de solution.' if there is none. A problem is:

    ^     ^     ^     ^                1 2                (rows, columns)
   1 2   1 3   1 5   4 7       or      0 7 0 0 -1 -1      (north, east, south,
  /_3_\ /_4_\ /_6_\ /_8_\              7 0 0 0 -1 -1       west, row, column)

",
    );
    FIRST_FLAGS.iter().for_each(|flag| write_flag(&mut page, flag));
    page += "
To test a program of your own:
  solveur generate triominos --rows 3 --count 10 > problems.txt
  ./my-program < problems.txt > answers.txt
  solveur check problems.txt answers.txt

'solveur --help' lists every command and option.
";
    page
}

/// What `solveur COMMAND -h` prints: the usage and the examples.
pub fn short_command_page(command: &Command) -> String {
    let mut page = heading(command, command.name);
    write_examples(&mut page, command);
    page + &format!("\n'solveur {} --help' explains it, and lists its options.\n", command.name)
}

/// What `solveur --help` prints: the help of `solve`, and the list of all the commands.
pub fn program_page<'a>(commands: impl Iterator<Item = &'a Command> + Clone) -> String {
    let mut page = heading(&solve::COMMAND, "[solve]") + "  solveur COMMAND [--help] ...\n";
    write_details(&mut page, &solve::COMMAND);
    for (title, names) in COMMAND_GROUPS {
        let members = commands.clone().filter(|command| has_word(names, command.name));
        write_commands(&mut page, title, members);
    }
    let links = commands.filter(|command| command.is_link);
    write_commands(&mut page, "Commands that also run through a link of the same name", links);
    write_flags(&mut page, &solve::COMMAND);
    write_examples(&mut page, &solve::COMMAND);
    page
}

/// What `solveur COMMAND --help` prints.
pub fn command_page(command: &Command) -> String {
    let mut page = heading(command, command.name);
    write_details(&mut page, command);
    write_flags(&mut page, command);
    write_examples(&mut page, command);
    page
}

fn heading(command: &Command, name: &str) -> String {
    let mut page = format!("{}.\n\nUsage:\n", command.summary.trim_end_matches('.'));
    for usage in command.usage {
        page += format!("  solveur {name} {usage}").trim_end();
        page.push('\n');
    }
    page
}

fn write_details(page: &mut String, command: &Command) {
    for paragraph in paragraphs(command) {
        page.push('\n');
        for run in runs(&paragraph) {
            match run[0].starts_with(' ') {
                true => page.extend(run.iter().flat_map(|line| [line, "\n"])),
                false => wrap(page, &run.join(" "), 0),
            }
        }
    }
}

/// The lines of each paragraph of a command's details.
pub fn paragraphs(command: &Command) -> impl Iterator<Item = Vec<&'static str>> {
    command.details.split_terminator("\n\n").map(|paragraph| paragraph.lines().collect())
}

/// Splits a paragraph into runs of prose, which are wrapped, and of indented lines, which are not.
pub fn runs<'a>(lines: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    lines.chunk_by(|a, b| a.starts_with(' ') == b.starts_with(' '))
}

fn write_commands<'a>(page: &mut String, title: &str, commands: impl Iterator<Item = &'a Command>) {
    *page += &format!("\n{title}:\n");
    commands.for_each(|command| write_entry(page, command.name, command.summary));
}

fn write_flags(page: &mut String, command: &Command) {
    let title_of = |flag: &Flag| {
        let group = FLAG_GROUPS.iter().find(|(_, names)| has_word(names, flag.name));
        group.map_or("Options", |&(title, _)| title)
    };
    for title in ["Options"].into_iter().chain(FLAG_GROUPS.map(|(title, _)| title)) {
        let mut flags = command.all_flags().filter(|flag| title_of(flag) == title).peekable();
        if flags.peek().is_some() {
            *page += &format!("\n{title}:\n");
        }
        flags.for_each(|flag| write_flag(page, flag));
    }
}

fn write_examples(page: &mut String, command: &Command) {
    *page += "\nExamples:\n";
    page.extend(command.examples.iter().map(|example| format!("  {example}\n")));
}

fn has_word(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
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

/// Appends `text` in lines that start at column `indent`. The page must already end at that column.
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
