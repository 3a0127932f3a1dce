//! A genetic algorithm, whose individuals are filled boards.
//!
//! The population evolves under the same cooling schedule as annealing. Fitness is low energy, so
//! selection acts on the cells that are cooling. Mutation is a few Metropolis moves on those cells.

use super::arrangement::Arrangement;
use super::crossover::Crossover;
use super::front::Front;
use super::metropolis::sweep;
use super::poses::{Pose, PoseIndex};
use crate::optimise::attempt::Attempt;
use crate::optimise::request::Parameters;
use crate::sorting::sorted_indices;
use puzzle::Board;

/// The smallest population: the elite, and one child.
pub const MIN_POPULATION: usize = 2;
/// Beyond this size, further generations gain more than further individuals.
const MAX_POPULATION: usize = 32;
/// A larger attempt buys more generations and a larger population, in this ratio.
const GENERATIONS_PER_INDIVIDUAL: u64 = 16;
const MIN_GENERATIONS: u64 = 8;
const MUTATION_RATE: f64 = 2.0;

#[derive(Clone)]
struct Individual {
    /// The pose on each cell.
    poses: Vec<Pose>,
    energy: i64,
}

/// The memory that each individual adds, for itself and for the child that replaces it.
pub fn bytes_per_individual<const S: usize>(board: Board<S>) -> usize {
    2 * (size_of::<Individual>() + board.cells() * size_of::<Pose>())
}

/// Evolves one population, sized to the attempt, while the front crosses the board.
pub fn run<const S: usize>(
    index: &PoseIndex<S>,
    parameters: Parameters,
    has_crossover: bool,
    attempt: &mut Attempt<S>,
) {
    let cells = index.board.cells() as u64;
    let rate = parameters.mutation_rate.unwrap_or(MUTATION_RATE);
    let mutation_nodes = (rate * cells as f64).ceil() as u64;
    let births = attempt.nodes / (mutation_nodes + cells / 2).max(1);
    let room = attempt.budget.memory.saturating_sub(Arrangement::bytes(index.board))
        / bytes_per_individual(index.board);
    let size = ((births / GENERATIONS_PER_INDIVIDUAL).isqrt() as usize).min(MAX_POPULATION);
    let size = parameters.population.unwrap_or(size).min(room).max(MIN_POPULATION);
    let generations = (births / size as u64).max(MIN_GENERATIONS);

    let mut front = Front::new(index, generations, parameters);
    let mut breeder = Breeder {
        arrangement: Arrangement::new(index),
        crossover: has_crossover.then(Crossover::default),
        mutation_nodes: mutation_nodes.min(attempt.nodes / generations + 1),
    };
    // All individuals start as the same board, and the first mutations set them apart.
    let mut parents =
        vec![Individual { poses: breeder.arrangement.poses().collect(), energy: 0 }; size];
    let mut children = parents.clone();
    while let Some(progress) = attempt.progress() {
        let cooling = front.advance(&mut breeder.arrangement, progress);
        breeder.arrangement.restore(&parents[0].poses);
        breeder.store(&mut children[0], attempt);
        for child in &mut children[1..] {
            if attempt.progress().is_some() {
                breeder.breed(&parents, cooling, attempt);
                breeder.store(child, attempt);
            }
        }
        // The children become the parents, fittest first.
        let lowest = children.iter().map(|child| child.energy).min().unwrap_or(0);
        let excess = |child: &Individual| u32::try_from(child.energy - lowest).unwrap_or(u32::MAX);
        let ranking: Vec<usize> = sorted_indices(children.iter().map(excess)).collect();
        for (parent, index) in parents.iter_mut().zip(ranking) {
            std::mem::swap(parent, &mut children[index]);
        }
    }
}

/// The working board on which each child is made.
struct Breeder<'a, const S: usize> {
    arrangement: Arrangement<'a, S>,
    crossover: Option<Crossover>,
    mutation_nodes: u64,
}

impl<const S: usize> Breeder<'_, S> {
    /// `parents` come fittest first, so a tournament of two goes to the lower rank.
    fn breed(&mut self, parents: &[Individual], cooling: &[u32], attempt: &mut Attempt<S>) {
        let random = &mut attempt.random;
        let mut select = || &parents[random.below(parents.len()).min(random.below(parents.len()))];
        let (mother, father) = (select(), select());
        self.arrangement.restore(&mother.poses);
        if let Some(crossover) = &mut self.crossover {
            let nodes = crossover.cross(&mut self.arrangement, &father.poses, cooling, random);
            attempt.spend(nodes);
        }
        sweep(&mut self.arrangement, cooling, self.mutation_nodes, attempt);
    }

    /// Makes the arrangement an individual, and counts the copying as work.
    fn store(&self, child: &mut Individual, attempt: &mut Attempt<S>) {
        child.poses.clear();
        child.poses.extend(self.arrangement.poses());
        child.energy = self.arrangement.energy();
        attempt.spend(child.poses.len().div_ceil(2) as u64);
        attempt.offer(self.arrangement.mismatches(), &|| self.arrangement.tiling());
    }
}
