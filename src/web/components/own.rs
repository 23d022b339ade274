//! The way to give one's own files, and a row for a thing in them.

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::card::{self, Expander, word};
use super::widgets::{button, remark};
use crate::engine::Locks;
use crate::link::SAMPLE;
use crate::model::{Quote, StableId};
use crate::present::{Finding, counted, grouped};
use crate::state::{Action, Batch, Dialog, OwnAction, State};
use crate::web::dispatch::Dispatch;
use crate::web::services::{dom, files};

const PLACES_AT_FIRST: usize = 3;
const PROMISE: &str = "They stay in this tab’s memory, and are never saved or sent.";

/// One quiet line.
pub fn line(state: &State, dispatch: &Dispatch) -> Html {
    let more = |label: &str| button("plain", label, dispatch, Action::Open(Dialog::Own));
    let has_sample = state.link.sources.iter().any(|source| source == SAMPLE)
        && state.overview.locks == Locks::None;
    let has_own = state.own.has_sample || !state.own.files.is_empty();
    html! {
        <p class="own-files">
            if state.own.is_loading() {
                {format!("Your files: reading {} of {}…", grouped(state.own.sent), grouped(state.own.files.len()))}
            } else if let (Some(checked), true) = (state.overview.checked, has_own) {
                {format!("Your files: {} checked. ", grouped(checked))}
                {chooser("plain", "Add more", false, dispatch)}{" · "}
                {button("plain", "Remove them", dispatch, Action::Own(OwnAction::Clear))}
            } else {
                if state.overview.checked.is_some() {
                    {"“Your files” below are the sender’s. To check your own, "}
                } else {
                    {"See what touches you: "}
                }
                {chooser("plain", "choose your files", false, dispatch)}{", "}
                {more("a folder or a paste")}
                if has_sample {
                    {", or "}{button("plain", "try a made-up cluster", dispatch, Action::Own(OwnAction::AddSample))}
                }
                {format!(". {PROMISE}")}
            }
        </p>
    }
}

pub fn dialog(dispatch: &Dispatch) -> Html {
    let onsubmit = dispatch.on(|event: SubmitEvent| {
        event.prevent_default();
        let text: String = dom::all("dialog textarea")
            .iter()
            .map(dom::value_of)
            .collect();
        let pasted = files::text_blob(&text).filter(|_| !text.trim().is_empty());
        let name = format!(
            "pasted-{:04x}",
            crate::model::stable_hash(text.as_bytes(), 0) >> 48
        );
        Action::Own(OwnAction::Add(Batch {
            files: Vec::from_iter(pasted.map(|blob| (name, files::bytes(blob)))),
            notices: Vec::new(),
        }))
    });
    html! {
        <form class="own-files" {onsubmit}>
            <p>{"Manifests, Helm charts, unit files, scripts, alert rules, dashboards or source code. Drop them here, or:"}</p>
            <div class="buttons start">{chooser("button", "Choose a folder", true, dispatch)}</div>
            <div class="fields">
                <label><span>{"Paste a file"}</span><textarea spellcheck="false" /></label>
            </div>
            <div class="buttons">{remark(PROMISE)}<button class="button primary">{"Check"}</button></div>
        </form>
    }
}

fn chooser(class: &'static str, label: &'static str, is_folder: bool, dispatch: &Dispatch) -> Html {
    let onchange = dispatch.on(|event: Event| {
        let input: Option<HtmlInputElement> = event.target().map(JsCast::unchecked_into);
        let batch = files::without_hidden(files::from_list(
            input.as_ref().and_then(HtmlInputElement::files),
        ));
        input.inspect(|input| input.set_value(""));
        Action::Own(OwnAction::Add(batch))
    });
    html! {
        <label class={classes!("chooser", class)}>
            {label}
            <input type="file" class="unseen" multiple=true webkitdirectory={is_folder}
                aria-label={if is_folder { label } else { "Your files" }} {onchange} />
        </label>
    }
}

pub fn finding(
    finding: &Finding,
    ticks: &[StableId],
    expander: &Expander,
    dispatch: &Dispatch,
) -> Html {
    let is_done = finding.is_done(ticks);
    let shown = if expander.is_open {
        finding.places.len()
    } else {
        PLACES_AT_FIRST
    };
    let places = finding.places.iter().take(shown).map(|location| {
        let Quote { before, name, after } = &location.quote;
        html! {
            <li>{word("place", &location.place)}{" "}<code>{before}<mark>{name}</mark>{after}</code></li>
        }
    });
    let hidden = [
        (
            finding.places.len().saturating_sub(PLACES_AT_FIRST),
            "more line",
        ),
        (finding.notes.len(), "note"),
    ];
    let label: Vec<String> = hidden
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(*count, noun))
        .collect();
    let content = html! {
        <>
            <div class="note">
                <p><strong class="thing">{&finding.name}</strong>{" "}<small>{&finding.what}</small></p>
                <p>{&finding.fate}{" "}{word("remark", &finding.gist)}</p>
            </div>
            <ul class="places">{for places}</ul>
            if expander.is_open {
                if finding.more_places > 0 {
                    {remark(&format!("And {}, which an export lists.", counted(finding.more_places, "more line")))}
                }
                <div class="folded">{for finding.notes.iter().map(|note| card::change(note, &[], None, dispatch))}</div>
            }
            if !label.is_empty() {
                <div class="facts">{expander.button(&format!("Show {}", label.join(" and ")))}</div>
            }
        </>
    };
    let class = match (is_done, finding.breaks) {
        (true, _) => "change done",
        (false, true) => "change security",
        (false, false) => "change",
    };
    card::article(
        class,
        card::tick(
            &finding.ids[..if is_done { 2 } else { 1 }],
            is_done,
            dispatch,
        ),
        content,
    )
}
