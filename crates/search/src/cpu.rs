//! The choice, at run time, between portable code and the same code compiled for AVX2 and BMI2.

use std::sync::OnceLock;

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

    /// Runs `work`, compiled for the best instructions that the processor has. Only the code
    /// inlined into `work` is compiled that way, so mark it and its hot callees
    /// `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        if self.is_tuned {
            // SAFETY: `is_tuned` is private, and set only when `has_features` returned true.
            unsafe { run_tuned(work) }
        } else {
            work(Self::PORTABLE)
        }
    }

    /// Whether the processor has AVX2. Unsafe code may rely on `true`.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.is_tuned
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
#[inline]
unsafe fn run_tuned<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu { is_tuned: true })
}
