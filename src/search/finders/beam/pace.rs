//! Turns a budget of nodes into a width for each generation.

use crate::search::finders::meter::Meter;

/// About the least that a state costs for each cell.
const CHEAPEST_CELL: f64 = 2.0;
/// How much of the recent cost is remembered from one generation to the next.
const MEMORY: f64 = 0.8;
/// Few boards reach the last cells, so those need no share of the budget.
const IDLE_CELLS: usize = 10;

/// Spreads the nodes evenly over the cells. States cost less as pieces run out, so the beam widens
/// towards the end, where it is thinnest.
pub struct Pace {
    /// The meter's reading at which the budget is spent.
    end: u64,
    /// The reading, the cells left and the number of states at the last generation.
    last: (u64, usize, usize),
    /// Fading sums of nodes, and of states times cells.
    nodes: f64,
    state_cells: f64,
}

impl Pace {
    pub fn until(end: u64, meter: &Meter) -> Self {
        Self { end, last: (meter.nodes(), 0, 0), nodes: 100.0, state_cells: 1.0 }
    }

    /// No generation can afford more states.
    pub fn widest(nodes: u64, cells: usize) -> usize {
        (nodes as f64 / (CHEAPEST_CELL * cells as f64)) as usize
    }

    /// How many children to keep of this many states.
    pub fn width(&mut self, cells_left: usize, states: usize, meter: &Meter) -> usize {
        let (reading, cells_before, states_before) = self.last;
        self.last = (meter.nodes(), cells_left, states);
        // A growing beam pays for its children before they are parents.
        let paid_for = cells_before.saturating_sub(cells_left) * states_before.max(states);
        self.nodes = MEMORY * self.nodes + (meter.nodes() - reading) as f64;
        self.state_cells = MEMORY * self.state_cells + paid_for as f64;
        let busy_cells = cells_left.saturating_sub(IDLE_CELLS).max(4);
        let per_cell = self.end.saturating_sub(meter.nodes()) as f64 / busy_cells as f64;
        ((per_cell * self.state_cells / self.nodes) as usize).max(1)
    }
}
