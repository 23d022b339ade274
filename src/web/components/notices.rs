//! Problems, questions and progress about sources.

use yew::prelude::*;

use super::widgets::{button, size, text, wrap};
use crate::link::{Link, Need, SAMPLE, View};
use crate::model::counted;
use crate::web::app::state::{Action, Dialog, Dispatch, Origin, Slot, SourceAction, State, Status};

const SAMPLE_UPGRADE: &str = "from:2.2.1 to:2.4.1";

pub fn notices(state: &State, dispatch: &Dispatch) -> Html {
    let small = |label: &str, action: Action| button("button small", label, dispatch, action);
    let group = |class: &'static str, problems: bool| {
        let texts: Vec<Html> = state
            .notices
            .iter()
            .filter(|notice| notice.is_problem == problems)
            .map(|notice| text("p", "", &notice.text))
            .collect();
        (!texts.is_empty()).then(|| notice(class, texts, vec![small("Dismiss", Action::Dismiss(problems))]))
    };
    let failures = state.slots.iter().filter_map(|slot| {
        let Status::Failed(message) = &slot.status else { return None };
        let retry = (slot.origin != Origin::Link).then(|| small("Retry", SourceAction::Fetch(vec![slot.id]).into()));
        let buttons = retry.into_iter().chain([small("Remove", SourceAction::Remove(vec![slot.id]).into())]);
        Some(notice("notice problem", vec![text("p", "", message)], buttons.collect()))
    });
    let differing = state.link.needs.iter().filter(|need| supplied(state, need) == Some(false)).map(|need| {
        let warning =
            format!("Your {} differs from the sender’s, so you may see other changes than they did.", need.name);
        notice("notice problem", vec![text("p", "", &warning)], Vec::new())
    });
    let problems: Vec<Html> = failures.chain(differing).chain(group("notice problem", true)).collect();
    let others: Vec<Html> = [
        consent(state, dispatch),
        doubt(state, dispatch),
        needs(state),
        waiting_filter(state),
        from_link(state, dispatch),
        sample(state, dispatch),
        group("notice", false),
    ]
    .into_iter()
    .flatten()
    .collect();
    html! {
        <>
            if !problems.is_empty() {
                <div role="alert">{for problems}</div>
            }
            if !others.is_empty() {
                <section aria-label="Notices" aria-live="polite">{for others}</section>
            }
        </>
    }
}

pub fn progress(state: &State, dispatch: &Dispatch) -> Html {
    let loading: Vec<&Slot> = state.slots.iter().filter(|slot| slot.is_loading()).collect();
    let Some(current) = loading.first() else { return html! { <div class="progress" /> } };
    // Removing a saved file would forget it, which is more than "Cancel" says.
    let cancellable: Vec<_> =
        loading.iter().filter(|slot| !matches!(slot.origin, Origin::Own(Some(_)))).map(|slot| slot.id).collect();
    let name = current.name.rsplit('/').next().unwrap_or_default();
    let label = match current.status {
        Status::Fetching(_, bytes) => format!("Fetching {name} · {}", size(bytes)),
        _ => format!("Reading {name}"),
    };
    html! {
        <div class="progress">
            <progress aria-label="Sources loaded" max={state.slots.len().to_string()} value={(state.slots.len() - loading.len()).to_string()} />
            {button("plain", &label, dispatch, Action::Show(Some(Dialog::Sources)))}
            if !cancellable.is_empty() {
                {button("button small", "Cancel", dispatch, SourceAction::Remove(cancellable).into())}
            }
        </div>
    }
}

fn notice(class: &'static str, texts: Vec<Html>, buttons: Vec<Html>) -> Html {
    wrap("div", class, [wrap("div", "", texts)].into_iter().chain(buttons).collect())
}

fn consent(state: &State, dispatch: &Dispatch) -> Option<Html> {
    let asking = state
        .slots
        .iter()
        .filter_map(|slot| if let Status::Asking(host) = &slot.status { Some((slot, host)) } else { None });
    let (_, host) = asking.clone().next()?;
    let slots: Vec<&Slot> = asking.filter(|(_, own)| *own == host).map(|(slot, _)| slot).collect();
    let ids = || slots.iter().map(|slot| slot.id).collect();
    let question = format!(
        "This link wants to fetch {} from {host}. That server will see your IP address.",
        counted(slots.len(), "file")
    );
    let texts = [text("p", "", &question)].into_iter().chain(slots.iter().map(|slot| text("p", "address", &slot.name)));
    let buttons = vec![
        button("button small primary", "Fetch", dispatch, SourceAction::Fetch(ids()).into()),
        button("button small", "Skip", dispatch, SourceAction::Remove(ids()).into()),
    ];
    Some(notice("notice", texts.collect(), buttons))
}

