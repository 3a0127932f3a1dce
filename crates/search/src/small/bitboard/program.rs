//! A cell order, compiled into at most three table lookups for each cell. A program depends only on
//! the number of rows.

use crate::Instance;
use crate::exact::symmetry::tied_steps;
use crate::few::Few;
use crate::order::{Plan, Side};

/// A kind of table. Its key is the candidate on an earlier cell, and its entry is a set of
/// candidates for the next cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lookup {
    /// Every candidate is allowed.
    #[default]
    Any,
    /// The candidates whose side `mine` matches side `theirs` of the earlier cell.
    Touch { theirs: usize, mine: usize },
    /// A lookahead across an empty cell that touches both. The candidate's side `mine` must match
    /// some piece, used or not, whose face `offset` sides further matches side `theirs` of the
    /// earlier cell.
    Reach { theirs: usize, mine: usize, offset: usize },
    /// The candidates that the symmetry rule allows, given the one on the first cell.
    Tie,
    /// The table after the last cell. Its entries hold only the bit that marks a full board.
    Full,
    /// This table holds no candidates, but what laying the key takes from the supply counters. The
    /// array says how many faces each side spends.
    Expense([u64; 3]),
}

/// One step of the search: it lays a piece, and finds the candidates for the next cell.
#[derive(Clone, Copy, Debug)]
pub struct BitStep {
    pub depth: u8,
    pub cell: u32,
    /// For each side of the cell, its distance clockwise from the side on which the candidate's
    /// first face lies.
    pub from_lead: [u8; 3],
    /// `expense` and `by_last` are the indices in [`BitProgram::tables`] of the two tables whose
    /// key is the piece just laid.
    pub expense: u8,
    pub by_last: u8,
    /// The tables whose key is an earlier piece: the index of the table, and the depth of that
    /// piece.
    pub by_earlier: Few<(u8, u8), 2>,
    pub free_faces_left: u32,
}

pub const MAX_TABLES: usize = 32;

pub struct BitProgram {
    pub instructions: Vec<BitStep>,
    pub tables: Vec<Lookup>,
}

impl BitProgram {
    /// Returns `None` if some cell needs more lookups than a step can hold.
    pub fn new<const S: usize>(
        instance: &Instance<S>,
        plan: &Plan<S>,
        looks_ahead: bool,
    ) -> Option<Self> {
        let mut program = Self { instructions: Vec::new(), tables: Vec::new() };
        let mut free_faces_left = instance.free_faces as u32;
        for (depth, step) in plan.steps.iter().enumerate() {
            let mut lookups = Lookups { last: depth, by_last: None, by_earlier: Few::default() };
            let mut unused = Lookup::Full;
            if depth + 1 < plan.steps.len() {
                unused = Lookup::Any;
                constraints(instance, plan, depth + 1)
                    .try_for_each(|lookup| lookups.add(lookup))?;
                for lookup in lookaheads(instance, plan, depth + 1).filter(|_| looks_ahead) {
                    // A lookahead only prunes, so it is dropped if the step has no room for it.
                    let _ = lookups.add(lookup);
                }
            }
            let faces = std::array::from_fn(|side| step.sides[side].faces_spent() as u64);
            free_faces_left -= step.sides.iter().filter(|&&side| side == Side::Free).count() as u32;
            let mut by_earlier = Few::default();
            for &(table, depth) in &*lookups.by_earlier {
                by_earlier.push((program.place_of(table)?, depth as u8));
            }
            let instruction = BitStep {
                depth: depth as u8,
                cell: step.cell,
                from_lead: [3, 4, 5].map(|side| (side - step.lead) % 3),
                expense: program.place_of(Lookup::Expense(faces))?,
                by_last: program.place_of(lookups.by_last.unwrap_or(unused))?,
                by_earlier,
                free_faces_left,
            };
            program.instructions.push(instruction);
        }
        Some(program)
    }

    fn place_of(&mut self, table: Lookup) -> Option<u8> {
        if !self.tables.contains(&table) {
            self.tables.push(table);
        }
        let place = self.tables.iter().position(|&other| other == table)?;
        (place < MAX_TABLES).then_some(place as u8)
    }
}

/// The lookups of one step: at most one whose key is the piece that the step lays, and those whose
/// key is an earlier piece.
struct Lookups {
    last: usize,
    by_last: Option<Lookup>,
    by_earlier: Few<(Lookup, usize), 2>,
}

impl Lookups {
    fn add(&mut self, (table, depth): (Lookup, usize)) -> Option<()> {
        if depth != self.last {
            return self.by_earlier.push((table, depth));
        }
        self.by_last.is_none().then(|| self.by_last = Some(table))
    }
}

/// The lookups that a cell needs, to match its filled neighbours and to obey the symmetry rule.
fn constraints<const S: usize>(
    instance: &Instance<S>,
    plan: &Plan<S>,
    depth: usize,
) -> impl Iterator<Item = (Lookup, usize)> {
    let tie = tied_steps(instance, plan).contains(&Some(depth)).then_some((Lookup::Tie, 0));
    let edges = filled_neighbours(instance, plan, depth, depth);
    edges.map(|(mine, earlier, theirs)| (Lookup::Touch { theirs, mine }, earlier)).chain(tie)
}

/// The lookups which check that some piece fits each empty cell between the new piece and an
/// earlier one.
fn lookaheads<const S: usize>(
    instance: &Instance<S>,
    plan: &Plan<S>,
    depth: usize,
) -> impl Iterator<Item = (Lookup, usize)> {
    let opened =
        (0..S).filter_map(move |mine| Some((mine, plan.across(instance.board, depth, mine)?)));
    opened.flat_map(move |(mine, (later, shared))| {
        filled_neighbours(instance, plan, later, depth).map(move |(side, earlier, theirs)| {
            (Lookup::Reach { theirs, mine, offset: (side + S - shared) % S }, earlier)
        })
    })
}

/// The sides of `step` that touch a cell filled before `depth`. Each item is the side, that cell's
/// depth, and that cell's side.
fn filled_neighbours<const S: usize>(
    instance: &Instance<S>,
    plan: &Plan<S>,
    step: usize,
    depth: usize,
) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..S).filter_map(move |side| {
        let (other, its_side) = plan.touching(instance.board, step, side)?;
        (other < depth).then_some((side, other, its_side))
    })
}
