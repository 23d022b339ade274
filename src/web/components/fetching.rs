//! The offer to ask outside services, and what to do when one has failed.

use yew::prelude::*;

use super::widgets::{button, remark};
use crate::engine::Offer;
use crate::link::SAMPLE;
use crate::locate::{Failure, Wish};
use crate::present::fetch_failure;
use crate::state::{Origin, Slot, SourceAction, State};
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

pub fn offer(state: &State, dispatch: &Dispatch) -> Option<Html> {
    // The sample's packages are made up.
    let is_real = state.slots.iter().all(|slot| {
        slot.origin != Origin::SampleUpdate && slot.origin != Origin::Address(SAMPLE.into())
    });
    let Offer {
        wish,
        disclosure,
        packages,
    } = state
        .overview
        .remedies
        .offer
        .as_ref()
        .filter(|_| is_real && !state.is_loading())?;
    let label = match wish {
        Wish::Advisories { .. } => "Check OSV for CVEs",
        Wish::Updates { .. } => "Find notes and advisories",
        _ => "Load its GitHub releases",
    };
    let wish = wish.clone();
    let onsubmit = dispatch.on(move |event: SubmitEvent| {
        event.prevent_default();
        let mut wish = wish.clone();
        if let Wish::Updates { left_out } = &mut wish {
            let typed: String = dom::all(".offer input").iter().map(dom::value_of).collect();
            *left_out = typed
                .split([' ', ','])
                .filter(|name| !name.is_empty())
                .map(String::from)
                .collect();
        }
        SourceAction::Allow(wish).into()
    });
    Some(html! {
        <form class="offer" {onsubmit}>
            <button class={if packages.is_empty() { "button small" } else { "button primary" }}>{label}</button>
            {remark(disclosure)}
            if !packages.is_empty() {
                <details class="remark">
                    <summary>{"See the names, or leave some out"}</summary>
                    <label>{"Leave out "}<input placeholder="name, @scope, prefix*" spellcheck="false" /></label>
                    <p>{packages.join(", ")}</p>
                </details>
            }
        </form>
    })
}

pub fn failures(slot: &Slot, dispatch: &Dispatch) -> Option<Html> {
    let load = slot.id;
    let onsubmit = dispatch.on(move |event: SubmitEvent| {
        event.prevent_default();
        let token = dom::all(".token input").iter().map(dom::value_of).collect();
        SourceAction::SearchAgain { load, token }.into()
    });
    (!slot.failures.is_empty()).then(|| html! {
        <form class="notice problem" {onsubmit}>
            <div>
                {for slot.failures.iter().map(|failure| html! { <p>{fetch_failure(failure)}</p> })}
                if slot.failures.iter().any(Failure::token_would_help) {
                    <label class="token">
                        {"A GitHub token lifts the limit. It goes to api.github.com alone, and is not stored. "}
                        <input type="password" autocomplete="off" />
                    </label>
                }
            </div>
            <button class="button small">{"Retry"}</button>
            {button("button small", "Dismiss", dispatch, SourceAction::DismissFailures(load).into())}
        </form>
    })
}
