//! The pieces that each entry of a table needs, laid out so that one byte shuffle tests 32 entries.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::pieces::Lane;
use crate::exact::moves::SET_SIZE;
use crate::{Arena, Cpu, Stop};

/// The entries that one AVX2 shuffle tests. Two chunks make a move set.
pub const CHUNK: usize = 32;

/// Encodes a piece for the byte shuffle. The low byte is the index of the piece's byte in the mask,
/// and the high byte is its bit in that byte. The code 0 needs no piece.
#[inline(always)]
pub fn piece_code(piece: u16) -> u16 {
    (piece / 8) | (0x100 << (piece % 8))
}

#[derive(Clone, Copy, Default)]
pub struct Needs<'a> {
    /// For each key, and for the end: the index of the first entry of its list. These never
    /// decrease.
    starts: &'a [u32],
    /// For each list and each cell: two rows as long as the list, which hold the two bytes of each
    /// [`piece_code`]. A short list thus lies in one cache line. [`SET_SIZE`] spare bytes follow
    /// the last list.
    rows: &'a [u8],
    cells: usize,
}

impl<'a> Needs<'a> {
    /// `codes` has 16 bits for each cell of each entry.
    #[inline(always)]
    pub fn new(
        starts: &'a [u32],
        codes: &[u64],
        cells: usize,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let entries = codes.len();
        let whole_rows = arena.filled(2 * cells * entries + CHUNK, 0)?;
        for row in 0..2 * cells {
            for (byte, codes) in whole_rows[row * entries..].iter_mut().zip(codes) {
                *byte = (codes >> (8 * row)) as u8;
            }
        }
        let rows = arena.filled(2 * cells * entries + SET_SIZE, 0)?;
        for list in starts.windows(2).filter(|list| list[0] != list[1]) {
            let (first, end) = (list[0] as usize, list[1] as usize);
            assert!(first < end && end <= entries);
            let (mut from, mut to) = (first, 2 * cells * first);
            for _ in 0..2 * cells {
                // Whole chunks are quicker to copy, and the next row overwrites the excess.
                let mut done = 0;
                while done < end - first {
                    let chunk = &whole_rows[from + done..][..CHUNK];
                    rows[to + done..][..CHUNK].copy_from_slice(chunk);
                    done += CHUNK;
                }
                (from, to) = (from + entries, to + end - first);
            }
        }
        assert_eq!(starts.first(), Some(&0));
        Ok(Self { starts, rows, cells })
    }

    /// Returns a function that finds the list of a key.
    #[inline(always)]
    pub fn lists<const CELLS: usize>(self) -> impl Fn(u32) -> List<'a, CELLS> {
        assert_eq!(CELLS, self.cells);
        let ends = &self.starts[1..];
        let starts = &self.starts[..ends.len()];
        #[inline(always)]
        move |key| {
            let (first, len) = (starts[key as usize], ends[key as usize] - starts[key as usize]);
            List { first, len, rows: self.rows }
        }
    }
}

/// The entries of one key.
#[derive(Clone, Copy)]
pub struct List<'a, const CELLS: usize> {
    first: u32,
    len: u32,
    /// The rows of all the lists.
    rows: &'a [u8],
}

impl<const CELLS: usize> List<'_, CELLS> {
    /// The index of the list's first entry.
    #[inline(always)]
    pub fn first(self) -> u32 {
        self.first
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.len
    }

    /// Tests up to `CHUNKS` chunks of entries, from `skipped` on. The result has a bit for each
    /// entry, which is set if all of its pieces are in `mask`.
    #[inline(always)]
    pub fn all_free<const LANES: usize, const CHUNKS: usize>(
        self,
        skipped: u32,
        mask: &[Lane; LANES],
        cpu: Cpu,
    ) -> u64 {
        assert!(skipped <= self.len);
        let first_row = 2 * CELLS * self.first as usize + skipped as usize;
        let row = |row: usize| {
            let start = first_row + row * self.len as usize;
            // SAFETY: `Needs::new` checked that each list lies among the entries, and made room for
            // their rows and for `SET_SIZE` spare bytes. `row` is below `2 * CELLS`, so `start` is
            // at most the end of this list's rows. Bounds checks here would add 9% to the
            // instructions of a count.
            let bytes = unsafe { self.rows.get_unchecked(start..start + SET_SIZE) };
            &bytes.as_chunks::<SET_SIZE>().0[0]
        };
        let cells: [_; CELLS] = std::array::from_fn(|cell| [row(2 * cell), row(2 * cell + 1)]);
        let entries = (self.len - skipped).min((CHUNKS * CHUNK) as u32);
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx2() {
            // SAFETY: the processor has AVX2 and BMI2.
            return unsafe {
                let bits = match CHUNKS {
                    1 => all_free_avx2(mask, cells, 0),
                    _ => all_free_avx2(mask, cells, 0) | all_free_avx2(mask, cells, 1) << CHUNK,
                };
                _bzhi_u64(bits, entries)
            };
        }
        let _ = cpu;
        let bytes = mask.map(|lane| lane.map(u64::to_le_bytes));
        let bytes = bytes.as_flattened().as_flattened();
        (0..entries as usize).rfold(0, |all, entry| {
            let missing = cells.iter().fold(0, |missing, [byte, bit]| {
                missing | !bytes[usize::from(byte[entry]) % (16 * LANES)] & bit[entry]
            });
            all << 1 | u64::from(missing == 0)
        })
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn all_free_avx2<const CELLS: usize, const LANES: usize>(
    mask: &[Lane; LANES],
    cells: [[&[u8; SET_SIZE]; 2]; CELLS],
    chunk: usize,
) -> u64 {
    let mut missing = _mm256_setzero_si256();
    for rows in cells {
        // SAFETY: the slice has the 32 bytes, and the load needs no alignment.
        let row = |at: usize| unsafe {
            _mm256_loadu_si256(rows[at][chunk * CHUNK..][..CHUNK].as_ptr().cast())
        };
        // A shuffle reads the low four bits of an index. The next two choose among the lanes.
        let index = row(0);
        let from = |at| _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(lane(mask, at)), index);
        let pair = |at| _mm256_blendv_epi8(from(at), from(at + 1), _mm256_slli_epi16(index, 3));
        let byte = match LANES {
            1 => from(0),
            2 => pair(0),
            _ => _mm256_blendv_epi8(pair(0), pair(2), _mm256_slli_epi16(index, 2)),
        };
        missing = _mm256_or_si256(missing, _mm256_andnot_si256(byte, row(1)));
    }
    (_mm256_movemask_epi8(_mm256_cmpeq_epi8(missing, _mm256_setzero_si256())) as u32).into()
}

/// Loads lane `at` of a mask, wrapping around after the last lane.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn lane<const LANES: usize>(mask: &[Lane; LANES], at: usize) -> __m128i {
    // SAFETY: the load reads exactly one lane, and needs no alignment.
    unsafe { _mm_loadu_si128(mask[at % LANES].as_ptr().cast()) }
}
