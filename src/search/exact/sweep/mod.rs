//! A long search: resumable, shared among threads, and the same for any number of them.

mod queue;

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use queue::{Cut, Queue};

use super::engine::Explorer;
use super::{Census, Levels, Profile, Tree, Visitor};
use crate::lock::lock;
use crate::puzzle::{Bookmark, Piece};
use crate::search::{
    Alarm, Arena, Context, Cores, Counting, End, LongWork, Progress, Proof, Stop, Tally, Watch,
};

/// Enough nodes for each shard that the large and the small subtrees even out.
const NODES_PER_SHARD: f64 = 48.0;

/// Threads are not worth starting for fewer parts than this.
const PARTS_FOR_THREADS: f64 = 4.0;

pub struct Sweep<'a, const S: usize> {
    tree: &'a Tree<'a, S>,
    census: Census<'a, S>,
    alarm: Alarm<'a>,
    cores: &'a Cores,
    watch: Option<&'a dyn Watch>,
    shard_depth: usize,
    /// For this shard, if the tree was sampled.
    pub expected_nodes: Option<f64>,
    /// The schedule's, kept for bookmarks.
    pub round: u32,
    shared: Mutex<Shared<'a, S>>,
    has_room: Condvar,
}

struct Shared<'a, const S: usize> {
    queue: Queue<'a, S>,
    /// The earliest ticket that found the solution wanted, and that solution.
    first_ticket: u64,
    first_tiling: &'a mut [Piece<S>],
}

impl<'a, const S: usize> Sweep<'a, S> {
    /// Without a profile there is nothing to cut by, and one walk does all the work.
    pub fn new(
        context: &Context<'a, S>,
        tree: &'a Tree<'a, S>,
        profile: Option<&Profile>,
        census: Census<'a, S>,
        long: LongWork<'a>,
    ) -> Result<Self, Stop> {
        let Context { stock, tuning, arena, alarm, limits } = *context;
        let shard_depth = match (long.resume, profile) {
            (Some(bookmark), _) => bookmark.route.shard_depth,
            (None, Some(profile)) if long.shard.count > 1 => {
                profile.depth_with(NODES_PER_SHARD * long.shard.count as f64)
            }
            _ => 0,
        };
        let parts_depth = |profile: &Profile| {
            profile.depth_with(profile.nodes_in(tree) / tuning.part_nodes as f64)
        };
        let depth = profile.map_or(stock.empty_cells, parts_depth).max(shard_depth);
        let stride = (tuning.part_nodes / 16).max(depth as u64);
        let cut = Cut { depth, shard: long.shard, shard_depth, stride };

        let (path, _) = long.resume.map_or(&[][..], |bookmark| &bookmark.path).as_chunks::<S>();
        let path = arena.filled_with(path.len(), |depth| stock.faces(path[depth]))?;
        let mut queue =
            Queue::new(stock, tree.walk(arena)?, cut, path, census.counting.at_most, arena)?;
        if let Some(bookmark) = long.resume {
            (queue.solutions, queue.nodes) = (bookmark.solutions, bookmark.nodes);
        }
        let first_tiling =
            arena.filled(if census.wants_one { stock.board.cells() } else { 0 }, [0; S])?;
        Ok(Self {
            tree,
            census,
            alarm,
            cores: limits.cores,
            watch: long.watch,
            shard_depth,
            expected_nodes: profile.map(|profile| profile.nodes_in(tree) / long.shard.count as f64),
            round: long.resume.map_or(0, |bookmark| bookmark.round),
            shared: Mutex::new(Shared { queue, first_ticket: u64::MAX, first_tiling }),
            has_room: Condvar::new(),
        })
    }

    /// The nodes of the parts that are over, resumed ones included.
    pub fn nodes(&self) -> u64 {
        self.lock().queue.nodes
    }

