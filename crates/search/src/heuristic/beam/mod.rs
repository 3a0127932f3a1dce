//! The beam: fills the cells in order, and at each depth keeps only the most promising boards.
//!
//! `residual` restates the cells and pieces left, `score` ranks the `states`, and `generations` is the
//! loop: `expand` offers children to the `shortlist`, and the `history` remembers the survivors.
//! On a grid, each score also gets a `lookahead`, counted along the `chains` of cells that come next;
//! on a pyramid it is counted round the `ring`. A `layer` holds all that for one depth. A wide beam
//! is searched depth first, by its `thresholds`.

mod cell;
mod chains;
mod expand;
mod generations;
mod history;
mod layer;
mod lookahead;
mod residual;
mod ring;
mod score;
mod shortlist;
mod states;
mod thresholds;
mod width;

use generations::Beam;
use layer::Layers;
use residual::Residual;
use score::Scores;
pub use score::Scoring;
use states::{Packing, Small};
pub use thresholds::{Journal, Snapshot, goes_depth_first};
use width::WidthControl;

use crate::Budget;
use crate::{Arena, Cpu, Partial, Stop};

/// Beyond this, the history's links would not fit their indices.
const WIDEST: usize = 1 << 26;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The beam keeps as many boards as these two and the budget allow, and at least one.
    pub width: usize,
    pub memory: usize,
    pub scoring: Scoring,
    pub seed: u64,
    pub cpu: Cpu,
}

/// Extends `partial` to the best board of the last generation, which is full unless all died.
///
/// Only a beam that goes by thresholds keeps a journal.
pub fn advance<const S: usize>(
    partial: &mut Partial<S>,
    settings: &Settings,
    journal: Option<Journal>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let tables = Arena::with_ceiling(settings.memory);
    let residual = Residual::after(partial, &tables)?;
    let packing = Packing::of(&residual, settings.scoring.penalty.is_some());
    let scores = &mut Scores::new(&residual, &packing, settings.scoring, settings.seed, &tables)?;
    budget.spend((partial.instance.kinds.len() / 8 + 8 * residual.steps.len()) as u64)?;

    let layers = &mut Layers::new(partial, &residual, scores, &tables)?;
    let path = tables.filled(residual.steps.len(), 0)?;
    let settings = &Settings { memory: settings.memory.saturating_sub(tables.held()), ..*settings };
    let is_wide = thresholds::pays(path.len(), settings, budget)
        || journal.is_some_and(|journal| journal.resumed.is_some());
    let depth = if is_wide && goes_depth_first(partial.instance, path.len()) && packing.fits_bytes()
    {
        thresholds::search((partial, layers), (packing, scores), (settings, journal), budget, path)
    } else if packing.fits_bytes() {
        search::<S, u8>(layers, (packing, scores), settings, budget, path)
    } else {
        search::<S, u32>(layers, (packing, scores), settings, budget, path)
    }?;
    for &choice in &path[..depth] {
        let choice = partial.candidates.index_of(residual.ranks_of(choice), partial.lead());
        partial.place(choice.expect("the residual holds only pieces of the instance"));
    }
    Ok(())
}

/// Leaves the best board's choices in `path`, and returns how many there are.
fn search<const S: usize, C: Small>(
    layers: &mut Layers<S>,
    (packing, scores): (Packing, &mut Scores),
    settings: &Settings,
    budget: &mut Budget,
    path: &mut [u32],
) -> Result<usize, Stop> {
    let residual = layers.residual;
    let bytes = |width| Beam::<C>::bytes(packing, width, path.len());
    let mut control = WidthControl::new(settings, residual.board.cells(), budget.spent());
    let spare_bytes = settings.memory.checked_sub(bytes(1)).ok_or(Stop::Memory)?;
    let affordable = WidthControl::widest(budget.left(), path.len())
        .min(1 + spare_bytes / (bytes(2) - bytes(1)));
    let mut width = settings.width.min(affordable).clamp(1, WIDEST);
    let block = loop {
        match Arena::of_one_block(bytes(width)) {
            Err(_) if width > 1 => width /= 2,
            block => break block?,
        }
    };
    let mut beam = Beam::<C>::new(residual, packing, width, settings.cpu, &block)?;
    budget.spend(bytes(width) as u64 / 64)?;
    let depth = beam.run(layers, scores, &mut control, budget)?;
    path[..depth]
        .iter_mut()
        .rev()
        .zip(beam.best_choices())
        .for_each(|(place, choice)| *place = choice);
    Ok(depth)
}
