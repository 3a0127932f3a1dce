//! The commands that make, change, draw and convert puzzles.

mod assignment;
mod completions;
mod convert;
mod edit;
mod generate;
mod items;
mod manual;
mod report;
mod show;
mod validate;

use super::Command;

pub const COMMANDS: &[Command] = &[
    generate::COMMAND,
    validate::COMMAND,
    show::COMMAND,
    edit::COMMAND,
    convert::COMMAND,
    manual::COMMAND,
    completions::COMMAND,
    assignment::CREEPUZZLE,
    assignment::VALIDE_PUZZLE,
    assignment::COMPLETE_PUZZLE,
    assignment::AFFICHE,
    assignment::DEPLACE,
    assignment::TOURNE,
    assignment::PLACE,
    assignment::RETIRE,
    assignment::MODIFIE,
];
