//! The commands that judge other programs.

mod check;
mod grade;

use std::time::Duration;

use super::{Arguments, Command, Error, Flag, shared};
use crate::judge::check::{Rules, Strictness};

pub const COMMANDS: &[Command] = &[check::COMMAND, grade::COMMAND];

/// How long we search for a solution that a contestant denies. A judge must never hang.
const PROOF_TIME: Duration = Duration::from_secs(60);

const LENIENT: Flag = Flag::switch("--lenient", "Mark the content alone, whatever its format");
const EXACT: Flag = Flag::switch("--exact", "Demand solveur's own bytes for the chosen solution");
const LAYOUT: Flag =
    Flag { help: "Spacing that --exact demands: plain (default), or course", ..shared::LAYOUT };

fn rules(arguments: &Arguments) -> Result<Rules, Error> {
    arguments.exclude(&LENIENT, &EXACT)?;
    let strictness = match (arguments.has(&LENIENT), arguments.has(&EXACT)) {
        (true, _) => Strictness::Lenient,
        (_, true) => Strictness::Exact,
        _ => Strictness::Normal,
    };
    Ok(Rules {
        strictness,
        dialect: shared::dialect(arguments)?,
        layout: shared::layout(arguments),
    })
}
