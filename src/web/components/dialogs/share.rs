//! The Share dialog: each link that can show this view, with what it holds and how long it is.

use std::rc::Rc;

use yew::prelude::*;

use super::copy::CopyButton;
use crate::engine::Offers;
use crate::export::Format;
use crate::limits;
use crate::link::{Link, Need, View};
use crate::model::{counted, grouped, head};
use crate::web::app::state::{Action, Dialog, Dispatch, Origin, State};
use crate::web::browser::location;
use crate::web::components::widgets::{button, text, wrap};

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

pub fn share(state: &State, query: &str, offers: &Offers, dispatch: &Dispatch) -> Html {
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
    let choices = if needs.is_empty() {
        vec![
            choice(
                "The sources’ addresses",
                "The link holds the query and where the notes are; the recipient’s browser fetches them. Anyone with the link can read both.",
                Some(with_addresses),
            ),
            extract,
        ]
    } else if has_extract {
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
    html! { <Chooser {choices} dispatch={dispatch.clone()} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    choices: Vec<Choice>,
    dispatch: Dispatch,
}

#[component]
fn Chooser(Props { choices, dispatch }: &Props) -> Html {
    let picked = use_state(|| None::<usize>);
    let current = picked.or_else(|| choices.iter().position(|choice| choice.url.is_some()));
    let options = choices.iter().enumerate().map(|(at, choice)| {
        let picked = picked.clone();
        let length = choice.url.as_ref().map_or("too long for a browser to open".into(), |url| format!("{} characters", grouped(url.len())));
        html! {
            <label>
                <input type="radio" name="link" checked={current == Some(at)} disabled={choice.url.is_none()} onclick={move |_: MouseEvent| picked.set(Some(at))} />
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
            {chosen}
            {wrap("p", "remark", vec!["No server stores anything, and your ticks stay in this browser. You can also ".into(), export, ".".into()])}
        </>
    }
}
