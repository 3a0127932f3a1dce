//! Checking and grading other programs.

pub mod check;
pub mod grade;
pub mod protocol;
