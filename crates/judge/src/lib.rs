//! Checks and marks other people's programs.
//!
//! [`check`] judges one output, and [`protocol`] reports that verdict to a contest judge. The
//! feature `marking` adds three modules: `run` runs a program within limits, `grade` marks it on a
//! suite of tests, and `class` turns what students hand in into programs.

pub mod check;
#[cfg(feature = "marking")]
pub mod class;
#[cfg(feature = "marking")]
pub mod grade;
pub mod language;
pub mod protocol;
#[cfg(feature = "marking")]
pub mod run;
