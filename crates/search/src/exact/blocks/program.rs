//! A plan, compiled into one instruction per block.

pub use super::shape::BlockShape;
use super::shape::{Block, MAX_CELLS, MAX_OUTPUTS};
use super::wiring::{MAX_SLOTS, Wiring};
use crate::exact::symmetry::tied_steps;
use crate::few::Few;
use crate::order::Plan;
use crate::{Arena, Instance, Stop};

#[derive(Clone, Copy, Debug, Default)]
pub struct Instruction {
    /// An index into [`Program::shapes`].
    pub shape: u16,
    /// How many cells are filled before the block.
    pub depth: usize,
    /// The cells of the block, each with its lead side.
    pub cells: Few<(u32, u8), MAX_CELLS>,
    pub wiring: Wiring,
    /// The outputs that are free faces, and the number of free faces in the later blocks.
    pub free_outputs: Few<u8, MAX_OUTPUTS>,
    pub free_faces_left: u32,
    /// The cells whose kind the symmetry rule restricts, depending on the kind on the plan's first
    /// cell.
    pub tied_cells: Few<u8, 3>,
}

impl Instruction {
    /// How many cells are filled after the block.
    pub fn end(&self) -> usize {
        self.depth + self.cells.len()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    pub instructions: &'a [Instruction],
    pub shapes: &'a [BlockShape],
    pub width: Width,
}

/// The size of a partial board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Width {
    pub lanes: usize,
    pub slots: usize,
}

impl Width {
    /// The smallest width that has a bit for each piece, and one slot more than the plan needs.
    fn of<const S: usize>(instance: &Instance<S>, plan: &Plan<S>) -> Option<Self> {
        let widths = [(1, 16), (1, 32), (2, 32), (4, MAX_SLOTS)];
        widths.map(|(lanes, slots)| Self { lanes, slots }).into_iter().find(|width| {
            (1..=128 * width.lanes).contains(&instance.empty_cells) && plan.slots < width.slots
        })
    }
}

/// Whether the pieces fit in a mask, each value in a byte, and the open edges in a board's slots.
pub fn can_hold<const S: usize>(instance: &Instance<S>, plan: &Plan<S>) -> bool {
    instance.values.len() <= 256 && Width::of(instance, plan).is_some()
}

/// Compiles a plan that the engine [can hold](can_hold), cut into blocks at `ends`.
pub fn compile<'a, const S: usize>(
    instance: &Instance<S>,
    plan: &Plan<S>,
    ends: &[usize],
    arena: &'a Arena,
) -> Result<Program<'a>, Stop> {
    let instructions = arena.filled(ends.len(), Instruction::default())?;
    let shapes = arena.filled(ends.len(), BlockShape::default())?;
    let tied = tied_steps(instance, plan);
    let (mut start, mut distinct_shapes, mut free_faces_left) = (0, 0, instance.free_faces as u32);
    for (index, &end) in ends.iter().enumerate() {
        let block =
            Block::of(instance, plan, start..end).expect("the plan was cut into valid blocks");
        shapes[distinct_shapes] = block.shape;
        let shape = shapes.iter().take_while(|&&other| other != block.shape).count();
        distinct_shapes = distinct_shapes.max(shape + 1);

        if let [.., before] = &mut instructions[..index] {
            before.wiring.read_key(&block.keys, instance.values.len());
        }
        let instruction = &mut instructions[index];
        (instruction.shape, instruction.depth) = (shape as u16, start);
        for step in &plan.steps[start..end] {
            instruction.cells.push((step.cell, step.lead));
        }
        for (slot, output) in block.outputs.iter().zip(0..) {
            if let Some(slot) = *slot {
                instruction.wiring.send(output, slot);
            } else {
                instruction.free_outputs.push(output);
                free_faces_left -= 1;
            }
        }
        for depth in tied.into_iter().flatten().filter(|depth| (start..end).contains(depth)) {
            instruction.tied_cells.push((depth - start) as u8);
        }
        instruction.free_faces_left = free_faces_left;
        start = end;
    }
    let width = Width::of(instance, plan).expect("the engine can hold the plan");
    Ok(Program { instructions, shapes: &shapes[..distinct_shapes], width })
}
