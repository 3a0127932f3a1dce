//! The backtrackers, which can exhaust a puzzle.
//!
//! A [`Tree`] is a plan and a symmetry rule. Two engines search one: `blocks` when the pieces
//! fit a mask, and `dfs` at any size. A short search is a [`probe`].
//! For a long one, successive `halving` picks the tree, and [`Cubes`] cuts it into subtrees that
//! threads, shards and checkpoints can share.
//!
//! Two more engines suit structured pieces: `propagation`, and `failed_states` for few kinds.

mod blocks;
mod cubes;
mod dfs;
mod engine;
mod enumerator;
mod failed_states;
mod halving;
pub mod moves;
mod plan_cache;
mod probe;
mod propagation;
pub mod supply;
pub mod symmetry;
mod tree;

pub use blocks::Levels;
pub use cubes::Cubes;
pub use dfs::is_dead_end;
pub use engine::{Engine, Event, Resumable};
pub use enumerator::{Enumerator, Sink};
pub use failed_states::FailedStates;
pub use halving::{MAX_HALVING_NODES, choose_tree};
pub use plan_cache::PlanCache;
pub use probe::probe;
pub use propagation::Propagation;
pub use symmetry::SymmetryRule;
pub use tree::Tree;
