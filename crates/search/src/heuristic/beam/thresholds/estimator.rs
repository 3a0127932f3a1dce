//! Estimates the thresholds of a stage with a particle filter: a small beam, in which each board
//! (a *particle*) stands for as many boards of the real beam as its weight.
//!
//! Good boards have the most descendants, so they are likelier to be drawn, and then weigh less.

use super::paths::{Cursor, Paths};
use super::plan::{StagePlan, Thresholds};
use super::replay::Replay;
use crate::heuristic::beam::expand::Parent;
use crate::heuristic::beam::layer::Layer;
use crate::heuristic::beam::log_score::{DEAD, Score, score_of};
use crate::heuristic::beam::residual::Residual;
use crate::heuristic::beam::settings::Settings;
use crate::heuristic::beam::shortlist::{Child, Shortlist};
use crate::heuristic::beam::states::{Packing, States};
use crate::heuristic::beam::width::WidthControl;
use crate::sorting::{descending, sort_by_key};
use crate::{Arena, Budget, Stop};

const BOARDS_PER_PARTICLE: f64 = 256.0;
const MIN_PARTICLES: usize = 48;
const MAX_PARTICLES: usize = 4096;
/// Memory is reserved for the particles of a beam whose states cost this many nodes per cell.
const ASSUMED_NODES_PER_STATE: u64 = 16;
const CHILDREN_PER_PARTICLE: usize = 6;
/// The nodes that making a state costs, and that sorting a child costs.
const NODES_PER_STATE: u64 = 2;
const NODES_PER_SORTED_CHILD: u64 = 2;
/// A board is half as likely to be drawn as one that scores this much more.
const HALVING: Score = score_of(1.2);
/// The last threshold lets this many times more leaves through than are kept, in case it is high.
const SPARE_LEAVES: f64 = 1.25;
/// With fewer children than one for this many particles, further thresholds would be guesses.
const MAX_PARTICLES_PER_CHILD: usize = 3;
/// The value of [`Estimator::correction`] until a stage has been measured.
const INITIAL_CORRECTION: f64 = 0.7;

/// What the caller asks of one stage.
#[derive(Clone, Copy)]
pub struct Limits {
    pub most_leaves: usize,
    /// The share of the stage's work that is still to do. This is below 1 in a resumed stage.
    pub share_left: f64,
    /// Whether the thresholds may cover fewer layers than the plan has.
    pub may_end_early: bool,
}

/// A score, and the number of boards that it stands for.
type Weighted = (Score, f64);

pub struct Estimator<'a> {
    particles: States<'a, u8>,
    weights: Vec<f64>,
    next_particles: States<'a, u8>,
    shortlist: Shortlist<'a>,
    max_particles: usize,
    control: WidthControl,
    /// The real beam's width at the last generation.
    width: f64,
    /// The nodes that were forecast for all stages so far, and for the last stage.
    total_forecast: f64,
    last_forecast: f64,
    /// A real board's cost divided by a particle's. Particles cost more, as they have no threshold.
    correction: f64,
}

impl<'a> Estimator<'a> {
    pub fn new<const S: usize>(
        residual: &Residual<S>,
        packing: Packing,
        settings: &Settings,
        budget: &Budget,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let bytes_per_particle =
            2 * packing.bytes::<u8>() + 3 * CHILDREN_PER_PARTICLE * Shortlist::BYTES_PER_CHILD;
        let width = budget.left() / residual.steps.len() as u64 / ASSUMED_NODES_PER_STATE;
        let max_particles =
            particles_for(width as f64).min(arena.ceiling() / 2 / bytes_per_particle).max(1);
        Ok(Self {
            particles: States::new(packing, max_particles, arena)?,
            weights: Vec::new(),
            next_particles: States::new(packing, max_particles, arena)?,
            shortlist: Shortlist::new(CHILDREN_PER_PARTICLE * max_particles, arena)?,
            max_particles,
            control: WidthControl::new(settings, residual.board.cells(), 0),
            width: 0.0,
            total_forecast: 0.0,
            last_forecast: 0.0,
            correction: INITIAL_CORRECTION,
        })
    }

    pub fn width(&self) -> f64 {
        self.width
    }

    /// Corrects later forecasts by what the last stage really cost.
    pub fn learn(&mut self, nodes: u64) {
        let error = (nodes as f64 / self.last_forecast.max(1.0)).clamp(0.5, 2.0);
        self.correction *= error.sqrt();
    }

