//! The pieces of one problem as bits, and the masks that select them.
//!
//! Each turn of each piece is one bit in a mask of `W` words. The turns that lead with the same
//! value share a word, so the choices for a cell are one word however wide the mask.

use super::program::{KIND_BYTE, Program, Table};
use super::supply::Ledger;
use crate::puzzle::turned;
use crate::search::exact::Pruning;
use crate::search::exact::symmetry::Rule;
use crate::search::{Arena, Stock, Stop};

pub type Mask<const W: usize> = [u64; W];

/// The faces from the lead side on, then at [`KIND_BYTE`] the kind, then the piece.
pub type Choice = [u8; 8];

pub const PIECE_BYTE: usize = KIND_BYTE as usize + 1;

pub struct Tables<'a, const W: usize> {
    /// By word and bit.
    pub choices: &'a [[Choice; 64]; W],
    /// By value: the word of the choices that lead with it.
    pub word_of: &'a [u8],
    /// By piece: what laying it changes in the free mask. It takes its own bits out, and brings
    /// its next twin's in, so that identical pieces are tried once.
    pub toggles: &'a [Mask<W>],
    pub initially_free: Mask<W>,
    /// By [`Table::index`]. Those that the program does not use are empty.
    pub masks: [&'a [Mask<W>]; Table::COUNT],
    /// By depth: the choices that suit the rim and the placed pieces.
    pub allowed: &'a [Mask<W>],
    pub ledger: Ledger<'a>,
}

/// Where the choices that lead with each value go.
pub struct Packing<'a> {
    /// By value: the first bit, counted across words.
    starts: &'a mut [u16],
    pub words: usize,
}

impl<'a> Packing<'a> {
    /// First fit, from the commonest value down. Fails if a value needs more than a word.
    #[inline(always)]
    pub fn new<const S: usize>(stock: &Stock<S>, arena: &'a Arena) -> Result<Option<Self>, Stop> {
        let starts = arena.filled(stock.held.len(), 0)?;
        let mut used = [0; super::MOST_CHOICES / 64];
        let mut words = 1;
        for (start, &held) in starts.iter_mut().zip(stock.held).rev().filter(|(_, held)| **held > 0)
        {
            let Some(word) = used.iter().position(|used| used + held <= 64) else {
                return Ok(None);
            };
            *start = (64 * word + used[word] as usize) as u16;
            used[word] += held;
            words = words.max(word + 1);
        }
        Ok(Some(Self { starts, words }))
    }
}

impl<'a, const W: usize> Tables<'a, W> {
    #[inline(always)]
    pub fn new<const S: usize>(
        stock: &Stock<S>,
        program: Program,
        packing: Packing,
        (rule, pruning): (Rule, Pruning),
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let word_of =
            arena.filled_with(stock.held.len(), |rank| (packing.starts[rank] / 64) as u8)?;
        let bits = Bits::assign(stock, packing, rule, arena)?;
        let mut masks: [&[Mask<W>]; Table::COUNT] = [&[]; Table::COUNT];
        for (side, table) in bits.by_face.chunks(stock.values.len()).enumerate() {
            masks[Table::Face { side: side as u8 }.index()] = table;
        }
        for instruction in program.instructions {
            for lookup in instruction.by_slot.iter().chain(&*instruction.by_value) {
                if masks[lookup.table.index()].is_empty() {
                    masks[lookup.table.index()] = bits.derive(lookup.table, stock, rule, arena)?;
                }
            }
        }
        let allowed = arena.filled(program.instructions.len(), [u64::MAX; W])?;
        allowed[0] = bits.allowed_first;
        if stock.rim.is_some() || stock.has_placed_pieces() {
            restrict(allowed, stock, program, &masks);
        }
        Ok(Self {
            choices: bits.choices,
            word_of,
            toggles: bits.toggles,
            initially_free: bits.initially_free,
            masks,
            allowed,
            ledger: Ledger::new(stock, pruning, arena)?,
        })
    }
}

