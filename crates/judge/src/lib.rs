//! Checking and grading other programs.
//!
//! [`check`] judges an output, and [`run`] gets one from a program. [`grade`] marks a program with
//! both, and [`class`] turns what students hand in into programs.

pub mod check;
pub mod class;
pub mod grade;
pub mod language;
pub mod protocol;
pub mod run;
