//! The best board within a budget.
