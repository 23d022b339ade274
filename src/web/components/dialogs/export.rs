//! The Export dialog.

use std::rc::Rc;

use yew::prelude::*;

use super::copy::CopyButton;
use crate::engine::Response;
use crate::model::head;
use crate::present::{Format, size};
use crate::state::{Action, Dialog, ListCommand, State};
use crate::web::components::widgets::{button, findings_option, option, remark};
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

const PREVIEW_BYTES: usize = 4_000;

struct Choice {
    format: Format,
    title: &'static str,
    purpose: &'static str,
    file_name: &'static str,
}

const CHOICES: [Choice; 3] = [
    Choice {
        format: Format::Markdown,
        title: "Markdown",
        purpose: "for a pull request or ticket",
        file_name: "relsift.md",
    },
    Choice {
        format: Format::Json,
        title: "JSON",
        purpose: "for scripts",
        file_name: "relsift.json",
    },
    Choice {
        format: Format::Csv,
        title: "CSV",
        purpose: "for a spreadsheet",
        file_name: "relsift.csv",
    },
];

pub fn export(
    state: &State,
    query: &str,
    format: Format,
    with_findings: bool,
    dispatch: &Dispatch,
) -> Html {
    let options = CHOICES.iter().map(|choice| {
        let choose = Action::Open(Dialog::Export {
            query: query.into(),
            format: choice.format,
            with_findings,
        });
        option(
            "radio",
            choice.format == format,
            choice.title,
            choice.purpose,
            Some(dispatch.click(choose)),
        )
    });
    let toggle = Action::Open(Dialog::Export {
        query: query.into(),
        format,
        with_findings: !with_findings,
    });
    let result = match state
        .dialog_answer
        .as_deref()
        .filter(|_| state.is_dialog_current())
    {
        Some(Response::Export { text: Ok(text), .. }) => {
            let print = (query == state.link.query).then_some(ListCommand::Print { with_findings });
            result(text, format, print, dispatch)
        }
        Some(Response::Export {
            text: Err(advice), ..
        }) => html! {
            <p class="notice problem" role="alert">{&advice.message}</p>
        },
        _ => html! { <pre class="preview">{"Working…"}</pre> },
    };
    html! {
        <>
            <div class="choices" role="radiogroup" aria-label="Format">{for options}</div>
            {findings_option(state, with_findings, dispatch.click(toggle))}
            {result}
        </>
    }
}

/// Only the list that is on screen can be printed.
fn result(text: &str, format: Format, print: Option<ListCommand>, dispatch: &Dispatch) -> Html {
    let content: Rc<str> = text.into();
    let file_name = CHOICES
        .iter()
        .find(|choice| choice.format == format)
        .map_or("", |choice| choice.file_name);
    let saved = content.clone();
    let download = move |_: MouseEvent| dom::download(file_name, &saved).unwrap_or_default();
    html! {
        <>
            <pre class="preview" role="group" aria-label="Preview" tabindex="0">
                {head(text, PREVIEW_BYTES)}
            </pre>
            <div class="buttons">
                {remark(&size(text.len()))}
                if print.is_some() {
                    {button("button", "Print", dispatch, Action::CommandList(print))}
                }
                <button type="button" class="button" onclick={download}>{"Download"}</button>
                <CopyButton label="Copy" {content} />
            </div>
        </>
    }
}
