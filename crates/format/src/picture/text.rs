//! A picture in characters. The walls of a conflict are drawn as stars.

use super::canvas::{Canvas, Ink};
use super::palette::colour;
use super::{Picture, Tile};
use crate::names::label;
use puzzle::Board;

/// Unplaced pieces wrap at this column.
const PAGE_WIDTH: usize = 80;

/// Gives `emit` the caption, the board and the unplaced pieces, a few lines at a time.
pub fn draw<const S: usize, E>(
    picture: &Picture<S>,
    has_colour: bool,
    emit: &mut impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut pen = Pen::new(picture, has_colour);
    emit(format!("{}\n", picture.caption).as_bytes())?;
    if !picture.cells.is_empty() {
        emit(b"\n")?;
        pen.board(picture, emit)?;
    }
    if !picture.unplaced.is_empty() {
        let heading = format!("\n{}\n", picture.heading);
        emit(if picture.cells.is_empty() { b"\n" } else { heading.as_bytes() })?;
        let step = pen.width + 2;
        for tiles in picture.unplaced.chunks((PAGE_WIDTH / step).max(1)) {
            for (x, tile) in (0..).step_by(step).zip(tiles) {
                pen.cell(x, false, Some(tile));
            }
            emit(&pen.canvas.take(0))?;
        }
    }
    Ok(())
}

struct Pen<const S: usize> {
    canvas: Canvas,
    /// From one wall of a cell to the next.
    width: usize,
}

impl<const S: usize> Pen<S> {
    const HEIGHT: usize = if S == 3 { 5 } else { 4 };

    fn new(picture: &Picture<S>, has_colour: bool) -> Self {
        let tiles = picture.cells.iter().flatten().chain(&picture.unplaced);
        let longest = label::<S>(tiles.flat_map(|tile| tile.faces).max().unwrap_or(0)).len();
        let across_square = 2 * longest + digits(picture.board.cells()) + 4;
        let width = if S == 3 { 10 } else { across_square.next_multiple_of(2) };
        Self { canvas: Canvas::new(has_colour), width }
    }

    fn board<E>(
        &mut self,
        picture: &Picture<S>,
        emit: &mut impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Picture { board, base, .. } = *picture;
        let margin = digits(board.rows() - 1 + base) + 1;
        if !Board::<S>::IS_PYRAMID {
            for col in 0..board.cols() {
                let centre = margin + col * self.width + self.width / 2;
                self.canvas.put_centred(centre, 0, &(col + base).to_string(), Ink::Plain);
            }
            emit(&self.canvas.take(0))?;
        }
        for row in 0..board.rows() {
            let number = format!("{:>1$}", row + base, margin - 1);
            self.canvas.put(0, Self::HEIGHT.div_ceil(2), &number, Ink::Plain);
            let cells = &picture.cells[board.cell(row, 0)..board.cell(row + 1, 0)];
            for (col, tile) in cells.iter().enumerate() {
                let halves = if S == 3 { board.rows() - 1 - row + col } else { 2 * col };
                let x = margin + halves * self.width / 2;
                self.cell(x, col % 2 == 1, tile.as_ref());
                if Board::<S>::IS_PYRAMID {
                    // Three characters fit. The row also stands in the margin.
                    let row = if board.cols() + base > 10 {
                        String::new()
                    } else {
                        (row + base).to_string()
                    };
                    let name = format!("{row},{}", col + base);
                    self.canvas.put_centred(x + self.width / 2, 2 + col % 2, &name, Ink::Faint);
                }
            }
            // The next row draws on the bottom wall too.
            emit(&self.canvas.take(usize::from(row + 1 < board.rows())))?;
        }
        Ok(())
    }

    fn cell(&mut self, x: usize, is_odd_column: bool, tile: Option<&Tile<S>>) {
        match tile {
            Some(tile) if Board::<S>::IS_PYRAMID => self.triangle(x, is_odd_column, tile),
            _ => self.square(x, tile),
        }
    }

    fn square(&mut self, x: usize, tile: Option<&Tile<S>>) {
        let is_marked = |side: usize| tile.is_some_and(|tile| tile.is_marked[side]);
        let (centre, right) = (x + self.width / 2, x + self.width);
        self.flat_wall(x, 0, is_marked(0));
        self.flat_wall(x, Self::HEIGHT, is_marked(2));
        for y in 1..Self::HEIGHT {
            self.wall(right, y, "|", is_marked(1));
            self.wall(x, y, "|", is_marked(3));
        }
        let Some(tile) = tile else { return };
        let length = |side: usize| label::<S>(tile.faces[side]).len();
        let [west, east] = [x + 1 + length(3) / 2, right - length(1).div_ceil(2)];
        self.faces(tile, &[(centre, 1), (east, 2), (centre, 3), (west, 2)]);
        self.number(centre, 2, tile);
    }

    fn triangle(&mut self, x: usize, points_down: bool, tile: &Tile<S>) {
        let centre = x + self.width / 2;
        let line = |from_tip: usize| if points_down { Self::HEIGHT - from_tip } else { from_tip };
        // Side 0 rises to the right and side 1 falls, whichever way the cell points.
        let across = |side: usize, by: usize| match (side == 0) == points_down {
            true => centre + by,
            false => centre - by,
        };
        self.wall(centre, line(0), "+", false);
        for from_tip in 1..Self::HEIGHT {
            self.wall(across(0, from_tip), line(from_tip), "/", tile.is_marked[0]);
            self.wall(across(1, from_tip), line(from_tip), "\\", tile.is_marked[1]);
        }
        self.flat_wall(x, line(Self::HEIGHT), tile.is_marked[2]);
        self.faces(tile, &[(across(0, 2), line(3)), (across(1, 2), line(3)), (centre, line(4))]);
        self.number(centre, Self::HEIGHT + 1, tile);
    }

    fn flat_wall(&mut self, x: usize, y: usize, is_marked: bool) {
        for x in x + 1..x + self.width {
            self.wall(x, y, "-", is_marked);
        }
        self.wall(x, y, "+", false);
        self.wall(x + self.width, y, "+", false);
    }

    fn wall(&mut self, x: usize, y: usize, stroke: &str, is_marked: bool) {
        let (stroke, ink) = if is_marked { ("*", Ink::Alarm) } else { (stroke, Ink::Faint) };
        self.canvas.put(x, y, stroke, ink);
    }

    fn faces(&mut self, tile: &Tile<S>, spots: &[(usize, usize)]) {
        for (&(x, y), value) in spots.iter().zip(tile.faces) {
            self.canvas.put_centred(x, y, &label::<S>(value), Ink::On(colour(value, tile.rim)));
        }
    }

    fn number(&mut self, x: usize, y: usize, tile: &Tile<S>) {
        if let Some(number) = tile.number {
            self.canvas.put_centred(x, y, &format!("#{number}"), Ink::Plain);
        }
    }
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}
