//! Reads drawn pyramids, whoever drew them.
//!
//! Values are read in order, never by column. The faces need not agree: that is for the verifier.
//! A damaged pyramid ends where the next one starts, so it never takes its neighbours with it.

mod strip;

use std::collections::VecDeque;

pub use strip::split_banner;
use strip::{Strip, Values};

use super::Note;
use super::classify::LineKind;
use super::messages::{Message, input};
use super::triominos::WRAP;
use puzzle::{Board, Piece};

/// Something drawn.
#[derive(Debug, PartialEq, Eq)]
pub enum Figure {
    Pyramid(Drawing),
    /// Pieces side by side, as in a problem.
    List {
        line: u64,
    },
    /// Carets with nothing under them.
    Carets {
        line: u64,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Drawing {
    pub first_line: u64,
    pub last_line: u64,
    /// The first line with marks that our own drawings lack, such as `^\-7-/^`.
    pub ornament: Option<u64>,
    /// A whole number of rows in cell order, or why the drawing cannot be read.
    pub tiling: Result<Vec<Piece<3>>, Note>,
}

/// Takes lines, and gives figures in order.
#[derive(Default)]
pub struct DrawingReader {
    strip: Strip,
    /// A pyramid does not say how many rows it has, so it stays open until something ends it.
    open: Option<Drawing>,
    /// Whether the open pyramid comes right after a full line of a wrapped list.
    follows_wrap: bool,
    figures: VecDeque<Figure>,
}

impl DrawingReader {
    /// Takes a decoded line that is not blank. Returns false if it is no part of a drawing.
    pub fn push(&mut self, line: u64, text: &[u8]) -> bool {
        match LineKind::of_triominos(text) {
            Some(LineKind::Carets { is_damaged: false }) => {
                self.end_strip();
                self.strip.add_carets(line, text);
            }
            Some(LineKind::Bases { is_damaged: false }) => {
                self.strip.add_bases(line, text);
                self.end_strip();
            }
            _ if self.strip.takes_as_sides(text) => self.strip.add_sides(line, text),
            _ => return false,
        }
        true
    }

    /// Ends what is being drawn: at the end of input, or where another kind of answer starts.
    pub fn close(&mut self) {
        self.end_strip();
        self.end_pyramid();
        self.follows_wrap = false;
    }

    /// The next figure that is known to be finished.
    pub fn pop(&mut self) -> Option<Figure> {
        self.figures.pop_front()
    }

    fn end_strip(&mut self) {
        let strip = std::mem::take(&mut self.strip);
        let Some((first_line, last_line)) = strip.span() else { return };
        if strip.sides.is_none() && strip.bases.is_none() {
            return self.figures.push_back(Figure::Carets { line: first_line });
        }
        if strip.is_list() {
            self.end_pyramid();
            self.follows_wrap = strip.width() == WRAP;
            return self.figures.push_back(Figure::List { line: first_line });
        }
        if strip.width() == 1 {
            self.end_pyramid();
        }
        let blank = || Drawing { first_line, last_line, ornament: None, tiling: Ok(Vec::new()) };
        let drawing = self.open.get_or_insert_with(blank);
        drawing.last_line = last_line;
        drawing.ornament = drawing.ornament.or(strip.ornament);
        if let Ok(tiling) = &mut drawing.tiling
            && let Err(damage) = add_row(tiling, &strip, first_line)
        {
            drawing.tiling = Err(damage);
        }
    }

    fn end_pyramid(&mut self) {
        let Some(drawing) = self.open.take() else { return };
        let is_lone = drawing.tiling.as_ref().is_ok_and(|tiling| tiling.len() == 1);
        // A wrapped list of 25 pieces ends with a lone one.
        self.figures.push_back(if std::mem::take(&mut self.follows_wrap) && is_lone {
            Figure::List { line: drawing.first_line }
        } else {
            Figure::Pyramid(drawing)
        });
    }
}

fn add_row<'a>(tiling: &mut Vec<Piece<3>>, strip: &'a Strip, line: u64) -> Result<(), Note> {
    let above = tiling.len().isqrt();
    let row = above + 1;
    if row > Board::MAX_ROWS {
        return Err(input::too_many_rows(Board::MAX_ROWS).at(line));
    }
    let part = |part: &'a Option<Values>, name: fn() -> Message, wanted: usize| match part {
        None => Err(input::row_lacks_line(row, name()).at(line)),
        Some(Values { values, .. }) if values.len() == wanted => Ok(values),
        Some(Values { line, values }) => {
            Err(input::row_values(name(), row, values.len(), wanted).at(*line))
        }
    };
    let tops = part(&strip.tops, input::carets, above)?;
    let sides = part(&strip.sides, input::sides, 4 * above + 2)?;
    let bases = part(&strip.bases, input::bases, row)?;
    if strip.carets != row {
        return Err(input::row_carets(row, strip.carets).at(line));
    }
    tiling.extend(sides.chunks_exact(2).enumerate().map(|(col, pair)| match col % 2 {
        0 => [pair[0], pair[1], bases[col / 2]],
        _ => [pair[1], pair[0], tops[col / 2]],
    }));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_ROWS: &str = "     ^\n    1 2\n   /_3_\\\n  ^  3  ^\n 4 55 66 7\n/_8_\\ /_9_\\\n";
    const TILING: [Piece<3>; 4] = [[1, 2, 3], [4, 5, 8], [6, 5, 3], [6, 7, 9]];
    const LONE: &str = "^\n1 2\n/_3_\\\n";

