//! Pictures as one SVG document. Each face has a label and each conflict a cross, so that a grey
//! print loses nothing.

use std::fmt::Arguments;

use super::palette::{BLANK, Paint, hex, paint};
use super::{Picture, Tile};
use puzzle::{Board, Value};

type Point = [f64; 2];

const MARGIN: f64 = 16.0;
/// The room for a line of text, or for the coordinates beside a board.
const LINE: f64 = 28.0;
const GAP: f64 = 12.0;
const MIN_WIDTH: f64 = 480.0;
const INK: &str = "#222";
const FAINT: &str = "#666";
const ALARM: &str = "#c00";

/// A label of up to this many characters fits a cell of the usual size, and is written upright.
const SHORT_LABEL: usize = 3;

/// What is drawn besides the pieces. A picture for the statement of an exercise may want less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Annotations {
    /// The lines of text above the board and above the unplaced pieces.
    pub caption: bool,
    /// The labels of faces, the numbers of pieces, and the coordinates.
    pub labels: bool,
}

impl Default for Annotations {
    fn default() -> Self {
        Self { caption: true, labels: true }
    }
}

/// A page on which pictures stand one under another.
#[derive(Default)]
pub struct Sheet {
    annotations: Annotations,
    body: String,
    width: f64,
    height: f64,
    pieces: usize,
}

impl Sheet {
    /// The largest grid. Viewers already struggle with it.
    const MAX_PIECES: usize = Board::MAX_SIDE * Board::MAX_SIDE;

    pub fn new(annotations: Annotations) -> Self {
        Self { annotations, ..Self::default() }
    }

    pub fn add<const S: usize>(&mut self, picture: &Picture<S>) -> Result<(), String> {
        self.pieces += picture.board.cells();
        if self.pieces > Self::MAX_PIECES {
            return Err(format!("an SVG picture holds at most {} pieces", Self::MAX_PIECES));
        }
        if self.annotations.caption {
            self.add_text(&picture.caption);
        }
        if !picture.cells.is_empty() {
            self.board(picture);
            if !picture.unplaced.is_empty() && self.annotations.caption {
                self.add_text(&picture.heading);
            }
        }
        self.unplaced(picture);
        Ok(())
    }

