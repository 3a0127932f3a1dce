//! The command that fills a board as well as it can.

use super::Command;

pub const COMMANDS: &[Command] = &[];
