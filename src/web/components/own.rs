//! The ways to give one's own files.

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::widgets::{button, remark};
use crate::present::grouped;
use crate::state::{Action, Batch, Dialog, OwnAction, State};
use crate::web::dispatch::Dispatch;
use crate::web::services::{dom, files};

const PROMISE: &str = "They stay in this tab’s memory, and are never saved or sent.";

/// One quiet line.
pub fn line(state: &State, dispatch: &Dispatch) -> Html {
    let more = |label: &str| button("plain", label, dispatch, Action::Open(Dialog::Own));
    html! {
        <p class="own-files">
            if state.own.is_loading() {
                {format!("Your files: reading {} of {}…", grouped(state.own.sent), grouped(state.own.files.len()))}
            } else if state.own.has_sample {
                {"This cluster is made up. "}{chooser("plain", "Check your own files", false, dispatch)}{" · "}
                {button("plain", "Unload it", dispatch, Action::Own(OwnAction::Clear))}
            } else if let (Some(checked), true) = (state.overview.checked, state.own.is_given()) {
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
        let batch = files::without_tool_folders(files::from_list(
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
