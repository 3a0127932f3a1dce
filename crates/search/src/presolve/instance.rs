//! A puzzle as the searches see it: values ranked by rarity, and identical pieces merged.

use std::hint::select_unpredictable;

use super::radix;
use crate::{Arena, Cpu, Stop};
use puzzle::{Board, Piece, Puzzle, Rules, Value, kind_of, turned};

/// A value's position when the puzzle's values are sorted by their number of unplaced faces, the
/// rarest first. The searches try low ranks first.
pub type Rank = u16;

/// A piece, with the rank of each face in place of its value.
pub type Faces<const S: usize> = [Rank; S];

/// Unplaced pieces that are equal, up to a turn if pieces may turn.
#[derive(Clone, Copy, Debug)]
pub struct Kind<const S: usize> {
    /// The turn that starts with the rarest value. If pieces may not turn, the piece as it must
    /// lie.
    pub faces: Faces<S>,
    pub count: u32,
}

impl<const S: usize> Kind<S> {
    /// The number of candidates that the kind gives. A piece that may not turn gives one for each
    /// side, because different cells are matched starting from different sides.
    #[inline]
    pub fn readings(&self, turns: bool) -> usize {
        if turns { self.distinct_turns() } else { S }
    }

    /// The number of different turns of the piece. `turned(faces, 0..distinct_turns)` lists each
    /// once.
    #[inline]
    pub fn distinct_turns(&self) -> usize {
        (1..=S / 2).find(|&turn| turned(self.faces, turn) == self.faces).unwrap_or(S)
    }
}

/// A puzzle in ranks and kinds. Its slices live in the problem's arena.
#[derive(Clone, Copy, Debug)]
pub struct Instance<'a, const S: usize> {
    pub board: Board<S>,
    /// The value of each rank. Equally rare values keep their order.
    pub values: &'a [Value],
    /// For each rank, the number of faces that show it on unplaced pieces.
    pub held: &'a [u32],
    /// For each rank, `held` less the faces that the rim and the placed pieces require.
    pub spare: &'a [i32],
    /// The kinds, sorted by their faces, so that those with rare values come first.
    pub kinds: &'a [Kind<S>],
    pub empty_cells: usize,
    /// The number of outer sides of empty cells, if the rim is free. Otherwise 0.
    pub free_faces: usize,
    /// What the rim must show, unless it is free.
    pub rim: Option<Rank>,
    /// Whether pieces may turn.
    pub turns: bool,
    /// For each rank, the rank that it must touch. The slice is empty unless the values are halves.
    pub mates: &'a [Rank],
    /// The placed piece on each cell. The slice is empty when nothing is placed.
    placed: &'a [Option<Faces<S>>],
    ranking: Ranking<'a>,
}

impl<'a, const S: usize> Instance<'a, S> {
    #[inline(never)]
    pub fn new(puzzle: &Puzzle<S>, arena: &'a Arena) -> Result<Self, Stop> {
        Cpu::detect().run(
            #[inline(always)]
            |_| Self::build(puzzle, arena),
        )
    }

    #[inline(always)]
    fn build(puzzle: &Puzzle<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let board = puzzle.board;
        let ranking = Ranking::new(puzzle, arena)?;
        let placed =
            arena.filled(if puzzle.placed.is_empty() { 0 } else { board.cells() }, None)?;
        for placement in &puzzle.placed {
            placed[placement.cell] = Some(ranking.faces(puzzle.pieces[placement.piece]));
        }
        let mate = |rank: usize| ranking.rank(puzzle.rules.mate(ranking.values[rank]));
        let mates = if puzzle.rules.halves {
            &*arena.filled_with(ranking.values.len(), mate)?
        } else {
            &[]
        };
        let mut instance = Self {
            board,
            values: ranking.values,
            held: ranking.held,
            spare: &[],
            kinds: merge_into_kinds(puzzle, &ranking, arena)?,
            empty_cells: board.cells() - puzzle.placed.len(),
            free_faces: 0,
            rim: puzzle.rules.rim.colour().map(|value| ranking.rank(value)),
            turns: puzzle.rules.turns,
            mates,
            placed,
            ranking,
        };
        (instance.spare, instance.free_faces) = instance.count_spare_and_free_faces(arena)?;
        Ok(instance)
    }

