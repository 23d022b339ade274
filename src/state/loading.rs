//! Adding sources, and what follows when one has been fetched or read.

use super::action::{Batch, SourceAction};
use super::data::{State, Undo};
use super::effect::{Effect, HistoryEntry, Visit};
use super::source::{Bytes, Origin, PageSource, Saved, Status};
use super::{fetching, history, opening, own, saving, sorting};
use crate::engine::{Loaded, Locks, Request};
use crate::known;
use crate::limits;
use crate::link::{self, Link, SAMPLE, View};
use crate::model::{FetchError, LoadId, Order, Refusal};
use crate::present::{Notice, SourceSummary};

pub fn update(state: &mut State, action: SourceAction) {
    match action {
        SourceAction::Restored { saved, visit } => restore(state, saved, visit),
        SourceAction::LeaveOut(patterns) => state.left_out = patterns,
        SourceAction::Listed(keys) => state.stored_keys = Some(keys),
        SourceAction::AddFiles(batch) => add_files(state, batch),
        SourceAction::AddText {
            text,
            bytes,
            is_deliberate,
        } => add_text(state, text.trim(), bytes, is_deliberate),
        SourceAction::AddLink(link) => add_link(state, link),
        SourceAction::Fetch(loads) => {
            loads
                .into_iter()
                .for_each(|load| opening::start_download(state, load, true));
            history::write(state, HistoryEntry::Same);
        }
        SourceAction::Progress { load, received } => {
            if let Some(source) = state
                .source(load)
                .filter(|source| matches!(source.status, Status::Fetching { .. }))
            {
                source.status = Status::Fetching { received };
            }
        }
        SourceAction::Fetched { load, result } => {
            state
                .source(load)
                .into_iter()
                .for_each(|source| on_fetched(source, result.clone()));
            if state
                .source(load)
                .is_some_and(|source| source.status == Status::Absent)
            {
                state.notify(Notice::LabelsNotPublished);
            }
        }
        SourceAction::Remove(loads) => saving::remove_with_undo(state, &loads),
        SourceAction::Cancel(loads) => cancel(state, loads),
        SourceAction::DismissFailures(load) => state
            .source(load)
            .into_iter()
            .for_each(|source| source.failures.clear()),
        SourceAction::SwapLocks => {
            state.effects.push(Effect::Ask(Request::SwapLocks));
            state.revision += 1;
        }
        SourceAction::Allow(lookup) => fetching::allow(state, lookup),
        SourceAction::FetchNotesAndCves => fetch_notes_and_cves(state),
        SourceAction::SearchAgain { load, token } => fetching::retry(state, load, token.trim()),
        SourceAction::Replied { ask, outcome } => fetching::on_reply(state, ask, outcome),
        SourceAction::Keep(loads) => loads
            .into_iter()
            .for_each(|load| saving::keep(state, load, true)),
        SourceAction::LeaveLink => go_to(state, Link::default()),
    }
}

fn fetch_notes_and_cves(state: &mut State) {
    let remedies = state.overview.remedies.clone();
    add_link(
        state,
        Link {
            sources: [remedies.missing_notes, remedies.missing_labels].concat(),
            ..Link::default()
        },
    );
    if let Some(offer) = remedies.offer {
        fetching::allow(state, offer.lookup);
    }
}

fn cancel(state: &mut State, loads: Vec<LoadId>) {
    let is_searching = |load: &LoadId| {
        state
            .sources
            .iter()
            .any(|source| source.id == *load && matches!(source.status, Status::Searching { .. }))
    };
    let (searches, others): (Vec<LoadId>, Vec<LoadId>) = loads.into_iter().partition(is_searching);
    let is_left_searching = state.sources.iter().any(|source| {
        matches!(source.status, Status::Searching { .. }) && !searches.contains(&source.id)
    });
    state.effects.extend(
        searches
            .iter()
            .map(|&load| Effect::Ask(Request::StopFetching(load))),
    );
    state
        .effects
        .extend((!searches.is_empty() && !is_left_searching).then_some(Effect::AbortRequests));
    // A repository that gave nothing yet leaves no trace, so that its address can be loaded again.
    let is_repository = |load: &LoadId| {
        state
            .sources
            .iter()
            .any(|source| source.id == *load && matches!(source.origin, Origin::Address(_)))
    };
    let gone: Vec<LoadId> = searches
        .into_iter()
        .filter(is_repository)
        .chain(others)
        .collect();
    saving::remove_with_undo(state, &gone);
}

