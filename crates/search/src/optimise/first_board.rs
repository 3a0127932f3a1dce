//! Makes a first legal board: the rim shows its colour, and the rest is left to chance.

use crate::sorting::sort_by_key;
use puzzle::random::Random;
use puzzle::{Piece, Puzzle};

/// Why no arrangement shows the right colour all along the rim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRim {
    /// The piece placed on this cell shows another colour on the rim.
    Placed { cell: usize },
    /// The empty cells with at least `rim_sides` sides on the rim outnumber the pieces that fit.
    Shortage { rim_sides: usize, pieces: usize, cells: usize },
    /// Pieces may not turn, and the other cells need all those that fit this one.
    Unserved { cell: usize },
}

/// A random tiling with a right rim, and the placed pieces in place.
///
/// A piece that turns, and fits a cell, also fits every cell with fewer sides on the rim. So serving the
/// cells with the most such sides first fails only when nothing can succeed.
#[inline(never)]
pub fn random_tiling<const S: usize>(
    puzzle: &Puzzle<S>,
    random: &mut Random,
) -> Result<Vec<Piece<S>>, NoRim> {
    let board = puzzle.board;
    let mut tiling = vec![[0; S]; board.cells()];
    for placement in &puzzle.placed {
        tiling[placement.cell] = puzzle.pieces[placement.piece];
        if !suits_the_rim(puzzle, placement.cell, tiling[placement.cell]) {
            return Err(NoRim::Placed { cell: placement.cell });
        }
    }
    let rim_side_count = |cell: u32| rim_sides(puzzle, cell as usize).count_ones() as usize;
    let mut cells = empty_cells(puzzle);
    if puzzle.rules.rim.colour().is_some() {
        sort_by_key(&mut cells, |&cell| (S - rim_side_count(cell)) as u32);
    }
    let mut pieces: Vec<Piece<S>> = puzzle.unplaced().map(|(_, piece)| piece).collect();
    random.shuffle(&mut pieces);
    if !puzzle.rules.turns {
        return serve_unturned(puzzle, &cells, pieces, &mut tiling).map(|()| tiling);
    }

    let mut served = 0;
    for alike in cells.chunk_by(|&one, &other| rim_side_count(one) == rim_side_count(other)) {
        let (mut candidate, cells) = (served, served + alike.len());
        for &cell in alike {
            let sides = rim_sides(puzzle, cell as usize);
            let fits = |&pose: &Piece<S>| sides & !rim_faces(puzzle, pose) == 0;
            let laid = |piece| puzzle.rules.poses(piece).map(|(_, pose)| pose).find(fits);
            let (index, piece) = (candidate..pieces.len())
                .find_map(|index| Some((index, laid(pieces[index])?)))
                .ok_or_else(|| NoRim::Shortage {
                    rim_sides: rim_side_count(cell),
                    pieces: served,
                    cells,
                })?;
            tiling[cell as usize] = piece;
            pieces.swap(served, index);
            (served, candidate) = (served + 1, index + 1);
        }
    }
    Ok(tiling)
}

/// Gives each cell a piece that fits it unturned, by a maximum flow. Cells are grouped by their
/// sides on the rim, and pieces by their faces of the rim's colour.
fn serve_unturned<const S: usize>(
    puzzle: &Puzzle<S>,
    cells: &[u32],
    pieces: Vec<Piece<S>>,
    tiling: &mut [Piece<S>],
) -> Result<(), NoRim> {
    let mut stock: [Vec<Piece<S>>; SETS] = Default::default();
    pieces.into_iter().for_each(|piece| stock[rim_faces(puzzle, piece)].push(piece));
    let mut flow = Flow { left: stock.each_ref().map(Vec::len), given: [[0; SETS]; SETS] };
    let cells = cells.iter().map(|&cell| (cell as usize, rim_sides(puzzle, cell as usize)));
    if let Some((cell, _)) = cells.clone().find(|&(_, sides)| !flow.augment(sides, &mut 0)) {
        return Err(NoRim::Unserved { cell });
    }
    for (cell, sides) in cells {
        let faces = flow.given[sides].iter().position(|&count| count > 0).unwrap_or(0);
        flow.given[sides][faces] -= 1;
        tiling[cell] = stock[faces].pop().expect("the flow gives no more than is in stock");
    }
    Ok(())
}

/// How many sets of sides there are.
const SETS: usize = 16;

struct Flow {
    /// For each set of faces that show the rim's colour, how many such pieces are unused.
    left: [usize; SETS],
    /// For each set of a cell's sides on the rim, how many pieces of each such group it was given.
    given: [[usize; SETS]; SETS],
}

impl Flow {
    /// Finds one more piece for cells with these `sides`, perhaps from cells that can take another.
    fn augment(&mut self, sides: usize, tried: &mut u32) -> bool {
        for faces in (0..SETS).filter(|faces| sides & !faces == 0) {
            if *tried >> faces & 1 == 1 {
                continue;
            }
            *tried |= 1 << faces;
            if self.left[faces] > 0 {
                self.left[faces] -= 1;
            } else if let Some(other) =
                (0..SETS).find(|&other| self.given[other][faces] > 0 && self.augment(other, tried))
            {
                self.given[other][faces] -= 1;
            } else {
                continue;
            }
            self.given[sides][faces] += 1;
            return true;
        }
        false
    }
}

/// The cells without a placed piece, in order.
pub fn empty_cells<const S: usize>(puzzle: &Puzzle<S>) -> Vec<u32> {
    let mut is_empty = vec![true; puzzle.board.cells()];
    puzzle.placed.iter().for_each(|placement| is_empty[placement.cell] = false);
    (0..puzzle.board.cells() as u32).filter(|&cell| is_empty[cell as usize]).collect()
}

pub fn suits_the_rim<const S: usize>(puzzle: &Puzzle<S>, cell: usize, piece: Piece<S>) -> bool {
    rim_sides(puzzle, cell) & !rim_faces(puzzle, piece) == 0
}

/// A bit for each side of a cell that must show the rim's colour.
#[inline(never)]
fn rim_sides<const S: usize>(puzzle: &Puzzle<S>, cell: usize) -> usize {
    let around = |_| bits(puzzle.board.neighbours(cell).map(|other| other.is_none()));
    puzzle.rules.rim.colour().map_or(0, around)
}

/// A bit for each face of a piece that shows the rim's colour.
fn rim_faces<const S: usize>(puzzle: &Puzzle<S>, piece: Piece<S>) -> usize {
    bits(piece.map(|face| Some(face) == puzzle.rules.rim.colour()))
}

fn bits<const S: usize>(flags: [bool; S]) -> usize {
    flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | usize::from(flag))
}