/// Applies what is known before the search: fixed sides, and values too scarce to open an edge.
fn restrict<const S: usize, const W: usize>(
    allowed: &mut [Mask<W>],
    stock: &Stock<S>,
    program: Program,
    masks: &[&[Mask<W>]; Table::COUNT],
) {
    let unpairable: [Mask<W>; S] = std::array::from_fn(|side| {
        let by_value = masks[Table::Face { side: side as u8 }.index()].iter().zip(stock.spare);
        by_value.filter(|(_, spare)| **spare < 2).fold([0; W], |all, (mask, _)| or(all, *mask))
    });
    for (allowed, instruction) in allowed.iter_mut().zip(program.instructions) {
        for lookup in &*instruction.by_value {
            *allowed = and(*allowed, masks[lookup.table.index()][usize::from(lookup.key)]);
        }
        for write in &*instruction.opened {
            *allowed = and(*allowed, unpairable[usize::from(write.byte)].map(|word| !word));
        }
    }
}

/// What follows from giving each choice its bit.
struct Bits<'a, const W: usize> {
    choices: &'a [[Choice; 64]; W],
    toggles: &'a [Mask<W>],
    /// By side, then value.
    by_face: &'a [Mask<W>],
    /// By kind, and one more: the choices of all earlier kinds.
    before_kind: &'a [Mask<W>],
    initially_free: Mask<W>,
    allowed_first: Mask<W>,
}

impl<'a, const W: usize> Bits<'a, W> {
    #[inline(always)]
    fn assign<const S: usize>(
        stock: &Stock<S>,
        packing: Packing,
        rule: Rule,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let values = stock.values.len();
        let choices = &mut arena.filled(1, [[[0; 8]; 64]; W])?[0];
        let toggles = arena.filled(stock.empty_cells, [0; W])?;
        let by_face = arena.filled(S * values, [0; W])?;
        let before_kind = arena.filled(stock.kinds.len() + 1, [0; W])?;
        let (mut initially_free, mut allowed_first, mut all) = ([0; W], [0; W], [0; W]);
        let mut piece = 0;
        for (index, kind) in stock.kinds.iter().enumerate() {
            for copy in 0..kind.count {
                let mut own = [0; W];
                for faces in (0..S).take(kind.distinct_turns()).map(|turn| turned(kind.faces, turn))
                {
                    let next = &mut packing.starts[usize::from(faces[0])];
                    let (word, bit) = (usize::from(*next) / 64 % W, usize::from(*next) % 64);
                    *next += 1;
                    let mut choice = [0, 0, 0, 0, index as u8, piece as u8, 0, 0];
                    for (side, rank) in faces.into_iter().enumerate() {
                        choice[side] = rank as u8;
                        by_face[side * values + usize::from(rank)][word] |= 1 << bit;
                    }
                    choices[word][bit] = choice;
                    own[word] |= 1 << bit;
                    allowed_first[word] |= u64::from(rule.allows_first(stock, index, faces)) << bit;
                }
                let unlocked_by =
                    if copy == 0 { &mut initially_free } else { &mut toggles[piece - 1] };
                *unlocked_by = or(*unlocked_by, own);
                toggles[piece] = own;
                all = or(all, own);
                piece += 1;
            }
            before_kind[index + 1] = all;
        }
        Ok(Self { choices, toggles, by_face, before_kind, initially_free, allowed_first })
    }

    #[inline(always)]
    fn derive<const S: usize>(
        &self,
        table: Table,
        stock: &Stock<S>,
        rule: Rule,
        arena: &'a Arena,
    ) -> Result<&'a [Mask<W>], Stop> {
        let Table::Reach { side, offset } = table else {
            let kinds = stock.kinds.len();
            return Ok(arena.filled_with(kinds, |first| {
                let allowed = rule.allowed_after(first, kinds);
                and(
                    self.before_kind[allowed.end],
                    self.before_kind[allowed.start].map(|word| !word),
                )
            })?);
        };
        let by_value = &self.by_face[usize::from(side) * stock.values.len()..];
        let reach = arena.filled(stock.values.len(), [0; W])?;
        for kind in stock.kinds {
            let further = turned(kind.faces, S - usize::from(offset));
            for (touching, further) in kind.faces.into_iter().zip(further) {
                let mask = &mut reach[usize::from(further)];
                *mask = or(*mask, by_value[usize::from(touching)]);
            }
        }
        Ok(reach)
    }
}

#[inline(always)]
fn or<const W: usize>(a: Mask<W>, b: Mask<W>) -> Mask<W> {
    std::array::from_fn(|word| a[word] | b[word])
}

#[inline(always)]
fn and<const W: usize>(a: Mask<W>, b: Mask<W>) -> Mask<W> {
    std::array::from_fn(|word| a[word] & b[word])
}
