//! Predicts what a count by table would cost, so that the schedule can choose between the table and
//! the enumeration of solutions.

use std::f64::consts::LN_2;

use super::key::Key;
use super::layers::{self, NODES_PER_MOVE};
use crate::order::{CLASSES, Model, Plan, Side, class, sweeps};
use crate::{Arena, Instance, Stop, numeric, presolve};

/// The table is not tried on a board with more empty cells than this.
const MAX_CELLS: usize = 1 << 12;
/// The prediction ignores dead ends, so a layer may be predicted this many times too wide.
const WIDTH_TOLERANCE: f64 = 4.0;

/// The nodes that a count is expected to take. The result is infinite if a layer is expected to
/// need more than `bytes`, and `None` if the table cannot hold the puzzle's states at all.
///
/// A layer has no more states than partial boards, and no more than there are pairs of a set of
/// laid pieces and of values for the open edges. The prediction throws the boards at random onto
/// those pairs.
pub fn forecast_nodes<const S: usize>(
    instance: &Instance<S>,
    bytes: usize,
    arena: &Arena,
) -> Result<Option<f64>, Stop> {
    if instance.empty_cells > MAX_CELLS || layers::layout(instance, 0).is_none() {
        return Ok(None);
    }
    let plan = Plan::along(sweeps::narrowest(instance.board), instance, arena)?;
    if layers::layout(instance, plan.slots).is_none() {
        return Ok(None);
    }
    let boards = Model::of(instance, arena)?.widths(instance, &plan, arena)?;
    let values = layers::inner_values(instance);

    // When the rim's colour lies nowhere else, a piece suits only cells with as many rim sides.
    let rim = presolve::reserved_for_rim(instance);
    let mut subsets = [(); CLASSES].map(|()| vec![1.0]);
    let mut turned_pieces = [0.0; CLASSES];
    for kind in instance.kinds {
        let class = kind.faces.iter().filter(|&&face| Some(face) == rim).count();
        subsets[class] = with_kind(&subsets[class], kind.count as usize);
        let turns = if instance.turns && class == 0 { kind.distinct_turns() } else { 1 };
        turned_pieces[class] += turns as f64;
    }

    // Without free faces, the laid pieces decide whether each value is on an odd number of open edges.
    let parities = if instance.free_faces == 0 { values.min(plan.slots as f64) - 1.0 } else { 0.0 };
    let odds_of_parity = numeric::exp(-LN_2 * parities);
    let (mut laid, mut edge_values, mut states, mut nodes) = ([0; CLASSES], 1.0, 1.0, 0.0);
    for (step, &boards) in plan.steps.iter().zip(&*boards) {
        let class = if rim.is_some() { class(instance, step.cell as usize) } else { 0 };
        let mut moves = turned_pieces[class];
        for side in step.sides {
            match side {
                Side::Known(_) => (edge_values, moves) = (edge_values / values, moves / values),
                Side::Opened(_) => edge_values *= values,
                Side::Fixed(_) | Side::Free => {}
            }
        }
        nodes += states * (1.0 + moves) * NODES_PER_MOVE as f64;
        laid[class] += 1;
        let sets = subsets.iter().zip(laid).map(|(sets, size)| *sets.get(size).unwrap_or(&1.0));
        let pairs = (sets.product::<f64>() * edge_values * odds_of_parity).max(1.0);
        let is_sparse = boards < pairs / 1e6;
        states = if is_sparse { boards } else { pairs * (1.0 - numeric::exp(-boards / pairs)) };
        if states > WIDTH_TOLERANCE * layers::max_states::<Key>(bytes) {
            return Ok(Some(f64::INFINITY));
        }
    }
    Ok(Some(nodes))
}

/// Given the number of different sets of pieces of each size, returns those numbers once a kind
/// with `count` pieces is added.
fn with_kind(subsets: &[f64], count: usize) -> Vec<f64> {
    let sets =
        |size: usize| subsets[size.saturating_sub(count)..subsets.len().min(size + 1)].iter();
    (0..subsets.len() + count).map(|size| sets(size).sum()).collect()
}
