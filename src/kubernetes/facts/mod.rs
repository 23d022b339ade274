//! The tables of what each release accepts, and the questions that they answer.

pub mod apis;
mod names;

pub use names::{OLDEST, REACH, Row, State, Step, Table, all, row, rows};
