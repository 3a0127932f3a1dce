//! Removes poses until every constraint is locally consistent.

use super::bipartitions::Bipartitions;
use super::branching::Weights;
use super::matching::Matching;
use super::network::{Conflict, Network, WORD, several};
use crate::{Arena, Rank, Stop};
use puzzle::Board;

pub struct Propagator<'a> {
    /// For each word: whether its poses must be revised again.
    is_stale: &'a mut [bool],
    /// For each side and value: the cells of the current word whose neighbour can match that value.
    supported: &'a mut [u64],
    /// For each word and side: the cells that may still show several values there.
    undecided: &'a mut [u64],
    /// For each value: its supply.
    supplies: &'a mut [Supply],
    matching: Matching<'a>,
    bipartitions: Option<Bipartitions<'a>>,
    /// Roughly, the words read so far.
    pub work: u64,
}

/// The faces of a value that no decided side takes, and the undecided sides that could.
#[derive(Clone, Copy, Default)]
struct Supply {
    faces: i32,
    sides: i32,
}

impl<'a> Propagator<'a> {
    pub fn new<const S: usize>(network: &Network<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let mut work = 0;
        Ok(Self {
            is_stale: arena.filled(network.words.len(), true)?,
            supported: arena.filled(S * network.values, 0)?,
            undecided: arena.filled(S * network.words.len(), 0)?,
            supplies: arena.filled(network.values, Supply::default())?,
            matching: Matching::new(network, arena)?,
            bipartitions: Bipartitions::new(network, &mut work, arena)?,
            work,
        })
    }

    /// Notes that the search starts afresh.
    pub fn reopen(&mut self) {
        self.is_stale.fill(true);
        self.bipartitions.iter_mut().for_each(Bipartitions::reopen);
    }

    /// Notes that a cell has lost poses.
    #[inline(always)]
    pub fn touch(&mut self, cell: usize) {
        self.is_stale[cell / WORD] = true;
    }

