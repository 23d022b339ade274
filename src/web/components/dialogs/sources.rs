//! The Sources dialog: what was read from each source, what was skipped, and ways to add and remove.

use yew::prelude::*;

use crate::link::SAMPLE;
use crate::model::{ContentKind, LoadId};
use crate::present::{SourceSummary, counted, size};
use crate::state::{Action, Dialog, Form, Origin, PageSource, SourceAction, State, Status};
use crate::web::components::card::word;
use crate::web::components::notices;
use crate::web::components::widgets::{button, remark};
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

pub fn sources(state: &State, dispatch: &Dispatch) -> Html {
    let open = |label: &str, form: Form| {
        button("button", label, dispatch, Action::Open(Dialog::Form(form)))
    };
    let choose = |_: MouseEvent| dom::file_input().iter().for_each(|input| input.click());
    // Files that are set aside under a link are not on screen, and so are not among "all".
    let saved: Vec<LoadId> = state
        .sources
        .iter()
        .filter(|source| source.origin.key().is_some())
        .map(|source| source.id)
        .collect();
    let stored = state.stored_keys.as_ref().map_or(0, Vec::len);
    html! {
        <>
            <div class="buttons start">
                <button type="button" class="button" onclick={choose}>{"Choose files"}</button>
                {open("Paste notes", Form::Paste)}
                {open("From a URL", Form::Address)}
                {open("Kubernetes version", Form::Versions)}
            </div>
            {notices::recent(state, dispatch)}
            <ul class="sources">{for state.sources.iter().map(|own| source(state, own, dispatch))}</ul>
            <div class="buttons">
                if stored > 0 {
                    {remark(&format!("This browser keeps {} for your next visit.", counted(stored, "file")))}
                }
                if !saved.is_empty() {
                    {button("button", "Forget all", dispatch, SourceAction::Remove(saved).into())}
                }
            </div>
        </>
    }
}

fn source(state: &State, source: &PageSource, dispatch: &Dispatch) -> Html {
    let pending = |status: &str| html! { <><strong>{&source.name}</strong>{remark(status)}</> };
    let content = match &source.status {
        Status::Ready(loaded) => loaded
            .sources
            .iter()
            .map(|own| summary(state, own, &origin(state, source)))
            .collect(),
        Status::Asking { .. } => pending("Waiting for your leave to fetch it."),
        Status::Fetching { received } => pending(&format!("Fetching… {}", size(*received))),
        Status::Searching { done, total } => pending(&format!("Searching… {done} of {total}")),
        Status::Waiting => pending("Waiting…"),
        Status::Reading => pending("Reading…"),
        Status::Failed(problem) => pending(&problem.to_string()),
        Status::Absent => pending("Not published for this release."),
    };
    let verb = if source.origin.is_local_file() {
        "Forget"
    } else {
        "Remove"
    };
    let only_source = source
        .summaries()
        .first()
        .filter(|_| source.origin != Origin::Link);
    let label = format!(
        "{verb} {}",
        only_source.map_or(source.name.as_str(), |summary| name(state, summary))
    );
    let onclick = dispatch.single_click(SourceAction::Remove(vec![source.id]).into());
    html! {
        <li key={source.id.index()}>
            <div>{content}</div>
            <button type="button" class="button small" aria-label={label} {onclick}>{verb}</button>
        </li>
    }
}

fn origin(state: &State, source: &PageSource) -> String {
    match &source.origin {
        Origin::Address(address) if address == SAMPLE => "built in".into(),
        Origin::Address(address) => address.clone(),
        Origin::Link => "from the link".into(),
        Origin::SampleUpdate => "built in".into(),
        Origin::Private => "private, so never saved".into(),
        Origin::Search(_) => "fetched, for this visit".into(),
        _ if state.is_stored(source) => size(source.size()),
        _ => format!("{} · not saved", size(source.size())),
    }
}

fn name<'a>(state: &'a State, summary: &'a SourceSummary) -> &'a str {
    let renamed = state
        .overview
        .renamed
        .iter()
        .find(|(fingerprint, _)| *fingerprint == summary.fingerprint);
    renamed.map_or(&summary.name, |(_, name)| name)
}

fn summary(state: &State, summary: &SourceSummary, origin: &str) -> Html {
    let mark = match summary.content_kind {
        ContentKind::Notes => None,
        ContentKind::Doubtful => Some("may not be release notes".into()),
        ContentKind::Foreign(kind) => Some(format!("{kind}, not release notes: left out of links")),
    };
    html! {
        <>
            <strong>{name(state, summary)}</strong>
            {mark.map(|mark: String| word("badge flag-action", &mark))}
            {remark(&format!("{} · {origin}", summary.contents))}
            if !summary.skipped.is_empty() {
                <details class="remark">
                    <summary>{"What was skipped"}</summary>
                    <ul>{for summary.skipped.iter().map(|reason| html! { <li>{reason}</li> })}</ul>
                </details>
            }
        </>
    }
}
