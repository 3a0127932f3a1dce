//! The depth-first backtracker for boards of any size. It lays one piece at a time, and makes every
//! dead-end test.

use super::engine::{Engine, Event, Explorer};
use super::symmetry::{SymmetryRule, tied_steps};
use crate::Pruning;
use crate::order::Side;
use crate::order::knuth::COUNTLESS;
use crate::{Faces, Partial, Rank};
use puzzle::random::Random;
use puzzle::{Board, Piece, turned};

/// Where a move of the search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// On a node whose subtree is still to be searched.
    OnNode,
    Exhausted,
}

pub struct Dfs<'a, const S: usize> {
    rule: SymmetryRule,
    pruning: Pruning,
    partial: Partial<'a, S>,
    tied: [Option<usize>; 3],
    /// The search never lifts the pieces at smaller depths than this.
    floor: usize,
    /// Whether the subtree of the current node has been searched.
    is_spent: bool,
    nodes: u64,
}

impl<'a, const S: usize> Dfs<'a, S> {
    /// Starts on an empty board.
    pub fn new(partial: Partial<'a, S>, rule: SymmetryRule, pruning: Pruning) -> Self {
        let tied = tied_steps(partial.instance, partial.plan);
        Self { rule, pruning, partial, tied, floor: 0, is_spent: false, nodes: 0 }
    }

    pub fn depth(&self) -> usize {
        self.partial.depth()
    }

    /// The faces on the way to the current node.
    pub fn path(&self) -> impl Iterator<Item = Faces<S>> {
        (0..self.depth()).map(|depth| self.partial.faces_at(depth))
    }

    /// Goes to the first node of the whole tree that is not before `path`.
    pub fn seek(&mut self, path: &[Faces<S>]) -> Landing {
        let shared = self.path().zip(path).take_while(|(here, there)| here == *there).count();
        self.partial.lift_to(shared);
        (self.floor, self.is_spent) = (0, false);
        for &faces in &path[shared..] {
            let from = self.partial.candidates.choices.partition_point(|c| c.faces < faces);
            if !self.place_next(from) {
                return self.skip_subtree();
            }
            if self.partial.faces_at(self.depth() - 1) != faces {
                break;
            }
        }
        Landing::OnNode
    }

    /// Goes to the next node in depth-first order. The board must not be full.
    #[inline]
    pub fn step(&mut self) -> Landing {
        if self.place_next(0) { Landing::OnNode } else { self.skip_subtree() }
    }

    /// Goes to the next node that is not below the current one's ancestor at `depth`.
    pub fn leave(&mut self, depth: usize) -> Landing {
        self.partial.lift_to(depth);
        self.skip_subtree()
    }

    /// Goes to the next node that is not below the current one.
    #[inline]
    fn skip_subtree(&mut self) -> Landing {
        while self.depth() > self.floor {
            let tried = self.partial.lift();
            if self.place_next(tried + 1) {
                return Landing::OnNode;
            }
        }
        Landing::Exhausted
    }

    /// Lays the first choice, from index `from` on, that fits and passes the dead-end tests.
    #[inline]
    fn place_next(&mut self, mut from: usize) -> bool {
        let wanted = self.partial.wanted();
        while let Some(choice) = self.partial.first_fit(wanted, from) {
            from = choice + 1;
            if self.respects_symmetry(choice) {
                self.nodes += 1;
                self.partial.place(choice);
                if !is_dead_end(&self.partial, self.pruning) {
                    return true;
                }
                self.partial.lift();
            }
        }
        false
    }

    #[inline]
    fn respects_symmetry(&self, choice: usize) -> bool {
        let (instance, rule) = (self.partial.instance, self.rule);
        let choices = self.partial.candidates.choices;
        let kind = choices[choice].kind as usize;
        match self.partial.chosen() {
            [] => rule.allows_first(instance, kind, choices[choice].faces),
            [first, ..] if self.tied.contains(&Some(self.depth())) => {
                let first = choices[*first as usize].kind as usize;
                rule.allowed_after(first, instance.kinds.len()).contains(&kind)
            }
            _ => true,
        }
    }

