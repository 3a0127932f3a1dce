//! One thread's depth-first search, from the roots of a stage to its leaves.

use std::ops::Range;
use std::sync::Mutex;

use super::paths::{Cursor, Paths, Rating};
use super::plan::StagePlan;
use super::replay::Replay;
use super::top_k::{Leaf, TopK};
use crate::heuristic::beam::cell::CellRule;
use crate::heuristic::beam::expand::Parent;
use crate::heuristic::beam::layer::Layer;
use crate::heuristic::beam::log_score::Score;
use crate::heuristic::beam::shortlist::{Child, Shortlist};
use crate::heuristic::beam::states::States;
use crate::lock::lock;
use crate::{Arena, Budget, Stop};

/// Neighbouring roots share most of their path, so a task takes up to this many.
pub const ROOTS_PER_TASK: usize = 16;
/// A board keeps at least this many of its best children.
const CHILDREN: usize = 512;
/// A thread hands its leaves over once it has this many.
const HELD_LEAVES: usize = 1024;
/// The charge for replaying a task's first root. The real cost depends on the thread's previous
/// task, and charging that would make the result depend on the number of threads.
const NODES_OF_FIRST_ROOT: u64 = 64;
/// The nodes that making a state costs.
const NODES_PER_STATE: u64 = 2;
/// About the working memory of a ring, for each choice.
const RING_BYTES_PER_CHOICE: usize = 128;

/// What all the threads of a stage share.
#[derive(Clone, Copy)]
pub struct Shared<'a, const S: usize> {
    pub plan: &'a StagePlan<'a, S>,
    pub thresholds: &'a [Score],
    pub roots: &'a Paths,
    pub leaves: &'a Mutex<TopK>,
}

/// One depth of the search.
struct Level<'a, const S: usize> {
    layer: Layer<'a, S>,
    /// The children of the current board, and how many of them have been visited.
    children: Shortlist<'a>,
    visited: usize,
}

pub struct Descent<'a, const S: usize> {
    shared: Shared<'a, S>,
    replay: Replay<'a, S>,
    cursor: Cursor,
    /// The states of a task's roots. Their rings are counted together.
    task_roots: States<'a, u8>,
    levels: Vec<Level<'a, S>>,
    /// The current board at each level.
    boards: States<'a, u8>,
    /// The leaves that have not been handed over yet.
    leaves: TopK,
    /// The choices that lead from the current root to the current board.
    suffix: Vec<u16>,
}

impl<'a, const S: usize> Descent<'a, S> {
    /// About the memory of one thread.
    pub fn bytes(plan: &StagePlan<S>) -> usize {
        let (cells, choices) = (plan.residual.steps.len(), plan.residual.candidates.choices.len());
        let children = Shortlist::room_for(CHILDREN) * Shortlist::BYTES_PER_CHILD;
        cells * (plan.packing.bytes::<u8>() + size_of::<CellRule<S>>())
            + plan.layers.len() * (size_of::<Level<S>>() + children)
            + RING_BYTES_PER_CHOICE * choices
            + HELD_LEAVES * TopK::bytes_per_leaf(plan.cells())
    }

    pub fn new(shared: Shared<'a, S>, arena: &'a Arena) -> Result<Self, Stop> {
        let (plan, mut levels) = (shared.plan, Vec::new());
        for layer in &plan.layers {
            let children = Shortlist::new(CHILDREN, arena)?;
            levels.push(Level { layer: layer.clone(), children, visited: 0 });
        }
        Ok(Self {
            shared,
            replay: Replay::new(plan.residual, plan.packing, arena)?,
            cursor: Cursor::default(),
            task_roots: States::new(plan.packing, ROOTS_PER_TASK, arena)?,
            boards: States::new(plan.packing, levels.len(), arena)?,
            levels,
            leaves: TopK::new(HELD_LEAVES, plan.cells()),
            suffix: vec![0; plan.cells()],
        })
    }

    /// Searches from each of these roots, until the budget is spent.
    pub fn search(&mut self, task: Range<usize>, budget: &mut Budget) -> Result<(), Stop> {
        let Shared { plan, roots, leaves, .. } = self.shared;
        let (states, mut nodes) = (&mut self.task_roots, 0);
        states.len = 0;
        for root in task.clone() {
            let cost = self.replay.push_root(plan, roots, root, &mut self.cursor, states);
            nodes += if root == task.start { NODES_OF_FIRST_ROOT } else { cost };
        }
        budget.spend(nodes + self.levels[0].layer.count_rings(states, 0..task.len()))?;
        let ended = task.enumerate().try_for_each(|(nth, root)| self.descend(nth, root, budget));
        lock(leaves).append(&mut self.leaves);
        ended
    }

    /// Searches from the `nth` root of the task, whose index in the stage is `root`.
    fn descend(&mut self, nth: usize, root: usize, budget: &mut Budget) -> Result<(), Stop> {
        let mut header = self.task_roots.headers[nth];
        self.boards.len = 0;
        self.boards.push_copy(&self.task_roots, nth, header);
        // `depth` indexes the levels, and `cells` counts the cells that the levels above have filled.
        let (last, mut depth, mut cells) = (self.levels.len() - 1, 0, 0);
        while budget.left() > 0 {
            let Level { layer, children, visited } = &mut self.levels[depth];
            children.restart(CHILDREN, self.shared.thresholds[depth]);
            *visited = 0;
            let parent = &mut Parent::new(self.boards.state(depth), header, 0);
            budget.spend(
                NODES_PER_STATE + layer.expand(parent, layer.usual_mismatches(), children),
            )?;

            // Records leaves and backtracks, until there is a child to expand.
            let child = loop {
                let Level { layer, children, visited } = &mut self.levels[depth];
                if let Some(&child) = children.children().get(*visited) {
                    *visited += 1;
                    self.suffix[cells] = child.choices[0] as u16;
                    if layer.expander.cells() == 2 {
                        self.suffix[cells + 1] = child.choices[1] as u16;
                    }
                    if depth < last {
                        break child;
                    }
                    self.add_leaf(child, root);
                } else if depth == 0 {
                    return Ok(());
                } else {
                    depth -= 1;
                    cells -= self.levels[depth].layer.expander.cells();
                }
            };
            let expander = &self.levels[depth].layer.expander;
            expander.lay(&mut self.boards.copy_to_next(depth), child.choices);
            (header, depth, cells) = (child.header(), depth + 1, cells + expander.cells());
        }
        Ok(())
    }

    fn add_leaf(&mut self, Child { score, lookahead, hash, .. }: Child, root: usize) {
        let rating = Rating { score: score.wrapping_add(self.shared.plan.base), lookahead };
        self.leaves.push(Leaf { rating, hash, root: root as u32 }, &self.suffix);
        if self.leaves.leaves.len() == HELD_LEAVES {
            lock(self.shared.leaves).append(&mut self.leaves);
        }
    }
}
