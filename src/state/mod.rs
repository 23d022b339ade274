//! The page's state: [`update`] takes an action and returns effects. There is no browser here, so `cargo test` covers it.
//!
//! The shell carries each effect out and reports back with another action. The data itself stays in the worker.

mod action;
mod answers;
mod asking;
mod data;
mod dialog;
mod effect;
mod fetching;
mod history;
mod loading;
mod opening;
mod own;
mod saving;
mod snapshots;
mod sorting;
mod source;
mod unread;
mod update;

pub use action::{Action, Batch, ListCommand, OwnAction, SourceAction, Tour, WorkerEvent};
pub use data::{Address, State, Undo, Window, WorkerCode};
pub use dialog::{Dialog, Form};
pub use effect::{Effect, HistoryEntry, Place, Visit};
pub use source::{Bytes, Origin, PageSource, Saved, Status};
pub use update::update;
