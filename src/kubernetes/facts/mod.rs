//! The tables of what each release accepts, and the questions that they answer.

pub mod apis;
mod names;

pub use names::{Fact, OLDEST, REACH, Support, Table, Transition, all, row, rows};
