//! The files that outlive a long search: checkpoints, and the results of shards.
//! The optimiser has both too, in `optimised`.
//!
//! Both spell out their job, then the solutions kept, then their standing, inside one
//! `envelope`. A file that reads without a flaw is safe to act on: its puzzle is within the limits,
//! its order fits the puzzle, and its solutions have passed the verifier.

mod checkpoint;
mod envelope;
mod job;
mod optimised;
mod shard;
mod standing;
mod style;
#[cfg(test)]
mod tests;

pub use checkpoint::{read_checkpoint, write_checkpoint};
pub use job::{MAX_SHARDS, parse_shard, query_name, shard_name};
pub use optimised::{Effort, OptimiserCheckpoint, Record, measure_name};
pub use shard::{ShardReader, ShardResult, ShardWriter};
