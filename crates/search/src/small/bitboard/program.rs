//! The plan of a small empty pyramid, compiled into three mask lookups a step.

use crate::Instance;
use crate::exact::symmetry::tied_steps;
use crate::few::Few;
use crate::order::{Plan, Side};

/// A word for each choice that an earlier cell may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lookup {
    /// Every choice.
    #[default]
    Any,
    /// The choices that show on side `mine` what the earlier cell shows on `theirs`.
    Touch { theirs: usize, mine: usize },
    /// The choices whose side `mine` can touch some piece, used or not, that shows `offset` sides
    /// further what the earlier cell shows on `theirs`. That piece's cell is still empty.
    Reach { theirs: usize, mine: usize, offset: usize },
    /// The choices that the symmetry rule allows after the first cell's.
    Tie,
    /// No choice, but the mark of a full board.
    Full,
    /// Not a mask: what the choice takes from the supply, at this many faces for each side.
    Expense([u64; 3]),
}

/// Lays a piece, and lists the choices for the next cell.
#[derive(Clone, Copy, Debug)]
pub struct BitStep {
    pub depth: u8,
    pub cell: u32,
    /// By side of the cell: how far it is from the lead side.
    pub from_lead: [u8; 3],
    /// Masks, by their place in [`BitProgram::tables`]. These two are keyed by the new piece.
    pub expense: u8,
    pub by_last: u8,
    /// Each with the depth of its key.
    pub by_earlier: Few<(u8, u8), 2>,
    pub free_faces_left: u32,
}

pub const MAX_TABLES: usize = 32;

pub struct BitProgram {
    pub instructions: Vec<BitStep>,
    pub tables: Vec<Lookup>,
}

impl BitProgram {
    /// Fails if some cell needs more lookups than an instruction has.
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
                    // A lookahead is only a shortcut: without room for it, the search does without.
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

/// The lookups of one instruction, by the piece that it lays and by those at earlier depths.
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

/// What the filled neighbours and the symmetry rule ask of a step.
fn constraints<const S: usize>(
    instance: &Instance<S>,
    plan: &Plan<S>,
    depth: usize,
) -> impl Iterator<Item = (Lookup, usize)> {
    let tie = tied_steps(instance, plan).contains(&Some(depth)).then_some((Lookup::Tie, 0));
    let edges = filled_neighbours(instance, plan, depth, depth);
    edges.map(|(mine, earlier, theirs)| (Lookup::Touch { theirs, mine }, earlier)).chain(tie)
}

/// An empty cell beside the new piece, and beside an earlier one, must have a piece that fits.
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

/// The sides of a step that touch a step before `depth`, each with that step and its own side.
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