    /// Propagates until nothing changes. The cheapest rule runs first, and again after any other
    /// rule has removed something.
    #[inline(always)]
    pub fn run<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &mut [u64],
        depth: usize,
        weights: &mut Weights,
    ) -> Result<(), Conflict> {
        self.bipartitions.iter_mut().for_each(|table| table.move_to(depth));
        let mut word = 0;
        let outcome = loop {
            let ahead = self.is_stale[word..].iter().position(|&is_stale| is_stale);
            let next = ahead.map(|ahead| word + ahead);
            let step = match next.or_else(|| self.is_stale.iter().position(|&is_stale| is_stale)) {
                Some(stale) => {
                    word = stale + 1;
                    self.revise(network, rows, stale, weights)
                }
                None => match self.count(network, rows, weights) {
                    Ok(()) if !self.is_stale.contains(&true) => break Ok(()),
                    step => step,
                },
            };
            if step.is_err() {
                break step;
            }
        };
        self.is_stale.fill(false);
        outcome
    }

    /// Enforces arc consistency on one word of cells: a pose stays only where each neighbour may
    /// match it.
    #[inline(always)]
    fn revise<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &mut [u64],
        index: usize,
        weights: &mut Weights,
    ) -> Result<(), Conflict> {
        let (word, len, values) = (&network.words[index], network.row_len(), network.values);
        self.is_stale[index] = false;
        self.work += (S * network.poses.len() + word.links.len() * (4 + values / 4) + len) as u64;
        for side in 0..S {
            self.supported[side * values..][..values].fill(!word.inner[side]);
        }
        for link in word.links {
            let theirs = &rows[link.from * len..][network.shown(Board::<S>::facing(link.side))];
            let supported = self.supported[link.side * values..].iter_mut();
            let support = |(cells, theirs): (&mut u64, &u64)| {
                *cells |= theirs.rotate_left(link.rotation) & link.cells;
            };
            match network.instance.mates {
                [] => supported.zip(theirs).for_each(support),
                mates => supported
                    .zip(mates.iter().map(|&mate| &theirs[usize::from(mate)]))
                    .for_each(support),
            }
        }

        let (poses, rest) = rows[index * len..][..len].split_at_mut(network.poses.len());
        let (shown, places) = rest.split_at_mut(S * values);
        for (supported, shown) in self.supported.iter_mut().zip(&mut *shown) {
            *supported &= std::mem::take(shown);
        }
        let mut alive = 0;
        for (kind, places) in places.iter_mut().enumerate().filter(|(_, places)| **places != 0) {
            let (range, allowed) = (network.poses_of(kind), std::mem::take(places));
            for (cells, faces) in poses[range.clone()].iter_mut().zip(&network.poses[range]) {
                let at: [usize; S] =
                    std::array::from_fn(|side| side * values + usize::from(faces[side]));
                *cells = at.iter().fold(*cells & allowed, |cells, &at| cells & self.supported[at]);
                at.iter().for_each(|&at| shown[at] |= *cells);
                *places |= *cells;
            }
            alive |= *places;
        }
        if alive != word.cells {
            weights.blame_cells(index, word.cells & !alive);
            return Err(Conflict);
        }

        let changed: [u64; S] = std::array::from_fn(|side| {
            let both =
                self.supported[side * values..][..values].iter().zip(&shown[side * values..]);
            both.fold(0, |changed, (before, after)| changed | (before ^ after))
        });
        for link in word.links {
            self.is_stale[link.from] |= changed[link.side] & link.cells != 0;
        }
        Ok(())
    }

    #[inline(always)]
    fn count<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &mut [u64],
        weights: &mut Weights,
    ) -> Result<(), Conflict> {
        self.work += (network.words.len() * (8 * network.kinds() + 2 * S * network.values)) as u64;
        self.matching.filter(network, rows, self.is_stale, weights)?;
        if self.is_stale.contains(&true) {
            return Ok(());
        }
        if let Some(table) = &mut self.bipartitions {
            table.filter(network, rows, self.is_stale, &mut self.work)?;
            if self.is_stale.contains(&true) {
                return Ok(());
            }
        }
        self.count_values(network, rows)
    }

    /// Counts the faces of each value. Every face needs a side, and inner edges take faces in
    /// pairs, so an odd face needs the free rim.
    #[inline(always)]
    fn count_values<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &mut [u64],
    ) -> Result<(), Conflict> {
        for (supply, &held) in self.supplies.iter_mut().zip(network.instance.held) {
            *supply = Supply { faces: held as i32, sides: 0 };
        }
        let (undecided, mut free_faces) = (self.undecided.as_chunks_mut::<S>().0, 0);
        for (index, row) in rows.chunks_exact(network.row_len()).enumerate() {
            for side in 0..S {
                let shown = &row[network.shown(side)];
                let several = several(shown);
                for (supply, cells) in self.supplies.iter_mut().zip(shown) {
                    supply.faces -= (cells & !several).count_ones() as i32;
                    supply.sides += (cells & several).count_ones() as i32;
                }
                undecided[index][side] = several;
                free_faces += (several & network.words[index].free[side]).count_ones() as i32;
            }
        }
        let lone = network.lone.map(usize::from);
        let faces_of = |rank: usize| self.supplies[rank].faces;
        let unpaired = |rank| match Some(rank) == lone {
            true => faces_of(rank),
            false => network.instance.unpaired(rank, faces_of),
        };
        for (rank, supply) in self.supplies.iter().enumerate() {
            free_faces -= unpaired(rank);
            if supply.faces < 0 || supply.faces > supply.sides || free_faces < 0 {
                return Err(Conflict);
            }
        }

        for (rank, &Supply { faces, sides }) in self.supplies.iter().enumerate() {
            let mate = usize::from(network.instance.mate(rank as Rank));
            let leaves_inside =
                if mate == rank { faces < 2 } else { faces.min(faces_of(mate)) < 1 };
            let leaves_rim = faces == 0 || free_faces == 0 && unpaired(rank) == 0;
            if sides == 0 || !leaves_inside && !leaves_rim {
                continue;
            }
            for (index, row) in rows.chunks_exact_mut(network.row_len()).enumerate() {
                let word = &network.words[index];
                for side in 0..S {
                    let inside = if leaves_inside { word.inner[side] } else { 0 };
                    let rim = if leaves_rim { word.free[side] } else { 0 };
                    let shown = &mut row[network.shown(side).start + rank];
                    let lost = *shown & undecided[index][side] & (inside | rim);
                    *shown ^= lost;
                    self.is_stale[index] |= lost != 0;
                }
            }
        }
        Ok(())
    }
}
