//! The colour in which each value is painted, on a terminal, in SVG and in the editor alike.

use puzzle::{Puzzle, Rim, Value};

pub type Rgb = [u8; 3];

/// A background, and the colour of text that is legible on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub fill: Rgb,
    pub ink: Rgb,
}

const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

const DARK_INK: Rgb = rgb(0x1b1a22);
const LIGHT_INK: Rgb = rgb(0xffffff);

const fn light(hex: u32) -> Paint {
    Paint { fill: rgb(hex), ink: DARK_INK }
}

const fn dark(hex: u32) -> Paint {
    Paint { fill: rgb(hex), ink: LIGHT_INK }
}

const RIM: Paint = Paint { fill: rgb(0x4a505c), ink: rgb(0xd5d9e0) };
/// The colour of value 0, and the ground on which halves are drawn.
pub const BLANK: Paint = light(0xf6eedb);

/// Light and dark alternate, so that the first few also differ in a grey print.
const FIRST: [Paint; 23] = [
    BLANK,
    light(0xf8c63d),
    dark(0x2769c4),
    light(0xfb8e6b),
    dark(0x13795b),
    light(0x93d4f5),
    dark(0x8146b8),
    light(0xb4dd6e),
    dark(0xc42f4b),
    light(0xf9b8d6),
    dark(0x8a5628),
    light(0x4fd1b8),
    dark(0x26357e),
    light(0xc4b3f7),
    light(0xf59517),
    dark(0x5d7219),
    light(0xdcbd94),
    dark(0xb02a8f),
    light(0xfbf59b),
    dark(0x0b7089),
    light(0x5cbf62),
    dark(0x6b1f3a),
    light(0xa9bac6),
];

/// Names of colours in English and French, with the initials that are usual for them.
const NAMED: [(&[&str], Paint); 12] = [
    (&["red", "rouge", "r"], dark(0xd02f2f)),
    (&["green", "vert", "g", "v"], dark(0x1f8a45)),
    (&["blue", "bleu", "b"], dark(0x2769c4)),
    (&["yellow", "jaune", "y", "j"], light(0xf8d83d)),
    (&["orange", "o"], light(0xf59517)),
    (&["purple", "violet", "p"], dark(0x8146b8)),
    (&["pink", "rose"], light(0xf9b8d6)),
    (&["brown", "marron", "brun"], dark(0x8a5628)),
    (&["cyan", "turquoise"], light(0x4fd1d1)),
    (&["grey", "gray", "gris"], light(0xb4b8be)),
    (&["white", "blanc", "w"], light(0xffffff)),
    (&["black", "noir", "k"], dark(0x202020)),
];

/// The intensities of a terminal's colour cube.
const LEVELS: [u8; 6] = [0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff];

/// The paint of a value. The two halves of a picture share theirs. If every name of the puzzle is
/// that of a colour, such as `red`, each is painted in its own colour.
pub fn paint<const S: usize>(puzzle: &Puzzle<S>, value: Value) -> Paint {
    let names = puzzle.names.as_slice();
    let own_colour = names.get(value as usize).and_then(|name| named(name));
    // A half that no piece shows has a name of our own, which is not the name of a colour.
    let mut users_names = names.iter().skip(1).filter(|name| !name.ends_with(')'));
    if let Some(paint) = own_colour.filter(|_| users_names.all(|name| named(name).is_some())) {
        return paint;
    } else if puzzle.rules.rim == Rim::Colour(value) {
        return RIM;
    }
    let index = if puzzle.rules.halves { value.div_ceil(2) } else { value };
    FIRST.get(index as usize).copied().unwrap_or_else(|| spare(index))
}

fn named(name: &str) -> Option<Paint> {
    let picture = name.split('/').next()?;
    let is_called = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(picture));
    NAMED.iter().find(|(words, _)| is_called(words)).map(|&(_, paint)| paint)
}

/// A colour past the table. Hues follow each other by the golden angle, which keeps them apart.
fn spare(index: Value) -> Paint {
    const GOLDEN_ANGLE: f64 = 137.508;
    const CHROMA: f64 = 0.12;
    let (lightness, ink) = if index % 2 == 1 { (0.82, DARK_INK) } else { (0.48, LIGHT_INK) };
    let (sine, cosine) = (f64::from(index) * GOLDEN_ANGLE).to_radians().sin_cos();
    Paint { fill: from_oklab([lightness, CHROMA * cosine, CHROMA * sine]), ink }
}

/// Converts a colour of the Oklab space, in which equal steps look equal, to sRGB.
fn from_oklab(lab: [f64; 3]) -> Rgb {
    const TO_CONES: [[f64; 3]; 3] =
        [[1.0, 0.3963, 0.2158], [1.0, -0.1056, -0.0639], [1.0, -0.0895, -1.2915]];
    const TO_LINEAR_RGB: [[f64; 3]; 3] =
        [[4.0767, -3.3077, 0.2310], [-1.2684, 2.6098, -0.3413], [-0.0042, -0.7034, 1.7076]];
    let dot = |row: [f64; 3], column: [f64; 3]| (0..3).map(|at| row[at] * column[at]).sum::<f64>();
    let cones = TO_CONES.map(|row| dot(row, lab).powi(3));
    TO_LINEAR_RGB.map(|row| (255.0 * dot(row, cones).clamp(0.0, 1.0).powf(1.0 / 2.2)).round() as u8)
}

/// A colour as CSS and SVG write it: `#f8c63d`.
pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The nearest of a terminal's 256 colours.
pub fn terminal_index(colour: Rgb) -> u8 {
    let level = |channel: u8| (0..6).min_by_key(|&at| LEVELS[at as usize].abs_diff(channel));
    16 + colour.into_iter().filter_map(level).fold(0, |index: u8, level: u8| 6 * index + level)
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::Names;

    #[test]
    fn neighbouring_values_differ_but_halves_share_their_colour() {
        let mut grid = Puzzle::<4>::default();
        grid.rules.rim = Rim::Colour(7);
        assert!((0..1000).all(|value| paint(&grid, value) != paint(&grid, value + 1)));
        assert_eq!([0, 7].map(|value| paint(&grid, value) == RIM), [false, true]);
        grid.rules.halves = true;
        assert_eq!([2, 3].map(|value| paint(&grid, value) == paint(&grid, 1)), [true, false]);
        assert_eq!(terminal_index([0xff, 0xaf, 0x5f]), 215);
    }

    #[test]
    fn names_are_painted_in_their_colours_only_if_all_are_colours() {
        let fill = |names: [&str; 3]| {
            let names = Names::new(names.map(String::from).into());
            hex(paint(&Puzzle::<4> { names, ..Puzzle::default() }, 1).fill)
        };
        assert_eq!([fill(["0", "Rouge", "blue"]), fill(["0", "R", "S"])], ["#d02f2f", "#f8c63d"]);
    }
}
