//! Problems, questions and progress about sources.

use yew::prelude::*;

use super::fetching;
use super::widgets::{button, notice, small_button};
use crate::link::{Need, SAMPLE, View};
use crate::model::LoadId;
use crate::present::{Notice, counted, notice_sentences, size};
use crate::state::{
    Action, Dialog, Origin, PageSource, SourceAction, State, Status, Tour, WorkerCode, WorkerEvent,
};
use crate::web::dispatch::Dispatch;

/// More files than this that await keeping share one question.
const MOST_SINGLE_DOUBTS: usize = 2;
/// Each gives its notice, if it has anything to say.
const OTHERS: [fn(&State, &Dispatch) -> Option<Html>; 6] =
    [consent, needs, waiting_filter, from_link, sample, news];

pub fn notices(state: &State, dispatch: &Dispatch) -> Html {
    let others: Vec<Html> = doubts(state, dispatch)
        .into_iter()
        .chain(OTHERS.iter().filter_map(|notice| notice(state, dispatch)))
        .collect();
    html! {
        <>
            if state.dialog != Some(Dialog::Sources) {
                {recent(state, dispatch)}
            }
            if !others.is_empty() {
                <section aria-label="Notices" aria-live="polite">{for others}</section>
            }
        </>
    }
}

/// What must be seen wherever the list is scrolled to: problems, and the way to undo.
pub fn recent(state: &State, dispatch: &Dispatch) -> Html {
    let failures = state.sources.iter().filter_map(|source| {
        failure(source, dispatch).or_else(|| fetching::failures(source, dispatch))
    });
    let differing = state
        .link
        .needs
        .iter()
        .filter(|need| is_supplied(state, need) == Some(false))
        .map(|need| {
            let warning = format!(
                "Your {} differs from the sender’s, so you may see other changes than they did.",
                need.name
            );
            notice("notice problem", &[warning], Vec::new())
        });
    let not_fetched = (state.worker_code == WorkerCode::NotFetched).then(|| {
        let retry = small_button("Retry", dispatch, Action::Worker(WorkerEvent::Retry));
        notice(
            "notice problem",
            &[Notice::WorkerNotStarted.to_string()],
            vec![retry],
        )
    });
    let problems: Vec<Html> = failures
        .chain(not_fetched)
        .chain(differing)
        .chain(dismissible(state, true, dispatch))
        .collect();
    let undo = state.undo.as_ref().map(|undo| {
        // They appear under the pointer of whoever has just pressed "Forget".
        let control = |label: &str, action: Action| {
            let onclick = dispatch.single_click(action);
            html! { <button type="button" class="button small" {onclick}>{label}</button> }
        };
        let buttons = vec![
            control("Undo", Action::Undo),
            control("Dismiss", Action::Dismiss { problems: false }),
        ];
        notice("notice", &[undo.notice.to_string()], buttons)
    });
    html! {
        <div class="recent" aria-live="polite">
            if !problems.is_empty() {
                <div role="alert">{for problems}</div>
            }
            {undo}
        </div>
    }
}

pub fn progress(state: &State, dispatch: &Dispatch) -> Html {
    let loading: Vec<&PageSource> = state
        .sources
        .iter()
        .filter(|source| source.is_loading())
        .collect();
    if state.worker_code == WorkerCode::Fetching {
        return html! {
            <div class="progress">
                <progress aria-label="Fetching" />
                <span>{"Fetching the rest of relsift"}</span>
            </div>
        };
    }
    let Some(current) = loading
        .first()
        .filter(|_| state.worker_code == WorkerCode::Present)
    else {
        return html! { <div class="progress" /> };
    };
    // Removing a saved file would forget it, which is more than "Cancel" says.
    let cancellable = ids(loading
        .iter()
        .copied()
        .filter(|source| source.origin.key().is_none()));
    let name = current.name.rsplit('/').next().unwrap_or_default();
    let label = match current.status {
        Status::Fetching { received } => format!("Fetching {name} · {}", size(received)),
        Status::Searching { done, total } => format!("{name} · {done} of {total}"),
        _ => format!("Reading {name}"),
    };
    let (done, all) = match current.status {
        Status::Searching { done, total } => (done, total),
        _ => (state.sources.len() - loading.len(), state.sources.len()),
    };
    html! {
        <div class="progress">
            <progress aria-label="Sources loaded" max={all.to_string()}
                value={done.to_string()} />
            {button("plain", &label, dispatch, Action::Open(Dialog::Sources))}
            if !cancellable.is_empty() {
                {small_button("Cancel", dispatch, SourceAction::Cancel(cancellable).into())}
            }
        </div>
    }
}

