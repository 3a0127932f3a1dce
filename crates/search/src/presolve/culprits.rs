//! The values on which a proof rests. They are worked out again only when a user asks, so that a
//! `Proof` stays small.

use super::{Coarse, Instance, families};
use crate::{Arena, Proof, Stop};
use puzzle::{Puzzle, Value};

/// Sorted sets of values: the odd ones, those of a group of pieces, or each set that was merged.
pub fn culprits<const S: usize>(proof: Proof, puzzle: &Puzzle<S>) -> Result<Vec<Vec<Value>>, Stop> {
    let arena = &Arena::default();
    let instance = &Instance::new(puzzle, arena)?;
    let values = |is_wanted: &dyn Fn(usize) -> bool| {
        let ranks = (0..instance.values.len()).filter(|&rank| is_wanted(rank));
        let mut values: Vec<Value> = ranks.map(|rank| instance.values[rank]).collect();
        values.sort_unstable();
        values
    };
    let group = match proof {
        Proof::OddValues { .. } | Proof::UnpairedHalves { .. } => {
            let is_unpaired = |rank| instance.unpaired(rank, |rank| instance.spare[rank]) > 0;
            return Ok(vec![values(&is_unpaired)]);
        }
        Proof::Coarse(grouping) => {
            let Coarse { group_of, lone, instance } = Coarse::new(instance, grouping, arena)?;
            let groups = (0..=u16::MAX).take(instance.values.len()).filter(|&id| Some(id) != lone);
            let groups = groups.map(|id| values(&|rank| group_of[rank] == id));
            let mut merged: Vec<_> = groups.filter(|values| values.len() > 1).collect();
            merged.sort();
            return Ok(merged);
        }
        Proof::Families { .. } => families::smallest_family(instance, arena)?,
        Proof::Bottleneck { .. } => families::enclosed_group(instance, arena)?,
        _ => None,
    };
    Ok(group.into_iter().map(|(_, is_inside)| values(&|rank| is_inside[rank])).collect())
}
