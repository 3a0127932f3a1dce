//! Which of its turns a solution is printed in, and which piece goes where.
