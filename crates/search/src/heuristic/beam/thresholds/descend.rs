//! One thread's depth-first search, from the roots of a stage to its end.

use std::ops::Range;

use super::arrivals::{Arrival, Arrivals};
use super::paths::Rating;
use super::{Plan, ROOTS_A_TASK, Stage};
use crate::heuristic::beam::cell::CellRule;
use crate::heuristic::beam::expand::{Parent, admits, lay};
use crate::heuristic::beam::layer::Layer;
use crate::heuristic::beam::residual::Residual;
use crate::heuristic::beam::score::{Score, Scores};
use crate::heuristic::beam::shortlist::{Child, Shortlist};
use crate::heuristic::beam::states::{Mark, Packing, States};
use crate::lock::lock;
use crate::order::Side;
use crate::{Arena, Budget, Stop};

/// A board keeps at least its best so many children.
const CHILDREN: usize = 512;
/// A thread hands its arrivals over once it has so many.
const HELD_ARRIVALS: usize = 1024;

/// A state for each depth, along the last path that was followed.
pub struct Stack<'a, const S: usize> {
    pub residual: &'a Residual<'a, S>,
    cells: &'a [CellRule<S>],
    pub states: States<'a, u8>,
    path: Vec<u16>,
}

impl<'a, const S: usize> Stack<'a, S> {
    pub fn new(
        residual: &'a Residual<S>,
        packing: Packing,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let cells =
            arena.filled_with(residual.steps.len(), |depth| CellRule::new(residual, depth))?;
        let mut states = States::new(packing, cells.len() + 1, arena)?;
        states.start(residual);
        Ok(Self { residual, cells, states, path: Vec::new() })
    }

    /// Makes the state at the end of a path. Returns how many pieces that took to lay.
    #[inline(always)]
    pub fn follow(&mut self, path: &[u16], scores: &Scores) -> usize {
        let shared = self.path.iter().zip(path).take_while(|(one, other)| one == other).count();
        self.path.truncate(shared);
        self.path.extend_from_slice(&path[shared..]);
        for (depth, &choice) in path.iter().enumerate().skip(shared) {
            let (Mark { score, hash, .. }, cell) = (self.states.marks[depth], &self.cells[depth]);
            let state = &mut self.states.copy_to_next(depth);
            let (gain, change) = lay(self.residual, scores, cell, state, choice.into());
            let (score, hash) = (score.wrapping_add(gain), hash.wrapping_add(change));
            self.states.marks[depth + 1] = Mark { score, hash, ..Mark::default() };
        }
        path.len() - shared
    }

    /// Makes a root's state, and returns its mark and the nodes spent.
    #[inline(always)]
    pub fn root(&mut self, path: &[u16], rating: Rating, plan: &Plan<S>) -> (Mark, u64) {
        let nodes = 1 + 2 * self.follow(path, plan.scores) as u64;
        let (mark, lookahead) = (self.states.marks[path.len()], rating.lookahead);
        (Mark { score: mark.score.wrapping_sub(plan.base) + lookahead, lookahead, ..mark }, nodes)
    }

    /// The rating of a path, given its lookahead.
    pub fn rate(&mut self, path: &[u16], lookahead: Score, scores: &Scores) -> Rating {
        self.follow(path, scores);
        Rating { score: self.states.marks[path.len()].score.wrapping_add(lookahead), lookahead }
    }

    /// Fits the scores to the end of a path, and returns its score by them.
    pub fn refresh(&mut self, path: &[u16], scores: &mut Scores) -> Score {
        let sides = self.residual.steps[path.len()..].iter().flat_map(|step| step.sides);
        self.follow(path, scores);
        scores
            .fit(sides.filter(|&side| side == Side::Free).count(), &self.states.state(path.len()));
        self.path.clear();
        self.follow(path, scores);
        self.states.marks[path.len()].score
    }

    /// Whether the beam could have taken a path that comes from a file.
    pub fn can_follow(&mut self, path: &[u16], scores: &Scores) -> bool {
        let shared = self.path.iter().zip(path).take_while(|(one, other)| one == other).count();
        (shared..path.len()).all(|depth| {
            let state = self.states.state(depth);
            let is_legal = admits(self.residual, &self.cells[depth], &state, path[depth].into());
            is_legal && self.follow(&path[..=depth], scores) > 0
        })
    }
}

pub struct Descent<'a, const S: usize> {
    stage: &'a Stage<'a, S>,
    stack: Stack<'a, S>,
    /// The roots of a task, while their rings are counted.
    batch: States<'a, u8>,
    layers: Vec<Layer<'a, S>>,
    /// By layer: the children of the board at hand, and how many have been visited.
    children: Vec<(Shortlist<'a>, usize)>,
    arrivals: Arrivals,
    suffix: Vec<u16>,
}

