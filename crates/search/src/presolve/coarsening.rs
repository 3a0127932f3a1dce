//! Coarsening: merging values into groups. Whatever matched still matches, so a puzzle whose coarse
//! form is impossible is impossible too, and the coarse form has far fewer kinds to permute.

use puzzle::Grouping;

use super::{Instance, Rank, reserved_for_rim};
use crate::{Arena, Stop};

/// Clustering takes the cube of this.
const MAX_CLUSTERED_VALUES: usize = 128;

/// An instance whose ranks are groups of another's.
#[derive(Clone, Copy)]
pub struct Coarse<'a, const S: usize> {
    pub instance: &'a Instance<'a, S>,
    /// By real rank.
    pub group_of: &'a [Rank],
    /// The group that may lie only on free faces.
    pub lone: Option<Rank>,
}

impl<'a, const S: usize> Coarse<'a, S> {
    /// The instance itself, with all its solutions.
    pub fn identity(instance: &'a Instance<'a, S>) -> Self {
        Self { instance, group_of: &[], lone: None }
    }

    /// Whether it is more than a board of one value.
    pub fn tells_values_apart(&self) -> bool {
        self.instance.values.len() > 1 + usize::from(reserved_for_rim(self.instance).is_some())
    }

    pub fn new(real: &Instance<S>, grouping: Grouping, arena: &'a Arena) -> Result<Self, Stop> {
        let is_lone = lone_values(real, arena)?;
        let reserved = reserved_for_rim(real).map(usize::from);
        let ranks = (0..real.values.len()).filter(|&rank| !is_lone[rank] && Some(rank) != reserved);
        let ranks = &*arena.collect(real.values.len(), ranks)?;

        // Each group is named by its commonest value, at first.
        let leader = arena.filled_with(real.values.len(), |rank| rank)?;
        let mut merge = |ranks: &[usize]| {
            ranks.iter().for_each(|&rank| leader[rank] = ranks[ranks.len() - 1]);
        };
        let all_lone = (0..is_lone.len()).filter(|&rank| is_lone[rank]);
        let all_lone = &*arena.collect(is_lone.len(), all_lone)?;
        merge(all_lone);
        match grouping {
            Grouping::Lone => {}
            Grouping::Rare { faces } => {
                merge(&ranks[..ranks.partition_point(|&rank| real.held[rank] <= faces)]);
            }
            Grouping::AllBut { commonest } => {
                merge(&ranks[..ranks.len().saturating_sub(commonest)]);
            }
            Grouping::Common { values } => merge(&ranks[ranks.len().saturating_sub(values)..]),
            Grouping::Families { count } => cluster(real, ranks, count, leader, arena)?,
            Grouping::OneFamily { has_commonest } => {
                cluster(real, ranks, 2, leader, arena)?;
                for &rank in ranks {
                    if (Some(&leader[rank]) == ranks.last()) != has_commonest {
                        leader[rank] = rank;
                    }
                }
            }
        }

        // Both halves of a picture join the group of the commoner one, so whatever matched still does.
        let merges_halves = grouping != Grouping::Lone;
        let mate = |rank: usize| usize::from(real.mate(rank as Rank));
        let leader_of =
            |rank: usize| leader[if merges_halves { rank.max(mate(rank)) } else { rank }];
        let (numbers, mut groups) = (arena.filled(leader.len(), None)?, 0);
        (0..leader.len()).for_each(|rank| numbers[leader_of(rank)] = Some(0));
        for number in numbers.iter_mut().flatten() {
            (*number, groups) = (groups, groups + 1);
        }
        let number_of = |rank| numbers[leader_of(rank)].unwrap_or_default();
        let group_of = &*arena.filled_with(leader.len(), number_of)?;
        let instance = arena.keep(real.merged(group_of, arena)?)?;
        Ok(Self { instance, group_of, lone: all_lone.first().map(|&rank| group_of[rank]) })
    }
}

/// By rank: whether one piece has all the faces of a value, and nothing waits for one.
fn lone_values<'a, const S: usize>(
    instance: &Instance<S>,
    arena: &'a Arena,
) -> Result<&'a [bool], Stop> {
    let is_lone = arena.filled(instance.values.len(), false)?;
    // The faces of one half never match each other, so this test says nothing about halves.
    for kind in instance.kinds.iter().filter(|_| !instance.has_halves()) {
        for rank in kind.faces {
            let here = kind.faces.iter().filter(|&&other| other == rank).count();
            let rank = usize::from(rank);
            is_lone[rank] = instance.held[rank] as usize == here
                && instance.spare[rank] > 0
                && instance.spare[rank] as usize == here;
        }
    }
    Ok(is_lone)
}

/// Agglomerative clustering. It joins the two groups that share pieces most for their size.
fn cluster<const S: usize>(
    instance: &Instance<S>,
    ranks: &[usize],
    count: usize,
    leader: &mut [usize],
    arena: &Arena,
) -> Result<(), Stop> {
    let values = instance.values.len();
    if values > MAX_CLUSTERED_VALUES {
        return Ok(());
    }
    let shared = arena.filled(values * values, 0.0)?;
    for kind in instance.kinds {
        for one in kind.faces.map(usize::from) {
            let row = &mut shared[one * values..];
            kind.faces.iter().for_each(|&other| row[usize::from(other)] += f64::from(kind.count));
        }
    }
    let faces = arena.filled_with(values, |rank| f64::from(instance.held[rank].max(1)))?;
    for _ in count..ranks.len() {
        let leaders = || ranks.iter().copied().filter(|&rank| leader[rank] == rank);
        let pairs =
            leaders().flat_map(|b| leaders().take_while(move |&a| a < b).map(move |a| (a, b)));
        let affinity = |&(a, b): &(usize, usize)| shared[a * values + b] / (faces[a] * faces[b]);
        let Some((a, b)) = pairs.max_by(|x, y| affinity(x).total_cmp(&affinity(y))) else { break };
        for other in 0..values {
            shared[b * values + other] += shared[a * values + other];
            shared[other * values + b] = shared[b * values + other];
        }
        faces[b] += faces[a];
        leader.iter_mut().filter(|leader| **leader == a).for_each(|leader| *leader = b);
    }
    Ok(())
}
