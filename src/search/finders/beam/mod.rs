//! The beam: fills the cells in order, and at each depth keeps only the most promising boards.

mod cell;
mod expand;
mod history;
mod pace;
mod rest;
mod score;
mod shortlist;
mod states;

use cell::{Lookup, Sides};
use expand::{Parent, Stride, Yield};
use history::History;
use pace::Pace;
use rest::Rest;
pub use score::Outlook;
use score::{HOPELESS, Scores};
use shortlist::Shortlist;
use states::{Layout, Mark, Small, States};

use super::meter::Meter;
use crate::search::plan::Side;
use crate::search::{Arena, Partial, Stop};

/// The scores are refreshed each time that this share of the cells left has been filled.
const REFRESH_SHARE: f64 = 0.1;
const GAIN_MARGIN: f64 = 0.0;

/// Beyond this, the history's links would not fit their indices.
const WIDEST: usize = 1 << 26;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The beam keeps as many boards as these three allow, and at least one.
    pub width: usize,
    pub nodes: u64,
    pub memory: usize,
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
    let path = tables.filled(rest.steps.len(), 0)?;
    let settings = Settings { memory: settings.memory.saturating_sub(tables.held()), ..*settings };
    let depth = search(&rest, layout, scores, &settings, meter, path)?;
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
    scores: &mut Scores,
    settings: &Settings,
    meter: &mut Meter,
    path: &mut [u32],
) -> Result<usize, Stop> {
    let bytes = |width| Beam::<C>::bytes(layout, width, path.len());
    let mut pace = Pace::new(settings.nodes, meter);
    let spare_bytes = settings.memory.checked_sub(bytes(1)).ok_or(Stop::Memory)?;
    let affordable = pace.widest(path.len()).min(1 + spare_bytes / (bytes(2) - bytes(1)));
    let mut width = settings.width.min(affordable).clamp(1, WIDEST);
    let block = loop {
        match Arena::of_one_block(bytes(width)) {
            Err(_) if width > 1 => width /= 2,
            block => break block?,
        }
    };
    let mut beam = Beam::<C>::new(rest, layout, width, &block)?;
    meter.spend(bytes(width) / 64)?;
    let depth = beam.run(rest, scores, &mut pace, meter)?;
    let choices = beam.history.choices_before(beam.states.marks[beam.states.leader()].link);
    path[..depth].iter_mut().rev().zip(choices).for_each(|(place, choice)| *place = choice);
    Ok(depth)
}

struct Beam<'a, C> {
    width: usize,
    /// What it costs to make a state.
    nodes_per_state: usize,
    states: States<'a, C>,
    next_states: States<'a, C>,
    shortlist: Shortlist<'a>,
    history: History<'a>,
}

impl<'a, C: Small> Beam<'a, C> {
    fn bytes(layout: Layout, width: usize, cells: usize) -> usize {
        const PADDING: usize = 256;
        2 * width * layout.bytes::<C>()
            + Shortlist::room_for(width) * Shortlist::BYTES_PER_CHILD
            + History::links_for(width, cells) * History::BYTES_PER_LINK
            + PADDING
    }

    fn new<const S: usize>(
        rest: &Rest<S>,
        layout: Layout,
        width: usize,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let mut states = States::new(layout, width, arena)?;
        states.start(rest);
        Ok(Self {
            width,
            nodes_per_state: 3 + layout.bytes::<C>() / 256,
            states,
            next_states: States::new(layout, width, arena)?,
            shortlist: Shortlist::new(width, arena)?,
            history: History::new(History::links_for(width, rest.steps.len()), arena)?,
        })
    }

    /// Returns the depth of the last generation.
    fn run<const S: usize>(
        &mut self,
        rest: &Rest<S>,
        scores: &mut Scores,
        pace: &mut Pace,
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        let (mut depth, mut next_refresh) = (0, 0);
        while let steps @ [_, ..] = &rest.steps[depth..] {
            if depth >= next_refresh {
                let sides = steps.iter().flat_map(|step| step.sides);
                scores.refresh(sides.filter(|&side| side == Side::Free).count(), &mut self.states);
                next_refresh = depth + (REFRESH_SHARE * steps.len() as f64) as usize;
            }
            let width = pace.width(steps.len(), self.states.len, meter).min(self.width);
            let marks = &mut self.states.marks[..self.states.len];
            self.states.len = self.history.make_room(width, marks);
            let stride = Stride::at(depth, rest, scores);
            self.shortlist.restart(width);
            self.choose_children(&stride, scores, meter)?;
            if self.shortlist.children().is_empty() {
                break;
            }
            self.raise_children(&stride, meter)?;
            depth += stride.cells();
        }
        Ok(depth)
    }

    /// Lists the children that match; then, if allowed, those with one mismatch. More than one is
    /// a last resort.
    fn choose_children<const S: usize>(
        &mut self,
        stride: &Stride<S>,
        scores: &Scores,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let best_gain = self.expand(stride, 0, HOPELESS, meter)?;
        if let Some(penalty) = scores.penalty {
            let soft = stride.first.constrained & !stride.first.rigid;
            for mismatches in 1..=soft.count_ones() {
                if mismatches > 1 && !self.shortlist.children().is_empty() {
                    break;
                }
                for waived in
                    (1..=soft).filter(|set| set & !soft == 0 && set.count_ones() == mismatches)
                {
                    // A mismatching child seldom gains more than the best matching one did.
                    let bar = self.shortlist.bar();
                    let least = if bar == HOPELESS || best_gain == HOPELESS {
                        HOPELESS
                    } else {
                        bar + penalty - best_gain - score::score_of(GAIN_MARGIN)
                    };
                    self.expand(stride, waived, least, meter)?;
                }
            }
        }
        self.shortlist.merge_twins();
        Ok(())
    }

    /// Expands each state that scores at least `least`, and returns the best gain of any child.
    fn expand<const S: usize>(
        &mut self,
        stride: &Stride<S>,
        waived: Sides,
        least: score::Score,
        meter: &mut Meter,
    ) -> Result<score::Score, Stop> {
        let lookup = Lookup::matching::<S>(stride.first.constrained & !waived);
        let mut total = Yield { nodes: 0, best_gain: HOPELESS };
        for index in 0..self.states.len {
            let mark = self.states.marks[index];
            if mark.score >= least {
                let parent = Parent { state: self.states.state(index), mark, index: index as u32 };
                stride.expand(parent, (waived, lookup), &mut self.shortlist, &mut total);
                meter.spend(std::mem::take(&mut total.nodes))?;
            }
        }
        self.shortlist.cut();
        Ok(total.best_gain)
    }

    /// Makes the listed children the next generation, with scores counted from the best.
    fn raise_children<const S: usize>(
        &mut self,
        stride: &Stride<S>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let children = self.shortlist.children();
        let best = children.iter().map(|child| child.score).max().unwrap_or(0);
        self.next_states.len = 0;
        for child in children {
            let parent = child.parent as usize;
            let link = self.history.extend(self.states.marks[parent].link, child.choices);
            let mark = Mark { score: child.score - best, hash: child.hash, link };
            stride.lay(&mut self.next_states.push_copy(&self.states, parent, mark), child.choices);
            meter.spend(self.nodes_per_state)?;
        }
        std::mem::swap(&mut self.states, &mut self.next_states);
        Ok(())
    }
}