fn ids<'a>(sources: impl Iterator<Item = &'a PageSource>) -> Vec<LoadId> {
    sources.map(|source| source.id).collect()
}

fn remove(label: &str, source: &PageSource, dispatch: &Dispatch) -> Html {
    small_button(
        label,
        dispatch,
        SourceAction::Remove(vec![source.id]).into(),
    )
}

fn dismissible(state: &State, problems: bool, dispatch: &Dispatch) -> Option<Html> {
    let texts = notice_sentences(
        state
            .notices
            .iter()
            .filter(|notice| notice.is_problem() == problems),
    );
    let dismiss = small_button("Dismiss", dispatch, Action::Dismiss { problems });
    (!texts.is_empty()).then(|| {
        notice(
            if problems { "notice problem" } else { "notice" },
            &texts,
            vec![dismiss],
        )
    })
}

fn news(state: &State, dispatch: &Dispatch) -> Option<Html> {
    dismissible(state, false, dispatch)
}

fn failure(source: &PageSource, dispatch: &Dispatch) -> Option<Html> {
    let Status::Failed(problem) = &source.status else {
        return None;
    };
    let retry = matches!(source.origin, Origin::Address(_)).then(|| {
        small_button(
            "Retry",
            dispatch,
            SourceAction::Fetch(vec![source.id]).into(),
        )
    });
    Some(notice(
        "notice problem",
        &[problem.to_string()],
        retry
            .into_iter()
            .chain([remove("Remove", source, dispatch)])
            .collect(),
    ))
}

fn consent(state: &State, dispatch: &Dispatch) -> Option<Html> {
    let first = state
        .sources
        .iter()
        .find(|source| matches!(source.status, Status::Asking { .. }))?;
    let Status::Asking { host } = &first.status else {
        return None;
    };
    let sources = || {
        state
            .sources
            .iter()
            .filter(|source| source.status == first.status)
    };
    let files = counted(sources().count(), "file");
    let question = format!(
        "This link wants to fetch {files} from {host}. That server will see your IP address."
    );
    let texts: Vec<String> = [question]
        .into_iter()
        .chain(sources().map(|source| source.name.clone()))
        .collect();
    let buttons = vec![
        button(
            "button small primary",
            "Fetch",
            dispatch,
            SourceAction::Fetch(ids(sources())).into(),
        ),
        small_button(
            "Skip",
            dispatch,
            SourceAction::Remove(ids(sources())).into(),
        ),
    ];
    Some(notice("notice with-addresses", &texts, buttons))
}

fn doubts(state: &State, dispatch: &Dispatch) -> Vec<Html> {
    let sources: Vec<&PageSource> = state
        .sources
        .iter()
        .filter(|source| source.awaits_keeping())
        .collect();
    if sources.len() <= MOST_SINGLE_DOUBTS {
        return sources
            .iter()
            .map(|source| doubt(source, dispatch))
            .collect();
    }
    let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
    let question = format!(
        "Keep these {}? Until then they are not saved, and those that may not be release notes stay out of links: {}.",
        counted(names.len(), "file"),
        names.join(", ")
    );
    let loads = ids(sources.into_iter());
    let buttons = vec![
        small_button(
            "Keep all",
            dispatch,
            SourceAction::Keep(loads.clone()).into(),
        ),
        small_button("Remove all", dispatch, SourceAction::Remove(loads).into()),
    ];
    vec![notice("notice caution", &[question], buttons)]
}

