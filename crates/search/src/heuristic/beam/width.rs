//! Turns a budget of nodes into a width for each generation.

use super::layer::Layer;
use super::settings::Settings;

/// About the fewest nodes that a state costs for each cell.
const MIN_NODES_PER_CELL: f64 = 2.0;
/// The same in a beam with rings. Its first generations have none, and must not grow too wide.
const MIN_NODES_PER_CELL_WITH_RING: f64 = 6.0;
/// The nodes that a state is assumed to cost until some have been measured.
const INITIAL_NODES_PER_CELL: f64 = 100.0;
/// The weight that the measured costs keep from one generation to the next.
const DECAY: f64 = 0.8;
/// Few boards reach this many last cells, so those cells need no share of the budget.
const IDLE_CELLS: usize = 7;
/// The same with a ring, which sees dead ends sooner.
const IDLE_CELLS_WITH_RING: usize = 16;
/// Mismatches are made in this last part of a board, whose cells get [`LATE_BONUS`] more shares.
const LATE_PART: f64 = 0.333;
const LATE_BONUS: usize = 2;
/// The nodes left are always divided into at least this many shares.
const MIN_SHARES: usize = 4;

/// Spreads the nodes over the cells. States cost less as pieces run out, so the beam widens
/// towards the end, where boards are most easily lost.
pub struct WidthControl {
    late_cells: usize,
    idle_cells: usize,
    min_nodes_per_cell: f64,
    previous: Generation,
    /// Decaying sums of the nodes spent, and of the states times the cells that they paid for.
    nodes: f64,
    state_cells: f64,
}

/// How things stood when a generation was about to be expanded.
struct Generation {
    spent: u64,
    cells_left: usize,
    /// The number of states, each weighted by its cost.
    weighted_states: usize,
}

impl WidthControl {
    pub fn new(settings: &Settings, board_cells: usize, spent: u64) -> Self {
        let (idle_cells, min_nodes_per_cell) = match settings.scoring.counts_the_ring {
            true => (IDLE_CELLS_WITH_RING, MIN_NODES_PER_CELL_WITH_RING),
            false => (IDLE_CELLS, MIN_NODES_PER_CELL),
        };
        let late_part = if settings.scoring.penalty.is_some() { LATE_PART } else { 0.0 };
        Self {
            idle_cells,
            min_nodes_per_cell,
            late_cells: (board_cells as f64 * late_part) as usize,
            previous: Generation { spent, cells_left: 0, weighted_states: 0 },
            nodes: INITIAL_NODES_PER_CELL,
            state_cells: 1.0,
        }
    }

    /// The most states that any generation can afford.
    pub fn widest(nodes: u64, cells: usize) -> usize {
        (nodes as f64 / (MIN_NODES_PER_CELL * cells as f64)) as usize
    }

    /// How many children of this many states to keep, with so many nodes spent and left.
    pub fn width<const S: usize>(
        &mut self,
        layer: &Layer<S>,
        states: usize,
        spent: u64,
        left: u64,
    ) -> usize {
        let (cells_left, weighted_states) = (layer.cells_left, states * layer.parent_cost);
        let previous = std::mem::replace(
            &mut self.previous,
            Generation { spent, cells_left, weighted_states },
        );
        if previous.cells_left > 0 {
            // A growing beam pays for its children before they are parents.
            let paid_states = previous.weighted_states.max(states);
            let paid_for = previous.cells_left.saturating_sub(cells_left) * paid_states;
            self.nodes = DECAY * self.nodes + (spent - previous.spent) as f64;
            self.state_cells = DECAY * self.state_cells + paid_for as f64;
        }
        let nodes = left as f64 * self.share(cells_left);
        let states = (nodes * self.state_cells / self.nodes).min(nodes / self.min_nodes_per_cell);
        (states as usize / layer.child_cost).max(1)
    }

    /// The next cell's part of the nodes that are left.
    fn share(&self, cells_left: usize) -> f64 {
        let late = cells_left.min(self.late_cells);
        let idle = if self.late_cells > 0 { 0 } else { self.idle_cells };
        let shares = (cells_left + LATE_BONUS * late).saturating_sub(idle).max(MIN_SHARES);
        (1 + LATE_BONUS * usize::from(late == cells_left)) as f64 / shares as f64
    }
}
