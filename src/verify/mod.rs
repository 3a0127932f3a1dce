//! Is this a solution?