impl<'a, const S: usize> Descent<'a, S> {
    pub fn bytes(plan: &Plan<S>) -> usize {
        let (cells, choices) = (plan.residual.steps.len(), plan.residual.candidates.choices.len());
        let children = Shortlist::room_for(CHILDREN) * Shortlist::BYTES_PER_CHILD;
        cells * (plan.packing.bytes::<u8>() + size_of::<CellRule<S>>())
            + plan.layers.len() * (size_of::<Layer<S>>() + children)
            + 128 * choices
            + HELD_ARRIVALS * Arrivals::bytes_each(2 * plan.layers.len())
    }

    pub fn new(stage: &'a Stage<'a, S>, arena: &'a Arena) -> Result<Self, Stop> {
        let Plan { residual, packing, layers, .. } = *stage.plan;
        let children = layers.iter().map(|_| Ok((Shortlist::new(CHILDREN, arena)?, 0)));
        Ok(Self {
            stage,
            stack: Stack::new(residual, packing, arena)?,
            batch: States::new(packing, ROOTS_A_TASK, arena)?,
            layers: layers.to_vec(),
            children: children.collect::<Result<_, Stop>>()?,
            arrivals: Arrivals::new(HELD_ARRIVALS, stage.plan.cells()),
            suffix: Vec::new(),
        })
    }

    pub fn search(&mut self, roots: Range<usize>, budget: &mut Budget) -> Result<(), Stop> {
        let Stage { plan, roots: paths, .. } = self.stage;
        let (first, has_ring) = (roots.start, self.layers[0].has_ring());
        if has_ring {
            self.batch.len = 0;
            for root in roots.clone() {
                let (mark, _) = self.stack.root(paths.path(root), paths.ratings[root], plan);
                self.batch.push_copy(&self.stack.states, paths.depth(), mark);
            }
            let all = 0..roots.len();
            budget.spend(self.layers[0].look_ahead(&mut self.batch, all, plan.settings.cpu))?;
        }
        let ended = plan.settings.cpu.run(
            #[inline(always)]
            |_| {
                for root in roots {
                    let (mark, nodes) =
                        self.stack.root(paths.path(root), paths.ratings[root], plan);
                    // What the first root costs depends on this thread's last task.
                    budget.spend(if root == first { 64 } else { nodes })?;
                    let mark = if has_ring { self.batch.marks[root - first] } else { mark };
                    self.descend(root, mark, budget)?;
                }
                Ok(())
            },
        );
        lock(&self.stage.arrivals).take_in(&mut self.arrivals);
        ended
    }

    #[inline(always)]
    fn descend(&mut self, root: usize, mut mark: Mark, budget: &mut Budget) -> Result<(), Stop> {
        let (top, last) = (self.stage.roots.depth(), self.layers.len() - 1);
        let (mut level, mut number) = (0, 0);
        while budget.left() > 0 {
            let (layer, (list, visited)) = (&mut self.layers[level], &mut self.children[level]);
            let state = self.stack.states.state(top + level);
            list.restart(CHILDREN, self.stage.course.thresholds[level]);
            *visited = 0;
            let mismatches = 0..layer.stride.usual_mismatches + 1;
            let nodes = layer.expand(Parent::new(state, mark, 0), mismatches, list);
            budget.spend(2 + nodes as u64)?;

            let child = loop {
                let (list, visited) = &mut self.children[level];
                let child = list.children().get(*visited).copied();
                *visited += 1;
                match child {
                    Some(child) if level < last => break child,
                    Some(child) => self.arrive(child, root, &mut number),
                    None if level == 0 => return Ok(()),
                    None => level -= 1,
                }
            };
            let state = &mut self.stack.states.copy_to_next(top + level);
            self.layers[level].stride.lay(state, child.choices);
            (mark, level) = (child.mark(), level + 1);
        }
        Ok(())
    }

    fn arrive(&mut self, child: Child, root: usize, number: &mut u32) {
        self.suffix.clear();
        for ((list, visited), layer) in self.children.iter().zip(&self.layers) {
            let choices = &list.children()[visited - 1].choices[..layer.stride.cells()];
            self.suffix.extend(choices.iter().map(|&choice| choice as u16));
        }
        let (score, lookahead) = (child.score.wrapping_add(self.stage.plan.base), child.lookahead);
        let (rating, root) = (Rating { score, lookahead }, root as u32);
        let arrival = Arrival { rating, hash: child.hash, root, number: *number, slot: 0 };
        self.arrivals.push(arrival, &self.suffix);
        *number = number.wrapping_add(1);
        if self.arrivals.list.len() == HELD_ARRIVALS {
            lock(&self.stage.arrivals).take_in(&mut self.arrivals);
        }
    }
}