fn restore(state: &mut State, files: Vec<Saved>, visit: Visit) {
    state.stored_keys = Some(files.iter().map(|file| file.key.clone()).collect());
    let resumes = !files.is_empty()
        && !visit.query.is_empty()
        && state.link == Link::default()
        && state.sources.is_empty();
    for file in files {
        if state.saved.iter().all(|known| known.key != file.key) {
            state.saved.push(file);
        }
    }
    if resumes {
        state.entry_keys = state.saved.iter().map(|file| file.key.clone()).collect();
        if visit.had_search {
            state.notify(Notice::SearchNotKept);
        }
        opening::open(
            state,
            Link {
                query: visit.query,
                sources: visit.sources,
                view: View::Upgrade,
                ..Link::default()
            },
        );
        history::write(state, HistoryEntry::Same);
    } else {
        opening::open(state, state.link.clone());
    }
}

fn add_files(state: &mut State, batch: Batch) {
    state.is_dragging = false;
    if sorting::is_repository(&batch) {
        return own::add(state, batch);
    }
    if batch.files.len() > limits::FOLDER_FILES {
        return state.notify(Notice::FolderTooLarge {
            most: limits::FOLDER_FILES,
        });
    }
    let Batch { mut files, notices } = sorting::without_hidden(batch);
    if !files.is_empty() {
        history::close_dialog(state);
    }
    notices.into_iter().for_each(|notice| state.notify(notice));
    files.order_by_key(|(name, _)| opening::newest_first(name));
    for (name, bytes) in files {
        state.add_source(name, Origin::Given, Some(bytes));
    }
}

fn add_text(state: &mut State, text: &str, bytes: Bytes, is_deliberate: bool) {
    if is_deliberate {
        state.draft.clear();
    }
    let is_address = (text.starts_with("https://") || text.starts_with("http://"))
        && !text.contains(char::is_whitespace);
    if !is_address {
        history::close_dialog(state);
        state.add_source(
            "Pasted text".into(),
            if is_deliberate {
                Origin::Given
            } else {
                Origin::Pasted
            },
            Some(bytes),
        );
    } else if let Some(shared) = Link::in_address(text) {
        go_to(state, shared);
    } else if let Some(link) = known::viewer_search(text).and_then(link::from_viewer) {
        state.notify(Notice::ViewerLinkNarrowed);
        add_link(state, link);
    } else {
        add_link(
            state,
            Link {
                sources: vec![text.into()],
                ..Link::default()
            },
        );
    }
}

/// Opens a pasted link as if it had been opened in this tab.
fn go_to(state: &mut State, link: Link) {
    let query = link.query.clone();
    state.entry_keys.clear();
    opening::open(
        state,
        Link {
            query: state.link.query.clone(),
            ..link
        },
    );
    history::search(state, query);
}

fn add_link(state: &mut State, link: Link) {
    for typed in link.sources {
        match state.resolve(&typed) {
            _ if typed == SAMPLE => add_address(state, typed),
            Ok(address) => add_address(state, address.url),
            // Kept out of the address bar, where a password would be shared.
            Err(problem) => state.notify(Notice::BadAddress(problem)),
        }
    }
    if link.query.is_empty() {
        history::search(state, state.link.query.clone());
    } else {
        state.link.view = link.view;
        history::search(state, link.query);
    }
}

fn add_address(state: &mut State, address: String) {
    let origin = Origin::Address(address.clone());
    let known = state
        .sources
        .iter()
        .find(|source| source.origin == origin)
        .map(|source| source.id);
    let load = known.unwrap_or_else(|| {
        state.link.sources.push(address.clone());
        state.add_source(address, origin, None)
    });
    opening::start_download(state, load, true);
}

fn on_fetched(source: &mut PageSource, result: Result<Bytes, FetchError>) {
    source.status = match result {
        Ok(_) => Status::Waiting,
        Err(FetchError::NotFound) if known::is_optional(&source.name) => Status::Absent,
        Err(error) => Status::Failed(Notice::NotFetched {
            address: source.name.clone(),
            error,
        }),
    };
    source.bytes = result.ok();
}

