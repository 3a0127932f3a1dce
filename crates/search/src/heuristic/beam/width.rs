//! Turns a budget into a width for each generation.

use super::Settings;
use super::layer::Layer;

/// About the least that a state costs for each cell.
const CHEAPEST_CELL: f64 = 2.0;
/// The first generations have no ring, and must not be widened as if the others had none.
const CHEAPEST_CELL_WITH_RING: f64 = 6.0;
/// How much of the recent cost is remembered from one generation to the next.
const MEMORY: f64 = 0.8;
/// Few boards reach the last cells, so those need no share of the budget.
const IDLE_CELLS: usize = 7;
/// A ring sees dead ends sooner.
const IDLE_CELLS_WITH_RING: usize = 16;
/// Mismatches are made in the last third of a board, whose cells get this many more shares.
const LATE_BONUS: usize = 2;
const LATE_SHARE: f64 = 0.333;

/// Spreads the nodes over the cells. States cost less as pieces run out, so the beam widens
/// towards the end, where it is thinnest.
pub struct WidthControl {
    late_cells: usize,
    idle_cells: usize,
    least_cost: f64,
    /// The reading, the cells left and the number of states at the last generation.
    last: (u64, usize, usize),
    /// Fading sums of nodes, and of states times cells.
    nodes: f64,
    state_cells: f64,
}

impl WidthControl {
    pub fn new(settings: &Settings, board_cells: usize, spent: u64) -> Self {
        let (idle_cells, least_cost) = match settings.scoring.counts_the_ring {
            true => (IDLE_CELLS_WITH_RING, CHEAPEST_CELL_WITH_RING),
            false => (IDLE_CELLS, CHEAPEST_CELL),
        };
        Self {
            idle_cells,
            least_cost,
            late_cells: settings
                .scoring
                .penalty
                .map_or(0, |_| (board_cells as f64 * LATE_SHARE) as usize),
            last: (spent, 0, 0),
            nodes: 100.0,
            state_cells: 1.0,
        }
    }

    /// No generation can afford more states.
    pub fn widest(nodes: u64, cells: usize) -> usize {
        (nodes as f64 / (CHEAPEST_CELL * cells as f64)) as usize
    }

    /// How many children to keep of this many states, with so many nodes spent and left.
    pub fn width<const S: usize>(
        &mut self,
        layer: &Layer<S>,
        states: usize,
        (spent, left): (u64, u64),
    ) -> usize {
        let (cells_left, [parent_cost, child_cost]) = (layer.cells_left, layer.costs);
        let (reading, cells_before, states_before) = self.last;
        self.last = (spent, cells_left, states * parent_cost);
        // A growing beam pays for its children before they are parents.
        let paid_for = cells_before.saturating_sub(cells_left) * states_before.max(states);
        if cells_before > 0 {
            self.nodes = MEMORY * self.nodes + (spent - reading) as f64;
            self.state_cells = MEMORY * self.state_cells + paid_for as f64;
        }
        let per_cell = left as f64 * self.share(cells_left);
        let states = (per_cell * self.state_cells / self.nodes).min(per_cell / self.least_cost);
        (states as usize / child_cost).max(1)
    }

    /// The next cell's part of what is left.
    fn share(&self, cells_left: usize) -> f64 {
        let late = cells_left.min(self.late_cells);
        let idle = if self.late_cells > 0 { 0 } else { self.idle_cells };
        let shares = (cells_left + LATE_BONUS * late).saturating_sub(idle).max(4);
        (1 + LATE_BONUS * usize::from(late == cells_left)) as f64 / shares as f64
    }
}
