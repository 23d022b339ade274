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

use self::add::{AddForm, Way};
use self::modal::Modal;
use super::widgets::text;
use crate::web::app::state::{Dialog, Dispatch, State};

pub fn dialog(state: &State, dispatch: &Dispatch) -> Html {
    let Some(dialog) = &state.dialog else { return Html::default() };
    let form = |way: Way| html! { <AddForm {way} dispatch={dispatch.clone()} /> };
    let (title, content): (String, Option<Html>) = match dialog {
        Dialog::Sources => ("Sources".into(), Some(sources::sources(state, dispatch))),
        Dialog::Paste => ("Paste notes".into(), Some(form(Way::Paste))),
        Dialog::Address => ("Load from a URL".into(), Some(form(Way::Address))),
        Dialog::Kubernetes => ("Load Kubernetes’ changelogs".into(), Some(form(Way::Kubernetes))),
        Dialog::Help => ("Queries and keys".into(), Some(help::help(dispatch))),
        Dialog::Share(asked, answer) => {
            ("Share".into(), answer.as_ref().map(|answer| share::share(state, asked, answer, dispatch)))
        }
        Dialog::Export(format, result) => ("Export".into(), Some(export::export(*format, result.as_ref(), dispatch))),
        Dialog::Lines(_, excerpts) => ("Source lines".into(), excerpts.as_deref().map(details::lines)),
        Dialog::History(name, history) => {
            (format!("History of {name}"), history.as_deref().map(|history| details::history(name, history, dispatch)))
        }
    };
    let content = content.unwrap_or_else(|| text("p", "remark", "Working…"));
    html! { <Modal {title} {content} dispatch={dispatch.clone()} /> }
}
