//! Searches that may find a solution quickly, and can never say that there is none.

mod beam;
mod lenient;
mod meter;
mod order;

pub use lenient::{Lenient, fill};

use super::{Alarm, Arena, Cores, Method, Stock, Stop};
use crate::puzzle::Piece;

/// What one round may spend. Only `round`, `nodes` and the arena's ceiling may steer a finder.
pub struct Effort<'a> {
    /// 0, 1, 2, ...
    pub round: u32,
    pub nodes: u64,
    pub alarm: Alarm<'a>,
    pub cores: &'a Cores,
}

pub struct Attempt {
    /// Which finder filled the tiling, if one did.
    pub found_by: Option<Method>,
    pub nodes: u64,
}

pub fn attempt<const S: usize>(
    _stock: &Stock<S>,
    _effort: &Effort,
    _scratch: &mut Arena,
    _tiling: &mut Vec<Piece<S>>,
) -> Result<Attempt, Stop> {
    Ok(Attempt { found_by: None, nodes: 0 })
}
