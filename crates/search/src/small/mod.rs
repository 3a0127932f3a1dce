//! The bitmask backtrackers for pyramids of up to four rows, with no placed piece and a free rim.
//!
//! Every turn of every piece is one bit of a word, and the pieces with the rarest values have the
//! lowest bits, so they are tried first. The cell orders are fixed, and once the first problem of a
//! size has been seen, nothing is allocated.
//!
//! `hexagon` finds one solution of a three-row pyramid, with almost no set-up. `bitboard` answers
//! every other question, and takes over when `hexagon` gives up.

mod bitboard;
mod hexagon;

use puzzle::{Proof, Puzzle, Rim};

use crate::exact::{Engine, Enumerator, Sink, SymmetryRule};
use crate::order::Plan;
use crate::{Arena, Budget, Context, End, Pool, Stop, Tally, Tuning};
use bitboard::{BitProgram, Bitboard};
use hexagon::Verdict;

const MAX_ROWS: usize = 4;

/// The order in which cells are filled, for each number of rows. Each order completes a hexagon
/// (the six cells around a point) as early as it can, because the last piece of a hexagon must
/// match on two sides. Corners constrain nothing else, so they come last.
const CELL_ORDERS: [&[usize]; MAX_ROWS] = [
    &[0],
    &[2, 0, 1, 3],
    &[2, 3, 7, 6, 5, 1, 0, 4, 8],
    &[6, 5, 1, 2, 3, 7, 4, 10, 11, 12, 8, 14, 13, 0, 9, 15],
];

/// A four-row pyramid with at most this many values usually has billions of solutions, which the
/// schedule counts with its transposition table. The schedule is also better at such pieces when no
/// solution is found at once. So the bitmask search gets only a small budget on them, unless it is
/// listing their solutions.
const FEW_VALUES: usize = 4;

/// Whether the puzzle is a pyramid of up to four rows, with no placed piece and a free rim.
#[inline]
pub fn fits<const S: usize>(puzzle: &Puzzle<S>) -> bool {
    S == 3
        && puzzle.board.rows() <= MAX_ROWS
        && puzzle.placed.is_empty()
        && puzzle.rules.rim == Rim::Free
}

/// Looks for one solution of a puzzle that [`fits`] and has three rows. Returns `None` if that
/// takes more than a few microseconds, which is rare.
#[inline]
pub fn solve_three_rows<const S: usize>(
    puzzle: &Puzzle<S>,
    tuning: &Tuning,
    budget: &mut Budget,
    pool: &mut Pool<S>,
) -> Option<Tally> {
    budget.check().ok()?;
    let pieces = puzzle.as_pyramid()?.pieces.first_chunk()?;
    let tiling = pool.tiling.as_flattened_mut().as_chunks_mut().0.first_chunk_mut()?;
    let max_nodes = budget.left().min(tuning.probe_nodes / 64);
    let (verdict, nodes) = hexagon::solve(pieces, puzzle.rules, max_nodes, tuning.cpu, tiling);
    budget.charge(nodes);
    match verdict {
        Verdict::Solved => {
            let _ = pool.add();
            Some(Tally { solutions: 1, end: End::Enough })
        }
        Verdict::Impossible => Some(Tally { solutions: 0, end: End::Complete(Proof::Exhausted) }),
        Verdict::GaveUp => None,
    }
}

/// The memory that one thread keeps from problem to problem.
#[derive(Default)]
pub struct SmallSolver {
    /// For each number of rows, its cell order compiled into table lookups.
    programs: [Option<BitProgram>; MAX_ROWS],
    memory: Option<Box<bitboard::Memory>>,
}

impl SmallSolver {
    /// Searches a puzzle that [`fits`]. The search stops with [`Stop::Nodes`] after about 20 ms,
    /// which only structured pieces and very large counts need.
    #[inline]
    pub fn search<const S: usize>(
        &mut self,
        context: &Context<S>,
        budget: &mut Budget,
        pool: &mut Pool<S>,
    ) -> Result<Tally, Stop> {
        let Context { puzzle, query, instance, tuning, .. } = *context;
        let rows = puzzle.board.rows();
        let rule = SymmetryRule::first_candidate(instance, !query.wants_one());
        let program = match &mut self.programs[rows - 1] {
            Some(program) => program,
            empty => empty.insert(compile(context)?),
        };
        let memory = self.memory.get_or_insert_default();
        let engine = &mut Bitboard::new(instance, program, rule, memory, tuning);
        engine.restart();

        let has_few_values =
            rows == MAX_ROWS && !query.is_listing() && instance.values.len() <= FEW_VALUES;
        let nodes = if has_few_values { tuning.probe_nodes / 16 } else { tuning.probe_nodes * 64 };
        let enumerator = Enumerator { puzzle, query, rule };
        Ok(budget.lend(nodes, |budget| enumerator.run(engine, Sink::of(pool, query), budget)))
    }
}

#[cold]
fn compile<const S: usize>(context: &Context<S>) -> Result<BitProgram, Stop> {
    // The problem's own arena is not used, since its limit would then affect the first problem
    // alone.
    let (instance, arena) = (context.instance, &Arena::default());
    let order = CELL_ORDERS[instance.board.rows() - 1].iter().copied();
    let plan = Plan::along(order, instance, arena)?.led_towards_second(instance);
    let program = BitProgram::new(instance, &plan, context.tuning.pruning.neighbours);
    Ok(program.expect("each fixed order needs at most three lookups for a cell"))
}
