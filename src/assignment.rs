//! The tools that the square assignment names. Each also runs through a link of its name.

use std::ffi::{OsStr, OsString};

use super::{edit, generate, show, validate};
use crate::cli::messages::quoted;
use crate::cli::{Arguments, Command, Error, Operands, Output, Status, shared};
use crate::solve;
use puzzle::Board;
use search::generate::Request;

pub const CREEPUZZLE: Command = Command {
    name: "creepuzzle",
    is_link: true,
    usage: &["[OPTIONS] ROWS COLS COLOURS [FILE]"],
    summary: "Write a solvable grid, as 'generate squares' does",
    details: "",
    flags: &[
        &[
            generate::RIM_COLOURS,
            generate::PLACED,
            generate::KIND,
            shared::SEED,
            generate::TIME_LIMIT,
            generate::NODE_LIMIT,
        ],
        shared::GRID_FLAGS,
    ],
    operands: Operands::Anywhere,
    examples: &["creepuzzle 6 6 8 Config"],
    run: create,
};

pub const VALIDE_PUZZLE: Command = Command {
    name: "validePuzzle",
    is_link: true,
    summary: "The same as 'validate'",
    examples: &["validePuzzle Config"],
    ..validate::COMMAND
};

pub const COMPLETE_PUZZLE: Command = Command {
    name: "completePuzzle",
    is_link: true,
    summary: "The same as 'solve'",
    examples: &["completePuzzle Config", "completePuzzle --all Config"],
    ..solve::COMMAND
};

pub const AFFICHE: Command = Command {
    name: "affiche",
    is_link: true,
    summary: "The same as 'show'",
    examples: &["affiche Config"],
    ..show::COMMAND
};

pub const MODIFIE: Command = Command {
    name: "modifie",
    is_link: true,
    usage: &["[OPTIONS] IN OUT OP..."],
    summary: "Make several edits, as 'edit -i IN -o OUT' does",
    flags: &[shared::GRID_FLAGS],
    examples: &["modifie Config nvConfig t '(2,4)' p 10 '(4,2)' r '(3,3)'"],
    run: modify,
    ..edit::COMMAND
};

const ONE_EDIT: Command = Command {
    details: "A cell is ROW,COL or '(ROW,COL)'. IN and OUT are standard input and output unless \
              named. An impossible edit writes nothing, and gives status 1.",
    ..MODIFIE
};

pub const DEPLACE: Command = Command {
    name: "deplace",
    usage: &["[OPTIONS] CELL CELL [IN [OUT]]"],
    summary: "Move a piece to an empty cell",
    examples: &["deplace '(4,5)' '(5,2)' Config nouvelleConfig"],
    run: |arguments, output| edit_once("d", 2, arguments, output),
    ..ONE_EDIT
};

pub const TOURNE: Command = Command {
    name: "tourne",
    usage: &["[OPTIONS] CELL [IN [OUT]]"],
    summary: "Turn a placed piece a quarter clockwise",
    examples: &["tourne '(2,4)' < Config > nvConfig"],
    run: |arguments, output| edit_once("t", 1, arguments, output),
    ..ONE_EDIT
};

pub const PLACE: Command = Command {
    name: "place",
    usage: &["[OPTIONS] PIECE CELL [IN [OUT]]"],
    summary: "Place a piece on an empty cell",
    examples: &["place 10 '(4,2)' Config Config"],
    run: |arguments, output| edit_once("p", 2, arguments, output),
    ..ONE_EDIT
};

pub const RETIRE: Command = Command {
    name: "retire",
    usage: &["[OPTIONS] CELL [IN [OUT]]"],
    summary: "Take a piece off the board",
    examples: &["cat Config | tourne '(2,4)' | place 10 '(4,2)' | retire '(3,3)' > nvConfig"],
    run: |arguments, output| edit_once("r", 1, arguments, output),
    ..ONE_EDIT
};

fn create(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let words = operands(arguments, 3..=4)?;
    let number = |name: &str, word: &OsStr, most: usize| {
        let number = word.to_str().and_then(|word| word.parse().ok());
        number.filter(|number| (1..=most).contains(number)).ok_or_else(|| {
            arguments.misuse(format!("{name} is from 1 to {most}, not {}", quoted(word)))
        })
    };
    let rows = number("ROWS", &words[0], Board::MAX_SIDE)?;
    let board = Board::grid(rows, number("COLS", &words[1], Board::MAX_SIDE)?);
    let colours = number("COLOURS", &words[2], Request::<4>::MAX_VALUES)? as u64;
    generate::squares(
        arguments,
        board,
        Some(colours),
        words.get(3).map(OsString::as_os_str),
        output,
    )
}

fn modify(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let (files, words) = operands(arguments, 4..=usize::MAX)?.split_at(2);
    edit::apply(arguments, words, in_and_out(files), output)
}

/// Runs the operation of `edit` that takes the first `count` operands.
fn edit_once(
    operation: &str,
    count: usize,
    arguments: &Arguments,
    output: &mut Output,
) -> Result<Status, Error> {
    let (words, files) = operands(arguments, count..=count + 2)?.split_at(count);
    edit::apply(arguments, &[&[operation.into()], words].concat(), in_and_out(files), output)
}

fn in_and_out(files: &[OsString]) -> [Option<&OsStr>; 2] {
    [0, 1].map(|index| files.get(index).map(OsString::as_os_str))
}

fn operands(
    arguments: &Arguments,
    count: std::ops::RangeInclusive<usize>,
) -> Result<&[OsString], Error> {
    let Command { name, usage, .. } = arguments.command();
    let operands = Some(arguments.operands()).filter(|operands| count.contains(&operands.len()));
    operands.ok_or_else(|| arguments.misuse(format!("usage: {name} {}", usage[0])))
}
