//! Every way to fill a block of some shape, listed by the values that the block must match.

use super::filling::{ByCell, Fillings, Sum};
use super::needs::{CHUNK, Needs};
use super::pieces::{Lane, Pieces};
use super::shape::BlockShape;
use crate::exact::moves::SET_SIZE;
use crate::exact::supply::PackedCounters;
use crate::{Arena, Cpu, Stop};

/// Beyond these two limits, smaller blocks or the dfs are quicker.
pub const MAX_KEY_SPACE: usize = 1 << 18;
const LONGEST_LIST: usize = 1 << 12;

/// Each entry of a table is a filling, and the entries that share a key form a list.
#[derive(Clone, Copy, Default)]
pub struct Table<'a> {
    pub needs: Needs<'a>,
    /// For each entry: the lanes of its toggle, then one lane with its outputs and their expense.
    pub entries: &'a [Lane],
    /// For each entry: indices into [`Pieces::choices`].
    pub choices: &'a [ByCell],
    /// Whether so many lists are longer than a chunk that always testing two chunks costs less than
    /// a mispredicted branch.
    pub has_long_lists: bool,
    /// The most move sets that one board can bring.
    pub most_sets: usize,
}

impl<'a> Table<'a> {
    /// Returns `None` if the table would be too large.
    pub fn new(
        shape: &BlockShape,
        pieces: &Pieces,
        packed: Option<&PackedCounters>,
        cpu: Cpu,
        arena: &'a Arena,
    ) -> Result<Option<Self>, Stop> {
        cpu.run(
            #[inline(always)]
            |_| match pieces.lanes {
                1 => Self::build::<1>(shape, pieces, packed, arena),
                2 => Self::build::<2>(shape, pieces, packed, arena),
                _ => Self::build::<4>(shape, pieces, packed, arena),
            },
        )
    }

    #[inline(always)]
    fn build<const LANES: usize>(
        shape: &BlockShape,
        pieces: &Pieces,
        packed: Option<&PackedCounters>,
        arena: &'a Arena,
    ) -> Result<Option<Self>, Stop> {
        let key_space = pieces.values.saturating_pow(u32::from(shape.keys));
        if key_space > MAX_KEY_SPACE {
            return Ok(None);
        }
        let Some(fillings) = Fillings::<LANES>::of(shape, pieces, packed, arena)? else {
            return Ok(None);
        };
        let (sums, starts) = (fillings.sums, arena.filled(key_space + 1, 0u32)?);
        let Lengths { longest, in_long_lists } = count_lists(sums, starts);
        if longest > LONGEST_LIST {
            return Ok(None);
        }
        let entries = arena.filled((LANES + 1) * sums.len(), Lane::default())?;
        let (choices, codes) = arena.filled(2 * sums.len(), 0)?.split_at_mut(sums.len());
        // A counting sort, which keeps rare values first within each list.
        for &sum in sums.iter().rev() {
            starts[sum.key as usize] -= 1;
            let (place, filling) = (starts[sum.key as usize] as usize, fillings.get(sum));
            (choices[place], codes[place]) = (filling.choices, filling.needs);
            let entry = &mut entries[place * (LANES + 1)..][..LANES + 1];
            entry[..LANES].copy_from_slice(&filling.toggle);
            entry[LANES] = [filling.outputs, filling.expense];
        }
        let needs = Needs::new(starts, codes, shape.cells.len(), arena)?;
        let has_long_lists = 5 * in_long_lists > sums.len();
        let most_sets = longest.div_ceil(SET_SIZE);
        Ok(Some(Self { needs, entries, choices, has_long_lists, most_sets }))
    }
}

struct Lengths {
    longest: usize,
    /// The entries in lists of more than a chunk.
    in_long_lists: usize,
}

/// Fills `ends`, which must hold zeros, with the end of each key's list.
#[inline(always)]
fn count_lists(sums: &[Sum], ends: &mut [u32]) -> Lengths {
    sums.iter().for_each(|sum| ends[sum.key as usize] += 1);
    let longest = ends.iter().copied().fold(1, u32::max) as usize;
    let long = ends.iter().map(|&len| if len > CHUNK as u32 { len } else { 0 });
    let lengths = Lengths { longest, in_long_lists: long.sum::<u32>() as usize };
    let mut entries = 0;
    for end in ends {
        entries += *end;
        *end = entries;
    }
    lengths
}
