//! A logarithm and an exponential that use only the exactly rounded arithmetic operations.
//!
//! The platforms' own functions differ in their last digit, which would make answers differ too.

use std::f64::consts::{LN_2, SQRT_2};

const EXPONENT_BIAS: i64 = 1023;
const MANTISSA_BITS: u32 = 52;

/// The natural logarithm of a positive, normal number.
pub fn ln(x: f64) -> f64 {
    let exponent = ((x * SQRT_2).to_bits() >> MANTISSA_BITS) as i64 - EXPONENT_BIAS;
    let near_one = x / power_of_two(exponent);
    let z = (near_one - 1.0) / (near_one + 1.0);
    let series = (0..10).rev().fold(0.0, |sum, term| sum * z * z + 1.0 / f64::from(2 * term + 1));
    2.0 * z * series + exponent as f64 * LN_2
}

/// `e` to the power `x`, which is held within ±700.
pub fn exp(x: f64) -> f64 {
    let x = x.clamp(-700.0, 700.0);
    let exponent = (x / LN_2).round();
    let rest = x - exponent * LN_2;
    let series = (1..14).rev().fold(1.0, |sum, term| 1.0 + sum * rest / f64::from(term));
    series * power_of_two(exponent as i64)
}

fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + EXPONENT_BIAS) as u64) << MANTISSA_BITS)
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_agree_with_the_platform() {
        for x in (-2000..2000).map(|step| f64::from(step) * 0.173) {
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-12, "exp {x}");
            assert!((super::ln(x.exp()) - x).abs() < 1e-12, "ln of exp {x}");
        }
    }
}
