//! Makes the sources those that a link calls for.

use std::cmp::Reverse;

use super::data::State;
use super::effect::Effect;
use super::source::{Origin, Saved, Snapshot, Status};
use crate::limits;
use crate::link::{Link, SAMPLE};
use crate::locate::Repository;
use crate::model::{LoadId, Order};
use crate::present::Notice;

/// The user's own files never join someone else's link unasked.
pub fn open(state: &mut State, mut link: Link) {
    if link.sources.len() > limits::LINK_ADDRESSES {
        link.sources.truncate(limits::LINK_ADDRESSES);
        state.notify(Notice::TooManyAddresses);
    }
    let were_in_view = state.entry_keys.clone();
    let is_wanted = |key: &str| {
        !link.names_content() || link.needs_file(key) || were_in_view.iter().any(|own| own == key)
    };
    let has_same_data = link.data == state.link.data;
    state.drop_sources(|source| match &source.origin {
        Origin::Given | Origin::Pasted => false,
        // They would turn someone else's link into a review of the user's own update.
        Origin::Private => !has_same_data,
        Origin::SampleUpdate => !link.sources.iter().any(|source| source == SAMPLE),
        Origin::Saved { key } => !is_wanted(key),
        Origin::Address(address) => !link.sources.contains(address),
        Origin::Link | Origin::Search(_) => !has_same_data,
    });
    if link.data.is_some() && !has_source(state, &Origin::Link) {
        state.add_source("The link's notes".into(), Origin::Link, None);
    }
    for address in &link.sources {
        let origin = Origin::Address(address.clone());
        if !has_source(state, &origin) {
            let load = state.add_source(address.clone(), origin, None);
            start_download(state, load, state.entry_allowed.contains(address));
        }
    }
    show_saved(
        state,
        state
            .saved
            .iter()
            .filter(|saved| is_wanted(&saved.key))
            .cloned()
            .collect(),
    );
    state.link = link;
}

pub fn show_saved(state: &mut State, mut files: Vec<Saved>) {
    files.order_by_key(|file| newest_first(&file.name));
    for file in files {
        let origin = Origin::Saved { key: file.key };
        if has_source(state, &origin) {
            continue;
        }
        let load = state.add_source(file.name, origin, Some(file.bytes));
        if let Some((source, snapshot)) = state.source(load).zip(file.snapshot) {
            source.snapshot = Snapshot::Found(snapshot);
        }
    }
}

/// By the numbers in their names, so that the top of the list is the first thing read.
pub fn newest_first(name: &str) -> Reverse<Vec<u32>> {
    Reverse(
        name.split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect(),
    )
}

/// `is_allowed` says that the user has asked for this very address.
pub fn start_download(state: &mut State, load: LoadId, is_allowed: bool) {
    let Some(source) = state.source(load).filter(|source| {
        !source.is_in_worker() && !matches!(source.status, Status::Fetching { .. })
    }) else {
        return;
    };
    let Origin::Address(typed) = source.origin.clone() else {
        return;
    };
    let status = match state.resolve(&typed) {
        _ if typed == SAMPLE => Status::Waiting,
        Err(problem) => Status::Failed(Notice::BadAddress(problem)),
        Ok(address) if Repository::of_page(&address.url).is_some() => {
            state
                .source(load)
                .into_iter()
                .for_each(|source| source.name.clone_from(&address.url));
            Status::Waiting
        }
        Ok(address) if is_allowed || address.is_trusted => {
            state
                .source(load)
                .into_iter()
                .for_each(|source| source.name.clone_from(&address.url));
            state.effects.push(Effect::Download {
                load,
                url: address.url,
            });
            Status::Fetching { received: 0 }
        }
        Ok(address) => Status::Asking { host: address.host },
    };
    if let Some(source) = state.source(load) {
        source.status = status;
    }
}

fn has_source(state: &State, origin: &Origin) -> bool {
    state.sources.iter().any(|source| source.origin == *origin)
}
