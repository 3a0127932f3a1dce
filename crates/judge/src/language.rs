//! The languages in which a student is told of a fault.

pub use format::{messages::Language, say};
