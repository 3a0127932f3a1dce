//! The beam's loop: choose the best children, make them the next generation.

use super::expand::{Parent, Stride};
use super::history::History;
use super::layer::{Layer, Layers};
use super::residual::Residual;
use super::score::{DEAD, Scores};
use super::shortlist::Shortlist;
use super::states::{Mark, Packing, Small, States};
use super::width::WidthControl;
use crate::Budget;
use crate::order::Side;
use crate::{Arena, Cpu, Stop};

/// The scores are refreshed each time that this share of the cells left has been filled.
const REFRESH_SHARE: f64 = 0.1;
/// One state in so many is expanded ahead of the others, to guess how good a child must be.
const SAMPLED: usize = 16;
/// A smaller sample would guess too wildly.
const MIN_SAMPLE: usize = 16;

pub struct Beam<'a, C> {
    width: usize,
    cpu: Cpu,
    /// What it costs to make a state.
    nodes_per_state: u64,
    states: States<'a, C>,
    next_states: States<'a, C>,
    shortlist: Shortlist<'a>,
    history: History<'a>,
}

impl<'a, C: Small> Beam<'a, C> {
    pub fn bytes(packing: Packing, width: usize, cells: usize) -> usize {
        const PADDING: usize = 256;
        2 * width * packing.bytes::<C>()
            + Shortlist::room_for(width) * Shortlist::BYTES_PER_CHILD
            + History::links_for(width, cells) * History::BYTES_PER_LINK
            + PADDING
    }

    pub fn new<const S: usize>(
        residual: &Residual<S>,
        packing: Packing,
        width: usize,
        cpu: Cpu,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let mut states = States::new(packing, width, arena)?;
        states.start(residual);
        Ok(Self {
            width,
            cpu,
            nodes_per_state: 2 + packing.bytes::<C>() as u64 / 256,
            states,
            next_states: States::new(packing, width, arena)?,
            shortlist: Shortlist::new(width, arena)?,
            history: History::new(History::links_for(width, residual.steps.len()), arena)?,
        })
    }

    /// Returns the depth of the last generation.
    pub fn run<const S: usize>(
        &mut self,
        layers: &mut Layers<S>,
        scores: &mut Scores,
        control: &mut WidthControl,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        let (mut depth, mut next_refresh) = (0, 0);
        while let steps @ [_, ..] = &layers.residual.steps[depth..] {
            if depth >= next_refresh {
                let sides = steps.iter().flat_map(|step| step.sides);
                scores.refresh(sides.filter(|&side| side == Side::Free).count(), &mut self.states);
                next_refresh = depth + (REFRESH_SHARE * steps.len() as f64) as usize;
            }
            let layer = &mut layers.at(depth, scores);
            let account = (budget.spent(), budget.left());
            let width = control.width(layer, self.states.len, account).min(self.width);
            let marks = &mut self.states.marks[..self.states.len];
            self.states.len = self.history.make_room(width, marks);
            self.look_ahead(layer, budget)?;
            self.choose_children(layer, width, budget)?;
            if self.shortlist.children().is_empty() {
                break;
            }
            self.raise_children(&layer.stride, budget)?;
            depth += layer.stride.cells();
        }
        Ok(depth)
    }

    /// The choices of the best state, last first.
    pub fn best_choices(&self) -> impl Iterator<Item = u32> {
        self.history.choices_before(self.states.marks[self.states.leader()].link)
    }

    /// Lists the best children. Knowing the threshold from the start saves scoring most of the others.
    fn choose_children<const S: usize>(
        &mut self,
        layer: &mut Layer<S>,
        width: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (sample, mut threshold) = (width / SAMPLED, DEAD);
        if sample.min(self.states.len / SAMPLED) >= MIN_SAMPLE {
            self.shortlist.restart(sample + 2 * sample.isqrt(), DEAD);
            self.expand(layer, SAMPLED, budget)?;
            threshold = DEAD.max(self.shortlist.threshold() - 1);
        }
        self.shortlist.restart(width, threshold);
        self.expand(layer, 1, budget)?;
        if self.shortlist.children().is_empty() && threshold != DEAD {
            self.shortlist.restart(width, DEAD);
            self.expand(layer, 1, budget)?;
        }
        self.shortlist.merge_twins();
        Ok(())
    }

    /// Offers the children of every `step`th state: those that match, then, if allowed, those with
    /// one mismatch, and so on. Beyond the usual number, they are a last resort.
    fn expand<const S: usize>(
        &mut self,
        layer: &mut Layer<S>,
        step: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        for mismatches in 0..=S {
            let is_needed =
                mismatches <= layer.stride.usual_mismatches || self.shortlist.children().is_empty();
            if layer.waivers[mismatches].is_empty() || !is_needed {
                break;
            }
            self.cpu.run(
                #[inline(always)]
                |_| {
                    for index in (0..self.states.len).step_by(step) {
                        let (mark, state) = (self.states.marks[index], self.states.state(index));
                        let (parent, list) = (Parent::new(state, mark, index), &mut self.shortlist);
                        budget
                            .spend(layer.expand(parent, mismatches..mismatches + 1, list) as u64)?;
                    }
                    Ok(())
                },
            )?;
            self.shortlist.cut();
        }
        Ok(())
    }

    fn look_ahead<const S: usize>(
        &mut self,
        layer: &mut Layer<S>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        const BETWEEN_POLLS: usize = 1024;
        for start in (0..self.states.len).step_by(BETWEEN_POLLS) {
            let range = start..self.states.len.min(start + BETWEEN_POLLS);
            budget.spend(layer.look_ahead(&mut self.states, range, self.cpu))?;
        }
        Ok(())
    }

    /// Makes the listed children the next generation, with scores counted from the best.
    fn raise_children<const S: usize>(
        &mut self,
        stride: &Stride<S>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let children = self.shortlist.children();
        let best = children.iter().map(|child| child.score).max().unwrap_or(0);
        self.next_states.len = 0;
        for child in children {
            let parent = child.parent as usize;
            let link = self.history.extend(self.states.marks[parent].link, child.choices);
            let mark = Mark { score: child.score - best, link, ..child.mark() };
            stride.lay(&mut self.next_states.push_copy(&self.states, parent, mark), child.choices);
            budget.spend(self.nodes_per_state)?;
        }
        std::mem::swap(&mut self.states, &mut self.next_states);
        Ok(())
    }
}
