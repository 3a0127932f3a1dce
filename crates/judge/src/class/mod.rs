//! From what students hand in to programs that run, and a row of marks for each.

pub mod archive;
pub mod build;
mod compilers;
mod project;
pub mod roster;
pub mod row;
mod source;
mod tree;
