//! The Share dialog: each link that can show this view, with what it holds and how long it is.

use std::rc::Rc;

use yew::prelude::*;

use super::copy::CopyButton;
use crate::engine::{Candidate, Locks, Offers, Sharing};
use crate::limits;
use crate::link::{Link, Need, View};
use crate::present::{counted, grouped};
use crate::state::{Action, Dialog, State};
use crate::web::components::widgets::{button, findings_option, notice, option, remark};
use crate::web::dispatch::Dispatch;
use crate::web::services::location;

/// The shortest message limit among common chat tools.
const CHAT_CHARS: usize = 2_000;
/// Files that fit in a link of this length are sent whole unless the user says otherwise.
const SMALL_LINK_CHARS: usize = 8_000;

#[derive(Clone, PartialEq, Eq)]
struct Choice {
    title: &'static str,
    holds: String,
    /// `None` if a browser would not open it.
    url: Option<Rc<str>>,
}

impl Choice {
    fn new(title: &'static str, holds: String, link: Option<Link>) -> Self {
        let url = link
            .map(|link| location::absolute(&link))
            .filter(|url| url.len() <= limits::LINK_CHARS);
        Self {
            title,
            holds,
            url: url.map(Rc::from),
        }
    }

    fn length(&self) -> usize {
        self.url.as_ref().map_or(usize::MAX, |url| url.len())
    }
}

pub fn share(state: &State, asked: &Sharing, offers: &Offers, dispatch: &Dispatch) -> Html {
    let toggle = Action::Open(Dialog::Share(Sharing {
        with_findings: !asked.with_findings,
        ..asked.clone()
    }));
    let files = html! {
        <>
        {findings_option(state, asked.with_findings, dispatch.click(toggle))}
        if asked.link_query() != asked.query {
            {remark("Without that, the link leaves is:mine out of the query.")}
        }
        if !offers.files.is_empty() {
            <fieldset class="shared-files">
                <legend>{"Files in the link"}</legend>
                {for offers.files.iter().map(|own| file(own, asked, dispatch))}
            </fieldset>
        }
        </>
    };
    let mut choices = choices(state, asked, offers);
    if asked.with_findings {
        for choice in &mut choices {
            choice.holds += " It also holds what touches your files, with their paths.";
        }
    }
    let export = Action::Open(Dialog::export(asked.query.clone()));
    html! {
        <>
            <Chooser {choices} {files}
                is_current={state.is_dialog_current()} />
            <p class="remark">
                {"No server stores anything, and your ticks stay in this browser. You can also "}
                {button("plain", "export the changes as a file", dispatch, export)}{"."}
            </p>
        </>
    }
}

/// The first that a browser opens is the default.
fn choices(state: &State, asked: &Sharing, offers: &Offers) -> Vec<Choice> {
    let is_permalink = asked.query != state.link.query;
    let view = if is_permalink {
        View::Notes
    } else {
        state.link.view
    };
    let bare = Link {
        query: asked.link_query(),
        view,
        ..Link::default()
    };
    let addressed = Link {
        sources: state.link.sources.clone(),
        data: offers.extras.clone(),
        ..bare.clone()
    };
    let included = offers.files.iter().filter(|file| file.is_included);
    let needs: Vec<Need> = included
        .map(|file| Need::new(file.fingerprint, &file.name))
        .collect();

    let has_updates = matches!(state.overview.locks, Locks::Two { .. } | Locks::FromLink);
    let changes = counted(offers.matching, "change");
    let holds = format!(
        "The link holds an extract: {changes}, with all that is shown about each. Anyone with the link can read them."
    );
    let holds = if has_updates {
        format!("{holds} It names the updated packages too, but for private ones.")
    } else {
        holds
    };
    let extract = Choice::new(
        "The matching changes",
        holds,
        offers.extract.clone().map(|data| Link {
            data: Some(data),
            ..bare
        }),
    );
    if has_updates {
        return vec![extract];
    }
    if offers.files.is_empty() || (needs.is_empty() && !state.link.sources.is_empty()) {
        let holds = "The link holds the query and where the notes are; the recipient’s browser fetches them. \
                     Anyone with the link can read both.";
        return vec![
            Choice::new("The sources’ addresses", holds.into(), Some(addressed)),
            extract,
        ];
    }
    if needs.is_empty()
        || state
            .summaries()
            .any(|summary| summary.extract_of.is_some())
    {
        return vec![extract];
    }
    let files = counted(needs.len(), "file");
    let holds = format!(
        "The link holds all of {files}, even what the query hides. Anyone with the link can read it."
    );
    let whole = Choice::new(
        "The whole files",
        holds,
        offers.whole.clone().map(|data| Link {
            data: Some(data),
            ..addressed.clone()
        }),
    );
    let holds = "The link holds the query and the files’ names, but no notes. The recipient is told which files to drop.";
    let filter = Choice::new(
        "The filter only",
        holds.into(),
        Some(Link { needs, ..addressed }),
    );
    let prefers_whole =
        !is_permalink && (whole.length() <= SMALL_LINK_CHARS || whole.length() < extract.length());
    if prefers_whole {
        vec![whole, extract, filter]
    } else {
        vec![extract, whole, filter]
    }
}