fn doubt(source: &PageSource, dispatch: &Dispatch) -> Html {
    let question = match source.is_notes() {
        true => format!("{} is not saved for your next visit. Keep it?", source.name),
        false => format!(
            "{} may not be release notes, so it is not saved, and stays out of links. Keep it?",
            source.name
        ),
    };
    let buttons = vec![
        small_button("Keep", dispatch, SourceAction::Keep(vec![source.id]).into()),
        remove("Remove", source, dispatch),
    ];
    notice("notice caution", &[question], buttons)
}

/// `Some(false)` if a file of that name is loaded, but with other text.
fn is_supplied(state: &State, need: &Need) -> Option<bool> {
    let is_same = state
        .summaries()
        .any(|summary| need.is_met_by(&format!("{:016x}", summary.fingerprint)));
    (is_same || state.summaries().any(|summary| summary.name == need.name)).then_some(is_same)
}

fn needs(state: &State, _: &Dispatch) -> Option<Html> {
    let lacking = state
        .link
        .needs
        .iter()
        .filter(|need| is_supplied(state, need).is_none());
    let lacking: Vec<&str> = lacking.map(|need| need.name.as_str()).collect();
    let request = format!(
        "This link holds a filter, but not the notes. To see what the sender saw, drop: {}.",
        lacking.join(", ")
    );
    (!lacking.is_empty()).then(|| notice("notice", &[request], Vec::new()))
}

/// An address bar holds no dropped file, so whoever is sent one gets only its filter.
fn waiting_filter(state: &State, _: &Dispatch) -> Option<Html> {
    let query = state.link.query.trim();
    let is_waiting = state.stored_keys.is_some()
        && state.sources.is_empty()
        && !state.own.is_given()
        && !state.link.names_content()
        && !query.is_empty();
    let message = if state.link.view == View::Upgrade {
        format!(
            "This address holds the upgrade “{query}”, but no notes and no manifests. Your own files are never saved, so drop them again."
        )
    } else {
        format!(
            "This address holds the filter “{query}”, but no notes. Add them below, or ask for a link made with Share."
        )
    };
    is_waiting.then(|| notice("notice", &[message], Vec::new()))
}

fn sample(state: &State, dispatch: &Dispatch) -> Option<Html> {
    let source = state
        .sources
        .iter()
        .find(|source| source.origin == Origin::Address(SAMPLE.into()))?;
    let tours = [
        ("See what an upgrade does to a cluster", Tour::Cluster),
        ("Review a dependency update", Tour::Update),
    ];
    let tours = tours
        .into_iter()
        .filter(|_| state.sources.len() == 1 && state.link.view == View::Notes);
    let tour = tours.map(|(label, tour)| small_button(label, dispatch, Action::Tour(tour)));
    let text = "The sample is made up: its project, people and CVEs do not exist.";
    Some(notice(
        "notice",
        &[text.into()],
        tour.chain([remove("Unload it", source, dispatch)])
            .collect(),
    ))
}

fn from_link(state: &State, dispatch: &Dispatch) -> Option<Html> {
    let in_view = state
        .sources
        .iter()
        .filter(|source| source.origin.key().is_some())
        .count();
    let has_files_aside = state.link.names_content() && in_view < state.saved.len();
    let link = state
        .sources
        .iter()
        .find(|source| source.origin == Origin::Link);
    let carried =
        link.and_then(|source| source.summaries().iter().find(|summary| summary.has_notes));
    let message = match carried.map(|summary| summary.extract_of.as_deref()) {
        Some(Some("")) => {
            "These notes came from the link. They are an extract, not the original files.".into()
        }
        Some(Some(query)) => format!(
            "These notes came from the link. They are an extract: only what matched “{query}” for the sender. \
             You can filter them further."
        ),
        Some(None) => {
            "These notes came from the link, which holds the sender’s release notes in full.".into()
        }
        None if link.is_some_and(|source| !source.summaries().is_empty()) => {
            "This link holds findings or advisories from its sender, but none of their files."
                .into()
        }
        None if has_files_aside => "Your saved files are set aside while this link is open.".into(),
        None => return None,
    };
    let label = if has_files_aside {
        "Back to my files"
    } else {
        "Close"
    };
    Some(notice(
        "notice",
        &[message],
        vec![small_button(
            label,
            dispatch,
            SourceAction::LeaveLink.into(),
        )],
    ))
}
