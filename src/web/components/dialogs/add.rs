//! The forms that add a source: pasted text, an address, or a span of versions.

use yew::prelude::*;

use crate::link;
use crate::state::{Action, Form, SourceAction};
use crate::web::components::widgets::remark;
use crate::web::dispatch::Dispatch;
use crate::web::services::{dom, files};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub draft: String,
    pub dispatch: Dispatch,
}

#[component]
pub fn AddForm(props: &Props) -> Html {
    let problem = use_state(String::new);
    let onsubmit = {
        let (form, dispatch, problem) = (props.form, props.dispatch.clone(), problem.clone());
        Callback::from(move |event: SubmitEvent| {
            event.prevent_default();
            let values: Vec<String> = dom::all("dialog form :is(input, textarea)")
                .iter()
                .map(dom::value_of)
                .collect();
            match action(form, values.join(" ")) {
                Ok(action) => dispatch.emit(action),
                Err(message) => problem.set(message),
            }
        })
    };
    html! {
        <form {onsubmit}>
            <div class="fields">{for fields(props)}</div>
            if !problem.is_empty() {
                <p class="notice problem" role="alert">{&*problem}</p>
            }
            <div class="buttons">
                {remark(about(props.form))}
                <button class="button primary">{"Load"}</button>
            </div>
        </form>
    }
}

fn fields(
    Props {
        form,
        draft,
        dispatch,
    }: &Props,
) -> Vec<Html> {
    let input = |label: &'static str, placeholder: &'static str| {
        labelled(
            label,
            html! { <input {placeholder} spellcheck="false" autocapitalize="off" /> },
        )
    };
    match form {
        Form::Paste => {
            let oninput =
                dispatch.on(|event: InputEvent| Action::Drafted(dom::target_value(&event)));
            let area = html! {
                <textarea placeholder="## 1.4.0\n\n- Fixed …" spellcheck="false"
                    value={draft.clone()} {oninput} />
            };
            vec![labelled("Release notes", area)]
        }
        Form::Address => vec![input("URL", "owner/repo, or https://…")],
        Form::Versions => vec![
            input("From version", "1.30"),
            input("To version (optional)", "1.33"),
        ],
    }
}

fn labelled(label: &'static str, field: Html) -> Html {
    html! { <label><span>{label}</span>{field}</label> }
}

fn about(form: Form) -> &'static str {
    match form {
        Form::Paste => "Markdown, or text copied from a release page. A fragment is fine.",
        Form::Address => {
            "A GitHub repository, for its changelog or releases; a file on GitHub or GitLab, any raw https address, or a relnotes.k8s.io link. \
             Your browser fetches it, without cookies."
        }
        Form::Versions => {
            "Fetched from GitHub. Give the exact version that you run, such as 1.30.4, \
             to go straight to the upgrade plan."
        }
    }
}

fn action(form: Form, typed: String) -> Result<SourceAction, String> {
    let text = match form {
        Form::Versions => {
            return link::from_span(&typed)
                .map(SourceAction::AddLink)
                .map_err(|problem| problem.to_string());
        }
        _ if typed.trim().is_empty() => return Err("There is nothing to load yet.".into()),
        Form::Paste => typed,
        Form::Address => {
            link::typed_address(typed.trim()).ok_or("That is not an https address.")?
        }
    };
    files::add_text(text, true).ok_or_else(|| "The browser has no room for this text.".into())
}
