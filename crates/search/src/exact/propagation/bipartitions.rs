//! A table constraint on which pieces of a pyramid point down.
//!
//! Each face of a piece that points down meets one of a piece that points up. So those pieces hold
//! at most half of each value's faces, and what the pairs leave lies on the rim. When few sets of
//! pieces allow that, they are listed, and simple tabular reduction keeps those that still fit.

use super::network::{Conflict, Network, WORD, several};
use crate::{Arena, Stop};
use puzzle::Board;

/// A table with more tuples than this costs more than it prunes.
const MAX_TUPLES: usize = 1 << 9;
const MAX_LISTING_STEPS: u64 = 1 << 17;
/// With more kinds than this, listing the tuples would not finish.
const MAX_KINDS: usize = 64;

pub struct Bipartitions<'a> {
    /// Each tuple holds, for each kind, the pieces that point down, and then, for each value, the
    /// faces on the rim.
    tuples: &'a [i32],
    /// The tuples that fit come first, so backtracking only restores their number.
    order: &'a mut [usize],
    /// For each depth: the number of tuples that fit.
    fitting: &'a mut [usize],
    depth: usize,
    /// For each word: the cells that point down.
    down: &'a [u64],
    /// For each word: the cells that may still take several kinds.
    open_cells: &'a mut [u64],
    /// For each word and side: the cells that may still show several values on the rim there.
    open_sides: &'a mut [u64],
    /// For each column: the least and the most that the decided cells and sides allow.
    allowed: [&'a mut [i32]; 2],
    /// For each column: the least and the most among the tuples that fit.
    supported: [&'a mut [i32]; 2],
}

impl<'a> Bipartitions<'a> {
    /// Returns `None` unless the board is an empty pyramid and the table is short.
    pub fn new<const S: usize>(
        network: &Network<S>,
        work: &mut u64,
        arena: &'a Arena,
    ) -> Result<Option<Self>, Stop> {
        let instance = network.instance;
        let is_bare = instance.rim.is_none() && !instance.has_placed_pieces();
        if !Board::<S>::IS_PYRAMID || !is_bare || network.kinds() > MAX_KINDS {
            return Ok(None);
        }
        let (words, columns) = (network.words.len(), network.kinds() + network.values);
        let mut len = 0;
        let count = |_: &[i32]| {
            len += 1;
            len <= MAX_TUPLES
        };
        if !list(network, arena.filled(columns, 0)?, work, count) {
            return Ok(None);
        }
        let tuples = arena.filled(len * columns, 0)?;
        let mut places = tuples.chunks_exact_mut(columns);
        let keep =
            |tuple: &[i32]| places.next().map(|place| place.copy_from_slice(tuple)).is_some();
        list(network, arena.filled(columns, 0)?, work, keep);

        let down = arena.filled(words, 0)?;
        for cell in 0..instance.board.cells() {
            down[cell / WORD] |= ((instance.board.position(cell).1 % 2) as u64) << (cell % WORD);
        }
        Ok(Some(Self {
            tuples,
            order: arena.filled_with(len, |tuple| tuple)?,
            fitting: arena.filled(instance.empty_cells + 1, len)?,
            depth: 0,
            down,
            open_cells: arena.filled(words, 0)?,
            open_sides: arena.filled(words * S, 0)?,
            allowed: [arena.filled(columns, 0)?, arena.filled(columns, 0)?],
            supported: [arena.filled(columns, 0)?, arena.filled(columns, 0)?],
        }))
    }

    pub fn reopen(&mut self) {
        (self.depth, self.fitting[0]) = (0, self.order.len());
    }

    /// Follows the search one level down, or any number up.
    #[inline(always)]
    pub fn move_to(&mut self, depth: usize) {
        self.fitting[depth] = self.fitting[depth.min(self.depth)];
        self.depth = depth;
    }

    /// Forbids a kind on the undecided cells of one direction, or a value on the undecided rim, if
    /// no tuple has room for more of it there.
    #[inline(always)]
    pub fn filter<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &mut [u64],
        is_stale: &mut [bool],
        work: &mut u64,
    ) -> Result<(), Conflict> {
        let (kinds, columns) = (network.kinds(), self.allowed[0].len());
        *work += (columns * (4 * network.words.len() + self.fitting[self.depth] / 4)) as u64;
        self.read_board(network, rows);
        self.reduce()?;
        let ([least, most], [lowest, highest]) = (&self.allowed, &self.supported);
        for (word, row) in rows.chunks_exact_mut(network.row_len()).enumerate() {
            for kind in 0..kinds {
                let down = if highest[kind] == least[kind] { self.down[word] } else { 0 };
                let up = if lowest[kind] == most[kind] { !self.down[word] } else { 0 };
                let lost = row[network.places(kind)] & self.open_cells[word] & (down | up);
                if lost != 0 {
                    row[network.places(kind)] ^= lost;
                    row[network.poses_of(kind)].iter_mut().for_each(|cells| *cells &= !lost);
                    is_stale[word] = true;
                }
            }
            for rank in
                (0..network.values).filter(|rank| highest[kinds + rank] == least[kinds + rank])
            {
                for side in 0..S {
                    let shown = &mut row[network.shown(side).start + rank];
                    let lost = *shown & self.open_sides[word * S + side];
                    *shown ^= lost;
                    is_stale[word] |= lost != 0;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn read_board<const S: usize>(&mut self, network: &Network<S>, rows: &[u64]) {
        let (kinds, [least, most]) = (network.kinds(), &mut self.allowed);
        least.fill(0);
        most.fill(0);
        for (most, kind) in most.iter_mut().zip(network.instance.kinds) {
            *most = kind.count as i32;
        }
        for (word, row) in rows.chunks_exact(network.row_len()).enumerate() {
            let places = &row[network.places(0)..];
            self.open_cells[word] = several(places);
            for (kind, cells) in places.iter().enumerate() {
                let cells = cells & !self.open_cells[word];
                least[kind] += (cells & self.down[word]).count_ones() as i32;
                most[kind] -= (cells & !self.down[word]).count_ones() as i32;
            }
            for side in 0..S {
                let (shown, rim) = (&row[network.shown(side)], network.words[word].free[side]);
                let open = several(shown) & rim;
                self.open_sides[word * S + side] = open;
                for (rank, cells) in shown.iter().enumerate() {
                    least[kinds + rank] += (cells & rim & !open).count_ones() as i32;
                    most[kinds + rank] += (cells & rim).count_ones() as i32;
                }
            }
        }
    }

    /// Drops the tuples that no longer fit.
    #[inline(always)]
    fn reduce(&mut self) -> Result<(), Conflict> {
        let ([least, most], [lowest, highest]) = (&self.allowed, &mut self.supported);
        let (columns, fitting) = (least.len(), &mut self.fitting[self.depth]);
        lowest.fill(i32::MAX);
        highest.fill(0);
        for place in (0..*fitting).rev() {
            let tuple = &self.tuples[self.order[place] * columns..][..columns];
            let ranges = least.iter().zip(most.iter()).zip(tuple);
            if ranges.fold(true, |fits, ((least, most), n)| fits & (least <= n) & (n <= most)) {
                for ((lowest, highest), &n) in lowest.iter_mut().zip(highest.iter_mut()).zip(tuple)
                {
                    (*lowest, *highest) = (n.min(*lowest), n.max(*highest));
                }
            } else {
                *fitting -= 1;
                self.order.swap(place, *fitting);
            }
        }
        if *fitting == 0 { Err(Conflict) } else { Ok(()) }
    }
}

/// Shows each tuple to `visit`, by backtracking over the kinds. Returns false if `visit` refuses
/// one, or if the listing takes too long.
fn list<const S: usize>(
    network: &Network<S>,
    tuple: &mut [i32],
    work: &mut u64,
    mut visit: impl FnMut(&[i32]) -> bool,
) -> bool {
    let (instance, kinds) = (network.instance, network.kinds());
    for (rim, &held) in tuple[kinds..].iter_mut().zip(instance.held) {
        *rim = held as i32;
    }
    let take = |tuple: &mut [i32], kind: usize, pieces: i32| {
        tuple[kind] += pieces;
        let faces = instance.kinds[kind].faces;
        let paired = faces.into_iter().chain(faces.map(|rank| instance.mate(rank)));
        paired.clone().for_each(|rank| tuple[kinds + usize::from(rank)] -= pieces);
        { paired }.all(|rank| tuple[kinds + usize::from(rank)] >= 0 && Some(rank) != network.lone)
    };
    let mut wanted = (instance.board.inner_edges() / S) as i32;
    let (mut kind, mut later) = (0, instance.empty_cells as i32);
    for _ in 0..MAX_LISTING_STEPS {
        *work += 8;
        if wanted == 0 && !visit(tuple) {
            return false;
        }
        if wanted > 0 && wanted <= later {
            (later, kind) = (later - instance.kinds[kind].count as i32, kind + 1);
            continue;
        }
        // Goes back to the last kind that can give one more piece.
        loop {
            let Some(last) = kind.checked_sub(1) else { return true };
            let count = instance.kinds[last].count as i32;
            wanted -= 1;
            if take(tuple, last, 1) && wanted >= 0 && tuple[last] <= count {
                break;
            }
            let taken = tuple[last];
            take(tuple, last, -taken);
            (wanted, later, kind) = (wanted + taken, later + count, last);
        }
    }
    false
}
