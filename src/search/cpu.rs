//! The choice, at run time, between portable code and the same code compiled for AVX2 and BMI2.

use std::sync::OnceLock;

/// How many entries [`Cpu::all_free`] tests at once.
pub const CHUNK: usize = 32;

/// A piece below 128 as a byte shuffle wants it: its byte of the mask low, its bit high.
#[inline(always)]
pub fn piece_code(piece: u8) -> u8 {
    piece / 8 + piece % 8 * 16
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    /// True only if the processor has every feature that `run_tuned` enables.
    is_tuned: bool,
}

impl Cpu {
    pub const PORTABLE: Self = Self { is_tuned: false };

    /// The best path for this processor, unless `SOLVEUR_PORTABLE` is set.
    pub fn detect() -> Self {
        static DETECTED: OnceLock<Cpu> = OnceLock::new();
        *DETECTED.get_or_init(|| match std::env::var_os("SOLVEUR_PORTABLE") {
            Some(_) => Self::PORTABLE,
            None => Self { is_tuned: has_features() },
        })
    }

    /// Only what is inlined into `work` gains: mark it and its hot callees `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        if self.is_tuned {
            // SAFETY: `is_tuned` is private, and set only when `has_features` returned true.
            unsafe { run_tuned(work) }
        } else {
            work(Self::PORTABLE)
        }
    }

    /// A bit for each of `entries` entries from `first` on, at most a chunk: whether the mask has
    /// the piece of each cell. `codes[cell][entry]` is a [`piece_code`], with a chunk to spare.
    #[inline(always)]
    pub fn all_free<const CELLS: usize>(
        self,
        mask: &[u64; 2],
        codes: [&[u8]; CELLS],
        first: usize,
        entries: usize,
    ) -> u32 {
        let codes = codes.map(|codes| &codes[first..first + CHUNK].as_chunks::<CHUNK>().0[0]);
        #[cfg(target_arch = "x86_64")]
        if self.is_tuned {
            // SAFETY: `is_tuned` is private, and set only when `has_features` returned true.
            return unsafe { all_free_avx2(mask, codes) } & ((1u64 << entries) - 1) as u32;
        }
        let bytes = mask.map(u64::to_le_bytes);
        let is_free = |code: u8| bytes.as_flattened()[usize::from(code % 16)] >> (code / 16 % 8);
        (0..entries.min(CHUNK)).rfold(0, |bits, entry| {
            bits << 1 | u32::from(codes.iter().fold(1, |all, codes| all & is_free(codes[entry])))
        })
    }
}

impl Default for Cpu {
    fn default() -> Self {
        Self::detect()
    }
}

#[cfg(target_arch = "x86_64")]
fn has_features() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_features() -> bool {
    false
}

/// # Safety
///
/// `has_features` must hold.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2,popcnt"))]
unsafe fn run_tuned<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu { is_tuned: true })
}

/// Two byte shuffles look 32 pieces up at once: one picks the byte of the mask, one the bit.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn all_free_avx2<const CELLS: usize>(mask: &[u64; 2], codes: [&[u8; CHUNK]; CELLS]) -> u32 {
    use std::arch::x86_64::*;
    let bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
    let mut missing = _mm256_setzero_si256();
    // SAFETY: the load reads exactly the bytes behind a reference, and needs no alignment.
    let mask = _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(mask.as_ptr().cast()) });
    for codes in codes {
        // SAFETY: likewise.
        let codes = unsafe { _mm256_loadu_si256(codes.as_ptr().cast()) };
        let byte = _mm256_shuffle_epi8(mask, codes);
        let bit = _mm256_shuffle_epi8(
            bits,
            _mm256_and_si256(_mm256_srli_epi16(codes, 4), _mm256_set1_epi8(7)),
        );
        missing = _mm256_or_si256(missing, _mm256_andnot_si256(byte, bit));
    }
    _mm256_movemask_epi8(_mm256_cmpeq_epi8(missing, _mm256_setzero_si256())) as u32
}
