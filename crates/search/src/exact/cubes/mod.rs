//! Cube-and-conquer: a long search that is resumable, shared among threads, and the same for any
//! number of them.
//!
//! A cube is a stretch of the tree in depth-first order. Each cube gets a fixed number of nodes,
//! and whatever is then left of it is split into new cubes. So no cube takes long, however large
//! the tree.

mod queue;
mod split;

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use queue::{CubeResult, Queue};
use split::{Cube, Splitter};

use super::engine::Explorer;
use super::enumerator::{Enumerator, Sink};
use super::{Levels, Tree};
use crate::lock::lock;
use crate::order::knuth::Profile;
use crate::{Arena, Budget, Context, Cursor, End, Pool, Progress, Scope, Stop, Tally};
use puzzle::Piece;

/// Each shard gets about this many subtrees, so that the large and the small ones even out.
const SUBTREES_PER_SHARD: f64 = 48.0;

/// Cubes start this many times smaller than they end, so that threads soon have one each.
const FIRST_SHRINKAGE: u64 = 128;

/// A cube gets at most the node limit divided by this, so the search overshoots that limit only a
/// little.
const CUBES_PER_LIMIT: u64 = 64;

/// A node of the dfs takes about this many times as long as one of the blocks.
const DFS_SLOWDOWN: u64 = 8;

/// On a board with more empty cells than this, cubes grow in proportion to the cells.
const CELLS_PER_USUAL_CUBE: u64 = 1 << 16;

pub struct Cubes<'a, const S: usize> {
    tree: &'a Tree<'a, S>,
    enumerator: Enumerator<'a, S>,
    scope: Scope<'a>,
    shard_depth: usize,
    /// The nodes of the largest cube.
    max_nodes: u64,
    /// The expected nodes of this shard, if the tree was sampled.
    pub expected_nodes: Option<f64>,
    /// The schedule's current round, which cursors record.
    pub round: u32,
    queue: Mutex<Queue<S>>,
    has_changed: Condvar,
}

impl<'a, const S: usize> Cubes<'a, S> {
    pub fn new(
        &Context { puzzle, query, instance, tuning, .. }: &Context<'a, S>,
        tree: &'a Tree<'a, S>,
        profile: Option<&Profile>,
        scope: Scope<'a>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let shard_depth = match (scope.resume, profile) {
            (Some(cursor), _) => cursor.order.shard_depth,
            (None, Some(profile)) if scope.shard.count > 1 => {
                profile.depth_with(SUBTREES_PER_SHARD * scope.shard.count as f64)
            }
            _ => 0,
        };
        let usual = tuning.cube_nodes / if tree.has_blocks() { 1 } else { DFS_SLOWDOWN };
        // Moving an engine to the start of a cube costs a step for each cell, so large boards get
        // larger cubes.
        let max_nodes =
            usual.max(tuning.cube_nodes / CELLS_PER_USUAL_CUBE * instance.empty_cells as u64);
        let max_nodes = max_nodes.min(budget.limits.nodes / CUBES_PER_LIMIT).max(1);

