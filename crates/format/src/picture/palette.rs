//! A colour for each value, light enough for black text. Colour never stands without a label.

use puzzle::{Rim, Value};

pub type Rgb = [u8; 3];

const RIM: Rgb = [0xd0, 0xd0, 0xd0];

/// Each is also one of a terminal's 256 colours.
const FIRST: [Rgb; 18] = [
    [0xff, 0xff, 0xd7],
    [0x87, 0xd7, 0xff],
    [0xff, 0xaf, 0x5f],
    [0x87, 0xd7, 0x87],
    [0xff, 0xaf, 0xd7],
    [0xff, 0xff, 0x5f],
    [0xaf, 0xaf, 0xff],
    [0x5f, 0xd7, 0xd7],
    [0xff, 0x87, 0x87],
    [0xd7, 0xff, 0xaf],
    [0xd7, 0xaf, 0x87],
    [0x5f, 0xaf, 0xff],
    [0xd7, 0x87, 0xff],
    [0xaf, 0xd7, 0x00],
    [0xd7, 0xff, 0xff],
    [0xff, 0xd7, 0x00],
    [0x87, 0xaf, 0xaf],
    [0xff, 0xd7, 0xd7],
];

/// The intensities of a terminal's colour cube.
const LEVELS: [u8; 6] = [0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff];

pub fn colour(value: Value, rim: Rim) -> Rgb {
    if rim == Rim::Colour(value) {
        return RIM;
    }
    FIRST.get(value as usize).copied().unwrap_or_else(|| {
        // The 64 lightest colours of the cube, in steps that change every channel. Every 21st is
        // a grey, which would pass for the rim.
        let step = value as usize % 60 * 23 % 60;
        let index = 1 + step + step / 20;
        [index / 16, index / 4 % 4, index % 4].map(|level| LEVELS[2 + level])
    })
}

/// The nearest of a terminal's 256 colours.
pub fn terminal_index(colour: Rgb) -> u8 {
    let level = |channel: u8| (0..6).min_by_key(|&at| LEVELS[at as usize].abs_diff(channel));
    16 + colour.into_iter().filter_map(level).fold(0, |index: u8, level: u8| 6 * index + level)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_values_never_share_a_colour() {
        let rim = Rim::Colour(7);
        assert!((0..1000).all(|value| colour(value, rim) != colour(value + 1, rim)));
        assert_eq!([0, 7].map(|value| colour(value, rim) == RIM), [false, true]);
        assert_eq!([[0xff, 0xaf, 0x5f], RIM].map(terminal_index), [215, 188]);
    }
}