    /// Goes on until [`nodes`](Self::nodes) would pass `budget`. A visitor rules out threads.
    pub fn run(
        &self,
        budget: u64,
        (levels, scratch): (&mut Levels, &Arena),
        tiling: &mut Vec<Piece<S>>,
        visitor: Option<&mut Visitor<S>>,
    ) -> Result<Tally, Stop> {
        let engine = self.tree.engine(levels, scratch)?;
        let work_left =
            self.expected_nodes.unwrap_or(0.0).min(budget.saturating_sub(self.nodes()) as f64);
        let parts = work_left / self.tree.tuning.part_nodes as f64;
        let helpers = if visitor.is_some() { 0 } else { (parts / PARTS_FOR_THREADS) as usize };
        {
            let mut shared = self.lock();
            shared.queue.rewind(budget);
            shared.first_ticket = u64::MAX;
        }
        let ceiling = scratch.ceiling();
        self.cores.share(helpers, || self.help(ceiling), || self.work(engine, tiling, visitor));

        let shared = self.lock();
        let end = shared.queue.end.unwrap_or(End::Stopped(Stop::Interrupted));
        if self.census.wants_one && end == End::Enough {
            tiling.clear();
            tiling.extend_from_slice(shared.first_tiling);
        }
        self.report(&shared.queue, true);
        Ok(Tally { solutions: shared.queue.solutions, end })
    }

    /// A thread that cannot get its memory leaves the work to the others.
    fn help(&self, ceiling: usize) {
        let (mut levels, arena) = (Levels::default(), Arena::with_ceiling(ceiling));
        if let Ok(engine) = self.tree.engine(&mut levels, &arena) {
            self.work(engine, &mut Vec::new(), None);
        }
    }

    fn work(
        &self,
        engine: &mut dyn Explorer<S>,
        tiling: &mut Vec<Piece<S>>,
        mut visitor: Option<&mut Visitor<S>>,
    ) {
        let mut shared = self.lock();
        loop {
            let must_wait =
                |shared: &mut Shared<S>| shared.queue.has_parts() && shared.queue.is_full();
            shared =
                self.has_room.wait_while(shared, must_wait).unwrap_or_else(PoisonError::into_inner);
            if !shared.queue.has_parts() || shared.first_ticket != u64::MAX {
                return;
            }
            let mut census = self.census;
            if visitor.is_some() {
                let at_most = census.counting.at_most.saturating_sub(shared.queue.solutions);
                census.counting = Counting { at_most, ..census.counting };
            }
            let (ticket, prefix) = shared.queue.issue();
            let (tally, nodes) = if let Some(prefix) = prefix {
                engine.start(prefix);
                drop(shared);
                let poll = |nodes| self.poll(&self.lock(), ticket, nodes);
                let tally =
                    census.take(engine, self.tree.rule, tiling, visitor.as_deref_mut(), poll);
                shared = self.lock();
                (tally, engine.nodes())
            } else {
                let polled = self.poll(&shared, ticket, 0);
                (
                    Tally {
                        solutions: 0,
                        end: polled.map_or_else(End::Stopped, |_| End::Complete(Proof::Exhausted)),
                    },
                    0,
                )
            };
            if census.wants_one && tally.solutions > 0 && ticket < shared.first_ticket {
                shared.first_ticket = ticket;
                shared.first_tiling.copy_from_slice(tiling);
            }
            let was_full = shared.queue.is_full();
            shared.queue.hand_in(ticket, tally, nodes);
            if was_full {
                self.has_room.notify_all();
            }
        }
    }

    /// Stops a part whose result can no longer count.
    fn poll(&self, shared: &Shared<S>, ticket: u64, nodes: u64) -> Result<u64, Stop> {
        let queue = &shared.queue;
        self.report(queue, false);
        self.alarm.check()?;
        let is_moot = queue.end.is_some() || ticket > shared.first_ticket;
        if is_moot || queue.nodes + nodes > queue.budget { Err(Stop::Nodes) } else { Ok(u64::MAX) }
    }

    fn report(&self, queue: &Queue<S>, is_at_rest: bool) {
        let Some(watch) = self.watch else { return };
        let bookmark = || Bookmark {
            route: self.tree.route(self.census.puzzle, self.shard_depth),
            path: queue.place().iter().flat_map(|&faces| self.tree.stock.piece(faces)).collect(),
            solutions: queue.solutions,
            nodes: queue.nodes,
            round: self.round,
        };
        watch.observe(&Progress {
            nodes: queue.nodes,
            expected_nodes: self.expected_nodes,
            solutions: queue.solutions,
            end: queue.end.filter(|_| is_at_rest),
            bookmark: &bookmark,
        });
    }

    fn lock(&self) -> MutexGuard<'_, Shared<'a, S>> {
        lock(&self.shared)
    }
}