        let path = scope.resume.map_or(&[][..], |cursor| &cursor.path).as_chunks::<S>().0;
        let path = path.iter().map(|&piece| instance.faces(piece)).collect();
        let root = Cube { path, floor: 0, nodes: max_nodes.div_ceil(FIRST_SHRINKAGE) };
        // A tree that is too small to deal out goes to the first shard.
        let root = (shard_depth > 0 || scope.shard.index == 0).then_some(root);
        let totals = scope.resume.map_or((0, 0), |cursor| (cursor.solutions, cursor.nodes));
        Ok(Self {
            tree,
            enumerator: Enumerator { puzzle, query, rule: tree.rule },
            scope,
            shard_depth,
            max_nodes,
            expected_nodes: profile.map(|profile| tree.nodes(profile) / scope.shard.count as f64),
            round: 0,
            queue: Mutex::new(Queue::new(root, totals, query.at_most)),
            has_changed: Condvar::new(),
        })
    }

    /// The nodes of the cubes that are counted, resumed ones included.
    pub fn nodes(&self) -> u64 {
        lock(&self.queue).nodes
    }

    /// Goes on until the budget is spent. A list is made by one thread, as it must come in order.
    pub fn run(
        &self,
        (levels, scratch): (&mut Levels, &Arena),
        budget: &mut Budget,
        pool: &mut Pool<S>,
    ) -> Result<Tally, Stop> {
        let mut lead = self.worker(levels, scratch, budget)?;
        let (before, is_listing) = (self.nodes(), self.enumerator.query.is_listing());
        lock(&self.queue).set_goal(before.saturating_add(budget.left()));

        let work = self.expected_nodes.unwrap_or(0.0).min(budget.left() as f64);
        let helpers = if is_listing { 0 } else { (work / self.max_nodes as f64) as usize };
        let (ceiling, cells) = (scratch.ceiling(), pool.tiling.len());
        // A thread that cannot get its memory leaves the work to the others.
        let help = || {
            let (mut levels, arena) = (Levels::default(), Arena::with_ceiling(ceiling));
            let mut worker = self.worker(&mut levels, &arena, budget)?;
            self.work(&mut worker, Sink::Tiling(arena.filled(cells, [0; S])?));
            Ok::<_, Stop>(())
        };
        let sink = if is_listing { Sink::Pool(pool) } else { Sink::Tiling(pool.tiling) };
        budget.limits.cores.share(helpers, || _ = help(), || self.work(&mut lead, sink));

        let queue = lock(&self.queue);
        budget.charge(queue.nodes - before);
        let tally = Tally { solutions: queue.solutions, end: queue.end() };
        self.report(&queue, Some(tally.end));
        if let Some(solution) = &queue.first_solution {
            pool.tiling.copy_from_slice(solution);
            let _ = pool.add();
        }
        Ok(tally)
    }

    fn worker<'w>(
        &'w self,
        levels: &'w mut Levels,
        arena: &'w Arena,
        budget: &Budget<'w>,
    ) -> Result<Worker<'w, S>, Stop> {
        let (dfs, shard) = (self.tree.dfs(arena)?, (self.scope.shard, self.shard_depth));
        Ok(Worker {
            engine: self.tree.engine(levels, arena)?,
            splitter: Splitter::new(self.tree.instance, dfs, shard, self.max_nodes),
            budget: budget.split(u64::MAX),
        })
    }

    fn work(&self, worker: &mut Worker<S>, mut sink: Sink<S>) {
        let mut queue = lock(&self.queue);
        while queue.is_running() {
            let Some((ticket, cube)) = queue.take() else {
                queue = self.wait(queue);
                continue;
            };
            drop(queue);
            let result = self.search_cube(&cube, worker, &mut sink);
            queue = lock(&self.queue);
            if queue.record_result(ticket, result) && queue.is_running() {
                self.report(&queue, None);
            }
            if queue.waiting > 0 {
                self.has_changed.notify_all();
            }
        }
    }

    fn wait<'q>(&self, mut queue: MutexGuard<'q, Queue<S>>) -> MutexGuard<'q, Queue<S>> {
        queue.waiting += 1;
        queue = self.has_changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
        queue.waiting -= 1;
        queue
    }

    /// Searches a cube until its nodes are spent. A cube that starts above the depth of the shards
    /// is not searched: this shard's next subtree is split off from it.
    fn search_cube(
        &self,
        cube: &Cube<S>,
        worker: &mut Worker<S>,
        sink: &mut Sink<S>,
    ) -> CubeResult<S> {
        let Worker { engine, splitter, budget } = worker;
        let before = budget.spent();
        let (tally, rest) = if cube.floor < self.shard_depth {
            let (rest, nodes) = splitter.deal(cube);
            let stop = budget.spend(nodes).err().unwrap_or(Stop::Nodes);
            (Tally { solutions: 0, end: End::Stopped(stop) }, rest)
        } else {
            engine.start(&cube.path, cube.floor);
            let tally = budget
                .lend(cube.nodes, |budget| self.enumerator.run(*engine, sink.again(), budget));
            let frontier = matches!(tally.end, End::Stopped(_)).then(|| engine.frontier());
            (tally, frontier.flatten().map_or(Vec::new(), |path| splitter.split(cube, &path)))
        };
        let solution: Option<Vec<Piece<S>>> = match sink {
            Sink::Tiling(tiling) if self.enumerator.query.wants_one() && tally.solutions > 0 => {
                Some(tiling.to_vec())
            }
            _ => None,
        };
        CubeResult { tally, nodes: budget.spent() - before, solution, rest }
    }

    fn report(&self, queue: &Queue<S>, end: Option<End>) {
        let Some(watch) = self.scope.watch else { return };
        let (nodes, solutions) = (queue.nodes, queue.solutions);
        let cursor = || Cursor {
            order: self.tree.order(self.enumerator.puzzle, self.shard_depth),
            path: queue.place().iter().flat_map(|&faces| self.tree.instance.piece(faces)).collect(),
            solutions,
            nodes,
            round: self.round,
        };
        let expected_nodes = self.expected_nodes;
        watch(&Progress { nodes, expected_nodes, solutions, end, cursor: &cursor });
    }
}

/// What one thread works with.
struct Worker<'w, const S: usize> {
    engine: &'w mut dyn Explorer<S>,
    splitter: Splitter<'w, S>,
    budget: Budget<'w>,
}
