//! Lines that are kept until it is known what they belong to.

use std::ops::Range;

use crate::classify::LineKind;
use crate::lines::Line;

/// Its memory serves again, so that holding a line allocates nothing.
#[derive(Default)]
pub struct HeldLines {
    text: Vec<u8>,
    lines: Vec<(u64, Range<usize>, LineKind)>,
}

impl HeldLines {
    /// Several times what the largest grid takes.
    pub fn is_full(&self) -> bool {
        self.lines.len() > 1 << 19 || self.text.len() > 32 << 20
    }

    pub fn push(&mut self, line: Line, kind: LineKind) {
        let start = self.text.len();
        self.text.extend_from_slice(line.text);
        self.lines.push((line.number, start..self.text.len(), kind));
    }

    pub fn iter(&self) -> impl Iterator<Item = (Line<'_>, LineKind)> {
        self.lines.iter().map(|(number, span, kind)| {
            (Line { number: *number, text: &self.text[span.clone()], is_cut: false }, *kind)
        })
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.lines.clear();
    }
}
