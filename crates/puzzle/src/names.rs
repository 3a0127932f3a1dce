//! How the values of a puzzle are spelled for its user.
//!
//! The engines only see small numbers. Answers, messages and pictures turn them back into the
//! user's words with [`Puzzle::label`].

use std::sync::Arc;

use super::{Board, Puzzle, Rim, Value};

/// The symbol of each value of a triomino, as the three-line format writes it.
pub const SYMBOLS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The user's own name for each value, or nothing if the values have their usual spelling.
///
/// The table is shared, so copying a puzzle copies no text, and an empty table allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names(Option<Arc<[String]>>);

impl Names {
    /// `names[v]` is the name of value `v`. The names must be distinct.
    pub fn new(names: Vec<String>) -> Self {
        Self((!names.is_empty()).then(|| names.into()))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Every name, in the order of the values.
    pub fn as_slice(&self) -> &[String] {
        self.0.as_deref().unwrap_or_default()
    }
}

/// The signed number that stands for a half: 1, -1, 2, -2 for the values 1, 2, 3, 4.
#[inline]
pub fn signed_number(half: Value) -> i64 {
    let picture = i64::from(half.div_ceil(2));
    if half % 2 == 1 { picture } else { -picture }
}

/// The half that a signed number stands for, unless the number is too large.
#[inline]
pub fn half_numbered(number: i64) -> Option<Value> {
    Value::try_from(number.unsigned_abs().checked_mul(2)? - u64::from(number > 0)).ok()
}

impl<const S: usize> Puzzle<S> {
    /// A value as the user writes it. Without [`names`](Self::names), a half is a signed number, a
    /// triomino's value is one of [`SYMBOLS`], and a square's colour is a number.
    pub fn label(&self, value: Value) -> String {
        if let Some(name) = self.names.as_slice().get(value as usize) {
            return name.clone();
        }
        match SYMBOLS.get(value as usize) {
            _ if self.rules.halves => signed_number(value).to_string(),
            Some(&symbol) if Board::<S>::IS_PYRAMID => char::from(symbol).into(),
            _ => value.to_string(),
        }
    }

    /// The value that has this [`label`](Self::label). No piece need show the value.
    pub fn value_labelled(&self, label: &str) -> Option<Value> {
        let index = if !self.names.is_empty() {
            self.names.as_slice().iter().position(|name| name == label)
        } else if self.rules.halves {
            return half_numbered(label.parse().ok()?);
        } else if Board::<S>::IS_PYRAMID {
            SYMBOLS.iter().position(|&symbol| label.as_bytes() == [symbol])
        } else {
            return label.parse().ok();
        };
        index.map(|index| index as Value)
    }

    /// Gives the pieces the values that their labels have in `model`, and takes the model's names.
    /// An answer that was read on its own can then be compared with its problem. If the model has
    /// no such label, nothing changes, and the label is returned.
    pub fn take_labels_of(&mut self, model: &Self) -> Result<(), String> {
        if (&self.names, self.rules.halves) != (&model.names, model.rules.halves) {
            let translate = |&value: &Value| {
                let label = self.label(value);
                model.value_labelled(&label).ok_or(label)
            };
            let faces: Vec<Value> =
                self.pieces.as_flattened().iter().map(translate).collect::<Result<_, _>>()?;
            if let Rim::Colour(rim) = self.rules.rim {
                self.rules.rim = translate(&rim).map_or(Rim::Free, Rim::Colour);
            }
            self.pieces.as_flattened_mut().copy_from_slice(&faces);
            (self.names, self.rules.halves) = (model.names.clone(), model.rules.halves);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_puzzle_has_its_own_labels_and_reads_them_back() {
        fn labels<const S: usize>(puzzle: &Puzzle<S>, values: [Value; 3]) -> [String; 3] {
            let labels = values.map(|value| puzzle.label(value));
            assert_eq!(labels.each_ref().map(|text| puzzle.value_labelled(text)), values.map(Some));
            labels
        }
        assert_eq!(labels(&Puzzle::<3>::default(), [0, 10, 61]), ["0", "A", "z"]);
        let mut grid = Puzzle::<4>::default();
        assert_eq!(labels(&grid, [0, 10, 61]), ["0", "10", "61"]);
        grid.rules.halves = true;
        assert_eq!(labels(&grid, [0, 3, 4]), ["0", "2", "-2"]);
        grid.names = Names::new(["0", "fox/head", "fox/tail"].map(String::from).into());
        assert_eq!(labels(&grid, [0, 1, 2]), ["0", "fox/head", "fox/tail"]);
        assert_eq!(grid.value_labelled("owl/head"), None);
    }
}
