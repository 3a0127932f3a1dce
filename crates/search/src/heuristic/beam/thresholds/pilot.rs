//! Finds the thresholds of a stage with a particle filter: a small beam, each of whose boards
//! stands for as many as its weight.
//!
//! Good boards have the most descendants, so they are likelier to be drawn, and then weigh less.

use std::cmp::Reverse;

use super::Plan;
use super::descend::Stack;
use super::paths::Paths;
use crate::heuristic::beam::Settings;
use crate::heuristic::beam::expand::Parent;
use crate::heuristic::beam::residual::Residual;
use crate::heuristic::beam::score::{DEAD, Score, score_of};
use crate::heuristic::beam::shortlist::Shortlist;
use crate::heuristic::beam::states::{Packing, States};
use crate::heuristic::beam::width::WidthControl;
use crate::{Arena, Budget, Stop};

/// The pilot has one board for so many of the beam's.
const STANDS_FOR: f64 = 256.0;
const MIN_PARTICLES: usize = 48;
const MAX_PARTICLES: usize = 4096;
/// The children that are scored, for each particle.
const CHILDREN: usize = 6;
/// A board is half as likely to be drawn as one that scores this much more.
const HALVING: Score = score_of(1.2);
/// More arrivals than are kept are let through, in case the forecast is high.
const SPARE_ARRIVALS: f64 = 1.25;
/// With fewer than one particle in so many left, the thresholds would be guesses.
const MIN_ALIVE_ONE_IN: usize = 3;

/// How a stage is to be searched.
pub struct Course {
    /// By layer: a child must score more.
    pub thresholds: Vec<Score>,
    /// How many arrivals to keep.
    pub kept: usize,
    /// What it should cost.
    pub nodes: u64,
}

pub struct Pilot<'a> {
    states: [States<'a, u8>; 2],
    shortlist: Shortlist<'a>,
    most: usize,
    control: WidthControl,
    /// The beam's width at the last generation.
    width: f64,
    /// The nodes that were forecast for all stages, and for the last.
    forecast: (f64, f64),
    /// The real nodes for each that the particles take, which start from no threshold.
    correction: f64,
}

impl<'a> Pilot<'a> {
    pub fn new<const S: usize>(
        residual: &Residual<S>,
        packing: Packing,
        settings: &Settings,
        budget: &Budget,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let each = 2 * packing.bytes::<u8>() + 3 * CHILDREN * Shortlist::BYTES_PER_CHILD;
        let width = (budget.left() / residual.steps.len() as u64 / 16) as f64;
        let most = Self::particles(width).min(arena.ceiling() / 2 / each).max(1);
        Ok(Self {
            states: [States::new(packing, most, arena)?, States::new(packing, most, arena)?],
            shortlist: Shortlist::new(CHILDREN * most, arena)?,
            most,
            control: WidthControl::new(settings, residual.board.cells(), 0),
            width: 0.0,
            forecast: (0.0, 0.0),
            correction: 0.7,
        })
    }

    pub fn width(&self) -> f64 {
        self.width
    }

    /// Takes note of what the last stage really cost.
    pub fn learn(&mut self, nodes: u64) {
        let error = (nodes as f64 / self.forecast.1.max(1.0)).clamp(0.5, 2.0);
        self.correction *= error.sqrt();
    }

