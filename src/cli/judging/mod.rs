//! The commands that judge other programs.

use super::Command;

pub const COMMANDS: &[Command] = &[];
