//! Searches that merge partial boards in a table, for puzzles with few kinds of piece.
//!
//! The cells are filled line by line. What remains to be done then depends only on the *state*: the
//! values on the open edges, and the number of pieces laid of each kind. With few kinds, very many
//! partial boards share a state, and the table lets a search handle each state once.
//!
//! - [`TableSearch`] looks for solutions depth first, and remembers the states that have failed.
//! - [`TableCounter`] counts solutions layer by layer, and keeps a count for each state.

mod counter;
mod depth_first;
mod forecast;
mod hash_table;
mod key;
mod layers;
mod moves;
mod sweep;
#[cfg(test)]
mod tests;

pub use counter::TableCounter;
pub use depth_first::TableSearch;
pub use forecast::forecast_nodes;
