//! Vectors with one number for each of the states whose rings are counted together.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

pub const LANES: usize = 8;
pub const MAX_TOKENS: usize = 64;

/// A set of tokens, one bit each.
pub type TokenSet = u64;

/// The alignment keeps a vector within one cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);
    pub const ONE: Self = Self([1.0; LANES]);
}

macro_rules! lane_by_lane {
    ($trait:ident, $method:ident) => {
        impl $trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    };
}
lane_by_lane!(Add, add);
lane_by_lane!(Sub, sub);
lane_by_lane!(Mul, mul);

/// One vector for each token.
#[derive(Clone, Copy)]
pub struct ByToken(pub [Lanes; MAX_TOKENS]);

impl ByToken {
    pub const ZEROS: Self = Self([Lanes::ZERO; MAX_TOKENS]);
}

pub static ONES: ByToken = ByToken([Lanes::ONE; MAX_TOKENS]);

/// The index of a token in a [`ByToken`]. The remainder spares a bounds check.
#[inline(always)]
pub fn at(token: u8) -> usize {
    usize::from(token) % MAX_TOKENS
}