    pub fn add_text(&mut self, text: &str) {
        const LETTER_WIDTH: f64 = 9.0;
        let (y, escaped) = (self.height + 18.0, escaped(text));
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

    /// The width and the height of a cell. Cells grow to make room for long labels.
    fn cell_size<const S: usize>(&self, picture: &Picture<S>) -> Point {
        /// Halves leave room for fewer characters, as their figure takes the middle of the side.
        const CHARACTERS_PER_SIDE: [f64; 2] = [7.0, 5.0];
        const MAX_SCALE: f64 = 2.5;
        let wanted = picture.longest_label as f64
            / CHARACTERS_PER_SIDE[usize::from(picture.notation.rules.halves)];
        // A triangle of the usual size is too tight for figures, labels and a number together.
        let least = if Board::<S>::IS_PYRAMID && picture.notation.rules.halves { 1.4 } else { 1.0 };
        let scale = if self.annotations.labels { wanted.clamp(least, MAX_SCALE) } else { 1.0 };
        Outline::<S>::USUAL_SIZE.map(|length| length * scale)
    }

    fn board<const S: usize>(&mut self, picture: &Picture<S>) {
        let (board, size @ [width, height]) = (picture.board, self.cell_size(picture));
        let left = if self.annotations.labels { LINE } else { 0.0 };
        let top = self.height + if Board::<S>::IS_PYRAMID { 0.0 } else { left * 0.75 };
        let outline = |cell| {
            let (row, col) = board.position(cell);
            let x = left + picture.half_cells_before(row, col) as f64 * width / 2.0;
            Outline::<S>::new([x, top + row as f64 * height], size, col % 2 == 1)
        };
        let cells = || picture.cells.iter().enumerate();
        for (cell, _) in cells().filter(|(_, tile)| tile.is_none()) {
            self.polygon(&outline(cell).corners, format_args!(r##"fill="#f7f7f7" stroke="#bbb""##));
        }
        let tiles = || cells().filter_map(|(cell, tile)| Some((outline(cell), tile.as_ref()?)));
        tiles().for_each(|(outline, tile)| self.tile(picture, &outline, tile));
        if self.annotations.labels {
            self.coordinates(picture, outline);
        }
        for (outline, tile) in tiles() {
            (0..S)
                .filter(|&side| tile.is_marked[side])
                .for_each(|side| self.mark(outline.edge(side)));
        }
        let across = if Board::<S>::IS_PYRAMID { board.rows() } else { board.cols() };
        let bottom = top + board.rows() as f64 * height;
        self.advance([left + across as f64 * width, bottom + GAP - self.height]);
    }

    /// Numbers the rows, and then either the columns of a grid or each cell of a pyramid.
    fn coordinates<const S: usize>(
        &mut self,
        picture: &Picture<S>,
        outline: impl Fn(usize) -> Outline<S>,
    ) {
        let (Picture { board, base, .. }, [width, height]) = (picture, self.cell_size(picture));
        for row in 0..board.rows() {
            let [x, y] = outline(board.cell(row, 0)).centre;
            self.text([x - width / 2.0 - LINE / 2.0, y], 13.0, FAINT, &(row + base).to_string());
        }
        if !Board::<S>::IS_PYRAMID {
            for col in 0..board.cols() {
                let [x, y] = outline(col).centre;
                self.text([x, y - height / 2.0 - 12.0], 13.0, FAINT, &(col + base).to_string());
            }
            return;
        }
        for cell in 0..board.cells() {
            let ((row, col), Outline { corners, centre }) = (board.position(cell), outline(cell));
            let (name, spot) =
                (format!("{},{}", row + base, col + base), between(centre, corners[1], 0.55));
            self.disc(spot, 9.0, FAINT, 0.4);
            self.text(spot, if name.len() > 4 { 7.0 } else { 9.0 }, FAINT, &name);
        }
    }

    fn unplaced<const S: usize>(&mut self, picture: &Picture<S>) {
        let (tiles, size) = (&picture.unplaced, self.cell_size(picture));
        let [width, height] = size.map(|length| length + GAP);
        let per_row =
            ((self.width.max(MIN_WIDTH) / width) as usize).max(tiles.len().isqrt()).max(1);
        for row in tiles.chunks(per_row) {
            for (index, tile) in row.iter().enumerate() {
                self.tile(
                    picture,
                    &Outline::new([index as f64 * width, self.height], size, false),
                    tile,
                );
            }
            self.advance([row.len() as f64 * width - GAP, height]);
        }
    }

    fn tile<const S: usize>(&mut self, picture: &Picture<S>, outline: &Outline<S>, tile: &Tile<S>) {
        let mut inks = [BLANK.ink; S];
        for (side, value) in tile.faces.into_iter().enumerate() {
            let own = paint(&picture.notation, value);
            let is_half = picture.notation.rules.halves && value > 0;
            let (Paint { fill, ink }, [from, to]) =
                (if is_half { BLANK } else { own }, outline.edge(side));
            let stroke = if is_half { hex(fill) } else { FAINT.into() };
            let style = format_args!(r#"fill="{}" stroke="{stroke}" stroke-width=".4""#, hex(fill));
            self.polygon(&[from, to, outline.centre], style);
            if is_half {
                self.half(outline, side, value, own);
            }
            inks[side] = ink;
        }
        let style = format_args!(r#"fill="none" stroke="{INK}" stroke-width="1.6""#);
        self.polygon(&outline.corners, style);
        if !self.annotations.labels {
            return;
        }
        for (side, value) in tile.faces.into_iter().enumerate() {
            self.label(picture, outline, side, &picture.notation.label(value), &hex(inks[side]));
        }
        if let Some(number) = tile.number.map(|number| number.to_string()) {
            self.disc(outline.centre, Outline::<S>::NUMBER_RADIUS, FAINT, 0.4);
            self.text(outline.centre, (28.0 / number.len() as f64).min(10.0), FAINT, &number);
        }
    }

    /// Draws one half of a drop on the middle of a side: its round end for the first half of a
    /// picture, and its point for the second. Two halves that meet make the whole drop.
    fn half<const S: usize>(
        &mut self,
        outline: &Outline<S>,
        side: usize,
        value: Value,
        paint: Paint,
    ) {
        let [from, to] = outline.edge(side);
        let ([x1, y1], [x2, y2]) = (
            between(from, to, 0.5 - Outline::<S>::HALF_WIDTH),
            between(from, to, 0.5 + Outline::<S>::HALF_WIDTH),
        );
        let rest = if value % 2 == 1 {
            let radius = (x2 - x1).hypot(y2 - y1) / 2.0;
            format!("A{radius:.1} {radius:.1} 0 0 0 {x2:.1} {y2:.1}")
        } else {
            let [x, y] = between(between(from, to, 0.5), outline.centre, 0.38);
            format!("L{x:.1} {y:.1}L{x2:.1} {y2:.1}")
        };
        let fill = hex(paint.fill);
        self.element(format_args!(
            r#"path d="M{x1:.1} {y1:.1}{rest}Z" fill="{fill}" stroke="{INK}" stroke-width=".6"/"#
        ));
    }

    /// Writes the label of a face. Long labels run along their side.
    fn label<const S: usize>(
        &mut self,
        picture: &Picture<S>,
        outline: &Outline<S>,
        side: usize,
        text: &str,
        ink: &str,
    ) {
        /// The width of a character, as a share of the font's size.
        const CHARACTER_WIDTH: f64 = 0.56;
        let ([from, to], has_halves) = (outline.edge(side), picture.notation.rules.halves);
        let share = if has_halves { Outline::<S>::LABEL_BESIDE_HALF } else { Outline::<S>::LABEL };
        let [x, y] = between(outline.centre, between(from, to, 0.5), share);
        let room = 0.8 * share * (to[0] - from[0]).hypot(to[1] - from[1]);
        let largest = if has_halves { 11.0 } else { 14.0 };
        let size =
            (room / (CHARACTER_WIDTH * picture.longest_label as f64)).min(largest).floor().max(3.0);
        if picture.longest_label <= SHORT_LABEL {
            return self.text([x, y], size, ink, text);
        }
        let angle = ((to[1] - from[1]) / (to[0] - from[0])).atan().to_degrees();
        self.element(format_args!(r#"g transform="rotate({angle:.0} {x:.1} {y:.1})""#));
        self.text([x, y], size, ink, text);
        self.element(format_args!("/g"));
    }

    /// Draws a conflict: a red edge with a cross on it.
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

    /// Writes text centred on a point, without `dominant-baseline`, which converters ignore.
    fn text(&mut self, [x, y]: Point, size: f64, fill: &str, text: &str) {
        let (y, text) = (y + 0.36 * size, escaped(text));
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
    const USUAL_SIZE: Point = if S == 3 { [104.0, 90.0] } else { [80.0, 80.0] };
    /// Where a label stands, as a share of the way from the centre to its side.
    const LABEL: f64 = 0.62;
    /// The same, where the figure of a half lies on the side.
    const LABEL_BESIDE_HALF: f64 = if S == 3 { 0.47 } else { 0.46 };
    /// How far that figure reaches each way from the middle of the side, as a share of the side.
    const HALF_WIDTH: f64 = if S == 3 { 0.1 } else { 0.17 };
    /// The radius of the disc that holds the piece's number.
    const NUMBER_RADIUS: f64 = if S == 3 { 7.5 } else { 10.0 };

    fn new([x, y]: Point, [width, height]: Point, is_odd_column: bool) -> Self {
        let unit: &[Point] = match (Board::<S>::IS_PYRAMID, is_odd_column) {
            (true, false) => &[[0.0, 1.0], [0.5, 0.0], [1.0, 1.0]],
            (true, true) => &[[1.0, 0.0], [0.5, 1.0], [0.0, 0.0]],
            (false, _) => &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
        };
        let corners = std::array::from_fn(|at| [x + unit[at][0] * width, y + unit[at][1] * height]);
        let mean = |axis: usize| corners.iter().map(|at: &Point| at[axis]).sum::<f64>() / S as f64;
        Self { corners, centre: [mean(0), mean(1)] }
    }

    fn edge(&self, side: usize) -> [Point; 2] {
        [self.corners[side], self.corners[(side + 1) % S]]
    }
}

/// Text as it may stand between two tags.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// The point at this share of the way from one point to another.
fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
