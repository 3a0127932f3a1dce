//! A few lines of characters to draw on, so that a picture is never held whole.

use super::palette::{Paint, terminal_index};
use crate::write_number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Faint,
    Alarm,
    Painted(Paint),
}

pub struct Canvas {
    lines: Vec<Vec<(char, Ink)>>,
    has_colour: bool,
}

impl Canvas {
    pub fn new(has_colour: bool) -> Self {
        Self { lines: Vec::new(), has_colour }
    }

    /// Writes text, from column `x` of line `y`.
    pub fn put(&mut self, x: usize, y: usize, text: &str, ink: Ink) {
        if self.lines.len() <= y {
            self.lines.resize(y + 1, Vec::new());
        }
        let line = &mut self.lines[y];
        line.resize(line.len().max(x + text.chars().count()), (' ', Ink::Plain));
        for (spot, character) in line[x..].iter_mut().zip(text.chars()) {
            *spot = (character, if self.has_colour { ink } else { Ink::Plain });
        }
    }

    pub fn put_centred(&mut self, x: usize, y: usize, text: &str, ink: Ink) {
        self.put(x - text.chars().count() / 2, y, text, ink);
    }

    /// Takes all the lines but the last `kept`, which become the first.
    pub fn take(&mut self, kept: usize) -> Vec<u8> {
        let mut out = Vec::new();
        for line in self.lines.drain(..self.lines.len() - kept) {
            for run in line.chunk_by(|a, b| a.1 == b.1) {
                let ink = run[0].1;
                ink.start(&mut out);
                out.extend(run.iter().map(|&(character, _)| character).collect::<String>().bytes());
                if ink != Ink::Plain {
                    out.extend_from_slice(b"\x1b[0m");
                }
            }
            out.push(b'\n');
        }
        out
    }
}

impl Ink {
    fn start(self, out: &mut Vec<u8>) {
        match self {
            Self::Plain => {}
            Self::Faint => out.extend_from_slice(b"\x1b[2m"),
            Self::Alarm => out.extend_from_slice(b"\x1b[1;31m"),
            Self::Painted(Paint { fill, ink }) => {
                out.extend_from_slice(b"\x1b[38;5;");
                write_number(out, terminal_index(ink));
                out.extend_from_slice(b";48;5;");
                write_number(out, terminal_index(fill));
                out.push(b'm');
            }
        }
    }
}
