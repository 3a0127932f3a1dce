//! Coarsening merges values into groups. Faces that matched still match, so if the coarse form has
//! no solution, neither has the puzzle. The coarse form has far fewer kinds of piece, so it is much
//! quicker to search.

pub use puzzle::Grouping;

use super::{Instance, Rank, reserved_for_rim};
use crate::{Arena, Stop};

/// Clustering takes time in the cube of the number of values, so it is skipped above this.
const MAX_CLUSTERED_VALUES: usize = 128;

/// An instance whose ranks are groups of another's.
#[derive(Clone, Copy)]
pub struct Coarse<'a, const S: usize> {
    pub instance: &'a Instance<'a, S>,
    /// For each rank of the real puzzle: its group.
    pub group_of: &'a [Rank],
    /// The group that may lie only on free faces.
    pub lone: Option<Rank>,
}

impl<'a, const S: usize> Coarse<'a, S> {
    /// The instance itself, with all its solutions.
    pub fn identity(instance: &'a Instance<'a, S>) -> Self {
        Self { instance, group_of: &[], lone: None }
    }

    /// Whether the form has at least two values for its inner edges. With one, it could prove
    /// nothing.
    pub fn tells_values_apart(&self) -> bool {
        self.instance.values.len() > 1 + usize::from(reserved_for_rim(self.instance).is_some())
    }

    pub fn new(real: &Instance<S>, grouping: Grouping, arena: &'a Arena) -> Result<Self, Stop> {
        let is_lone = lone_values(real, arena)?;
        let ranks = matchable_ranks(real, arena)?;

        // Until the groups are numbered, each is named by its commonest value.
        let leader = arena.filled_with(real.values.len(), |rank| rank)?;
        let mut merge = |ranks: &[usize]| {
            ranks.iter().for_each(|&rank| leader[rank] = ranks[ranks.len() - 1]);
        };
        let all_lone = (0..is_lone.len()).filter(|&rank| is_lone[rank]);
        let all_lone = &*arena.collect(is_lone.len(), all_lone)?;
        merge(all_lone);
        let ranks_in = |class: u64| {
            arena.collect(ranks.len(), ranks.iter().copied().filter(|&rank| class >> rank & 1 == 1))
        };
        match grouping {
            Grouping::Lone => {}
            Grouping::OneClass { class } => merge(ranks_in(class)?),
            Grouping::Split { class } => {
                merge(ranks_in(class)?);
                merge(ranks_in(!class)?);
            }
            Grouping::Families { count } => cluster(real, ranks, count, leader, arena)?,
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

/// The ranks that may lie on an inner edge, the rarest first.
pub fn matchable_ranks<'a, const S: usize>(
    instance: &Instance<S>,
    arena: &'a Arena,
) -> Result<&'a [usize], Stop> {
    let (is_lone, reserved) = (lone_values(instance, arena)?, reserved_for_rim(instance));
    let is_matchable = |&rank: &usize| !is_lone[rank] && Some(rank as Rank) != reserved;
    Ok(arena.collect(is_lone.len(), (0..is_lone.len()).filter(is_matchable))?)
}

/// For each rank: whether one piece has all the faces of that value, and no placed piece or rim
/// waits for one.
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

/// Joins `ranks` into `count` families by agglomerative clustering. Each step joins the two groups
/// that share the most pieces for their size.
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