    /// The same puzzle once each rank is replaced by its group. A group's number is its value.
    /// The mates of a group's ranks must all be in one group.
    pub fn merged<'m>(&self, group_of: &[Rank], arena: &'m Arena) -> Result<Instance<'m, S>, Stop> {
        let group = |rank: Rank| group_of[usize::from(rank)];
        let groups = group_of.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let (held, spare) = (arena.filled(groups, 0)?, arena.filled(groups, 0)?);
        for (rank, &group) in group_of.iter().enumerate() {
            held[usize::from(group)] += self.held[rank];
            spare[usize::from(group)] += self.spare[rank];
        }
        let kinds = arena.filled_with(self.kinds.len(), |kind| {
            let (faces, count) = (self.kinds[kind].faces.map(group), self.kinds[kind].count);
            Kind { faces: if self.turns { kind_of(faces) } else { faces }, count }
        })?;
        kinds.sort_unstable_by_key(|kind| kind.faces);
        let mut runs = kinds.chunk_by(|one, other| one.faces == other.faces);
        let kinds = arena.filled_with(runs.clone().count(), |_| {
            let run = runs.next().unwrap_or(kinds);
            Kind { faces: run[0].faces, count: run.iter().map(|kind| kind.count).sum() }
        })?;
        let placed = |cell: usize| self.placed[cell].map(|faces| faces.map(group));
        let values = &*arena.filled_with(groups, |group| group as Value)?;
        let mates = arena.filled(if self.has_halves() { groups } else { 0 }, 0)?;
        for (&own, &mate) in group_of.iter().zip(self.mates) {
            mates[usize::from(own)] = group(mate);
        }
        let has_halves = mates.iter().zip(0..).any(|(&mate, own)| mate != own);
        Ok(Instance {
            mates: if has_halves { mates } else { &[] },
            values,
            held,
            spare,
            kinds,
            rim: self.rim.map(group),
            placed: arena.filled_with(self.placed.len(), placed)?,
            ranking: Ranking { palette: &[], ranks: values, values, held },
            ..*self
        })
    }

    #[inline(always)]
    pub fn has_halves(&self) -> bool {
        !self.mates.is_empty()
    }

    /// The rank that a face of this rank must touch.
    #[inline(always)]
    pub fn mate(&self, rank: Rank) -> Rank {
        self.mates.get(usize::from(rank)).copied().unwrap_or(rank)
    }

    /// How many faces of a rank no inner edge can take, given the number of `faces` of each rank.
    /// That is the odd one of a value that meets itself, or the excess of a half over its mate.
    #[inline(always)]
    pub fn unpaired(&self, rank: usize, faces: impl Fn(usize) -> i32) -> i32 {
        match usize::from(self.mate(rank as Rank)) {
            mate if mate == rank => faces(rank) & 1,
            mate => (faces(rank) - faces(mate)).max(0),
        }
    }

    /// How many spare faces must lie on a free rim, because no inner edge can take them.
    pub fn unpaired_faces(&self) -> usize {
        let unpaired = |rank| self.unpaired(rank, |rank| self.spare[rank]) as usize;
        (0..self.spare.len()).map(unpaired).sum()
    }

    /// Whether there are spare faces for an inner edge that shows this rank on one side.
    #[inline]
    pub fn can_pair(&self, rank: Rank) -> bool {
        let (spare, mate) = (|rank: Rank| self.spare[usize::from(rank)], self.mate(rank));
        if mate == rank { spare(rank) >= 2 } else { spare(rank).min(spare(mate)) >= 1 }
    }

    pub fn has_placed_pieces(&self) -> bool {
        !self.placed.is_empty()
    }

    #[inline]
    pub fn placed_on(&self, cell: usize) -> Option<Faces<S>> {
        self.placed.get(cell).copied().flatten()
    }

    /// The rank that the rim or a placed neighbour requires on each side of a cell.
    #[inline]
    pub fn wanted_around(&self, cell: usize) -> [Option<Rank>; S] {
        let neighbours = self.board.neighbours(cell);
        std::array::from_fn(|side| self.wanted_by(neighbours[side], side))
    }

    /// The rank that is required on `side` by the cell across it, or by the rim if there is no such
    /// cell.
    #[inline]
    pub fn wanted_by(&self, neighbour: Option<usize>, side: usize) -> Option<Rank> {
        match neighbour {
            Some(cell) => {
                self.placed_on(cell).map(|faces| self.mate(faces[Board::<S>::facing(side)]))
            }
            None => self.rim,
        }
    }

    #[inline]
    pub fn piece(&self, faces: Faces<S>) -> Piece<S> {
        faces.map(|rank| self.values[usize::from(rank)])
    }

    /// Translates a piece of the puzzle into ranks.
    pub fn faces(&self, piece: Piece<S>) -> Faces<S> {
        self.ranking.faces(piece)
    }

    /// The index in `kinds` of an unplaced piece.
    pub fn kind_of(&self, piece: Piece<S>) -> usize {
        let faces = if self.turns { kind_of(self.faces(piece)) } else { self.faces(piece) };
        self.kinds.partition_point(|kind| kind.faces < faces)
    }

    /// Lays the placed pieces on `tiling`.
    #[inline]
    pub fn start_tiling(&self, tiling: &mut [Piece<S>]) {
        for (piece, faces) in tiling.iter_mut().zip(self.placed) {
            *piece = faces.map_or([0; S], |faces| self.piece(faces));
        }
    }

    #[inline(always)]
    fn count_spare_and_free_faces(&self, arena: &'a Arena) -> Result<(&'a [i32], usize), Stop> {
        let spare = arena.filled_with(self.held.len(), |rank| self.held[rank] as i32)?;
        let mut rim_faces = self.board.rim_faces();
        for (cell, faces) in self.placed.iter().enumerate() {
            let Some(faces) = faces else { continue };
            for (neighbour, &rank) in self.board.neighbours(cell).into_iter().zip(faces) {
                match neighbour {
                    None => rim_faces -= 1,
                    Some(other) if self.placed[other].is_none() => {
                        spare[usize::from(self.mate(rank))] -= 1
                    }
                    Some(_) => {}
                }
            }
        }
        let Some(rim) = self.rim else { return Ok((spare, rim_faces)) };
        spare[usize::from(rim)] -= rim_faces as i32;
        Ok((spare, 0))
    }
}

