//! Checking and grading other programs.