    fn figures(text: &str) -> Vec<Figure> {
        let mut reader = DrawingReader::default();
        for (index, line) in text.lines().enumerate() {
            reader.push(index as u64 + 1, split_banner(line.as_bytes()).1);
        }
        reader.close();
        std::iter::from_fn(|| reader.pop()).collect()
    }

    fn two_rows(first_line: u64, ornament: Option<u64>) -> Figure {
        let tiling = Ok(TILING.to_vec());
        Figure::Pyramid(Drawing { first_line, last_line: first_line + 5, ornament, tiling })
    }

    #[test]
    fn reads_downward_pieces_clockwise() {
        assert_eq!(figures(&TWO_ROWS.repeat(2)), [two_rows(1, None), two_rows(7, None)]);
    }

    #[test]
    fn reads_through_banners_and_ornaments() {
        assert_eq!(figures(&format!("Résultat :{TWO_ROWS}")), [two_rows(1, None)]);
        let ornate = TWO_ROWS.replace("^  3  ^", "^\\-3-/^").replace("\\ /", "\\v/");
        assert_eq!(figures(&ornate), [two_rows(1, Some(4))]);
    }

    #[test]
    fn smileys_and_powers_are_text() {
        assert_eq!(figures("no solution ^^\nn^2 pieces\n^ see above ^\n"), []);
    }

    #[test]
    fn the_end_of_a_wrapped_list_is_no_pyramid() {
        let twelve = ["^ ", "1 2 ", "/_3_\\ "].map(|piece| piece.repeat(12) + "\n").concat();
        let found = figures(&[&twelve, LONE, TWO_ROWS].concat());
        assert_eq!(found, [Figure::List { line: 1 }, Figure::List { line: 4 }, two_rows(7, None)]);
        assert_eq!(figures(&[&twelve, TWO_ROWS].concat())[1], two_rows(4, None));
    }

    #[test]
    fn a_lost_line_damages_its_own_pyramid_only() {
        for lost in 0..6 {
            let mut lines: Vec<&str> = TWO_ROWS.split_inclusive('\n').collect();
            lines.remove(lost);
            let found = figures(&[TWO_ROWS, &lines.concat(), TWO_ROWS].concat());
            let [before, Figure::Pyramid(damaged), after] = &found[..] else { panic!("{found:?}") };
            assert_eq!([before, after], [&two_rows(1, None), &two_rows(12, None)]);
            assert!(damaged.tiling.is_err(), "without line {lost}");
        }
    }

    #[test]
    fn damage_has_a_line_and_a_cause() {
        let found = figures(&TWO_ROWS.replace("66 7", "66 *"));
        let [Figure::Pyramid(Drawing { tiling: Err(damage), .. })] = &found[..] else { panic!() };
        assert_eq!(damage.line, 5);
        assert_eq!(damage.text, "values on the line of sides of row 2: 5, not 6");
    }
}
