//! Turning, placing, removing and moving the pieces of a grid.
