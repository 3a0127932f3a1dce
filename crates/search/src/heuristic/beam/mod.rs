//! Beam search: fills the cells in a fixed order, and keeps only the best boards at each depth.
//!
//! A partial board is a *state*, and the states of one depth are a *generation*. In reading order:
//!
//! | Module                | Job                                                             |
//! |-----------------------|-----------------------------------------------------------------|
//! | `residual`            | restates the empty cells and unused pieces as a problem         |
//! | `states`              | stores the states compactly                                     |
//! | `score`, `halves`     | estimate how many ways there are to complete a state            |
//! | `cell`, `expand`      | make the children of a state, and score them                    |
//! | `lookahead`, `chains` | correct a grid's score with the pieces that fit the next cells  |
//! | `ring`                | does the same for a pyramid                                     |
//! | `layer`               | holds all of the above for one depth                            |
//! | `generations`         | is the breadth-first loop, with `shortlist`, `history`, `width` |
//! | `thresholds`          | searches a wide beam depth first, in fixed memory, in parallel  |

mod cell;
mod chains;
mod expand;
mod generations;
mod halves;
mod history;
mod layer;
mod log_score;
mod lookahead;
mod residual;
mod ring;
mod score;
mod settings;
mod shortlist;
mod states;
mod thresholds;
mod width;

use layer::Layers;
use residual::Residual;
use score::Scores;
pub use settings::{Scoring, Settings};
use states::Packing;
pub use thresholds::{Snapshot, SnapshotSink, goes_depth_first, most_useful_nodes};

use crate::{Arena, Budget, Partial, Stop};

/// Building the tables costs one node for this many kinds of piece, and this many nodes per cell.
const KINDS_PER_SETUP_NODE: usize = 8;
const SETUP_NODES_PER_CELL: usize = 8;

/// Extends `partial` to the best board of the last generation. That board is full, unless every
/// state came to a dead end.
///
/// Only a beam that is searched depth first saves snapshots.
pub fn advance<const S: usize>(
    partial: &mut Partial<S>,
    settings: &Settings,
    snapshots: Option<SnapshotSink>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (instance, tables) = (partial.instance, &Arena::with_ceiling(settings.memory));
    let residual = &Residual::after(partial, tables)?;
    let (cells, mut scoring) = (residual.steps.len(), settings.scoring);
    let packing = Packing::of(residual, scoring.penalty.is_some());
    // The ring's count assumes that equal faces meet, that the rim is free, and that counts are bytes.
    scoring.counts_the_ring &=
        !instance.has_halves() && instance.rim.is_none() && packing.fits_bytes();
    let scores = &mut Scores::new(residual, &packing, scoring, settings.seed, tables)?;
    let layers = &mut Layers::new(partial, residual, packing, scores, settings.cpu, tables)?;
    let setup = instance.kinds.len() / KINDS_PER_SETUP_NODE + SETUP_NODES_PER_CELL * cells;
    budget.spend(setup as u64)?;

    let memory = settings.memory.saturating_sub(tables.held());
    let settings = &Settings { memory, scoring, ..*settings };
    let is_wide = thresholds::is_worthwhile(cells, settings, budget)
        || snapshots.is_some_and(|sink| sink.resumed.is_some());
    let path = if !packing.fits_bytes() {
        generations::search::<S, u32>(layers, scores, settings, budget)?
    } else if is_wide && goes_depth_first(instance, cells) {
        thresholds::search(instance, layers, scores, settings, snapshots, budget)?
    } else {
        generations::search::<S, u8>(layers, scores, settings, budget)?
    };
    for choice in path {
        let choice = partial.candidates.index_of(residual.ranks_of(choice), partial.lead());
        partial.place(choice.expect("the residual holds only pieces of the instance"));
    }
    Ok(())
}

/// The bytes that a beam may take, beside the plan and the candidates that `scratch` holds.
pub fn memory_beside(scratch: &Arena) -> usize {
    (scratch.ceiling() / 8 * 7).saturating_sub(scratch.held())
}