/// The translation from values to ranks.
#[derive(Clone, Copy, Debug)]
struct Ranking<'a> {
    /// The distinct values in order, if they are too large to index `ranks` directly. Otherwise
    /// empty.
    palette: &'a [Value],
    ranks: &'a [u32],
    values: &'a [Value],
    held: &'a [u32],
}

impl<'a> Ranking<'a> {
    const DIRECT_VALUES: Value = 4096;

    #[inline(always)]
    fn new<const S: usize>(puzzle: &Puzzle<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let (all_faces, rim) = (puzzle.pieces.as_flattened(), puzzle.rules.rim.colour());
        let largest = all_faces.iter().copied().fold(rim.unwrap_or(0), Value::max);
        let largest = largest.max(puzzle.rules.mate(largest));
        let mut ranking = Self { palette: &[], ranks: &[], values: &[], held: &[] };
        let mut indices = largest as usize + 1;
        if largest >= Self::DIRECT_VALUES {
            ranking.palette = palette(all_faces, puzzle.rules, arena)?;
            indices = ranking.palette.len();
        }

        // A value that only the rim or placed pieces show is marked, so that it gets a rank too.
        // So is the mate of each half, even if no piece shows it.
        const SEEN: u32 = 1 << 31;
        let tallies = arena.filled(indices, 0u32)?;
        all_faces.iter().for_each(|&value| tallies[ranking.index(value)] += 1);
        for value in puzzle.placed.iter().flat_map(|placement| puzzle.pieces[placement.piece]) {
            let tally = &mut tallies[ranking.index(value)];
            *tally = (*tally - 1) | SEEN;
        }
        if let Some(rim) = rim {
            tallies[ranking.index(rim)] |= SEEN;
        }
        if puzzle.rules.halves {
            for &value in all_faces.iter().chain(&rim) {
                tallies[ranking.index(puzzle.rules.mate(value))] |= SEEN;
            }
        }

        let (keys, mut len) = (arena.filled(indices, 0)?, 0);
        for (index, &tally) in tallies.iter().enumerate() {
            keys[len] = u64::from(tally & !SEEN) << 32 | index as u64;
            len += usize::from(tally != 0);
        }
        sort(&mut keys[..len]);
        let (ranks, (values, held)) = (tallies, arena.filled(2 * len, 0)?.split_at_mut(len));
        for (rank, (&key, (value, held))) in
            keys.iter().zip(values.iter_mut().zip(&mut *held)).enumerate()
        {
            let index = key as u32;
            *value = ranking.palette.get(index as usize).copied().unwrap_or(index);
            (*held, ranks[index as usize]) = ((key >> 32) as u32, rank as u32);
        }
        Ok(Self { ranks, values, held, ..ranking })
    }

