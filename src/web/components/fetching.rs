//! The offer to ask outside services, and what to do when one has failed.

use yew::prelude::*;

use super::widgets::{button, remark};
use crate::engine::Offer;
use crate::locate::{Failure, Wish};
use crate::present::fetch_failure;
use crate::state::{Slot, SourceAction, State};
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

pub fn offer(state: &State, dispatch: &Dispatch) -> Option<Html> {
    let Offer { wish, disclosure } = state
        .overview
        .remedies
        .offer
        .as_ref()
        .filter(|_| !state.is_loading())?;
    let label = match wish {
        Wish::Advisories { .. } => "Check OSV for CVEs",
        Wish::MissingNotes { .. } => "Fetch the missing notes",
    };
    Some(html! {
        <div class="offer">
            {button("button small", label, dispatch, SourceAction::Allow(wish.clone()).into())}
            {remark(disclosure)}
        </div>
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
