//! Pictures as one SVG document. Faces carry labels and conflicts a cross, so grey prints work.

use std::fmt::Arguments;

use super::palette::colour;
use super::{Picture, Tile};
use crate::names::label;
use puzzle::Board;

type Point = [f64; 2];

const MARGIN: f64 = 16.0;
/// The room for a line of text, or for the coordinates beside a board.
const LINE: f64 = 28.0;
const GAP: f64 = 12.0;
const MIN_WIDTH: f64 = 480.0;
const INK: &str = "#222";
const FAINT: &str = "#666";
const ALARM: &str = "#c00";

/// A page on which pictures stand one under another.
#[derive(Default)]
pub struct Sheet {
    body: String,
    width: f64,
    height: f64,
    pieces: usize,
}

impl Sheet {
    /// The largest grid. Viewers already struggle with it.
    const MAX_PIECES: usize = Board::MAX_SIDE * Board::MAX_SIDE;

    pub fn add<const S: usize>(&mut self, picture: &Picture<S>) -> Result<(), String> {
        self.pieces += picture.board.cells();
        if self.pieces > Self::MAX_PIECES {
            return Err(format!("an SVG picture holds at most {} pieces", Self::MAX_PIECES));
        }
        self.add_text(&picture.caption);
        if !picture.cells.is_empty() {
            self.board(picture);
            if !picture.unplaced.is_empty() {
                self.add_text(&picture.heading);
            }
        }
        self.unplaced(&picture.unplaced);
        Ok(())
    }

    pub fn add_text(&mut self, text: &str) {
        const LETTER_WIDTH: f64 = 9.0;
        let (y, escaped) = (self.height + 18.0, text.replace('&', "&amp;").replace('<', "&lt;"));
        self.element(format_args!(
            r#"text y="{y:.1}" font-size="15" text-anchor="start">{escaped}</text"#
        ));
        self.advance([LETTER_WIDTH * text.len() as f64, LINE]);
    }

