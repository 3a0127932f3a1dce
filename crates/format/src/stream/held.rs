//! Lines that are kept until it is known what they belong to.

use std::ops::Range;

use crate::classify::LineKind;
use crate::lines::Line;

/// Copies of lines. The memory is reused, so holding a line seldom allocates.
#[derive(Default)]
pub struct HeldLines {
    text: Vec<u8>,
    lines: Vec<(u64, Range<usize>, LineKind)>,
}

impl HeldLines {
    /// Each limit is several times what the largest grid takes.
    const MAX_LINES: usize = 1 << 19;
    const MAX_BYTES: usize = 32 << 20;

    pub fn is_full(&self) -> bool {
        self.lines.len() > Self::MAX_LINES || self.text.len() > Self::MAX_BYTES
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
