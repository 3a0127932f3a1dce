use crate::heuristic::beam::expand::Parent;
use crate::heuristic::beam::layer::Layers;
use crate::heuristic::beam::log_score::{DEAD, score_of};
use crate::heuristic::beam::residual::Residual;
use crate::heuristic::beam::score::Scores;
use crate::heuristic::beam::shortlist::Shortlist;
use crate::heuristic::beam::states::{Packing, States};
use crate::heuristic::config;
use crate::{Arena, Candidates, Cpu, Instance, Partial, Stop};
use puzzle::Board;
use puzzle::testing::puzzles;

const WIDTH: usize = 24;

/// Which pieces are tried, and from which side, depends on all the states of a batch. A piece that
/// was wrongly skipped would therefore make the two counts differ.
#[test]
fn a_ring_counts_the_same_alone_as_beside_other_states() -> Result<(), Stop> {
    let mut live_rings = 0;
    for seed in 0..6 {
        let (puzzle, arena) = (puzzles::planted(Board::pyramid(9), 28, seed), &Arena::default());
        let instance = &Instance::new(&puzzle, arena)?;
        let config = config::for_uniform(instance, 4 + seed as u32, 0);
        let (plan, candidates) =
            (config.order.plan(instance, arena)?, Candidates::new(instance, arena)?);
        let partial = &Partial::empty(instance, &candidates, &plan, arena)?;
        let residual = &Residual::after(partial, arena)?;
        let packing = Packing::of(residual, false);
        let mut scores = Scores::new(residual, &packing, config.scoring, seed, arena)?;
        let mut layers = Layers::new(partial, residual, packing, &scores, Cpu::detect(), arena)?;
        let (mut states, mut depth) = (States::<u8>::new(packing, WIDTH, arena)?, 0);
        states.start(residual);
        while depth < residual.steps.len() && states.len > 0 {
            scores.refresh(residual.free_sides(depth), &mut states);
            let (mut layer, len) = (layers.at(depth, &scores), states.len);
            layer.count_rings(&mut states, 0..len);
            let mut children = Shortlist::new(WIDTH, arena)?;
            for index in 0..len {
                let header = states.headers[index];
                layer.count_rings(&mut states, index..index + 1);
                let (together, alone) = (header.lookahead, states.headers[index].lookahead);
                assert!((together - alone).abs() < score_of(0.01), "{together} {alone}");
                live_rings += usize::from(layer.has_ring() && alone > DEAD);
                let parent = &mut Parent::new(states.state(index), header, index);
                layer.expand(parent, 0..1, &mut children);
            }
            children.keep_best();
            let mut next = States::new(packing, WIDTH, arena)?;
            for child in children.children() {
                let state = &mut next.push_copy(&states, child.parent as usize, child.header());
                layer.expander.lay(state, child.choices);
            }
            (states, depth) = (next, depth + layer.expander.cells());
        }
    }
    assert!(live_rings > 200, "{live_rings}");
    Ok(())
}