/// Asks about each file that is in view but not saved, because it may not be release notes.
fn doubt(state: &State, dispatch: &Dispatch) -> Option<Html> {
    let doubtful = state.slots.iter().filter(|slot| slot.origin == Origin::Own(None) && !slot.summaries().is_empty());
    let questions: Vec<Html> = doubtful
        .map(|slot| {
            let question =
                format!("{} may not be release notes, so it is not saved, and stays out of links. Keep it?", slot.name);
            let buttons = vec![
                button("button small", "Keep", dispatch, SourceAction::Keep(slot.id).into()),
                button("button small", "Remove", dispatch, SourceAction::Remove(vec![slot.id]).into()),
            ];
            notice("notice caution", vec![text("p", "", &question)], buttons)
        })
        .collect();
    (!questions.is_empty()).then(|| questions.into_iter().collect())
}

/// `Some(false)` if a file of that name is loaded, but with other text.
fn supplied(state: &State, need: &Need) -> Option<bool> {
    let is_same = state.summaries().any(|summary| summary.fingerprint.starts_with(&need.fingerprint));
    (is_same || state.summaries().any(|summary| summary.name == need.name)).then_some(is_same)
}

fn needs(state: &State) -> Option<Html> {
    let lacking: Vec<&str> =
        state.link.needs.iter().filter(|need| supplied(state, need).is_none()).map(|need| need.name.as_str()).collect();
    let request = format!(
        "This link holds a filter, but not the notes. To see what the sender saw, drop: {}.",
        lacking.join(", ")
    );
    (!lacking.is_empty()).then(|| notice("notice", vec![text("p", "", &request)], Vec::new()))
}

/// An address bar holds no dropped file, so whoever is sent one gets only its filter.
fn waiting_filter(state: &State) -> Option<Html> {
    let query = state.link.query.trim();
    let is_waiting = state.has_restored && state.slots.is_empty() && !state.link.names_content() && !query.is_empty();
    let message = format!(
        "This address holds the filter “{query}”, but no notes. Add them below, or ask for a link made with Share."
    );
    is_waiting.then(|| notice("notice", vec![text("p", "", &message)], Vec::new()))
}

fn sample(state: &State, dispatch: &Dispatch) -> Option<Html> {
    let slot = state.slots.iter().find(|slot| matches!(&slot.origin, Origin::Address(address) if address == SAMPLE))?;
    let tour = Link { query: SAMPLE_UPGRADE.into(), view: View::Upgrade, ..Link::default() };
    let tour = (state.slots.len() == 1 && state.link.view == View::Notes)
        .then(|| button("button small", "See what 2.2.1 → 2.4.1 breaks", dispatch, SourceAction::AddLink(tour).into()));
    let remove = button("button small", "Unload it", dispatch, SourceAction::Remove(vec![slot.id]).into());
    Some(notice(
        "notice",
        vec![text("p", "", "The sample is made up: its project, people and CVEs do not exist.")],
        tour.into_iter().chain([remove]).collect(),
    ))
}

fn from_link(state: &State, dispatch: &Dispatch) -> Option<Html> {
    let is_in_view =
        |key: &String| state.slots.iter().any(|slot| matches!(&slot.origin, Origin::Own(Some(own)) if own == key));
    let has_files_aside = state.link.names_content() && !state.own.iter().all(|saved| is_in_view(&saved.key));
    let carried = state.slots.iter().find(|slot| slot.origin == Origin::Link).and_then(|slot| slot.summaries().first());
    let message = match carried.map(|summary| summary.extract_of.as_deref()) {
        Some(Some("")) => "These notes came from the link. They are an extract, not the original files.".into(),
        Some(Some(query)) => format!(
            "These notes came from the link. They are an extract: only what matched “{query}” for the sender. You can filter them further."
        ),
        Some(None) => "These notes came from the link, which holds the sender’s whole files.".into(),
        None if has_files_aside => "Your saved files are set aside while this link is open.".into(),
        None => return None,
    };
    let leave = button(
        "button small",
        if has_files_aside { "Back to my files" } else { "Close" },
        dispatch,
        SourceAction::LeaveLink.into(),
    );
    Some(notice("notice", vec![text("p", "", &message)], vec![leave]))
}