    #[inline(always)]
    fn index(&self, value: Value) -> usize {
        if self.palette.is_empty() {
            return value as usize;
        }
        self.palette.partition_point(|&other| other < value)
    }

    #[inline(always)]
    fn rank(&self, value: Value) -> Rank {
        self.ranks[self.index(value)] as Rank
    }

    #[inline(always)]
    fn faces<const S: usize>(&self, piece: Piece<S>) -> Faces<S> {
        std::array::from_fn(|side| self.rank(piece[side]))
    }
}

/// The distinct values in order, with the rim's and their mates among them.
fn palette<'a>(faces: &[Value], rules: Rules, arena: &'a Arena) -> Result<&'a [Value], Stop> {
    let shown = faces.iter().copied().chain(rules.rim.colour());
    let mates = shown.clone().filter(|_| rules.halves).map(|value| rules.mate(value));
    let most = (faces.len() + 1) * (1 + usize::from(rules.halves));
    let values = arena.collect(most, shown.chain(mates))?;
    values.sort_unstable();
    let distinct = values.chunk_by(Value::eq).map(|run| run[0]);
    Ok(arena.collect(distinct.clone().count(), distinct)?)
}

#[inline(always)]
fn merge_into_kinds<'a, const S: usize>(
    puzzle: &Puzzle<S>,
    ranking: &Ranking,
    arena: &'a Arena,
) -> Result<&'a [Kind<S>], Stop> {
    let unpack = |key: u64| std::array::from_fn(|side| (key >> (16 * (S - 1 - side))) as Rank);
    let keys = arena.filled(puzzle.pieces.len(), 0)?;
    for (key, &piece) in keys.iter_mut().zip(&puzzle.pieces) {
        let mut turn =
            piece.iter().fold(0, |key, &value| key << 16 | u64::from(ranking.rank(value)));
        *key = turn;
        for _ in (1..S).filter(|_| S == 3 || puzzle.rules.turns) {
            turn = turn >> 16 | (turn & 0xffff) << (16 * (S - 1));
            *key = turn.min(*key);
        }
    }
    // Placed pieces get the smallest key, so they sort to the front, where they are skipped.
    puzzle.placed.iter().for_each(|placement| keys[placement.piece] = 0);
    if (FEW_KEYS + 1..=MAX_RADIX_KEYS).contains(&keys.len()) {
        radix::sort(keys, |&key| unpack(key), ranking.values.len(), arena)?;
    } else {
        sort(keys);
    }
    let keys = &keys[puzzle.placed.len()..];
    // A large puzzle may have far fewer kinds than pieces, so its kinds are counted before they get
    // memory.
    let changes = || keys.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let most = if keys.len() > FEW_KEYS { changes() + 1 } else { keys.len() };
    let kinds = arena.filled(most, Kind { faces: [0; S], count: 0 })?;
    let (mut len, mut count, mut last) = (0, 0, None);
    for &key in keys {
        let is_new = last.replace(key) != Some(key);
        (len, count) = (len + usize::from(is_new), select_unpredictable(is_new, 1, count + 1));
        kinds[len - 1] = Kind { faces: unpack(key), count };
    }
    Ok(&kinds[..len])
}

const FEW_KEYS: usize = 40;

/// A radix sort copies its keys, which would add to the peak memory of the largest pyramids.
const MAX_RADIX_KEYS: usize = 1 << 16;

/// Sorts keys below 2^63.
#[inline(always)]
fn sort(keys: &mut [u64]) {
    match keys.len() {
        ..=12 => sort_by_counting::<12>(keys),
        13..=16 => sort_by_counting::<16>(keys),
        17..=FEW_KEYS => sort_by_counting::<FEW_KEYS>(keys),
        _ => keys.sort_unstable(),
    }
}

/// Sorts at most `N` keys without a branch: each key takes the first free place after the smaller
/// keys.
#[inline(always)]
fn sort_by_counting<const N: usize>(keys: &mut [u64]) {
    let padded: [i64; N] =
        std::array::from_fn(|at| keys.get(at).map_or(i64::MAX, |&key| key as i64));
    let mut taken = 0u64;
    for &key in &padded[..keys.len()] {
        let smaller = padded.iter().filter(|&&other| other < key).count();
        let place = smaller + (taken >> smaller).trailing_ones() as usize;
        taken |= 1 << place;
        keys[place] = key as u64;
    }
}
