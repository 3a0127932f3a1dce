//! Takes a class from what the students handed in to their marks.
//!
//! [`roster`] lists the submissions, [`build`] makes programs of one, and [`assess`] marks the best
//! of those programs. [`row`], [`summary`] and [`worksheet`] report the results to the teacher.

pub mod archive;
pub mod assess;
pub mod build;
mod compilers;
pub mod corrections;
mod naming;
mod project;
mod repair;
pub mod roster;
pub mod row;
mod source;
pub mod summary;
pub mod table;
mod tree;
pub mod worksheet;
