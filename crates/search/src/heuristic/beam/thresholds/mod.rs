//! A beam of any width, in fixed memory and on every core.
//!
//! A beam keeps the boards that pass some score at each depth. If those thresholds were known, a
//! depth-first search would meet the same boards, and could be cut into tasks that share nothing.
//! So the cells are filled in *stages* of a few generations each:
//!
//! 1. The `estimator` finds, from a small sample, the thresholds that the budget can pay for.
//! 2. The threads of the `stage` each `descend` from some of its *roots* to its *leaves*.
//! 3. `top_k` keeps the best leaves, which become the roots of the next stage.
//!
//! Roots are stored as `paths` of choices, and `replay` turns a path back into a state.
//! A `snapshot` of the best roots and leaves lets a later run go on.

mod descend;
mod estimator;
mod paths;
mod plan;
mod replay;
mod snapshot;
mod stage;
mod top_k;

use estimator::{Estimator, Limits};
use paths::Paths;
use plan::StagePlan;
use replay::Replay;
use snapshot::Resumed;
pub use snapshot::{Snapshot, SnapshotSink};
use stage::Stage;
use top_k::TopK;

use super::layer::{Layer, Layers};
use super::score::Scores;
use super::settings::Settings;
use crate::lock::lock;
use crate::numeric::ln;
use crate::{Arena, Budget, Instance, Stop};

/// A beam with fewer nodes per cell than this is cheaper breadth first, and too short to share.
const MIN_NODES_PER_CELL: u64 = 1 << 16;
/// The same with rings, which make a state and the estimator's sample cost more.
const MIN_NODES_PER_CELL_WITH_RING: u64 = 1 << 18;
/// Beyond this many nodes per cell, a second beam gains more than a wider one.
const MAX_NODES_PER_CELL: u64 = 1 << 24;
/// A beam gains little from more than this many nodes per cell for each root that it can keep.
const MAX_NODES_PER_CELL_AND_ROOT: u64 = 160;
const MIN_ROOTS: usize = 1 << 10;
/// The generations in a stage. A stage is longer when its roots are far fewer than its width.
const MIN_STAGE_IN_PYRAMID: usize = 4;
const MIN_STAGE_IN_GRID: usize = 8;
const MAX_STAGE: usize = 40;
/// The generations that are added each time that the width per root grows by a factor of e.
const STAGE_GROWTH: f64 = 5.0;
/// Memory is set aside for each root and each leaf to store this many choices of its own.
const CHOICES_PER_ROOT: usize = 12;

/// Whether a wide beam over so many cells is searched depth first.
///
/// Within a stage, two boards that differ only in their past are not merged. So the puzzle must
/// have few of the pieces that could exist, and few identical ones, for such duplicates to be rare.
pub fn goes_depth_first<const S: usize>(instance: &Instance<S>, cells: usize) -> bool {
    let (kinds, possible) = (instance.kinds.len(), instance.values.len().saturating_pow(S as u32));
    cells <= Snapshot::MAX_CELLS
        && 8 * S * kinds <= possible
        && 8 * kinds >= 7 * instance.empty_cells
}

/// The largest budget that one depth-first beam over so many cells uses well, in so much memory.
pub fn most_useful_nodes(cells: usize, memory: usize) -> u64 {
    let roots = most_roots(memory).max(MIN_ROOTS) as u64;
    cells as u64 * roots.saturating_mul(MAX_NODES_PER_CELL_AND_ROOT).min(MAX_NODES_PER_CELL)
}

/// Whether the budget and the memory are large enough for a depth-first beam.
pub fn is_worthwhile(cells: usize, settings: &Settings, budget: &Budget) -> bool {
    let has_ring = settings.scoring.counts_the_ring;
    let least = if has_ring { MIN_NODES_PER_CELL_WITH_RING } else { MIN_NODES_PER_CELL };
    budget.left() / cells.max(1) as u64 >= least
        && most_roots(settings.memory).min(settings.width) >= MIN_ROOTS
}

/// Three quarters of the memory hold the roots of two stages, and the leaves between them. The rest
/// is left to the estimator, the threads and the snapshots.
fn most_roots(memory: usize) -> usize {
    let bytes =
        2 * Paths::bytes_per_path(CHOICES_PER_ROOT) + TopK::bytes_per_leaf(CHOICES_PER_ROOT);
    (memory / 4 * 3 / bytes).clamp(1, u32::MAX as usize / (2 * CHOICES_PER_ROOT))
}

