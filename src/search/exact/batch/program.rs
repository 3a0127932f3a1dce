//! A plan, compiled into the table lookups and slot writes of each depth.

use crate::search::Stock;
use crate::search::exact::Pruning;
use crate::search::exact::symmetry::tied_steps;
use crate::search::plan::{Plan, Side};

/// The byte of a choice that holds its kind, after its faces.
pub const KIND_BYTE: u8 = 4;

/// A table that maps a byte to the mask of the choices that agree with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Table {
    /// The choices that show the value on `side`.
    Face { side: u8 },
    /// The choices whose `side` can touch some piece that shows the value `offset` sides further.
    Reach { side: u8, offset: u8 },
    /// The choices that the symmetry rule allows after the kind on the first cell.
    #[default]
    Tie,
}

impl Table {
    pub const COUNT: usize = 17;

    #[inline(always)]
    pub fn index(self) -> usize {
        match self {
            Self::Face { side } => usize::from(4 * side),
            Self::Reach { side, offset } => usize::from(4 * side + offset),
            Self::Tie => 16,
        }
    }
}

/// Where a byte comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Slot(u8),
    Fixed(u8),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Lookup {
    pub table: Table,
    /// A slot or a value, according to the list that holds the lookup.
    pub key: u8,
}

/// A byte of the choice, kept in a slot for a later step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Write {
    pub byte: u8,
    pub slot: u8,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Instruction {
    pub cell: u32,
    pub lead: u8,
    /// The value on the lead side, which says in which word of the mask the choices lie.
    pub lead_value: Option<Source>,
    pub by_slot: Few<Lookup>,
    pub by_value: Few<Lookup>,
    pub opened: Few<Write>,
    /// Keeps the first cell's kind for the symmetry rule.
    pub kind_slot: Option<u8>,
    pub free_sides: Few<u8>,
    /// After this step.
    pub free_faces_left: u32,
}

/// A short list that lives inline.
#[derive(Clone, Copy, Debug, Default)]
pub struct Few<T> {
    items: [T; 6],
    len: u8,
}

impl<T> Few<T> {
    fn push(&mut self, item: T) {
        self.items[usize::from(self.len)] = item;
        self.len += 1;
    }
}

impl<T> std::ops::Deref for Few<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..usize::from(self.len)]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    pub instructions: &'a [Instruction],
    pub slots: usize,
}

/// Whether a board is small enough for its values, kinds and slots to be bytes.
pub fn is_small<const S: usize>(stock: &Stock<S>) -> bool {
    (1..=super::MOST_CHOICES / S).contains(&stock.empty_cells) && stock.values.len() <= 256
}

/// Compiles the plan of a [small](is_small) board into one instruction per step.
///
/// Fails if a step after the first has nothing on its lead side.
pub fn compile<'a, const S: usize>(
    stock: &Stock<S>,
    plan: &Plan<S>,
    pruning: Pruning,
    instructions: &'a mut [Instruction],
) -> Option<Program<'a>> {
    let mut free_faces_left = stock.free_faces as u32;
    for (depth, instruction) in instructions.iter_mut().enumerate() {
        *instruction = translate(plan, depth);
        free_faces_left -= instruction.free_sides.len() as u32;
        instruction.free_faces_left = free_faces_left;
        if pruning.neighbours {
            look_ahead(instruction, stock, plan, depth);
        }
    }
    let kind_slot = u8::try_from(plan.slots).ok()?;
    for depth in tied_steps(stock, plan).into_iter().flatten() {
        instructions[0].kind_slot = Some(kind_slot);
        instructions[depth].by_slot.push(Lookup { table: Table::Tie, key: kind_slot });
    }
    let slots = plan.slots + usize::from(instructions[0].kind_slot.is_some());
    let has_leads = instructions[1..].iter().all(|instruction| instruction.lead_value.is_some());
    has_leads.then_some(Program { instructions, slots })
}

fn translate<const S: usize>(plan: &Plan<S>, depth: usize) -> Instruction {
    let step = &plan.steps[depth];
    let lead_value = source(step.sides[0]);
    let mut instruction =
        Instruction { cell: step.cell, lead: step.lead, lead_value, ..Instruction::default() };
    for (role, side) in step.sides.into_iter().zip(0..) {
        match role {
            Side::Opened(slot) => instruction.opened.push(Write { byte: side, slot: slot as u8 }),
            Side::Free => instruction.free_sides.push(side),
            Side::Known(_) | Side::Fixed(_) => instruction.require(Table::Face { side }, role),
        }
    }
    instruction
}

/// An empty cell beside the new piece must have a piece that fits. Where that cell already has a
/// constrained side, a table of all the pieces, used or not, rules choices out for one lookup.
fn look_ahead<const S: usize>(
    instruction: &mut Instruction,
    stock: &Stock<S>,
    plan: &Plan<S>,
    depth: usize,
) {
    for side in 0..S {
        let Some((later, shared)) = plan.across(stock.board, depth, side) else { continue };
        let step = &plan.steps[later];
        let neighbours = stock.board.neighbours(step.cell as usize);
        for offset in 1..S {
            let other = (shared + offset) % S;
            let neighbour = neighbours[(other + usize::from(step.lead)) % S];
            let is_worth_it = match step.sides[other] {
                Side::Fixed(_) => instruction.by_value.len() < 6,
                Side::Known(_) => {
                    let is_set =
                        neighbour.is_some_and(|cell| (plan.step_of[cell] as usize) < depth);
                    is_set && instruction.by_slot.len() < 3 && pairs_are_scarce(stock, &neighbours)
                }
                Side::Opened(_) | Side::Free => false,
            };
            if is_worth_it {
                let table = Table::Reach { side: side as u8, offset: offset as u8 };
                instruction.require(table, step.sides[other]);
            }
        }
    }
}

fn pairs_are_scarce<const S: usize>(stock: &Stock<S>, _neighbours: &[Option<usize>; S]) -> bool {
    S == 3 || S * stock.kinds.len() < crate::search::knob("SCARCE", 1) * stock.values.len().pow(2)
}

fn source(role: Side) -> Option<Source> {
    match role {
        Side::Known(slot) => Some(Source::Slot(slot as u8)),
        Side::Fixed(rank) => Some(Source::Fixed(rank as u8)),
        Side::Opened(_) | Side::Free => None,
    }
}

impl Instruction {
    fn require(&mut self, table: Table, role: Side) {
        match source(role) {
            Some(Source::Slot(key)) => self.by_slot.push(Lookup { table, key }),
            Some(Source::Fixed(key)) => self.by_value.push(Lookup { table, key }),
            None => {}
        }
    }
}
