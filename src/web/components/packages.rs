//! The line about two lock files, and a row for an updated package.

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::card::word;
use super::widgets::{button, notice, tone_class};
use crate::engine::Locks;
use crate::present::{self, PackageRow};
use crate::query::{Field, Query};
use crate::state::{Action, SourceAction, State};
use crate::web::dispatch::Dispatch;
use crate::web::services::files;

/// It takes the place of the version pickers.
pub fn line(state: &State, query: &Query, dispatch: &Dispatch) -> Option<Html> {
    let about = match &state.overview.locks {
        Locks::None => return None,
        Locks::One(name) => {
            return Some(notice(
                "notice",
                &[present::ask_for_second_lock(name)],
                Vec::new(),
            ));
        }
        Locks::Unlike(names) => {
            return Some(notice(
                "notice caution",
                &[present::unlike_locks(names)],
                Vec::new(),
            ));
        }
        _ if query.asks_for_upgrade() => return None,
        _ if query.value(Field::Project).is_some() => html! {
            <>
                {button("button small", "← All updates", dispatch, Action::ChooseProject(String::new()))}
                <strong>{state.overview.plan.as_ref().map(|plan| plan.summary.title.clone())}</strong>
            </>
        },
        Locks::FromLink => word("", "A dependency update, from the link."),
        Locks::Two {
            older,
            newer,
            is_by_versions,
        } => html! {
            <>
                {word("", &present::lock_order(older, newer))}
                {button("button small", "Swap", dispatch, SourceAction::SwapLocks.into())}
                <small>{present::lock_remark(*is_by_versions)}</small>
            </>
        },
    };
    Some(html! { <div class="pickers locks">{about}</div> })
}

pub fn package(package: &PackageRow, dispatch: &Dispatch) -> Html {
    let name = match &package.project {
        Some(project) => button(
            "thing plain",
            &package.name,
            dispatch,
            Action::ChooseProject(project.clone()),
        ),
        None => word("thing", &package.name),
    };
    let badges = package.badges.iter().map(
        |(tone, label)| html! { <span class={classes!("badge", tone_class(*tone))}>{label}</span> },
    );
    html! {
        <article class="package" tabindex="-1">
            <div>{name}{" "}{word("movement", &package.movement)}</div>
            <div class="facts">
                {for badges}
                <span>
                    {&package.notes}
                    if package.lacks_notes { {" · "}{notes_chooser(&package.name, dispatch)} }
                </span>
            </div>
            if !package.imports.is_empty() {
                <details class="imports">
                    <summary>{package.usage()}</summary>
                    <ul class="places">{for package.imports.iter().map(|place| html! { <li>{word("place", place)}</li> })}</ul>
                </details>
            }
        </article>
    }
}

/// The file is put in a folder of the package's name, by which the catalog knows whose it is.
fn notes_chooser(package: &str, dispatch: &Dispatch) -> Html {
    let folder = package.replace('/', "+");
    let onchange = dispatch.on(move |event: Event| {
        let input: Option<HtmlInputElement> = event.target().map(JsCast::unchecked_into);
        let mut batch = files::from_list(input.and_then(|input| input.files()));
        batch
            .files
            .iter_mut()
            .for_each(|(name, _)| *name = format!("{folder}/{name}"));
        SourceAction::AddFiles(batch).into()
    });
    html! {
        <label class="chooser plain">
            {"give its notes"}
            <input type="file" class="unseen" aria-label={format!("give its notes: {package}")} {onchange} />
        </label>
    }
}
