//! The main job.

use super::{Arguments, Command, Error, Operands, Output, Status};

pub const COMMANDS: &[Command] = &[Command {
    name: "solve",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Solve pyramids of triominos and grids of squares",
    details: "",
    flags: &[],
    operands: Operands::Anywhere,
    examples: &[],
    run,
}];

pub fn run(_: &Arguments, _: &mut Output) -> Result<Status, Error> {
    Err(Error::new("solve is not built yet"))
}