    pub fn estimate_thresholds<const S: usize>(
        &mut self,
        plan: &StagePlan<S>,
        roots: &Paths,
        replay: &mut Replay<S>,
        limits: Limits,
        budget: &mut Budget,
    ) -> Thresholds {
        let (left, mut by_layer, mut forecast) = (budget.left() as f64, Vec::new(), 0.0);
        let (count, cursor) = (self.particles_for(roots.len() as f64), &mut Cursor::default());
        (self.particles.len, self.weights) = (0, Vec::new());
        for (root, weight) in draw(roots.len(), &|root| (roots.rating(root).score, 1.0), count) {
            budget.charge(replay.push_root(plan, roots, root, cursor, &mut self.particles));
            self.weights.push(weight);
        }
        for layer in &plan.layers {
            let (mut layer, boards) = (layer.clone(), self.weights.iter().sum::<f64>());
            let (spent, left) = ((self.total_forecast + forecast) as u64, (left - forecast) as u64);
            let width = self.control.width(&layer, boards as usize, spent, left);
            self.width = width.min(plan.settings.width) as f64;
            let count = self.particles_for(self.width);
            forecast += self.expand_particles(&mut layer, count, budget) * self.correction;

            let is_sparse = self.shortlist.children().len() * MAX_PARTICLES_PER_CHILD < count
                && boards > 2.0 * self.weights.len() as f64;
            let is_last = by_layer.len() + 1 == plan.layers.len()
                || limits.may_end_early && (is_sparse || budget.check().is_err());
            let leaves = SPARE_LEAVES * self.width.min(limits.most_leaves as f64);
            let room = limits.share_left * if is_last { leaves } else { self.width };
            let (threshold, children) = self.best_children(room);
            by_layer.push(threshold);
            budget.charge(NODES_PER_SORTED_CHILD * self.shortlist.children().len() as u64);
            if is_last {
                break;
            }
            (self.next_particles.len, self.weights) = (0, Vec::new());
            let weighted = |index: usize| (children[index].0.score, children[index].1);
            for (index, weight) in draw(children.len(), &weighted, count) {
                let (child, next) = (children[index].0, &mut self.next_particles);
                let state =
                    &mut next.push_copy(&self.particles, child.parent as usize, child.header());
                layer.expander.lay(state, child.choices);
                self.weights.push(weight);
            }
            std::mem::swap(&mut self.particles, &mut self.next_particles);
        }
        (self.total_forecast, self.last_forecast) = (self.total_forecast + forecast, forecast);
        // The particles may have missed the few boards that cost most.
        let one_cells_share = left / plan.layers[0].cells_left as f64;
        let last = &plan.layers[by_layer.len() - 1];
        let fills_the_board = last.cells_left == last.expander.cells();
        let kept = if fills_the_board { 1 } else { limits.most_leaves.min(self.width as usize) };
        Thresholds { by_layer, kept, nodes: forecast.max(one_cells_share) as u64 + 1 }
    }

    /// Lists enough children to draw `count` particles from. Returns what the boards that the
    /// present particles stand for would have cost.
    fn expand_particles<const S: usize>(
        &mut self,
        layer: &mut Layer<S>,
        count: usize,
        budget: &mut Budget,
    ) -> f64 {
        self.shortlist.restart(CHILDREN_PER_PARTICLE * count, DEAD);
        let ring_nodes = layer.count_rings(&mut self.particles, 0..self.weights.len());
        budget.charge(ring_nodes);
        let (ring_nodes_each, mut cost) = (ring_nodes as f64 / self.weights.len() as f64, 0.0);
        for (index, weight) in self.weights.iter().enumerate() {
            let header = self.particles.headers[index];
            let parent = &mut Parent::new(self.particles.state(index), header, index);
            let nodes = NODES_PER_STATE
                + layer.expand(parent, layer.usual_mismatches(), &mut self.shortlist);
            cost += weight * (nodes as f64 + ring_nodes_each);
            budget.charge(nodes);
        }
        cost
    }

    /// Takes the best children until their weights add up to `room`. Returns the threshold that
    /// lets just those through, and each of them with its weight.
    fn best_children(&self, mut room: f64) -> (Score, Vec<(Child, f64)>) {
        let mut listed = self.shortlist.children().to_vec();
        sort_by_key(&mut listed, |child| descending(child.score));
        let (mut lowest, mut best) = (self.shortlist.threshold(), Vec::new());
        for &child in listed.iter().take_while(|child| child.score >= self.shortlist.threshold()) {
            let weight = self.weights[child.parent as usize];
            best.push((child, weight.min(room)));
            room -= weight;
            if room <= 0.0 {
                lowest = child.score;
                break;
            }
        }
        (DEAD.max(lowest - 1), best)
    }

    fn particles_for(&self, width: f64) -> usize {
        particles_for(width).min(self.max_particles)
    }
}

fn particles_for(width: f64) -> usize {
    ((width / BOARDS_PER_PARTICLE) as usize).clamp(MIN_PARTICLES, MAX_PARTICLES)
}

/// Systematic resampling: draws at most `count` of `len` boards. Returns the index and the new
/// weight of each.
fn draw(len: usize, board: &dyn Fn(usize) -> Weighted, count: usize) -> Vec<(usize, f64)> {
    let best = (0..len).map(|index| board(index).0).max().unwrap_or(0);
    let odds = |(score, weight): Weighted| {
        let halvings = (i64::from(best) - i64::from(score)) / i64::from(HALVING);
        weight / (1u64 << halvings.min(40)) as f64
    };
    let scale = count as f64 / (0..len).map(|index| odds(board(index))).sum::<f64>();
    let (mut drawn, mut due) = (Vec::new(), 0.5);
    for index in 0..len {
        let chance = if len <= count { 1.0 } else { (scale * odds(board(index))).min(1.0) };
        due += chance;
        if due >= 1.0 && drawn.len() < count {
            due -= 1.0;
            drawn.push((index, board(index).1 / chance));
        }
    }
    drawn
}
