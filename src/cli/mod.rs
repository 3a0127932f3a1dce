//! What the commands share: flags, help, the standard streams, output files and exit statuses.

#[cfg(test)]
pub mod allocations;
pub mod arguments;
pub mod autosave;
pub mod command;
pub mod figures;
pub mod files;
pub mod growing_file;
pub mod input;
pub mod judging;
pub mod messages;
pub mod output;
pub mod progress;
pub mod shared;
pub mod spelling;
pub mod status;
#[cfg(test)]
mod tests;

pub use arguments::Arguments;
pub use command::{Command, Flag, Operands};
pub use output::Output;
pub use status::{Error, Status};
