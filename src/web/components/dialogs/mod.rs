//! The dialogs, and which one is open.

mod add;
mod copy;
mod details;
mod export;
mod help;
mod modal;
mod share;
mod sources;

use yew::prelude::*;

use self::add::AddForm;
use self::modal::Modal;
use super::own;
use super::widgets::{notice, remark};
use crate::engine::Response;
use crate::present::counted;
use crate::state::{Dialog, Form, State, Status};
use crate::web::dispatch::Dispatch;

pub fn dialog(state: &State, dispatch: &Dispatch) -> Html {
    let Some(dialog) = &state.dialog else {
        return Html::default();
    };
    let content = html! {
        <>
            if matches!(dialog, Dialog::Share(_) | Dialog::Export { .. }) {
                {lacking_sources(state)}
            }
            {content(state, dialog, dispatch)}
        </>
    };
    html! { <Modal title={title(dialog)} {content} dispatch={dispatch.clone()} /> }
}

fn title(dialog: &Dialog) -> String {
    match dialog {
        Dialog::Sources => "Sources".into(),
        Dialog::Own => "Check your own files".into(),
        Dialog::Form(Form::Paste) => "Paste notes".into(),
        Dialog::Form(Form::Address) => "Load from a URL".into(),
        Dialog::Form(Form::Versions) => "Load Kubernetes’ changelogs".into(),
        Dialog::Help => "Queries and keys".into(),
        Dialog::Share(_) => "Share".into(),
        Dialog::Export { .. } => "Export".into(),
        Dialog::Lines(_) => "Source lines".into(),
        Dialog::History(name) => format!("History of {name}"),
    }
}

fn content(state: &State, dialog: &Dialog, dispatch: &Dispatch) -> Html {
    match (dialog, state.dialog_answer.as_deref()) {
        (Dialog::Sources, _) => sources::sources(state, dispatch),
        (Dialog::Own, _) => own::dialog(dispatch),
        (Dialog::Help, _) => help::help(dispatch),
        (Dialog::Form(form), _) => html! {
            <AddForm form={*form} draft={state.draft.clone()} dispatch={dispatch.clone()} />
        },
        _ if state.is_loading() => remark("Waiting until all the sources have loaded…"),
        (
            Dialog::Export {
                query,
                format,
                with_findings,
            },
            _,
        ) => export::export(state, query, *format, *with_findings, dispatch),
        (Dialog::Share(asked), Some(Response::Share { offers, .. })) => {
            share::share(state, asked, offers, dispatch)
        }
        (Dialog::Lines(_), Some(Response::Lines(excerpts))) => details::lines(excerpts),
        (Dialog::History(name), Some(Response::History(history))) => {
            details::history(name, history, dispatch)
        }
        _ => remark("Working…"),
    }
}

fn lacking_sources(state: &State) -> Option<Html> {
    let count = state
        .sources
        .iter()
        .filter(|source| matches!(source.status, Status::Asking { .. } | Status::Failed(_)))
        .count();
    let warning = format!(
        "This leaves out {} that did not load.",
        counted(count, "source")
    );
    (count > 0).then(|| notice("notice caution", &[warning], Vec::new()))
}
