//! The offer to ask outside services, and what to do when one has failed.

use yew::prelude::*;

use super::widgets::{button, remark};
use crate::engine::Offer;
use crate::link::SAMPLE;
use crate::locate::{Failure, Lookup};
use crate::present::{NOTES_AND_CVES, disclosure_of_packages, fetch_failure, token_request};
use crate::state::{Origin, PageSource, SourceAction, State};
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

pub fn offer(state: &State, dispatch: &Dispatch) -> Option<Html> {
    // The sample's packages are made up.
    let is_real = state.sources.iter().all(|source| {
        source.origin != Origin::SampleUpdate && source.origin != Origin::Address(SAMPLE.into())
    });
    let Offer { lookup, disclosure } = state
        .overview
        .remedies
        .offer
        .as_ref()
        .filter(|_| is_real && !state.is_loading())?;
    let label = match lookup {
        Lookup::Advisories { .. } => "Check OSV for CVEs",
        Lookup::Updates { .. } => "Find notes and advisories",
        _ => "Load its GitHub releases",
    };
    let (lookup, disclosure, packages) = match lookup {
        Lookup::Updates { packages } => {
            let packages = state.allowed_packages(packages);
            let disclosure = disclosure_of_packages(packages.len()).unwrap_or_default();
            (
                Lookup::Updates {
                    packages: packages.clone(),
                },
                disclosure,
                Some(packages),
            )
        }
        other => (other.clone(), disclosure.clone(), None),
    };
    let onsubmit = dispatch.on(move |event: SubmitEvent| {
        event.prevent_default();
        SourceAction::Allow(lookup.clone()).into()
    });
    let oninput =
        dispatch.on(|event: InputEvent| SourceAction::LeaveOut(dom::target_value(&event)).into());
    let class = if packages.is_some() {
        "button primary"
    } else {
        "button small"
    };
    Some(html! {
        <form class="offer" {onsubmit}>
            <button {class} disabled={packages.as_ref().is_some_and(Vec::is_empty)}>{label}</button>
            {remark(&disclosure)}
            if let Some(packages) = packages {
                <details class="remark">
                    <summary>{"See the names, or leave some out"}</summary>
                    <label>
                        {"Leave out "}
                        <input placeholder="name, @scope, prefix*" spellcheck="false" value={state.left_out.clone()} {oninput} />
                    </label>
                    <p>{packages.join(", ")}</p>
                </details>
            }
        </form>
    })
}

/// One button for all that an answer from own files alone lacks.
pub fn notes_and_cves(state: &State, dispatch: &Dispatch) -> Option<Html> {
    if state.is_loading() || state.overview.remedies.missing_notes.is_empty() {
        return offer(state, dispatch);
    }
    Some(html! {
        <>
            {button("button small", "Fetch notes and CVEs", dispatch, SourceAction::FetchNotesAndCves.into())}
            {remark(NOTES_AND_CVES)}
        </>
    })
}

pub fn failures(source: &PageSource, dispatch: &Dispatch) -> Option<Html> {
    let load = source.id;
    let onsubmit = dispatch.on(move |event: SubmitEvent| {
        event.prevent_default();
        let token = dom::all(".token input").iter().map(dom::value_of).collect();
        SourceAction::SearchAgain { load, token }.into()
    });
    (!source.failures.is_empty()).then(|| html! {
        <form class="notice problem" {onsubmit}>
            <div>
                {for source.failures.iter().map(|failure| html! { <p>{fetch_failure(failure)}</p> })}
                if source.failures.iter().any(Failure::token_would_help) {
                    <label class="token">
                        {token_request(source.failures.iter().any(Failure::is_refused_token))}
                        <input type="password" autocomplete="off" />
                    </label>
                }
            </div>
            <button class="button small">{"Retry"}</button>
            {button("button small", "Dismiss", dispatch, SourceAction::DismissFailures(load).into())}
        </form>
    })
}
