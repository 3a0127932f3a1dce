//! The best boards that reach the end of a stage. Which they are does not depend on the order in
//! which they come.

use std::cmp::Reverse;

use super::paths::{Paths, Rating};
use crate::Stop;
use puzzle::random::scramble;

#[derive(Clone, Copy)]
pub struct Arrival {
    pub rating: Rating,
    pub hash: u32,
    pub root: u32,
    /// How many came before it from the same root.
    pub number: u32,
    /// Its place among the suffixes.
    pub slot: u32,
}

impl Arrival {
    /// The order of a depth-first search.
    fn place(&self) -> u64 {
        u64::from(self.root) << 32 | u64::from(self.number)
    }

    fn rank(&self) -> (Reverse<i32>, u64) {
        (Reverse(self.rating.score), self.place())
    }
}

pub struct Arrivals {
    pub list: Vec<Arrival>,
    /// The choices made in this stage, `length` to a slot.
    suffixes: Vec<u16>,
    length: usize,
    free_slots: Vec<u32>,
    most: usize,
}

impl Arrivals {
    pub fn bytes_each(length: usize) -> usize {
        (size_of::<Arrival>() + length * size_of::<u16>() + size_of::<u32>()) / 2 * 3
    }

    pub fn new(most: usize, length: usize) -> Self {
        Self { list: Vec::new(), suffixes: Vec::new(), length, free_slots: Vec::new(), most }
    }

    #[inline]
    pub fn push(&mut self, arrival: Arrival, suffix: &[u16]) {
        if self.list.len() > self.most + self.most / 2 {
            self.cut();
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.suffixes.resize(self.suffixes.len() + self.length, 0);
            self.list.len() as u32
        });
        self.suffixes[slot as usize * self.length..][..self.length].copy_from_slice(suffix);
        self.list.push(Arrival { slot, ..arrival });
    }

    pub fn suffix(&self, arrival: &Arrival) -> &[u16] {
        &self.suffixes[arrival.slot as usize * self.length..][..self.length]
    }

    /// Moves all of another list into this one.
    pub fn take_in(&mut self, other: &mut Self) {
        other.list.iter().for_each(|arrival| self.push(*arrival, other.suffix(arrival)));
        other.list.clear();
        other.suffixes.clear();
    }

    /// Takes in the boards that had arrived before a snapshot, and gives each a root of its own.
    pub fn admit(&mut self, arrived: &Paths, roots: &mut Paths) -> Result<(), Stop> {
        if arrived.depth() == roots.depth() + self.length {
            roots.reserve(arrived.len())?;
            for (index, &rating) in arrived.ratings.iter().enumerate() {
                let (prefix, suffix) = arrived.path(index).split_at(roots.depth());
                let root = roots.len() as u32;
                self.push(
                    Arrival {
                        rating,
                        hash: scramble(root.into()) as u32,
                        root,
                        number: 0,
                        slot: 0,
                    },
                    suffix,
                );
                roots.push([prefix, &[]], Rating { score: i32::MIN, lookahead: 0 });
            }
        }
        Ok(())
    }

    /// Makes `next` hold the whole paths, in depth-first order and without most twins.
    pub fn settle(&mut self, roots: &Paths, next: &mut Paths) -> Result<(), Stop> {
        self.cut();
        self.list.sort_unstable_by_key(Arrival::place);
        let mut table = vec![u32::MAX; 4 * self.list.len()];
        let mut stays = vec![true; self.list.len()];
        for (index, arrival) in self.list.iter().enumerate() {
            let bucket = (u64::from(arrival.hash) * table.len() as u64) >> 32;
            let place = &mut table[bucket as usize];
            match self.list.get(*place as usize).filter(|twin| twin.hash == arrival.hash) {
                Some(twin) if twin.rank() < arrival.rank() => stays[index] = false,
                Some(_) => stays[std::mem::replace(place, index as u32) as usize] = false,
                None => *place = index as u32,
            }
        }
        next.clear(roots.depth() + self.length);
        next.reserve(self.list.len())?;
        for (arrival, _) in self.list.iter().zip(stays).filter(|&(_, stays)| stays) {
            next.push([roots.path(arrival.root as usize), self.suffix(arrival)], arrival.rating);
        }
        Ok(())
    }

    fn cut(&mut self) {
        if self.list.len() > self.most {
            self.list.select_nth_unstable_by_key(self.most, Arrival::rank);
            self.free_slots.extend(self.list.drain(self.most..).map(|arrival| arrival.slot));
        }
    }
}
