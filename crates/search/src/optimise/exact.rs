//! Branch and bound: the fewest mismatches with which a few empty cells can be filled.

use std::array::from_fn;

use super::measure::placed_mismatches;
use crate::{Arena, Budget, Faces, Instance, Rank, Stop};
use puzzle::{Board, Piece, Puzzle};

/// A search of more cells than this would never end.
pub const MAX_CELLS: usize = 36;

pub struct Found {
    /// The mismatches of the best board, or the bound if no board with fewer was found.
    pub mismatches: usize,
    /// Whether the search ended, so that no board has fewer.
    pub is_least: bool,
}

/// Looks for boards with fewer than `bound` mismatches, and leaves the best in `tiling`.
///
/// `order` lists the empty cells.
#[inline(never)]
pub fn search<const S: usize>(
    puzzle: &Puzzle<S>,
    order: &[usize],
    bound: usize,
    budget: &mut Budget,
    tiling: &mut [Piece<S>],
) -> Found {
    let arena = Arena::with_ceiling(budget.memory);
    let Ok(instance) = Instance::new(puzzle, &arena) else {
        return Found { mismatches: bound, is_least: false };
    };
    let mut tree = Tree::new(puzzle, &instance, order, bound);
    let is_least = tree.descend(placed_mismatches(puzzle), budget).is_ok();
    if tree.bound < bound {
        instance.start_tiling(tiling);
        order.iter().zip(tree.best).for_each(|(&cell, faces)| tiling[cell] = instance.piece(faces));
    }
    Found { mismatches: tree.bound, is_least }
}

/// What lies across a side of an empty cell.
#[derive(Clone, Copy)]
enum Across {
    Rim(Rank),
    Placed(Rank),
    /// The cell that this earlier step has filled.
    Earlier(usize),
    Later,
    FreeRim,
}

struct Tree<'a, const S: usize> {
    instance: &'a Instance<'a, S>,
    steps: Vec<[Across; S]>,
    /// Each way to lay each kind, with the index of the kind.
    poses: Vec<(usize, Faces<S>)>,
    /// For each kind, how many pieces are unused.
    left: Vec<u32>,
    supply: SpareFaces,
    laid: Vec<Faces<S>>,
    best: Vec<Faces<S>>,
    bound: usize,
}

impl<'a, const S: usize> Tree<'a, S> {
    fn new(puzzle: &Puzzle<S>, instance: &'a Instance<S>, order: &[usize], bound: usize) -> Self {
        let step = |(depth, &cell): (usize, &usize)| {
            let neighbours = puzzle.board.neighbours(cell);
            from_fn(|side| match (neighbours[side], instance.wanted_by(neighbours[side], side)) {
                (None, wanted) => wanted.map_or(Across::FreeRim, Across::Rim),
                (_, Some(wanted)) => Across::Placed(wanted),
                (Some(other), None) => (order[..depth].iter().position(|&at| at == other))
                    .map_or(Across::Later, Across::Earlier),
            })
        };
        let poses = instance.kinds.iter().enumerate().flat_map(|(index, kind)| {
            let poses = puzzle.rules.poses(instance.piece(kind.faces));
            poses.map(move |(_, piece)| (index, instance.faces(piece)))
        });
        let mut supply = SpareFaces {
            mates: (0..instance.spare.len()).map(|rank| instance.mate(rank as Rank)).collect(),
            spare: vec![0; instance.spare.len()],
            free_sides: instance.free_faces as i32,
            ..SpareFaces::default()
        };
        (0..).zip(instance.spare).for_each(|(rank, &spare)| supply.add(rank, spare));
        Self {
            instance,
            steps: order.iter().enumerate().map(step).collect(),
            poses: poses.collect(),
            left: instance.kinds.iter().map(|kind| kind.count).collect(),
            supply,
            laid: Vec::new(),
            best: Vec::new(),
            bound,
        }
    }

    fn descend(&mut self, mismatches: usize, budget: &mut Budget) -> Result<(), Stop> {
        if mismatches + self.supply.mismatches_to_come() >= self.bound {
            return Ok(());
        }
        let Some(&sides) = self.steps.get(self.laid.len()) else {
            (self.bound, self.best) = (mismatches, self.laid.clone());
            return Ok(());
        };
        budget.spend(2 + self.poses.len() as u64 / 4)?;
        if budget.left() == 0 {
            return Err(Stop::Nodes);
        }
        let wanted: [Option<Rank>; S] = from_fn(|side| match sides[side] {
            Across::Rim(rank) | Across::Placed(rank) => Some(rank),
            Across::Earlier(step) => {
                Some(self.instance.mate(self.laid[step][Board::<S>::facing(side)]))
            }
            Across::Later | Across::FreeRim => None,
        });
        for index in 0..self.poses.len() {
            let (kind, faces) = self.poses[index];
            let differs = |&side: &usize| wanted[side].is_some_and(|rank| rank != faces[side]);
            let more = mismatches + (0..S).filter(differs).count();
            let spoils_the_rim =
                || (0..S).filter(differs).any(|at| matches!(sides[at], Across::Rim(_)));
            if self.left[kind] == 0 || more >= self.bound || spoils_the_rim() {
                continue;
            }
            self.left[kind] -= 1;
            self.supply.lay(sides, wanted, faces, 1);
            self.laid.push(faces);
            budget.spend(1)?;
            self.descend(more, budget)?;
            self.laid.pop();
            self.supply.lay(sides, wanted, faces, -1);
            self.left[kind] += 1;
        }
        Ok(())
    }
}

/// Counts the faces that no open edge waits for, to bound the mismatches that are still to come.
#[derive(Default)]
struct SpareFaces {
    /// For each rank, the rank that it must touch, and its spare faces.
    mates: Vec<Rank>,
    spare: Vec<i32>,
    /// How many open edges wait for a face that no piece has left.
    lacking: i32,
    /// How many spare faces cannot pair up.
    unpaired: i32,
    free_sides: i32,
}

impl SpareFaces {
    /// Each lacking face means a mismatch. An unpaired face can lie in one of those or on a free
    /// side, or else it makes a mismatch with another.
    fn mismatches_to_come(&self) -> usize {
        (self.lacking + ((self.unpaired - self.lacking - self.free_sides).max(0) + 1) / 2) as usize
    }

    /// Lays a piece, or lifts it if `times` is -1.
    fn lay<const S: usize>(
        &mut self,
        sides: [Across; S],
        wanted: [Option<Rank>; S],
        faces: Faces<S>,
        times: i32,
    ) {
        for side in (0..S).filter(|&side| wanted[side] != Some(faces[side])) {
            wanted[side].inspect(|&rank| self.add(rank, times));
            self.add(faces[side], -times);
            if matches!(sides[side], Across::Later) {
                self.add(self.mates[usize::from(faces[side])], -times);
            }
            self.free_sides -= times * i32::from(matches!(sides[side], Across::FreeRim));
        }
    }

    fn add(&mut self, rank: Rank, change: i32) {
        let (rank, mate) = (usize::from(rank), usize::from(self.mates[usize::from(rank)]));
        let (before, of_mate) = (self.spare[rank], self.spare[mate].max(0));
        let after = before + change;
        let unpaired =
            |own: i32| if mate == rank { own.max(0) % 2 } else { (own.max(0) - of_mate).abs() };
        self.spare[rank] = after;
        self.lacking += before.min(0) - after.min(0);
        self.unpaired += unpaired(after) - unpaired(before);
    }
}
