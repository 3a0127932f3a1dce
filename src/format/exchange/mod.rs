//! The formats of other programs, and the sieve that finds them among problems.

pub mod bucas;
pub mod dimacs;
pub mod piece_list;
pub mod sieve;

/// A line that is kept for later, with its number.
pub struct HeldLine {
    pub number: u64,
    pub text: Vec<u8>,
}
