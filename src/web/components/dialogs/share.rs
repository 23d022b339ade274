//! The Share dialog: each link that can show this view, with what it holds and how long it is.

use std::rc::Rc;

use yew::prelude::*;

use super::copy::CopyButton;
use crate::engine::{Offers, Sharing};
use crate::export::Format;
use crate::limits;
use crate::link::{Link, Need, View};
use crate::model::{counted, grouped, head};
use crate::web::app::state::{Action, Dialog, Dispatch, Origin, State};
use crate::web::browser::location;
use crate::web::components::widgets::{button, on_click, text, wrap};

/// The shortest message limit among common chat tools.
const CHAT_CHARS: usize = 2_000;
/// Files that fit in a link of this length are sent whole unless the user says otherwise.
const SMALL_LINK_CHARS: usize = 8_000;
/// Enough of a fingerprint to tell that a copy differs.
const FINGERPRINT_CHARS: usize = 8;

#[derive(Clone, PartialEq, Eq)]
struct Choice {
    title: String,
    holds: String,
    /// `None` if a browser would not open it.
    url: Option<Rc<str>>,
}

pub fn share(state: &State, asked: &Sharing, answer: &Rc<(Sharing, Offers)>, dispatch: &Dispatch) -> Html {
    let (query, (answered, offers)) = (asked.query.as_str(), &**answer);
    let is_included = |name: &str| offers.files.iter().any(|file| file.name == name && file.is_included);
    let is_permalink = query != state.link.query;
    let base =
        Link { query: query.into(), view: if is_permalink { View::Notes } else { state.link.view }, ..Link::default() };
    let choice = |title: &str, holds: &str, link: Option<Link>| {
        let url = link.map(|link| location::absolute(&link)).filter(|url| url.len() <= limits::LINK_CHARS);
        Choice { title: title.into(), holds: holds.into(), url: url.map(Rc::from) }
    };
    let with_addresses = Link { sources: state.link.sources.clone(), ..base.clone() };
    let local =
        state.slots.iter().filter(|slot| !matches!(slot.origin, Origin::Address(_))).flat_map(|slot| slot.summaries());
    let needs: Vec<Need> = local
        .filter(|summary| is_included(&summary.name))
        .map(|summary| Need {
            fingerprint: head(&summary.fingerprint, FINGERPRINT_CHARS).into(),
            name: summary.name.clone(),
        })
        .collect();
    let has_extract = state.summaries().any(|summary| summary.extract_of.is_some());

    let extract = choice(
        "The matching changes",
        &format!(
            "The link holds an extract: {}, with all that is shown about each. Anyone with the link can read them.",
            counted(offers.matching, "change")
        ),
        offers.extract.clone().map(|data| Link { data: Some(data), ..base.clone() }),
    );
    let choices = if offers.files.is_empty() {
        vec![
            choice(
                "The sources’ addresses",
                "The link holds the query and where the notes are; the recipient’s browser fetches them. Anyone with the link can read both.",
                Some(with_addresses),
            ),
            extract,
        ]
    } else if has_extract || needs.is_empty() {
        vec![extract]
    } else {
        let whole = choice(
            "The whole files",
            &format!(
                "The link holds all of {}, even what the query hides. Anyone with the link can read it.",
                counted(needs.len(), "file")
            ),
            offers.whole.clone().map(|data| Link { data: Some(data), ..with_addresses.clone() }),
        );
        let filter = choice(
            "The filter only",
            "The link holds the query and the files’ names, but no notes. The recipient is told which files to drop.",
            Some(Link { needs, ..with_addresses }),
        );
        let length = |choice: &Choice| choice.url.as_ref().map_or(usize::MAX, |url| url.len());
        let prefers_whole = !is_permalink && (length(&whole) <= SMALL_LINK_CHARS || length(&whole) < length(&extract));
        if prefers_whole { vec![whole, extract, filter] } else { vec![extract, whole, filter] }
    };
    let files = offers.files.iter().map(|file| {
        let wish = asked.chosen.iter().find(|(name, _)| *name == file.name);
        let checked = wish.map_or(file.is_included, |(_, is_included)| *is_included);
        let mut changed = asked.clone();
        changed.chosen.retain(|(name, _)| *name != file.name);
        changed.chosen.push((file.name.clone(), !checked));
        let onclick = on_click(dispatch, Action::Show(Some(Dialog::Share(changed, Some(answer.clone())))));
        let remark = match (file.is_suspect, file.is_needed) {
            (true, _) => "may not be release notes",
            (false, false) => "not needed for this view",
            (false, true) => "",
        };
        html! { <label><input type="checkbox" {checked} {onclick} />{text("span", "", &file.name)}{" "}{text("small", "", remark)}</label> }
    });
    let files = html! {
        if !offers.files.is_empty() {
            <fieldset class="shared-files"><legend>{"Files in the link"}</legend>{for files}</fieldset>
        }
    };
    html! { <Chooser {choices} {files} is_current={answered.chosen == asked.chosen} dispatch={dispatch.clone()} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    choices: Vec<Choice>,
    files: Html,
    /// False while the link for another choice of files is being made.
    is_current: bool,
    dispatch: Dispatch,
}

#[component]
fn Chooser(Props { choices, files, is_current, dispatch }: &Props) -> Html {
    let picked = use_state(String::new);
    let is_picked = |choice: &Choice| choice.title == *picked && choice.url.is_some();
    let current = choices.iter().position(is_picked).or_else(|| choices.iter().position(|choice| choice.url.is_some()));
    let options = choices.iter().enumerate().map(|(at, choice)| {
        let (picked, title) = (picked.clone(), choice.title.clone());
        let length = choice.url.as_ref().map_or("too long for a browser to open".into(), |url| format!("{} characters", grouped(url.len())));
        html! {
            <label>
                <input type="radio" name="link" checked={current == Some(at)} disabled={choice.url.is_none()} onclick={move |_: MouseEvent| picked.set(title.clone())} />
                {text("span", "", &choice.title)}{" "}{text("small", "", &length)}
            </label>
        }
    });
    let chosen = current.and_then(|at| choices.get(at)).and_then(|choice| Some((choice, choice.url.clone()?))).map(|(choice, url)| {
        let warning = format!("Chat tools may cut a link of more than {} characters. Send it by mail or in a ticket, or narrow the query.", grouped(CHAT_CHARS));
        html! {
            <>
                {text("p", "", &choice.holds)}
                {text("p", "notice caution", if url.len() > CHAT_CHARS { &warning } else { "" })}
                <div class="buttons">
                    <input type="text" class="link" aria-label="Link" readonly=true value={url.clone()} />
                    <CopyButton label="Copy link" content={url} />
                </div>
            </>
        }
    });
    let export = button(
        "plain",
        "export the changes as a file",
        dispatch,
        Action::Show(Some(Dialog::Export(Format::Markdown, None))),
    );
    html! {
        <>
            <div class="choices" role="radiogroup" aria-label="What to put in it">{for options}</div>
            {files.clone()}
            if *is_current {{chosen}} else {<p>{"Working…"}</p>}
            {wrap("p", "remark", vec!["No server stores anything, and your ticks stay in this browser. You can also ".into(), export, ".".into()])}
        </>
    }
}
