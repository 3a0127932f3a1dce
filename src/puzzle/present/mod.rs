//! Which way up a solution is shown, so that one solution up to rotation has one output.

mod grid;
mod pyramid;

pub use grid::GridPresenter;
pub use pyramid::PyramidPresenter;

#[cfg(test)]
mod tests;