    /// The number of children of the current node, and one of them drawn evenly.
    fn draw_child(&mut self, random: &mut Random) -> Option<(usize, usize)> {
        let (mut children, mut drawn, mut from) = (0, None, 0);
        while self.place_next(from) {
            let choice = self.partial.lift();
            children += 1;
            if random.below(children) == 0 {
                drawn = Some(choice);
            }
            from = choice + 1;
        }
        Some((children, drawn?))
    }
}

/// Whether the piece just laid leaves a board that cannot be completed.
#[inline]
pub fn is_dead_end<const S: usize>(partial: &Partial<S>, pruning: Pruning) -> bool {
    // On an empty pyramid, the neighbour test was measured to find nothing that supply does not.
    let looks_around =
        pruning.neighbours && (!Board::<S>::IS_PYRAMID || partial.instance.has_placed_pieces());
    pruning.supply && !partial.is_supplied()
        || looks_around && leaves_a_neighbour_unfillable(partial)
}

/// Every empty cell beside the piece just laid must still have a piece that fits.
///
/// The next cell of the plan is skipped, since it is about to be tried anyway. So is a cell with
/// one constrained side, which the supply test covers.
#[inline]
fn leaves_a_neighbour_unfillable<const S: usize>(partial: &Partial<S>) -> bool {
    let (board, depth) = (partial.instance.board, partial.depth());
    (0..S).filter_map(|side| partial.plan.across(board, depth - 1, side)).any(|(later, _)| {
        if later == depth {
            return false;
        }
        let wanted = wanted_so_far(partial, board, later);
        let lead = (0..S).find(|&side| wanted[side].is_some() && wanted[(side + 1) % S].is_some());
        lead.is_some_and(|lead| {
            let side = (usize::from(partial.plan.steps[later].lead) + lead) % S;
            partial.first_fit_led_by(side, turned(wanted, S - lead), 0).is_none()
        })
    })
}

/// What the cells filled so far ask of a later step.
#[inline]
fn wanted_so_far<const S: usize>(
    partial: &Partial<S>,
    board: Board<S>,
    later: usize,
) -> [Option<Rank>; S] {
    let step = &partial.plan.steps[later];
    let neighbours = turned(board.neighbours(step.cell as usize), S - usize::from(step.lead));
    let is_filled = |cell: usize| (partial.plan.step_of[cell] as usize) < partial.depth();
    std::array::from_fn(|side| match step.sides[side] {
        Side::Known(_) if !neighbours[side].is_some_and(is_filled) => None,
        role => partial.value_on(role),
    })
}

impl<const S: usize> Engine<S> for Dfs<'_, S> {
    fn restart(&mut self) {
        self.start(&[], 0);
    }

    fn run(&mut self, until: u64) -> Event {
        loop {
            let is_full = self.depth() == self.partial.plan.steps.len();
            if is_full && !self.is_spent {
                self.is_spent = true;
                return Event::Solutions(1);
            }
            if self.nodes >= until {
                return Event::Paused;
            }
            let landing = if self.is_spent { self.skip_subtree() } else { self.step() };
            self.is_spent = landing == Landing::Exhausted;
            if self.is_spent {
                return Event::Exhausted;
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn write(&self, _solution: usize, tiling: &mut [Piece<S>]) {
        self.partial.write(tiling);
    }
}

impl<const S: usize> Explorer<S> for Dfs<'_, S> {
    fn start(&mut self, path: &[Faces<S>], floor: usize) {
        let landing = self.seek(path);
        let is_inside = self.path().take(floor).eq(path[..floor].iter().copied());
        self.is_spent = landing == Landing::Exhausted || !is_inside;
        (self.floor, self.nodes) = (if self.is_spent { self.depth() } else { floor }, 0);
    }

    fn frontier(&mut self) -> Option<Vec<Faces<S>>> {
        let is_over = self.is_spent && self.skip_subtree() == Landing::Exhausted;
        (!is_over).then(|| self.path().collect())
    }

    /// Knuth's estimate: the product of the numbers of children along one random path.
    fn dive(&mut self, random: &mut Random, widths: &mut [f64]) {
        self.restart();
        let mut weight = 1.0;
        for width in widths {
            let before = self.nodes;
            let child = self.draw_child(random);
            *width += weight * (self.nodes - before) as f64;
            let Some((children, choice)) = child else { return };
            if weight > COUNTLESS {
                // Going on would tell nothing more, and take minutes on a large board.
                return;
            }
            weight *= children as f64;
            self.partial.place(choice);
        }
    }
}
