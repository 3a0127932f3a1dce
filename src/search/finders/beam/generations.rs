//! The beam's loop: choose the best children, make them the next generation.

use super::cell::{Lookup, Sides};
use super::expand::{Parent, Stride};
use super::history::History;
use super::pace::Pace;
use super::rest::Rest;
use super::score::{HOPELESS, Scores};
use super::shortlist::Shortlist;
use super::states::{Layout, Mark, Small, States};
use crate::search::finders::meter::Meter;
use crate::search::plan::Side;
use crate::search::{Arena, Stop};

/// The scores are refreshed each time that this share of the cells left has been filled.
const REFRESH_SHARE: f64 = 0.1;
/// One state in so many is expanded ahead of the others, to guess how good a child must be.
const SAMPLED: usize = 16;
/// A smaller sample would guess too wildly.
const LEAST_SAMPLE: usize = 16;

pub struct Beam<'a, C> {
    width: usize,
    /// What it costs to make a state.
    nodes_per_state: usize,
    states: States<'a, C>,
    next_states: States<'a, C>,
    shortlist: Shortlist<'a>,
    history: History<'a>,
}

impl<'a, C: Small> Beam<'a, C> {
    pub fn bytes(layout: Layout, width: usize, cells: usize) -> usize {
        const PADDING: usize = 256;
        2 * width * layout.bytes::<C>()
            + Shortlist::room_for(width) * Shortlist::BYTES_PER_CHILD
            + History::links_for(width, cells) * History::BYTES_PER_LINK
            + PADDING
    }

    pub fn new<const S: usize>(
        rest: &Rest<S>,
        layout: Layout,
        width: usize,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let mut states = States::new(layout, width, arena)?;
        states.start(rest);
        Ok(Self {
            width,
            nodes_per_state: 2 + layout.bytes::<C>() / 256,
            states,
            next_states: States::new(layout, width, arena)?,
            shortlist: Shortlist::new(width, arena)?,
            history: History::new(History::links_for(width, rest.steps.len()), arena)?,
        })
    }

    /// Returns the depth of the last generation.
    pub fn run<const S: usize>(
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
            self.choose_children(&stride, width, meter)?;
            if self.shortlist.children().is_empty() {
                break;
            }
            self.raise_children(&stride, meter)?;
            depth += stride.cells();
        }
        Ok(depth)
    }

    /// The choices of the best state, last first.
    pub fn best_choices(&self) -> impl Iterator<Item = u32> {
        self.history.choices_before(self.states.marks[self.states.leader()].link)
    }

    /// Lists the best children. Knowing the bar from the start saves scoring most of the others.
    fn choose_children<const S: usize>(
        &mut self,
        stride: &Stride<S>,
        width: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (sample, mut bar) = (width / SAMPLED, HOPELESS);
        if sample.min(self.states.len / SAMPLED) >= LEAST_SAMPLE {
            self.shortlist.restart(sample + 2 * sample.isqrt(), HOPELESS);
            self.expand(stride, SAMPLED, meter)?;
            bar = HOPELESS.max(self.shortlist.bar() - 1);
        }
        self.shortlist.restart(width, bar);
        self.expand(stride, 1, meter)?;
        if self.shortlist.children().is_empty() && bar != HOPELESS {
            self.shortlist.restart(width, HOPELESS);
            self.expand(stride, 1, meter)?;
        }
        self.shortlist.merge_twins();
        Ok(())
    }

    /// Offers the children of every `step`th state: those that match, then, if allowed, those with
    /// one mismatch. More than one is a last resort.
    fn expand<const S: usize>(
        &mut self,
        stride: &Stride<S>,
        step: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let waivable = stride.waivable();
        for mismatches in 0..=waivable.count_ones() {
            if mismatches > 1 && !self.shortlist.children().is_empty() {
                break;
            }
            let is_waived = |set: &Sides| set & !waivable == 0 && set.count_ones() == mismatches;
            for waived in (0..=waivable).filter(is_waived) {
                self.expand_waiving(stride, step, waived, meter)?;
            }
            self.shortlist.cut();
        }
        Ok(())
    }

    fn expand_waiving<const S: usize>(
        &mut self,
        stride: &Stride<S>,
        step: usize,
        waived: Sides,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let lookup = Lookup::matching::<S>(stride.first.constrained & !waived);
        for index in (0..self.states.len).step_by(step) {
            let mark = self.states.marks[index];
            let parent = Parent { state: self.states.state(index), mark, index: index as u32 };
            meter.spend(1 + stride.expand(parent, waived, lookup, &mut self.shortlist))?;
        }
        Ok(())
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
