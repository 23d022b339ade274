//! The Sources dialog: what was read from each source, what was set aside, and ways to add and remove.

use yew::prelude::*;

use crate::engine::{Nature, Summary};
use crate::link::SAMPLE;
use crate::model::counted;
use crate::web::app::state::{Action, Dialog, Dispatch, Origin, Slot, SourceAction, State, Status};
use crate::web::browser::dom;
use crate::web::components::widgets::{button, on_click, size, text, wrap};

pub fn sources(state: &State, dispatch: &Dispatch) -> Html {
    let open = |label: &str, dialog: Dialog| button("button", label, dispatch, Action::Show(Some(dialog)));
    let choose = |_: MouseEvent| dom::file_input().iter().for_each(|input| input.click());
    let ways = vec![
        html! { <button type="button" class="button" onclick={choose}>{"Choose files"}</button> },
        open("Paste notes", Dialog::Paste),
        open("From a URL", Dialog::Address),
        open("Kubernetes version", Dialog::Kubernetes),
    ];
    let saved = format!("This browser keeps {} for your next visit.", counted(state.own.len(), "file"));
    let footer =
        vec![text("p", "remark", &saved), button("button", "Forget all", dispatch, SourceAction::ForgetAll.into())];
    let parts = vec![
        wrap("div", "buttons start", ways),
        wrap("ul", "sources", state.slots.iter().map(|own| slot(own, dispatch)).collect()),
        if state.own.is_empty() { Html::default() } else { wrap("div", "buttons", footer) },
    ];
    wrap("div", "", parts)
}

fn slot(slot: &Slot, dispatch: &Dispatch) -> Html {
    let (origin, verb) = match &slot.origin {
        Origin::Own(_) => (size(slot.size()), "Forget"),
        Origin::Address(address) if address == SAMPLE => ("built in".into(), "Remove"),
        Origin::Address(address) => (address.clone(), "Remove"),
        Origin::Link => ("from the link".into(), "Remove"),
    };
    let pending = |status: &str| vec![text("strong", "", &slot.name), text("p", "remark", status)];
    let content = match &slot.status {
        Status::Ready(summaries) => summaries.iter().flat_map(|own| summary(own, &origin)).collect(),
        Status::Asking(_) => pending("Waiting for your leave to fetch it."),
        Status::Fetching(_, bytes) => pending(&format!("Fetching… {}", size(*bytes))),
        Status::Waiting => pending("Waiting…"),
        Status::Reading => pending("Reading…"),
        Status::Failed(problem) => pending(problem),
        Status::Absent => pending("Not published for this release."),
    };
    let name =
        slot.summaries().first().filter(|_| slot.origin != Origin::Link).map_or(&slot.name, |summary| &summary.name);
    let onclick = on_click(dispatch, SourceAction::Remove(vec![slot.id]).into());
    let remove = html! { <button type="button" class="button small" aria-label={format!("{verb} {name}")} {onclick}>{verb}</button> };
    wrap("li", "", vec![wrap("div", "", content), remove])
}

fn summary(summary: &Summary, origin: &str) -> [Html; 4] {
    let reasons = wrap("ul", "", summary.set_aside.iter().map(|reason| text("li", "", reason)).collect());
    let set_aside = if summary.set_aside.is_empty() {
        Html::default()
    } else {
        wrap("details", "remark", vec![text("summary", "", "What was set aside"), reasons])
    };
    let mark = match summary.nature {
        Nature::Notes => String::new(),
        Nature::Doubtful => "may not be release notes".into(),
        Nature::Foreign(kind) => format!("{}, not release notes: left out of links", kind.describe()),
    };
    [
        text("strong", "", &summary.name),
        text("span", "badge flag-action", &mark),
        text("p", "remark", &format!("{} · {origin}", summary.contents)),
        set_aside,
    ]
}
