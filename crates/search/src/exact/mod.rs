//! The backtrackers, which can exhaust a puzzle.
//!
//! A [`Tree`] is an order of cells with a symmetry rule. Two engines can search one: `blocks` when
//! the pieces fit in a bit mask, and `dfs` at any size. A short search is a [`probe`]. For a long
//! search, successive `halving` picks the tree, and [`Cubes`] cuts it into subtrees that threads,
//! shards and checkpoints can share.
//!
//! Two more engines suit structured pieces: `propagation`, and [`table`] for few kinds.

mod blocks;
mod cubes;
mod dfs;
mod engine;
mod enumerator;
mod halving;
pub mod moves;
mod plan_cache;
mod probe;
mod propagation;
pub mod supply;
pub mod symmetry;
pub mod table;
mod tree;

pub use blocks::Levels;
pub use cubes::Cubes;
pub use dfs::is_dead_end;
pub use engine::{Engine, Event, Resumable};
pub use enumerator::{Enumerator, Sink};
pub use halving::{MAX_HALVING_NODES, choose_tree};
pub use plan_cache::PlanCache;
pub use probe::probe;
pub use propagation::Propagation;
pub use symmetry::SymmetryRule;
pub use table::{TableCounter, TableSearch};
pub use tree::Tree;
