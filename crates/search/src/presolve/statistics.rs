//! Tests whether the pieces look as if their faces were drawn uniformly, which the fixed orders of
//! cells assume.

use super::{Instance, Kind, radix};
use crate::{Arena, Stop};

/// If more than one cell in this many is filled, the placed pieces matter more than any fixed
/// order.
const CELLS_PER_HINT: usize = 10;
/// How many standard deviations above chance count as structure.
const DEVIATIONS: f64 = 3.0;

/// With a dominant value, families, bands or repeats, two pieces are equal, or share a pair of
/// adjacent values, more often than random pieces would. This test compares both counts with what
/// chance gives.
pub fn is_structured<const S: usize>(instance: &Instance<S>, arena: &Arena) -> Result<bool, Stop> {
    let cells = instance.board.cells();
    // A frame often has colours of its own, which the orders allow for.
    let is_inner = |kind: &&Kind<S>| kind.faces.iter().all(|&rank| Some(rank) != instance.rim);
    let kinds = || instance.kinds.iter().filter(is_inner);
    let pieces: f64 = kinds().map(|kind| f64::from(kind.count)).sum();
    if (cells - instance.empty_cells) * CELLS_PER_HINT > cells || 4.0 * pieces < cells as f64 {
        return Ok(true);
    }

    let is_used = arena.filled(instance.values.len(), false)?;
    kinds().flat_map(|kind| kind.faces).for_each(|rank| is_used[usize::from(rank)] = true);
    let (values, faces) =
        (is_used.iter().filter(|&&is_used| is_used).count() as f64, S as f64 * pieces);
    // The faces of a planted puzzle come in pairs.
    let alike = 1.0 / values + 1.0 / faces;
    let exceeds_chance = |observed: f64, items: f64, odds: f64, sides: f64| {
        let expected = pairs(items) * odds;
        let variance = 1.0 / expected + 8.0 * sides * sides * values / (faces * faces);
        observed > 2.0 + expected * (1.1 + DEVIATIONS * variance.sqrt())
    };

    let corners = kinds().flat_map(|kind| {
        (0..S).map(|side| (kind.faces[side], kind.faces[(side + 1) % S], kind.count))
    });
    let corners = arena.collect(S * instance.kinds.len(), corners)?;
    radix::sort(corners, |corner| [corner.0, corner.1], instance.values.len(), arena)?;
    let runs = corners.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1));
    let like_corners = runs.map(|run| pairs(run.iter().map(|corner| f64::from(corner.2)).sum()));
    let like_pieces = kinds().map(|kind| pairs(kind.count.into()));
    let turns = if instance.turns { S as f64 } else { 1.0 };
    Ok(exceeds_chance(like_corners.sum(), faces, alike * alike, 2.0)
        || exceeds_chance(
            like_pieces.sum(),
            pieces,
            turns * [alike; S].iter().product::<f64>(),
            S as f64,
        ))
}

fn pairs(items: f64) -> f64 {
    items * (items - 1.0) / 2.0
}
