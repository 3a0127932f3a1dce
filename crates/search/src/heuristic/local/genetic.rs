//! A genetic algorithm, whose individuals are filled boards.
//!
//! It evolves under the cold front of annealing. Fitness is low energy, so selection works on the
//! cells that are setting, and mutation is a short spell of Metropolis moves there.

use super::Trial;
use super::arrangement::Arrangement;
use super::crossover::Crossover;
use super::front::Front;
use super::metropolis::sweep;
use super::poses::{Pose, PoseIndex};
use puzzle::Board;

/// The smallest population: the elite, and one child.
pub const MIN_POPULATION: usize = 2;
/// Beyond this, more generations gain more.
const MAX_POPULATION: usize = 32;
/// A larger trial buys more generations and a larger population, in this ratio.
const GENERATIONS_A_PLACE: u64 = 16;
const MIN_GENERATIONS: u64 = 8;
const MUTATION_RATE: f64 = 2.0;

#[derive(Clone)]
struct Individual {
    /// By cell.
    poses: Vec<Pose>,
    energy: i64,
}

/// The memory of one place in the population: a parent and a child.
pub fn bytes_each<const S: usize>(board: Board<S>) -> usize {
    2 * (size_of::<Individual>() + board.cells() * size_of::<Pose>())
}

/// Evolves one population, sized to the trial, while the front crosses the board.
pub fn run<const S: usize>(index: &PoseIndex<S>, has_crossover: bool, trial: &mut Trial<S>) {
    let cells = index.board.cells() as u64;
    let rate = trial.parameters.mutation_rate.unwrap_or(MUTATION_RATE);
    let mutation_nodes = (rate * cells as f64).ceil() as u64;
    let births = trial.nodes / (mutation_nodes + cells / 2).max(1);
    let room = trial.budget.memory.saturating_sub(Arrangement::bytes(index.board))
        / bytes_each(index.board);
    let size = ((births / GENERATIONS_A_PLACE).isqrt() as usize).min(MAX_POPULATION);
    let size = trial.parameters.population.unwrap_or(size).min(room).max(MIN_POPULATION);
    let generations = (births / size as u64).max(MIN_GENERATIONS);

    let mut front = Front::new(index, generations, trial.parameters);
    let mut breeder = Breeder {
        arrangement: Arrangement::new(index),
        crossover: has_crossover.then(Crossover::default),
        mutation_nodes: mutation_nodes.min(trial.nodes / generations + 1),
    };
    // All start as one board, but the first mutations melt it.
    let mut parents =
        vec![Individual { poses: breeder.arrangement.poses().collect(), energy: 0 }; size];
    let mut children = parents.clone();
    while let Some(progress) = trial.progress() {
        let cooling = front.advance(&mut breeder.arrangement, progress);
        breeder.arrangement.restore(&parents[0].poses);
        breeder.deliver(&mut children[0], trial);
        for child in &mut children[1..] {
            if trial.progress().is_some() {
                breeder.breed(&parents, cooling, trial);
                breeder.deliver(child, trial);
            }
        }
        children.sort_by_key(|child| child.energy);
        std::mem::swap(&mut parents, &mut children);
    }
}

/// Where each child is made.
struct Breeder<'a, const S: usize> {
    arrangement: Arrangement<'a, S>,
    crossover: Option<Crossover>,
    mutation_nodes: u64,
}

impl<const S: usize> Breeder<'_, S> {
    /// `parents` come fittest first, so a tournament of two goes to the lower rank.
    fn breed(&mut self, parents: &[Individual], cooling: &[u32], trial: &mut Trial<S>) {
        let random = &mut trial.random;
        let mut select = || &parents[random.below(parents.len()).min(random.below(parents.len()))];
        let (mother, father) = (select(), select());
        self.arrangement.restore(&mother.poses);
        if let Some(crossover) = &mut self.crossover {
            let nodes = crossover.cross(&mut self.arrangement, &father.poses, cooling, random);
            trial.spend(nodes);
        }
        sweep(&mut self.arrangement, cooling, self.mutation_nodes, trial);
    }

    /// Makes the arrangement an individual, and counts the copying as work.
    fn deliver(&self, child: &mut Individual, trial: &mut Trial<S>) {
        child.poses.clear();
        child.poses.extend(self.arrangement.poses());
        child.energy = self.arrangement.energy();
        trial.spend(child.poses.len().div_ceil(2) as u64);
        trial.offer(self.arrangement.mismatches(), || self.arrangement.tiling());
    }
}