fn file(file: &Candidate, asked: &Sharing, dispatch: &Dispatch) -> Html {
    let choice = asked
        .chosen
        .iter()
        .find(|(fingerprint, _)| *fingerprint == file.fingerprint);
    let checked = choice.map_or(file.is_included, |(_, is_included)| *is_included);
    let mut changed = asked.clone();
    changed
        .chosen
        .retain(|(fingerprint, _)| *fingerprint != file.fingerprint);
    changed.chosen.push((file.fingerprint, !checked));
    let detail = match (file.is_suspect, file.is_needed) {
        (true, _) => "may not be release notes",
        (false, false) => "not needed for this view",
        (false, true) => "",
    };
    option(
        "checkbox",
        checked,
        &file.name,
        detail,
        Some(dispatch.click(Action::Open(Dialog::Share(changed)))),
    )
}

#[derive(PartialEq, Properties)]
struct Props {
    choices: Vec<Choice>,
    files: Html,
    /// False while the link for another choice of files is being made.
    is_current: bool,
}

#[component]
fn Chooser(
    Props {
        choices,
        files,
        is_current,
    }: &Props,
) -> Html {
    let picked = use_state(|| "");
    let possible = || choices.iter().filter(|choice| choice.url.is_some());
    let current = possible()
        .find(|choice| choice.title == *picked)
        .or(possible().next());
    let options = choices.iter().map(|choice| {
        let (picked, title) = (picked.clone(), choice.title);
        let pick = choice
            .url
            .is_some()
            .then(|| Callback::from(move |_| picked.set(title)));
        let length = choice
            .url
            .as_ref()
            .map_or("too long for a browser to open".into(), |url| {
                counted(url.len(), "character")
            });
        option("radio", current == Some(choice), title, &length, pick)
    });
    html! {
        <>
            <div class="choices" role="radiogroup" aria-label="What to put in it">{for options}</div>
            {files.clone()}
            if *is_current {
                {current.and_then(link)}
            } else {
                <p>{"Working…"}</p>
            }
        </>
    }
}

fn link(choice: &Choice) -> Option<Html> {
    let url = choice.url.clone()?;
    let warning = format!(
        "Chat tools may cut a link of more than {} characters. Send it by mail or in a ticket, or narrow the query.",
        grouped(CHAT_CHARS)
    );
    Some(html! {
        <>
            <p>{&choice.holds}</p>
            if url.len() > CHAT_CHARS {
                {notice("notice caution", &[warning], Vec::new())}
            }
            <div class="buttons">
                <input type="text" class="link" aria-label="Link" readonly=true value={url.clone()} />
                <CopyButton label="Copy link" content={url} />
            </div>
        </>
    })
}