    /// The document, unless nothing was added.
    pub fn finish(self) -> Option<String> {
        let [width, height] = [self.width, self.height].map(|size| (size + 2.0 * MARGIN).ceil());
        let head = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" fill="white"/>
<g transform="translate({MARGIN} {MARGIN})" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">
"#
        );
        (!self.body.is_empty()).then(|| head + &self.body + "</g>\n</svg>\n")
    }

    fn board<const S: usize>(&mut self, picture: &Picture<S>) {
        let Picture { board, base, .. } = *picture;
        let [width, height] = Outline::<S>::SIZE;
        let top = self.height + if Board::<S>::IS_PYRAMID { 0.0 } else { LINE * 0.75 };
        let outline = |cell| {
            let (row, col) = board.position(cell);
            let halves = if S == 3 { board.rows() - 1 - row + col } else { 2 * col };
            let corner = [LINE + halves as f64 * width / 2.0, top + row as f64 * height];
            Outline::<S>::new(corner, col % 2 == 1)
        };
        for row in 0..board.rows() {
            let [x, y] = outline(board.cell(row, 0)).centre;
            self.text([x - width / 2.0 - LINE / 2.0, y], 13.0, FAINT, &(row + base).to_string());
        }
        for col in (0..board.cols()).filter(|_| !Board::<S>::IS_PYRAMID) {
            self.text([outline(col).centre[0], top - 12.0], 13.0, FAINT, &(col + base).to_string());
        }
        let cells = || picture.cells.iter().enumerate();
        for (cell, _) in cells().filter(|(_, tile)| tile.is_none()) {
            self.polygon(&outline(cell).corners, format_args!(r##"fill="#f7f7f7" stroke="#bbb""##));
        }
        let tiles = || cells().filter_map(|(cell, tile)| Some((outline(cell), tile.as_ref()?)));
        tiles().for_each(|(outline, tile)| self.tile(&outline, tile));
        for (cell, _) in cells().filter(|_| Board::<S>::IS_PYRAMID) {
            let ((row, col), Outline { corners, centre }) = (board.position(cell), outline(cell));
            let name = format!("{},{}", row + base, col + base);
            let (spot, size) =
                (between(centre, corners[1], 0.42), if name.len() > 4 { 7.5 } else { 9.0 });
            self.disc(spot, 10.0, FAINT, 0.4);
            self.text(spot, size, FAINT, &name);
        }
        for (outline, tile) in tiles() {
            (0..S)
                .filter(|&side| tile.is_marked[side])
                .for_each(|side| self.mark(outline.edge(side)));
        }
        let across = if Board::<S>::IS_PYRAMID { board.rows() } else { board.cols() };
        let bottom = top + board.rows() as f64 * height;
        self.advance([LINE + across as f64 * width, bottom + GAP - self.height]);
    }

    fn unplaced<const S: usize>(&mut self, tiles: &[Tile<S>]) {
        let [width, height] = Outline::<S>::SIZE.map(|size| size + GAP);
        let per_row = ((self.width.max(MIN_WIDTH) / width) as usize).max(tiles.len().isqrt());
        for row in tiles.chunks(per_row) {
            for (index, tile) in row.iter().enumerate() {
                self.tile(&Outline::new([index as f64 * width, self.height], false), tile);
            }
            let numbers_below = if S == 3 { 14.0 } else { 0.0 };
            self.advance([row.len() as f64 * width - GAP, height + numbers_below]);
        }
    }

    fn tile<const S: usize>(&mut self, outline: &Outline<S>, tile: &Tile<S>) {
        for (side, value) in tile.faces.into_iter().enumerate() {
            let ([from, to], [red, green, blue]) = (outline.edge(side), colour(value, tile.rim));
            let style = format_args!(
                r##"fill="#{red:02x}{green:02x}{blue:02x}" stroke="{FAINT}" stroke-width=".4""##
            );
            self.polygon(&[from, to, outline.centre], style);
            let (text, spot) = (label::<S>(value), between(from, to, 0.5));
            let size =
                (40.0 / text.len() as f64).min(14.0).floor() - f64::from(text.len() > 2) * 2.0;
            self.text(between(outline.centre, spot, Outline::<S>::LABEL), size, "black", &text);
        }
        let style = format_args!(r#"fill="none" stroke="{INK}" stroke-width="1.6""#);
        self.polygon(&outline.corners, style);
        let (Some(number), [x, y]) = (tile.number, outline.centre) else { return };
        if Board::<S>::IS_PYRAMID {
            self.text([x, outline.corners[0][1] + 12.0], 12.0, FAINT, &format!("#{number}"));
        } else {
            self.disc([x, y], 11.0, FAINT, 0.4);
            let text = number.to_string();
            self.text([x, y], (32.0 / text.len() as f64).min(10.0), FAINT, &text);
        }
    }

    fn mark(&mut self, [from, to]: [Point; 2]) {
        self.polygon(&[from, to], format_args!(r#"stroke="{ALARM}" stroke-width="4.5""#));
        let [x, y] = between(from, to, 0.5);
        self.disc([x, y], 6.0, ALARM, 1.5);
        self.element(format_args!(
            r#"path d="M{x:.1} {y:.1}m-2.6-2.6l5.2 5.2m0-5.2l-5.2 5.2" stroke="{ALARM}" stroke-width="1.8"/"#
        ));
    }

    fn disc(&mut self, [x, y]: Point, radius: f64, stroke: &str, thickness: f64) {
        self.element(format_args!(
            r#"circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="white" stroke="{stroke}" stroke-width="{thickness}"/"#
        ));
    }

    fn polygon(&mut self, points: &[Point], style: Arguments) {
        let points: Vec<String> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        self.element(format_args!(r#"polygon points="{}" {style}/"#, points.join(" ")));
    }

    /// Letters and digits, centred on a point without `dominant-baseline`, which converters ignore.
    fn text(&mut self, [x, y]: Point, size: f64, fill: &str, text: &str) {
        let y = y + 0.36 * size;
        self.element(format_args!(
            r#"text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{fill}">{text}</text"#
        ));
    }

    fn element(&mut self, inside: Arguments) {
        self.body += &format!("<{inside}>\n");
    }

    /// Moves down past something of this size.
    fn advance(&mut self, [width, height]: Point) {
        self.width = self.width.max(width);
        self.height += height;
    }
}

/// The outline of a cell. Side `s` runs from corner `s` to the next.
struct Outline<const S: usize> {
    corners: [Point; S],
    centre: Point,
}

impl<const S: usize> Outline<S> {
    const SIZE: Point = if S == 3 { [104.0, 90.0] } else { [80.0, 80.0] };
    /// Where a label stands, on the way from the centre to its side.
    const LABEL: f64 = if S == 3 { 0.52 } else { 0.62 };

    fn new([x, y]: Point, is_odd_column: bool) -> Self {
        let unit: &[Point] = match (Board::<S>::IS_PYRAMID, is_odd_column) {
            (true, false) => &[[0.0, 1.0], [0.5, 0.0], [1.0, 1.0]],
            (true, true) => &[[1.0, 0.0], [0.5, 1.0], [0.0, 0.0]],
            (false, _) => &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
        };
        let [width, height] = Self::SIZE;
        let corners = std::array::from_fn(|at| [x + unit[at][0] * width, y + unit[at][1] * height]);
        let mean = |axis: usize| corners.iter().map(|at: &Point| at[axis]).sum::<f64>() / S as f64;
        Self { corners, centre: [mean(0), mean(1)] }
    }

    fn edge(&self, side: usize) -> [Point; 2] {
        [self.corners[side], self.corners[(side + 1) % S]]
    }
}

fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
