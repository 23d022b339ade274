//! Small parts that many components use.

use yew::prelude::*;

use crate::present::{Advice, Shortcut, Tone};
use crate::state::{Action, State};
use crate::web::dispatch::Dispatch;

/// The bytes of a notice's list of names.
const FOLDED_ABOVE: usize = 200;

pub fn button(class: &'static str, label: &str, dispatch: &Dispatch, action: Action) -> Html {
    html! { <button type="button" {class} onclick={dispatch.click(action)}>{label}</button> }
}

pub fn small_button(label: &str, dispatch: &Dispatch, action: Action) -> Html {
    button("button small", label, dispatch, action)
}

/// Quiet text; nothing at all if it is empty.
pub fn remark(text: &str) -> Html {
    html! { if !text.is_empty() { <p class="remark">{text}</p> } }
}

/// `url` must have passed the engine's check of its scheme.
pub fn outbound(url: &str, content: Html) -> Html {
    html! {
        <a href={url.to_owned()} target="_blank" rel="noopener noreferrer nofollow">{content}</a>
    }
}

pub fn shortcut(shortcut: &Shortcut, dispatch: &Dispatch) -> Html {
    small_button(
        &shortcut.label,
        dispatch,
        Action::Search(shortcut.query.clone()),
    )
}

pub fn advice(class: &'static str, advice: &Advice, dispatch: &Dispatch) -> Html {
    html! {
        <div {class}>
            <p>{&advice.message}</p>
            {for advice.shortcuts.iter().map(|own| shortcut(own, dispatch))}
        </div>
    }
}

pub fn notice(class: &'static str, texts: &[String], controls: Vec<Html>) -> Html {
    html! {
        <div {class}>
            <div>{for texts.iter().map(|text| paragraph(text))}</div>
            {for controls}
        </div>
    }
}

/// A long list of names after a colon is folded after the first.
fn paragraph(text: &str) -> Html {
    let start = text.rfind(": ").unwrap_or(text.len());
    let list = &text[start..];
    let is_long = list.len() > FOLDED_ABOVE && list.matches(", ").count() > 2;
    match list
        .find(", ")
        .filter(|_| is_long)
        .map(|comma| start + comma)
    {
        Some(cut) => html! {
            <details>
                <summary>{&text[..=cut]}<span class="ellipsis">{" …"}</span></summary>
                {&text[cut + 1..]}
            </details>
        },
        None => html! { <p>{text}</p> },
    }
}

/// A checkbox or radio button with its label, and small print after that.
pub fn option(
    kind: &'static str,
    checked: bool,
    label: &str,
    detail: &str,
    onclick: Option<Callback<MouseEvent>>,
) -> Html {
    html! {
        <label>
            <input type={kind} name={kind} {checked} disabled={onclick.is_none()} {onclick} />
            <span>{label}</span>{" "}<small>{detail}</small>
        </label>
    }
}

/// Whether what was found in the user's own files may leave the page.
pub fn findings_option(state: &State, checked: bool, onclick: Callback<MouseEvent>) -> Html {
    let detail = "names, paths and line numbers, but none of their text";
    html! {
        if state.overview.checked.is_some() {
            <div class="shared-files">{option("checkbox", checked, "Include what touches your files", detail, Some(onclick))}</div>
        }
    }
}

pub fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Action => "flag-action",
        Tone::Danger => "flag-security",
        Tone::Good => "good",
        Tone::Neutral => "",
    }
}
