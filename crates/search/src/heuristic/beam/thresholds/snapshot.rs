//! A beam that is part way through a stage, in terms that a later run can read.
//!
//! Choices are numbered anew in each run, so a snapshot names *poses* instead. A pose is the faces of
//! a piece as it lies on the board.

use std::sync::atomic::Ordering::Relaxed;

use super::paths::{Cursor, Paths};
use super::replay::Replay;
use super::stage::Stage;
use super::top_k::Leaf;
use crate::heuristic::beam::log_score::Score;
use crate::heuristic::beam::residual::Residual;
use crate::heuristic::beam::score::Scores;
use crate::lock::lock;
use crate::sorting::{descending, sort_by_key};
use crate::{Instance, Stop};
use puzzle::Value;

/// A snapshot may take one part in this many of the beam's memory.
const MEMORY_PARTS: usize = 4;
/// A stage that has overrun its forecast is taken to have this share of its work left.
const MIN_SHARE_LEFT: f64 = 0.05;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The nodes that the beam still meant to spend.
    pub nodes_left: u64,
    /// The percentage of the stage that is still to do.
    pub stage_left: u32,
    /// The empty cells, in the order in which they are filled.
    pub cells: Vec<usize>,
    /// The faces of each pose, end to end.
    pub poses: Vec<Value>,
    /// Each board's lookahead, and its pose on each of the first cells. The shortest boards are the
    /// roots that are still to search, and the others are leaves.
    pub boards: Vec<(Score, Vec<u16>)>,
}

/// Where a beam sends its snapshots, and the one that it resumes from.
#[derive(Clone, Copy)]
pub struct SnapshotSink<'a> {
    pub resumed: Option<&'a Snapshot>,
    /// Returns true to one caller, once it is time to save.
    pub is_due: &'a (dyn Fn() -> bool + Sync),
    /// Takes each snapshot, and `None` when the beam has ended.
    pub save: &'a (dyn Fn(Option<Snapshot>) + Sync),
}

/// The work that an earlier run did on a stage.
#[derive(Default)]
pub struct Resumed {
    /// The leaves that it found, each with its whole path.
    pub leaves: Vec<(Vec<u16>, Leaf)>,
    pub share_done: f64,
}

impl Snapshot {
    /// A snapshot holds at most this many roots, and as many leaves. A beam soon regains its width.
    pub const MAX_KEPT: usize = 1 << 15;
    /// The most cells of a depth-first beam, each of whose threads keeps a state for every cell.
    pub const MAX_CELLS: usize = 1024;

    /// When the stage began, it had `share_left` of its work to do, and the beam had `nodes_left`.
    #[inline(never)]
    pub(super) fn of<const S: usize>(
        instance: &Instance<S>,
        stage: &Stage<S>,
        share_left: f64,
        nodes_left: u64,
    ) -> Self {
        let (residual, roots, cursor) = (stage.plan.residual, stage.roots, &mut Cursor::default());
        let board_bytes = size_of::<(Score, Vec<u16>)>() + size_of::<u16>() * residual.steps.len();
        let most =
            Self::MAX_KEPT.min(stage.plan.settings.memory / MEMORY_PARTS / (2 * board_bytes));
        let mut poses_of = |root: usize, suffix: &[u16]| {
            roots.read(root, cursor);
            let steps = cursor.path.iter().chain(suffix).zip(residual.steps);
            let lying = steps.map(|(&choice, step)| {
                residual.infos[usize::from(choice)].turns[usize::from(step.lead)] as u16
            });
            lying.collect::<Vec<_>>()
        };

        // A task that ends while the snapshot is made will be done again.
        let unfinished = stage.tasks.iter().filter(|task| !task.is_done.load(Relaxed));
        let waiting = unfinished.flat_map(|task| task.roots.clone()).collect();
        let mut boards = Vec::new();
        for root in best_in_order(waiting, most, &|root| (roots.rating(root).score, root as u32)) {
            boards.push((roots.rating(root).lookahead, poses_of(root, &[])));
        }
        let found = lock(&stage.leaves);
        let describe = |index: usize| (found.leaves[index].rating.score, found.leaves[index].root);
        for index in best_in_order((0..found.leaves.len()).collect(), most, &describe) {
            let Leaf { rating, root, .. } = found.leaves[index];
            boards.push((rating.lookahead, poses_of(root as usize, found.suffix(index))));
        }
        drop(found);

        let undone = 1.0 - stage.nodes() as f64 / stage.thresholds.nodes as f64;
        let choices = 0..residual.candidates.choices.len() as u32;
        Self {
            nodes_left: nodes_left.saturating_sub(stage.nodes()),
            stage_left: (100.0 * share_left * undone.max(MIN_SHARE_LEFT)) as u32,
            cells: residual.steps.iter().map(|step| step.cell as usize).collect(),
            poses: choices.flat_map(|choice| instance.piece(residual.ranks_of(choice))).collect(),
            boards,
        }
    }