pub fn on_loaded(state: &mut State, load: LoadId, result: Result<Loaded, Refusal>) {
    let Some(source) = state.source(load) else {
        return;
    };
    let is_new_file = matches!(source.origin, Origin::Given | Origin::Pasted);
    let loaded = match result {
        Ok(loaded) => loaded,
        Err(refusal) => {
            let is_own = sorting::is_own_file(&refusal);
            let own_file = source
                .bytes
                .clone()
                .filter(|_| is_own)
                .map(|bytes| (source.name.clone(), bytes));
            let notice = Notice::Refused {
                name: source.name.clone(),
                refusal,
            };
            source.status = Status::Failed(notice.clone());
            if is_new_file {
                state.drop_sources(|source| source.id == load);
                match own_file {
                    Some(file) => own::adopt(state, file),
                    None => state.notify(notice),
                }
            }
            return;
        }
    };
    source.status = Status::Ready(loaded.clone());
    // A sign-in page can come in a file's place, and must not replace the last good copy.
    let is_fetched_notes = matches!(source.origin, Origin::Address(_)) && source.is_notes();
    let copy = source
        .bytes
        .clone()
        .filter(|_| is_fetched_notes)
        .map(|bytes| Effect::KeepCopy {
            url: source.name.clone(),
            bytes,
        });
    if is_new_file && loaded.sources.iter().any(|source| source.is_private) {
        source.origin = Origin::Private;
        state.drop_sources(|source| source.origin == Origin::SampleUpdate);
        state.link.view = View::Upgrade;
        return history::write(state, HistoryEntry::Same);
    }
    state.effects.extend(copy);
    for source in &loaded.sources {
        source.warnings.iter().for_each(|&warning| {
            state.notify(Notice::Warned {
                name: source.name.clone(),
                warning,
            })
        });
    }
    if let (true, Some(source)) = (is_new_file, loaded.sources.first()) {
        settle_new_file(state, load, source);
    }
}

/// A file goes only in favour of one that holds all its releases and notes. In any other case both stay.
fn settle_new_file(state: &mut State, load: LoadId, new: &SourceSummary) {
    let others = || {
        let sources = state
            .sources
            .iter()
            .filter(|source| source.id != load && source.origin.is_local_file());
        sources.filter_map(|source| Some((source, source.summaries().first()?)))
    };
    // A copy that differs only in its spelling or its dates is the newer one, since it came later.
    let is_repeat = |old: &SourceSummary| {
        old.holds_all_of(new) && (old.fingerprint == new.fingerprint || !new.holds_all_of(old))
    };
    if let Some((holder, old)) = others().find(|(_, old)| is_repeat(old)) {
        // Packages can share a changelog. The copy is only kept for as long as the lock files are.
        let is_for_package = state.overview.locks != Locks::None;
        if let Some(copy) = state
            .sources
            .iter()
            .position(|source| source.id == load && source.name.contains('/'))
            .filter(|_| is_for_package)
        {
            state.sources[copy].origin = Origin::Private;
            return;
        }
        // Another tab may have forgotten the file, and whoever drops it again wants it kept.
        let saved = state.saved_as(holder).cloned();
        let notice = Notice::AlreadyLoaded {
            name: new.name.clone(),
            known_as: old.name.clone(),
            is_saved: saved.is_some(),
        };
        state.unsaved.extend(saved);
        state.drop_sources(|source| source.id == load);
        return state.notify(notice);
    }
    let older: Vec<LoadId> = others()
        .filter(|(_, old)| new.holds_all_of(old))
        .map(|(source, _)| source.id)
        .collect();
    if state
        .source(load)
        .is_some_and(|source| source.origin == Origin::Given && source.is_notes())
    {
        saving::keep(state, load, false);
        if !older.is_empty() {
            let files = saving::remove(state, &older);
            let notice = Notice::Replaced {
                name: new.name.clone(),
            };
            state.undo = Some(Undo {
                notice,
                files,
                ticks: Vec::new(),
                replacement: Some(load),
            });
        }
    }
}
