//! The beam: fills the cells in order, and at each depth keeps only the most promising boards.
//!
//! `rest` restates the cells and pieces left, `score` ranks the `states`, and `generations` is the
//! loop: `expand` offers children to the `shortlist`, and the `history` remembers the survivors.
//! On a grid, each score also gets a `prospect`, counted along the `chains` of cells that come next.

mod cell;
mod chains;
mod expand;
mod generations;
mod history;
mod pace;
mod prospect;
mod rest;
mod score;
mod shortlist;
mod states;

use std::time::Duration;

use chains::Stringer;
use generations::Beam;
use pace::Pace;
use rest::Rest;
pub use score::Outlook;
use score::Scores;
use states::{Layout, Small};

use super::meter::Meter;
use crate::search::{Arena, Partial, Stop};

/// Beyond this, the history's links would not fit their indices.
const WIDEST: usize = 1 << 26;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The beam keeps as many boards as these three allow, and at least one.
    pub width: usize,
    pub nodes: u64,
    pub memory: usize,
    /// A time to fill instead of the nodes, which then only foretell it. The run will not repeat.
    pub time: Option<Duration>,
    pub outlook: Outlook,
    pub seed: u64,
}

/// Extends `partial` to the best board of the last generation, which is full unless all died.
pub fn advance<const S: usize>(
    partial: &mut Partial<S>,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let tables = Arena::with_ceiling(settings.memory);
    let rest = Rest::after(partial, &tables)?;
    let layout = Layout::of(&rest, settings.outlook.penalty.is_some());
    let scores = &mut Scores::new(&rest, &layout, settings.outlook, settings.seed, &tables)?;
    meter.spend(partial.stock.kinds.len() / 8 + 8 * rest.steps.len())?;

    let fits_bytes = layout.largest <= usize::from(u8::MAX);
    let search = if fits_bytes { search::<S, u8> } else { search::<S, u32> };
    let stringer = prospect::are_telling(&rest, 0).then(|| Stringer::new(partial, &rest, &tables));
    let stringer = stringer.transpose()?;
    let path = tables.filled(rest.steps.len(), 0)?;
    let settings = Settings { memory: settings.memory.saturating_sub(tables.held()), ..*settings };
    let depth = search(&rest, layout, (scores, stringer), &settings, meter, path)?;
    for &choice in &path[..depth] {
        let choice = partial.catalogue.index_of(rest.ranks_of(choice));
        partial.place(choice.expect("the rest holds only pieces of the stock"));
    }
    Ok(())
}

/// Leaves the best board's choices in `path`, and returns how many there are.
fn search<const S: usize, C: Small>(
    rest: &Rest<S>,
    layout: Layout,
    (scores, stringer): (&mut Scores, Option<Stringer<S>>),
    settings: &Settings,
    meter: &mut Meter,
    path: &mut [u32],
) -> Result<usize, Stop> {
    let bytes = |width| Beam::<C>::bytes(layout, width, path.len());
    let mut pace = Pace::new(settings, rest.board.cells(), meter);
    let spare_bytes = settings.memory.checked_sub(bytes(1)).ok_or(Stop::Memory)?;
    let affordable =
        Pace::widest(settings.nodes, path.len()).min(1 + spare_bytes / (bytes(2) - bytes(1)));
    let mut width = settings.width.min(affordable).clamp(1, WIDEST);
    let block = loop {
        match Arena::of_one_block(bytes(width)) {
            Err(_) if width > 1 => width /= 2,
            block => break block?,
        }
    };
    let mut beam = Beam::<C>::new(rest, layout, width, &block)?;
    meter.spend(bytes(width) / 64)?;
    let depth = beam.run(rest, scores, stringer, &mut pace, meter)?;
    path[..depth]
        .iter_mut()
        .rev()
        .zip(beam.best_choices())
        .for_each(|(place, choice)| *place = choice);
    Ok(depth)
}
