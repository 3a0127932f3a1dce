//! Pyramids that the textbook backtracker cannot finish, and that a simple speed-up makes easy.
//!
//! Each has three pieces with two values that appear nowhere else, so these pieces fit only in the
//! corners. They are listed in the middle. From whichever end it reads the list, the textbook
//! therefore puts another piece on the apex, and must try every arrangement of the rest before it
//! takes that piece back. That takes far longer than the time limit, whatever the machine's load.

use puzzle::random::Random;
use puzzle::{Board, Piece, Puzzle, Value, turned};

const CORNERS: usize = 3;
/// Each corner has two outer faces.
const CORNER_VALUES: usize = 2 * CORNERS;
/// How many values the other faces show. With so few, even an unlucky search that has the speed-ups
/// is short.
const COMMON_VALUES: usize = 3;

/// A pyramid whose other pieces are all alike. Trying identical pieces once solves it at once.
pub fn for_identical_pieces(rows: usize, values: usize, random: &mut Random) -> Puzzle<3> {
    let palette = palette(values, random);
    let mut puzzle = planted(rows, &palette, |side| palette[CORNER_VALUES + side]);
    move_corners_to_middle(&mut puzzle);
    puzzle
}

/// A pyramid of varied pieces. Trying rare values first puts a corner on the apex, after which
/// solutions are plentiful.
pub fn for_rare_values(rows: usize, values: usize, random: &mut Random) -> Puzzle<3> {
    let palette = palette(values, random);
    let common = &palette[CORNER_VALUES..CORNER_VALUES + COMMON_VALUES];
    let mut puzzle = planted(rows, &palette, |_| common[random.below(common.len())]);
    random.shuffle(&mut puzzle.pieces[..rows * rows - CORNERS]);
    move_corners_to_middle(&mut puzzle);
    puzzle.pieces.iter_mut().for_each(|piece| *piece = turned(*piece, random.below(3)));
    puzzle
}

fn move_corners_to_middle(puzzle: &mut Puzzle<3>) {
    puzzle.pieces.rotate_right(puzzle.board.cells() / 2);
}

/// The first `values` values, shuffled.
pub fn palette(values: usize, random: &mut Random) -> Vec<Value> {
    let mut palette: Vec<Value> = (0..values as Value).collect();
    random.shuffle(&mut palette);
    palette
}

/// A solved pyramid, listed with its corners last. The corners' outer faces take the first values
/// of the palette, and `common` gives the value of every other edge from its side.
fn planted(rows: usize, palette: &[Value], mut common: impl FnMut(usize) -> Value) -> Puzzle<3> {
    let board = Board::pyramid(rows);
    let is_corner = |cell| board.neighbours(cell).iter().flatten().count() == 1;
    let (mut tiling, mut corner_faces) = (Vec::<Piece<3>>::new(), 0);
    for cell in 0..board.cells() {
        let piece = std::array::from_fn(|side| match board.neighbours(cell)[side] {
            Some(earlier) if earlier < cell => tiling[earlier][Board::<3>::facing(side)],
            None if is_corner(cell) => {
                corner_faces += 1;
                palette[corner_faces - 1]
            }
            _ => common(side),
        });
        tiling.push(piece);
    }
    let mut cells: Vec<usize> = (0..board.cells()).collect();
    cells.sort_by_key(|&cell| is_corner(cell));
    Puzzle::new(board, cells.into_iter().map(|cell| tiling[cell]).collect())
}
