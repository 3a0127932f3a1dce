//! Marks a program on a suite of tests.
//!
//! A [`Suite`] comes from [`built_in`] or from a teacher's [`folder`], whose [`scheme`] sets the
//! weights. An [`Examination`] finds the program's habits, runs every test, and gives [`Marks`],
//! which [`report`] prints.

pub mod built_in;
mod examination;
mod finding;
pub mod folder;
mod grader;
mod habit;
pub mod ini;
mod mark;
pub mod report;
pub mod scheme;
mod shrink;
mod suite;
mod task;
mod trial;

pub use examination::Examination;
pub use grader::{Abort, Contestant, Grader, MAX_FILE_BYTES};
pub use habit::Habit;
pub use mark::{Counterexample, Marks, Rejection, Score, TierMark};
pub use suite::{Policy, Suite, Terms, Test, Tier};
pub use task::Task;
