//! One small number for each side of a cell, packed so that a piece is scored without a branch.

const LANE_BITS: usize = 16;
const LOWEST_BITS: u64 = 0x0001_0001_0001_0001;
const ALL_BUT_HIGHEST_BITS: u64 = 0x7fff_7fff_7fff_7fff;

/// Sixteen bits a side, side 0 lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes<const S: usize>(u64);

/// What a mismatch costs on each side. The costs of one cell must add up to less than 2^16.
///
/// The costs are stored last side first, so that a product with [`Lanes`] pairs each side with its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights(Lanes<4>);

impl<const S: usize> Lanes<S> {
    pub fn new(sides: [u16; S]) -> Self {
        Self(sides.iter().rev().fold(0, |word, &side| word << LANE_BITS | u64::from(side)))
    }

    #[inline(always)]
    pub fn get(self, side: usize) -> u16 {
        (self.0 >> (LANE_BITS * side)) as u16
    }

    #[inline(always)]
    pub fn set(&mut self, side: usize, value: u16) {
        self.0 ^= u64::from(self.get(side) ^ value) << (LANE_BITS * side);
    }

    /// The lanes after `turn` clockwise steps, for `turn` up to `S`.
    #[inline(always)]
    pub fn turned(self, turn: usize) -> Self {
        let (bits, shift) = (LANE_BITS * S, LANE_BITS * turn);
        if bits == u64::BITS as usize {
            return Self(self.0.rotate_left(shift as u32));
        }
        Self((self.0 << shift | self.0 >> (bits - shift)) & u64::MAX >> (64 - bits))
    }

    /// The total weight of the sides on which the two differ. All their values are below 2^15.
    #[inline(always)]
    pub fn cost(self, other: Self, weights: Weights) -> i32 {
        let differing =
            ((self.0 ^ other.0) + ALL_BUT_HIGHEST_BITS) >> (LANE_BITS - 1) & LOWEST_BITS;
        (differing.wrapping_mul(weights.0.0) >> (3 * LANE_BITS)) as i32
    }
}

impl Weights {
    pub fn set(&mut self, side: usize, weight: u16) {
        self.0.set(3 - side, weight);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::random::Random;
    use puzzle::turned;

    fn check_against_arrays<const S: usize>(random: &mut Random) {
        let mut draw = |values: [u16; 4]| [(); S].map(|()| values[random.below(4)]);
        let [one, other] = [(); 2].map(|()| draw([0, 1, 1000, 0x7fff]));
        let costs = draw([0, 1, 999, 16000]);
        let mut weights = Weights::default();
        (0..S).for_each(|side| weights.set(side, costs[side]));
        let cost: u16 = (0..S).filter(|&side| one[side] != other[side]).map(|s| costs[s]).sum();
        assert_eq!(Lanes::new(one).cost(Lanes::new(other), weights), i32::from(cost));
        for turn in 0..=S {
            assert_eq!(Lanes::new(one).turned(turn), Lanes::new(turned(one, turn)));
        }
    }

    #[test]
    fn lanes_behave_like_arrays() {
        let random = &mut Random::new(1);
        for _ in 0..2000 {
            check_against_arrays::<3>(random);
            check_against_arrays::<4>(random);
        }
    }
}
