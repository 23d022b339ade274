//! The inputs that never reached the worker's library. The worker is told of them, so that reports and exports can
//! name them.

use super::data::State;
use super::effect::Effect;
use super::source::Status;
use crate::engine::Request;
use crate::model::{Cause, InputKind, Refusal, Unread};
use crate::present::Notice;

pub fn tell_worker(state: &mut State) {
    let sources = state
        .sources
        .iter()
        .filter_map(|source| match &source.status {
            Status::Failed(Notice::Refused { refusal, .. }) => {
                Some(Unread::new(&source.name, InputKind::Notes, refusal.clone()))
            }
            // A bad address is not named, since it may hold a password.
            Status::Failed(Notice::BadAddress(_)) => Some(Unread::new(
                "an address",
                InputKind::Notes,
                Cause::NotFetched,
            )),
            Status::Failed(_) | Status::Asking { .. } => Some(Unread::new(
                &source.name,
                InputKind::Notes,
                Cause::NotFetched,
            )),
            _ => None,
        });
    // A file that was dropped by mistake counts until its message is dismissed.
    let refused = state
        .notices
        .iter()
        .filter_map(|notice| of_notice(notice, InputKind::Notes).pop());
    let refused = refused.filter(|unread| {
        unread.matters() && state.own.unread.iter().all(|own| own.name != unread.name)
    });
    let all: Vec<Unread> = sources
        .chain(refused)
        .chain(state.own.unread.iter().cloned())
        .collect();
    if all != state.unread {
        state.unread.clone_from(&all);
        state.effects.push(Effect::Ask(Request::NotRead(all)));
        state.revision += 1;
    }
}

/// The inputs that a notice says were passed over.
pub fn of_notice(notice: &Notice, input: InputKind) -> Vec<Unread> {
    match notice {
        Notice::Refused { name, refusal } => vec![Unread::new(name, input, refusal.clone())],
        Notice::FolderTooLarge { .. } => vec![Unread::new(
            "A dropped folder",
            input,
            Refusal::NoRoomForOwn,
        )],
        Notice::LeftOut { names } => names
            .iter()
            .map(|name| Unread::new(name, input, Cause::ToolFolder))
            .collect(),
        _ => Vec::new(),
    }
}
