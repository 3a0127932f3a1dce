//! The file that `--proof` writes. `docs/proofs.md` describes it, and `search::prove` makes the
//! body of each proof.

use puzzle::{Proof, Puzzle};
use search::{Budget, Limits, Stop};

use super::source;
use crate::cli::input::Location;

/// The first line of the file, with the version of its format.
pub const HEADER: &str = "solveur proofs 1";
/// What the first line of every version starts with.
pub const HEADER_START: &str = "solveur proofs ";

/// What one proof may cost if the user sets no limit. That is about a minute.
const DEFAULT_NODES: u64 = 1 << 32;

/// What the file says about one problem that has no solution.
pub struct Record {
    pub text: String,
    /// Why the text holds no proof, if it does not.
    pub warning: Option<String>,
}

/// Tries to prove what the solver found for this `reason`. The proof gets the limits afresh.
pub fn record<const S: usize>(
    puzzle: &Puzzle<S>,
    reason: Proof,
    Location { file, line }: Location,
    limits: Limits,
) -> Record {
    let has_limit = limits.time.is_some() || limits.nodes < u64::MAX;
    let limits = &Limits { nodes: if has_limit { limits.nodes } else { DEFAULT_NODES }, ..limits };
    let body = match search::prove(puzzle, reason, &mut Budget::new(limits)) {
        Ok(Some(body)) => Ok(body),
        Ok(None) => Err("it would be too large"),
        Err(Stop::Nodes) if !has_limit => Err("it takes too long; --time-limit allows more time"),
        Err(stop) => Err(source::stop_reason(stop)),
    };
    Record {
        text: format!("problem {line} {file}\n{}end\n", body.as_deref().unwrap_or("unproved\n")),
        warning: body
            .err()
            .map(|cause| format!("warning: the verdict stands, but has no proof: {cause}")),
    }
}
