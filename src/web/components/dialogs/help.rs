//! The query language and the keys.

use yew::prelude::*;

use crate::query::{FIELDS, FORMS};
use crate::state::Action;
use crate::web::components::widgets::{button, remark};
use crate::web::dispatch::Dispatch;

const KEYS: [(&str, &str); 6] = [
    ("/", "search"),
    ("j k", "next and previous change"),
    ("Enter", "the change’s source lines"),
    ("x", "tick it, in an upgrade’s checklist"),
    ("?", "this help"),
    ("Esc", "close, or leave the search box"),
];

pub fn help(dispatch: &Dispatch) -> Html {
    let forms = FORMS
        .into_iter()
        .chain(FIELDS.iter().map(|row| (row.example, row.help)));
    let forms = forms.map(|(example, meaning)| {
        definition(
            button("code", example, dispatch, Action::Search(example.into())),
            meaning,
        )
    });
    let keys = KEYS.into_iter().map(|(keys, meaning)| {
        definition(
            keys.split(' ')
                .map(|key| html! { <kbd>{key}</kbd> })
                .collect(),
            meaning,
        )
    });
    let about = "Every term must hold. Click an example to try it; click any code in a note for its history.";
    html! {
        <div class="help">
            {remark(about)}
            <dl>{for forms}</dl>
            <h3>{"Keys"}</h3>
            <dl>{for keys}</dl>
        </div>
    }
}

fn definition(term: Html, meaning: &str) -> Html {
    html! { <><dt>{term}</dt><dd>{meaning}</dd></> }
}