    /// Replaces `roots` with the snapshot's, if it has any. Boards that break the rules are left out.
    #[inline(never)]
    pub(super) fn restore<const S: usize>(
        &self,
        instance: &Instance<S>,
        replay: &mut Replay<S>,
        scores: &mut Scores,
        roots: &mut Paths,
    ) -> Result<Resumed, Stop> {
        let (residual, mut boards) = (replay.residual, Vec::new());
        let choices = self.choice_of_each_pose(instance, residual);
        for (lookahead, poses) in &self.boards {
            let choice = |(depth, &pose): (usize, &u16)| {
                let turns = residual.infos[(*choices.get(usize::from(pose))?)?].turns;
                Some(turns[(S - usize::from(residual.steps.get(depth)?.lead)) % S] as u16)
            };
            let path: Option<Vec<_>> = poses.iter().enumerate().map(choice).collect();
            let path = path.filter(|path| replay.is_legal(path, scores));
            boards.extend(path.map(|path| (*lookahead, path)));
        }
        let paths = boards.iter().map(|(_, path)| path);
        let Some(shortest) = paths.clone().min_by_key(|path| path.len()) else {
            return Ok(Resumed::default());
        };
        let leaf_depth = paths.map(Vec::len).max();
        replay.fit_scores(shortest, scores);
        roots.clear(shortest.len());
        let mut leaves = Vec::new();
        for (lookahead, path) in boards {
            let leaf = replay.rate(&path, lookahead, scores);
            if path.len() == roots.depth() {
                roots.push(&path, 0, leaf.rating)?;
            } else if Some(path.len()) == leaf_depth {
                leaves.push((path, leaf));
            }
        }
        let percent_left = if leaves.is_empty() { 100 } else { self.stage_left.clamp(1, 100) };
        Ok(Resumed { leaves, share_done: 1.0 - f64::from(percent_left) / 100.0 })
    }

    /// For each pose, the choice that lies so, unless the puzzle has none.
    fn choice_of_each_pose<const S: usize>(
        &self,
        instance: &Instance<S>,
        residual: &Residual<S>,
    ) -> Vec<Option<usize>> {
        let candidates = &residual.candidates;
        let choices = (0..candidates.choices.len()).filter(|&choice| candidates.allows(choice, 0));
        let lying: Vec<_> =
            choices.map(|it| (instance.piece(residual.ranks_of(it as u32)), it)).collect();
        // A pose is named by a `u16`, which bounds this search whatever the file holds.
        let poses = self.poses.as_chunks::<S>().0.iter().take(1 << u16::BITS);
        poses.map(|pose| lying.iter().find(|(faces, _)| faces == pose).map(|it| it.1)).collect()
    }
}

/// Keeps the `most` best of some boards, in the order of their roots. Neighbours then share long
/// prefixes, which keeps the file small. `describe` gives a board's score and root.
fn best_in_order(
    mut boards: Vec<usize>,
    most: usize,
    describe: &dyn Fn(usize) -> (Score, u32),
) -> Vec<usize> {
    sort_by_key(&mut boards, |&board| descending(describe(board).0));
    boards.truncate(most.max(1));
    sort_by_key(&mut boards, |&board| board as u32);
    sort_by_key(&mut boards, |&board| describe(board).1);
    boards
}
