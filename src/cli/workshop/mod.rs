//! The commands that make, change, draw and convert puzzles.

use super::Command;

pub const COMMANDS: &[Command] = &[];
