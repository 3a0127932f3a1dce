//! Branch and bound: the fewest mismatches with which a few empty cells can be filled.

use std::array::from_fn;

use crate::heuristic::incumbent::placed_clashes;
use crate::{Arena, Budget, Faces, Instance, Rank, Stop};
use puzzle::{Board, Piece, Puzzle};

/// A larger search would never end.
pub const MAX_CELLS: usize = 36;

pub struct Found {
    /// Those of the best board, or the bound if none has fewer.
    pub mismatches: usize,
    /// Whether the search ended, so that no board has fewer.
    pub is_least: bool,
}

/// Looks for boards with fewer than `bound` mismatches, and leaves the best in `tiling`.
///
/// `order` lists the empty cells.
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
    let is_least = tree.descend(placed_clashes(puzzle), budget).is_ok();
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
    /// The cell of this step.
    Earlier(usize),
    Later,
    Nothing,
}

struct Tree<const S: usize> {
    steps: Vec<[Across; S]>,
    /// Each way to lay each kind.
    poses: Vec<(usize, Faces<S>)>,
    /// By kind.
    left: Vec<u32>,
    supply: Supply,
    laid: Vec<Faces<S>>,
    best: Vec<Faces<S>>,
    bound: usize,
}

impl<const S: usize> Tree<S> {
    fn new(puzzle: &Puzzle<S>, instance: &Instance<S>, order: &[usize], bound: usize) -> Self {
        let step = |(depth, &cell): (usize, &usize)| {
            let neighbours = puzzle.board.neighbours(cell);
            from_fn(|side| match (neighbours[side], instance.wanted_by(neighbours[side], side)) {
                (None, wanted) => wanted.map_or(Across::Nothing, Across::Rim),
                (_, Some(wanted)) => Across::Placed(wanted),
                (Some(other), None) => (order[..depth].iter().position(|&at| at == other))
                    .map_or(Across::Later, Across::Earlier),
            })
        };
        let poses = instance.kinds.iter().enumerate().flat_map(|(index, kind)| {
            let poses = puzzle.rules.poses(instance.piece(kind.faces));
            poses.map(move |(_, piece)| (index, instance.faces(piece)))
        });
        let mut supply = Supply { spare: vec![0; instance.spare.len()], ..Supply::default() };
        (0..).zip(instance.spare).for_each(|(rank, &spare)| supply.add(rank, spare));
        supply.free_sides = instance.free_faces as i32;
        Self {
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
            Across::Earlier(step) => Some(self.laid[step][Board::<S>::facing(side)]),
            Across::Later | Across::Nothing => None,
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

/// The faces of each value that no open edge waits for.
#[derive(Default)]
struct Supply {
    spare: Vec<i32>,
    /// The open edges that wait in vain.
    lacking: i32,
    /// The values with a face that cannot pair up.
    odd: i32,
    free_sides: i32,
}

impl Supply {
    /// Each lacking face is a mismatch. An odd face can go there, or on a free side, or else it
    /// makes a mismatch with another.
    fn mismatches_to_come(&self) -> usize {
        (self.lacking + ((self.odd - self.lacking - self.free_sides).max(0) + 1) / 2) as usize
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
            let opens = matches!(sides[side], Across::Later);
            self.add(faces[side], -times * (1 + i32::from(opens)));
            self.free_sides -= times * i32::from(matches!(sides[side], Across::Nothing));
        }
    }

    fn add(&mut self, rank: Rank, change: i32) {
        let before = self.spare[usize::from(rank)];
        let after = before + change;
        self.spare[usize::from(rank)] = after;
        self.lacking += before.min(0) - after.min(0);
        self.odd += after.max(0) % 2 - before.max(0) % 2;
    }
}
