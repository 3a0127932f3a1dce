//! A beam part way through a stage, in terms that outlast the run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;

use super::Stage;
use super::descend::Stack;
use super::paths::Paths;
use crate::Partial;
use crate::heuristic::beam::score::{Score, Scores};
use crate::lock::lock;
use puzzle::Value;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// What the beam still meant to spend.
    pub nodes_left: u64,
    /// How much of the stage is still to do, in hundredths.
    pub stage_left: u32,
    /// In the order in which they are filled.
    pub cells: Vec<usize>,
    /// The faces of each pose, end to end.
    pub poses: Vec<Value>,
    /// A lookahead, and the pose on each of the first cells. The shortest boards are the roots that
    /// are still to search, and the others have arrived.
    pub boards: Vec<(Score, Vec<u16>)>,
}

/// Where snapshots come from, and where they go.
#[derive(Clone, Copy)]
pub struct Journal<'a> {
    pub resumed: Option<&'a Snapshot>,
    /// True for one caller, once it is time to save.
    pub is_due: &'a (dyn Fn() -> bool + Sync),
    /// Given `None` when the beam has ended.
    pub save: &'a (dyn Fn(Option<Snapshot>) + Sync),
}

impl Snapshot {
    /// It holds the best so many roots, and as many arrivals. A beam soon regains its width.
    pub const MAX_KEPT: usize = 1 << 15;
    pub const MAX_CELLS: usize = super::MAX_CELLS;

    /// The stage began with a `share` of its work to do, and the beam with `nodes` left.
    pub(super) fn of<const S: usize>(
        partial: &Partial<S>,
        stage: &Stage<S>,
        share: f64,
        nodes: u64,
    ) -> Self {
        let (residual, roots) = (stage.plan.residual, stage.roots);
        let board = |lookahead: Score, parts: [&[u16]; 2]| {
            let steps = parts.into_iter().flatten().zip(residual.steps);
            let lying = steps.map(|(&choice, step)| {
                residual.takings[usize::from(choice)].turns[usize::from(step.lead)] as u16
            });
            (lookahead, lying.collect::<Vec<_>>())
        };
        // A task that ends meanwhile is done again.
        let tasks = stage.tasks.iter().zip(&stage.is_done).filter(|(_, done)| !done.load(Relaxed));
        let waiting = tasks.flat_map(|(task, _)| task.clone()).collect();
        let waiting = best_of(waiting, |&root| roots.ratings[root].score).into_iter();
        let mut boards: Vec<_> = waiting
            .map(|root| board(roots.ratings[root].lookahead, [roots.path(root), &[]]))
            .collect();
        let arrivals = lock(&stage.arrivals);
        let arrived = best_of(arrivals.list.iter().collect(), |arrival| arrival.rating.score);
        boards.extend(arrived.into_iter().map(|it| {
            board(it.rating.lookahead, [roots.path(it.root as usize), arrivals.suffix(it)])
        }));
        drop(arrivals);
        boards.sort_unstable_by(|(_, one), (_, other)| one.cmp(other));
        boards.dedup();
        let choices = 0..residual.candidates.choices.len() as u32;
        let spent = stage.nodes.load(Relaxed);
        let undone = (1.0 - spent as f64 / stage.course.nodes as f64).max(0.05);
        Self {
            nodes_left: nodes.saturating_sub(spent),
            stage_left: (100.0 * share * undone) as u32,
            cells: residual.steps.iter().map(|step| step.cell as usize).collect(),
            poses: choices.flat_map(|it| partial.instance.piece(residual.ranks_of(it))).collect(),
            boards,
        }
    }

    /// Puts its roots in `roots`, and returns its arrivals and the share of the stage that is left.
    /// Boards that break the rules are left out.
    pub(super) fn restore<const S: usize>(
        &self,
        partial: &Partial<S>,
        stack: &mut Stack<S>,
        scores: &mut Scores,
        roots: &mut Paths,
    ) -> Option<(Paths, f64)> {
        let (residual, candidates) = (stack.residual, &stack.residual.candidates);
        let choices = (0..candidates.choices.len()).filter(|&it| candidates.allows(it, 0));
        let by_pose: BTreeMap<_, _> =
            choices.map(|it| (partial.instance.piece(residual.ranks_of(it as u32)), it)).collect();
        let by_number: Vec<_> =
            self.poses.as_chunks::<S>().0.iter().map(|pose| by_pose.get(pose).copied()).collect();
        let mut path_of = |poses: &[u16]| {
            let choice = |(depth, &pose): (usize, &u16)| {
                let turns = residual.takings[(*by_number.get(usize::from(pose))?)?].turns;
                Some(turns[(S - usize::from(residual.steps.get(depth)?.lead)) % S] as u16)
            };
            let path: Vec<_> = poses.iter().enumerate().map(choice).collect::<Option<_>>()?;
            stack.can_follow(&path, scores).then_some(path)
        };
        let boards =
            self.boards.iter().filter_map(|(ahead, poses)| Some((*ahead, path_of(poses)?)));
        let boards: Vec<_> = boards.collect();
        let first = &boards.iter().min_by_key(|(_, path)| path.len())?.1;
        let last = boards.iter().map(|(_, path)| path.len()).max().filter(|&it| it > first.len());
        let mut arrived = Paths::start(0);
        stack.refresh(first, scores);
        roots.clear(first.len());
        arrived.clear(last.unwrap_or(0));
        for (lookahead, path) in &boards {
            let paths = if path.len() == first.len() { &mut *roots } else { &mut arrived };
            if path.len() == paths.depth() {
                paths.push([path, &[]], stack.rate(path, *lookahead, scores));
            }
        }
        Some((arrived, last.map_or(1.0, |_| f64::from(self.stage_left.clamp(1, 100)) / 100.0)))
    }
}

fn best_of<T>(mut items: Vec<T>, score: impl Fn(&T) -> Score) -> Vec<T> {
    if items.len() > Snapshot::MAX_KEPT {
        items.select_nth_unstable_by_key(Snapshot::MAX_KEPT, |item| Reverse(score(item)));
        items.truncate(Snapshot::MAX_KEPT);
    }
    items
}
