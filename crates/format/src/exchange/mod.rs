//! The formats of other programs.

pub mod bucas;
pub mod comments;
pub mod dimacs;
pub mod hints;
pub mod model;