    /// At most `most` boards are to arrive. A resumed stage has only a `share` of its work left,
    /// and may not be cut short.
    pub fn fly<const S: usize>(
        &mut self,
        plan: &Plan<S>,
        roots: &Paths,
        stack: &mut Stack<S>,
        (most, share, may_cut): (usize, f64, bool),
        budget: &mut Budget,
    ) -> Course {
        let (left, mut thresholds, mut forecast) = (budget.left() as f64, Vec::new(), 0.0);
        let scored: Vec<_> = roots.ratings.iter().map(|rating| (rating.score, 1.0)).collect();
        let mut weights = Vec::new();
        self.states[0].len = 0;
        for (root, weight) in draw(&scored, self.count(roots.len() as f64)) {
            let (mark, nodes) = stack.root(roots.path(root), roots.ratings[root], plan);
            self.states[0].push_copy(&stack.states, roots.depth(), mark);
            weights.push(weight);
            budget.charge(nodes);
        }
        for (level, layer) in plan.layers.iter().enumerate() {
            let (mut layer, states) = (layer.clone(), weights.iter().sum::<f64>());
            let account = ((self.forecast.0 + forecast) as u64, (left - forecast) as u64);
            self.width = self.control.width(&layer, states as usize, account) as f64;
            self.width = self.width.min(plan.settings.width as f64);
            let count = self.count(self.width);
            let ([parents, children], shortlist) = (&mut self.states, &mut self.shortlist);
            shortlist.restart(CHILDREN * count, DEAD);
            let looked = layer.look_ahead(parents, 0..weights.len(), plan.settings.cpu);
            budget.charge(looked);
            let mut cost = looked as f64 * states / weights.len().max(1) as f64;
            plan.settings.cpu.run(
                #[inline(always)]
                |_| {
                    for (index, weight) in weights.iter().enumerate() {
                        let (mark, state) = (parents.marks[index], parents.state(index));
                        let mismatches = 0..layer.stride.usual_mismatches + 1;
                        let parent = Parent::new(state, mark, index);
                        let nodes = 2 + layer.expand(parent, mismatches, shortlist);
                        cost += weight * nodes as f64;
                        budget.charge(nodes as u64);
                    }
                },
            );
            forecast += cost * self.correction;

            let is_sparse = shortlist.children().len() * MIN_ALIVE_ONE_IN < count
                && states > 2.0 * weights.len() as f64;
            let is_last =
                level + 1 == plan.layers.len() || may_cut && (is_sparse || budget.check().is_err());
            let room =
                if is_last { SPARE_ARRIVALS * self.width.min(most as f64) } else { self.width };
            let mut listed = shortlist.children().to_vec();
            listed.sort_by_key(|child| Reverse(child.score));
            let (mut room, mut scored) = (share * room, Vec::new());
            let mut threshold = shortlist.threshold();
            for child in listed.iter().take_while(|child| child.score >= shortlist.threshold()) {
                let weight = weights[child.parent as usize];
                scored.push((child.score, weight.min(room)));
                room -= weight;
                if room <= 0.0 {
                    threshold = child.score;
                    break;
                }
            }
            thresholds.push(DEAD.max(threshold - 1));
            budget.charge(2 * listed.len() as u64);
            if is_last {
                break;
            }
            (children.len, weights) = (0, Vec::new());
            for (index, weight) in draw(&scored, count) {
                let child = listed[index];
                let state = &mut children.push_copy(parents, child.parent as usize, child.mark());
                layer.stride.lay(state, child.choices);
                weights.push(weight);
            }
            self.states.swap(0, 1);
        }
        self.forecast = (self.forecast.0 + forecast, forecast);
        // The particles may have missed the few boards that cost most.
        let fair = left / plan.layers[0].cells_left as f64;
        let last = &plan.layers[thresholds.len() - 1];
        let is_full = last.cells_left == last.stride.cells();
        let kept = if is_full { 1 } else { most.min(self.width as usize) };
        Course { thresholds, kept, nodes: forecast.max(fair) as u64 + 1 }
    }

    fn count(&self, width: f64) -> usize {
        Self::particles(width).min(self.most)
    }

    fn particles(width: f64) -> usize {
        ((width / STANDS_FOR) as usize).clamp(MIN_PARTICLES, MAX_PARTICLES)
    }
}

/// Systematic resampling: at most `count` of these scores and weights, with their new weights.
fn draw(boards: &[(Score, f64)], count: usize) -> Vec<(usize, f64)> {
    let best = boards.iter().map(|&(score, _)| score).max().unwrap_or(0);
    let odds = |&(score, weight): &(Score, f64)| {
        let halvings = (i64::from(best) - i64::from(score)) / i64::from(HALVING);
        weight / (1u64 << halvings.min(40)) as f64
    };
    let scale = count as f64 / boards.iter().map(odds).sum::<f64>();
    let mut due = 0.5;
    let drawn = boards.iter().enumerate().filter_map(|(index, board)| {
        let chance = if boards.len() <= count { 1.0 } else { (scale * odds(board)).min(1.0) };
        due += chance;
        (due >= 1.0).then(|| {
            due -= 1.0;
            (index, board.1 / chance)
        })
    });
    drawn.take(count).collect()
}
