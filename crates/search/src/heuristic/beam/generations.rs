//! The breadth-first beam: chooses the best children, makes them the next generation, and repeats.

use super::expand::{Expander, Parent};
use super::history::History;
use super::layer::{Layer, Layers};
use super::log_score::DEAD;
use super::residual::Residual;
use super::score::Scores;
use super::settings::Settings;
use super::shortlist::Shortlist;
use super::states::{Counter, Header, Packing, States};
use super::width::WidthControl;
use crate::{Arena, Budget, Stop};

/// Beyond this width, the history's links would not fit their indices.
const MAX_WIDTH: usize = 1 << 26;
/// The scores are refreshed each time that this share of the cells left has been filled.
const REFRESH_SHARE: f64 = 0.1;
/// One state in this many is expanded ahead of the others, to guess how good a child must be.
const SAMPLE_STEP: usize = 16;
/// A smaller sample than this would guess too wildly.
const MIN_SAMPLE: usize = 16;
/// How many bytes are cleared, and how many are copied, for the price of a node.
const CLEARED_BYTES_PER_NODE: u64 = 64;
const COPIED_BYTES_PER_NODE: u64 = 256;
/// The budget is checked each time that the rings of this many states have been counted.
const RINGS_PER_CHECK: usize = 1024;

/// Returns the choices that lead to the best board of the last generation.
pub fn search<const S: usize, C: Counter>(
    layers: &mut Layers<S>,
    scores: &mut Scores,
    settings: &Settings,
    budget: &mut Budget,
) -> Result<Vec<u32>, Stop> {
    let Layers { residual, packing, .. } = *layers;
    let cells = residual.steps.len();
    let bytes = |width| Beam::<C>::bytes(packing, width, cells);
    let mut control = WidthControl::new(settings, residual.board.cells(), budget.spent());
    let spare_bytes = settings.memory.checked_sub(bytes(1)).ok_or(Stop::Memory)?;
    let affordable =
        WidthControl::widest(budget.left(), cells).min(1 + spare_bytes / (bytes(2) - bytes(1)));
    let mut width = settings.width.min(affordable).clamp(1, MAX_WIDTH);
    let block = loop {
        match Arena::of_one_block(bytes(width)) {
            Err(_) if width > 1 => width /= 2,
            block => break block?,
        }
    };
    let mut beam = Beam::<C>::new(residual, packing, width, &block)?;
    budget.spend(bytes(width) as u64 / CLEARED_BYTES_PER_NODE)?;
    beam.run(layers, scores, &mut control, budget)?;
    Ok(beam.history.choices_up_to(beam.states.headers[beam.states.best()].link))
}

struct Beam<'a, C> {
    max_width: usize,
    /// What it costs to make a state.
    nodes_per_state: u64,
    states: States<'a, C>,
    next_states: States<'a, C>,
    shortlist: Shortlist<'a>,
    history: History<'a>,
}

impl<'a, C: Counter> Beam<'a, C> {
    fn bytes(packing: Packing, width: usize, cells: usize) -> usize {
        const PADDING: usize = 256;
        2 * width * packing.bytes::<C>()
            + Shortlist::room_for(width) * Shortlist::BYTES_PER_CHILD
            + History::links_for(width, cells) * History::BYTES_PER_LINK
            + PADDING
    }

    fn new<const S: usize>(
        residual: &Residual<S>,
        packing: Packing,
        max_width: usize,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let mut states = States::new(packing, max_width, arena)?;
        states.start(residual);
        Ok(Self {
            max_width,
            nodes_per_state: 2 + packing.bytes::<C>() as u64 / COPIED_BYTES_PER_NODE,
            states,
            next_states: States::new(packing, max_width, arena)?,
            shortlist: Shortlist::new(max_width, arena)?,
            history: History::new(History::links_for(max_width, residual.steps.len()), arena)?,
        })
    }

    /// Makes generations until the board is full, or no state has a child.
    fn run<const S: usize>(
        &mut self,
        layers: &mut Layers<S>,
        scores: &mut Scores,
        control: &mut WidthControl,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (cells, mut depth, mut next_refresh) = (layers.residual.steps.len(), 0, 0);
        while depth < cells {
            if depth >= next_refresh {
                scores.refresh(layers.residual.free_sides(depth), &mut self.states);
                next_refresh = depth + (REFRESH_SHARE * (cells - depth) as f64) as usize;
            }
            let layer = &mut layers.at(depth, scores);
            let width = control.width(layer, self.states.len, budget.spent(), budget.left());
            let width = width.min(self.max_width);
            let headers = &mut self.states.headers[..self.states.len];
            self.states.len = self.history.make_room(width, headers);
            for start in (0..self.states.len).step_by(RINGS_PER_CHECK) {
                let range = start..self.states.len.min(start + RINGS_PER_CHECK);
                budget.spend(layer.count_rings(&mut self.states, range))?;
            }
            self.choose_children(layer, width, budget)?;
            if self.shortlist.children().is_empty() {
                break;
            }
            self.next_generation(&layer.expander, budget)?;
            depth += layer.expander.cells();
        }
        Ok(())
    }

    /// Lists the best children. A threshold guessed from a sample saves scoring most of the others.
    fn choose_children<const S: usize>(
        &mut self,
        layer: &mut Layer<S>,
        width: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (sample, mut threshold) = (width / SAMPLE_STEP, DEAD);
        if sample.min(self.states.len / SAMPLE_STEP) >= MIN_SAMPLE {
            // A margin of two standard deviations keeps the guess on the low side.
            self.shortlist.restart(sample + 2 * sample.isqrt(), DEAD);
            self.expand(layer, SAMPLE_STEP, budget)?;
            threshold = DEAD.max(self.shortlist.threshold() - 1);
        }
        self.shortlist.restart(width, threshold);
        self.expand(layer, 1, budget)?;
        if self.shortlist.children().is_empty() && threshold != DEAD {
            self.shortlist.restart(width, DEAD);
            self.expand(layer, 1, budget)?;
        }
        self.shortlist.merge_duplicates();
        Ok(())
    }

    /// Offers the children of every `step`th state: first those that match, then those with one
    /// mismatch, and so on. More than the usual number are tried only if there is no other child.
    #[inline(never)]
    fn expand<const S: usize>(
        &mut self,
        layer: &mut Layer<S>,
        step: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        for count in 0..=S {
            let is_needed =
                layer.usual_mismatches().contains(&count) || self.shortlist.children().is_empty();
            if !is_needed || layer.expander.patterns(count..count + 1).is_empty() {
                break;
            }
            for index in (0..self.states.len).step_by(step) {
                let header = self.states.headers[index];
                let parent = &mut Parent::new(self.states.state(index), header, index);
                budget.spend(layer.expand(parent, count..count + 1, &mut self.shortlist))?;
            }
            self.shortlist.keep_best();
        }
        Ok(())
    }

    /// Makes the listed children the next generation, with scores counted from the best child's.
    fn next_generation<const S: usize>(
        &mut self,
        expander: &Expander<S>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let children = self.shortlist.children();
        let best = children.iter().map(|child| child.score).max().unwrap_or(0);
        self.next_states.len = 0;
        for child in children {
            let parent = child.parent as usize;
            let link = self.history.extend(self.states.headers[parent].link, child.choices);
            let header = Header { score: child.score - best, link, ..child.header() };
            let state = &mut self.next_states.push_copy(&self.states, parent, header);
            expander.lay(state, child.choices);
            budget.spend(self.nodes_per_state)?;
        }
        std::mem::swap(&mut self.states, &mut self.next_states);
        Ok(())
    }
}