/// Returns the choices that lead to the best board of the last stage.
pub fn search<const S: usize>(
    instance: &Instance<S>,
    layers: &mut Layers<S>,
    scores: &mut Scores,
    settings: &Settings,
    snapshots: Option<SnapshotSink>,
    budget: &mut Budget,
) -> Result<Vec<u32>, Stop> {
    let Layers { residual, packing, .. } = *layers;
    let most_roots = most_roots(settings.memory);
    let arena = &Arena::with_ceiling(settings.memory / 8);
    let mut replay = Replay::new(residual, packing, arena)?;
    let mut estimator = Estimator::new(residual, packing, settings, budget, arena)?;
    let (mut roots, mut next_roots) = (Paths::of_empty_board()?, Paths::default());
    let snapshot = snapshots.and_then(|sink| sink.resumed);
    let mut resumed = match snapshot {
        Some(snapshot) => snapshot.restore(instance, &mut replay, scores, &mut roots)?,
        None => Resumed::default(),
    };
    while roots.depth() < residual.steps.len() {
        let Resumed { leaves: earlier_leaves, share_done } = std::mem::take(&mut resumed);
        let end = earlier_leaves.first().map(|(path, _)| path.len());
        let base = replay.fit_scores(&roots.best_path(), scores);
        let width_per_root = estimator.width() / most_roots as f64;
        let layers = stage_layers(layers, scores, roots.depth(), end, width_per_root);
        let mut plan = StagePlan { residual, packing, scores, settings, layers, base };

        let leaf_bytes = most_roots * TopK::bytes_per_leaf(CHOICES_PER_ROOT);
        let most_leaves = (leaf_bytes / TopK::bytes_per_leaf(plan.cells())).clamp(1, most_roots);
        let share_left = 1.0 - share_done;
        let limits = Limits { most_leaves, share_left, may_end_early: end.is_none() };
        let thresholds = estimator.estimate_thresholds(&plan, &roots, &mut replay, limits, budget);
        plan.layers.truncate(thresholds.by_layer.len());

        let (mut leaves, tasks) = (TopK::new(thresholds.kept, plan.cells()), stage::tasks(&roots));
        leaves.restore(&earlier_leaves, &mut roots)?;
        let (stage, nodes_left) =
            (Stage::new(&plan, &thresholds, &roots, tasks, leaves), budget.left());
        let save = |sink: SnapshotSink| {
            (sink.save)(Some(Snapshot::of(instance, &stage, share_left, nodes_left)));
        };
        let save_if_due = || _ = snapshots.filter(|sink| (sink.is_due)()).map(save);
        stage.run(budget, &save_if_due).inspect_err(|_| _ = snapshots.map(save))?;
        estimator.learn(stage.nodes());

        lock(&stage.leaves).write_paths(&roots, &mut next_roots, most_roots * CHOICES_PER_ROOT)?;
        if next_roots.len() == 0 {
            break;
        }
        std::mem::swap(&mut roots, &mut next_roots);
    }
    snapshots.inspect(|sink| (sink.save)(None));
    Ok(roots.best_path().into_iter().map(u32::from).collect())
}

/// The layers from `depth` to `end`. Without an end, there are as many as suit the width per root.
fn stage_layers<'s, 'a: 's, const S: usize>(
    layers: &mut Layers<'a, S>,
    scores: &'s Scores,
    mut depth: usize,
    end: Option<usize>,
    width_per_root: f64,
) -> Vec<Layer<'s, S>> {
    let extra = (STAGE_GROWTH * ln(width_per_root.max(1.0))) as usize;
    let least = if S == 3 { MIN_STAGE_IN_PYRAMID } else { MIN_STAGE_IN_GRID };
    let generations = (MIN_STAGE_IN_PYRAMID + extra).clamp(least, MAX_STAGE);
    let mut stage = Vec::<Layer<S>>::new();
    while depth < layers.residual.steps.len()
        && end.map_or(stage.len() < generations, |end| depth < end && stage.len() < MAX_STAGE)
    {
        let mut layer = layers.at(depth, scores);
        // A ring is counted for several boards at once, which is possible only for roots.
        match stage.len() {
            len if layer.has_ring() && len > extra => break,
            len @ 1.. => stage[len - 1].skip_ring(&mut layer),
            0 => {}
        }
        depth += layer.expander.cells();
        stage.push(layer);
    }
    stage
}
