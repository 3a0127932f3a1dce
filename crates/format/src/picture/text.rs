//! A picture in characters. The walls of a conflict are drawn as stars.

use super::canvas::{Canvas, Ink};
use super::palette::paint;
use super::{Picture, Tile};
use puzzle::{Board, Puzzle};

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
                if Board::<S>::IS_PYRAMID {
                    pen.number(x + pen.width / 2, pen.height + 1, Some(tile));
                }
            }
            emit(&pen.canvas.take(0))?;
        }
    }
    Ok(())
}

struct Pen<'a, const S: usize> {
    canvas: Canvas,
    notation: &'a Puzzle<S>,
    /// The columns from one wall of a cell to the next.
    width: usize,
    /// The lines from the top wall of a cell to its bottom wall.
    height: usize,
}

impl<'a, const S: usize> Pen<'a, S> {
    const SQUARE_HEIGHT: usize = 4;
    /// A triangle has the name of its cell this many lines from its tip, and its number on the next.
    const NAME_LINE: usize = 2;

    /// Cells are made just large enough for the longest label.
    fn new(picture: &'a Picture<S>, has_colour: bool) -> Self {
        let longest = picture.longest_label;
        let (width, height) = if Board::<S>::IS_PYRAMID {
            // Line k from the tip has room for 2k - 1 characters, and holds two labels and a space.
            let has_numbers = picture.cells.iter().flatten().any(|tile| tile.number.is_some());
            let sides_line = (longest + 1).max(Self::NAME_LINE + 1 + usize::from(has_numbers));
            (2 * (sides_line + 2), sides_line + 2)
        } else {
            let across = 2 * longest + digits(picture.board.cells()) + 4;
            (across.next_multiple_of(2), Self::SQUARE_HEIGHT)
        };
        Self { canvas: Canvas::new(has_colour), notation: &picture.notation, width, height }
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
            self.canvas.put(0, self.height.div_ceil(2), &number, Ink::Plain);
            let cells = &picture.cells[board.cell(row, 0)..board.cell(row + 1, 0)];
            for (col, tile) in cells.iter().enumerate() {
                let x = margin + picture.half_cells_before(row, col) * self.width / 2;
                self.cell(x, col % 2 == 1, tile.as_ref());
                if Board::<S>::IS_PYRAMID {
                    // Only three characters fit, so a large pyramid has its rows in the margin alone.
                    let row = if board.cols() + base > 10 {
                        String::new()
                    } else {
                        (row + base).to_string()
                    };
                    let name = format!("{row},{}", col + base);
                    let centre = x + self.width / 2;
                    self.canvas.put_centred(
                        centre,
                        self.line(col % 2 == 1, Self::NAME_LINE),
                        &name,
                        Ink::Faint,
                    );
                    self.number(
                        centre,
                        self.line(col % 2 == 1, Self::NAME_LINE + 1),
                        tile.as_ref(),
                    );
                }
            }
            // The next row draws on the bottom wall too.
            emit(&self.canvas.take(usize::from(row + 1 < board.rows())))?;
        }
        Ok(())
    }

    fn cell(&mut self, x: usize, is_odd_column: bool, tile: Option<&Tile<S>>) {
        if Board::<S>::IS_PYRAMID {
            self.triangle(x, is_odd_column, tile)
        } else {
            self.square(x, tile)
        }
    }

    /// The line of a triangle that lies this far from its tip.
    fn line(&self, points_down: bool, from_tip: usize) -> usize {
        if points_down { self.height - from_tip } else { from_tip }
    }

    /// The number of characters in the label of one side.
    fn length(&self, tile: &Tile<S>, side: usize) -> usize {
        self.notation.label(tile.faces[side]).chars().count()
    }

    fn square(&mut self, x: usize, tile: Option<&Tile<S>>) {
        let is_marked = |side: usize| tile.is_some_and(|tile| tile.is_marked[side]);
        let (centre, right) = (x + self.width / 2, x + self.width);
        self.flat_wall(x, 0, is_marked(0));
        self.flat_wall(x, self.height, is_marked(2));
        for y in 1..self.height {
            self.wall(right, y, "|", is_marked(1));
            self.wall(x, y, "|", is_marked(3));
        }
        let Some(tile) = tile else { return };
        let length = |side: usize| self.length(tile, side);
        let [west, east] = [x + 1 + length(3) / 2, right - length(1).div_ceil(2)];
        self.faces(tile, &[(centre, 1), (east, 2), (centre, 3), (west, 2)]);
        self.number(centre, 2, Some(tile));
    }

    fn triangle(&mut self, x: usize, points_down: bool, tile: Option<&Tile<S>>) {
        let is_marked = |side: usize| tile.is_some_and(|tile| tile.is_marked[side]);
        let (centre, height) = (x + self.width / 2, self.height);
        // Side 0 rises to the right and side 1 falls, whichever way the cell points.
        let is_on_right = |side: usize| (side == 0) == points_down;
        let across = |side, by: usize| if is_on_right(side) { centre + by } else { centre - by };
        self.wall(centre, self.line(points_down, 0), "+", false);
        for from_tip in 1..height {
            let y = self.line(points_down, from_tip);
            self.wall(across(0, from_tip), y, "/", is_marked(0));
            self.wall(across(1, from_tip), y, "\\", is_marked(1));
        }
        self.flat_wall(x, self.line(points_down, height), is_marked(2));
        let Some(tile) = tile else { return };
        // The labels of the slanting sides touch their walls.
        let [first, second] = [0, 1].map(|side| {
            let (wall, length) = (across(side, height - 2), self.length(tile, side));
            let x =
                if is_on_right(side) { wall - length.div_ceil(2) } else { wall + 1 + length / 2 };
            (x, self.line(points_down, height - 2))
        });
        self.faces(tile, &[first, second, (centre, self.line(points_down, height - 1))]);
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
            let ink = Ink::Painted(paint(self.notation, value));
            self.canvas.put_centred(x, y, &self.notation.label(value), ink);
        }
    }

    fn number(&mut self, x: usize, y: usize, tile: Option<&Tile<S>>) {
        if let Some(number) = tile.and_then(|tile| tile.number) {
            self.canvas.put_centred(x, y, &format!("#{number}"), Ink::Plain);
        }
    }
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}
