//! The page's state: [`update`] takes an action and returns effects. There is no browser here, so `cargo test` covers it.

mod action;
mod answers;
mod asking;
mod data;
mod dialog;
mod effect;
mod fetching;
mod history;
mod opening;
mod own;
mod saving;
mod slot;
mod snapshots;
mod sorting;
mod sources;
mod unread;
mod update;

pub use action::{Action, Batch, ListCommand, OwnAction, SourceAction, Tour, WorkerEvent};
pub use data::{Address, State, Undo, Window};
pub use dialog::{Dialog, Form};
pub use effect::{Effect, Entry, Place, Visit};
pub use slot::{Bytes, Origin, Saved, Slot, Status};
pub use update::update;
