//! A change: its text first, its labels quiet and clickable.

use yew::prelude::*;

use super::rich;
use super::widgets::{button, outbound, remark};
use crate::model::{StableId, head};
use crate::present::{Anchor, Card};
use crate::query::Field;
use crate::richtext::Piece;
use crate::state::{Action, Dialog};
use crate::upgrade::Role;
use crate::web::dispatch::Dispatch;

/// Notes that weigh more, in characters with each block counted as a line, start collapsed.
const COLLAPSED_ABOVE: usize = 1_300;
const LINE: usize = 80;
const MOST_LABELS: usize = 4;
const LONGEST_HEADING: usize = 60;

/// Whether a row shows all that it has, and the way to change that.
pub struct Expander {
    pub is_open: bool,
    pub toggle: Callback<MouseEvent>,
}

impl Expander {
    pub fn button(&self, label: &str) -> Html {
        html! {
            <button type="button" class="expander" aria-expanded={self.is_open.to_string()}
                onclick={self.toggle.clone()}>
                {if self.is_open { "Show less" } else { label }}
            </button>
        }
    }
}

pub fn change(
    card: &Card,
    ticks: &[StableId],
    expander: Option<&Expander>,
    dispatch: &Dispatch,
) -> Html {
    let is_done = card.is_done(ticks);
    let class = match () {
        () if is_done => "change done",
        () if card.action_required => "change action",
        () if !card.cves.is_empty() || card.kinds.iter().any(|kind| kind == "security") => {
            "change security"
        }
        () => "change",
    };
    let gutter = if card.role == Role::Task {
        tick(&card.ids, is_done, dispatch)
    } else {
        kinds(card, dispatch)
    };
    // What must be done, and what was searched for, is never collapsed.
    let expander = expander.filter(|_| !card.action_required && is_long(&card.body));
    let is_collapsed = expander.is_some_and(|expander| !expander.is_open);
    let content = html! {
        <>
            <div class={if is_collapsed { "note collapsed" } else { "note" }}>
                {for rich::nodes(&card.body, dispatch)}
            </div>
            if card.is_cut {
                {remark("This note is too long to show whole. Search and export cover all of it.")}
            }
            if let Some(other) = &card.other_wording {
                <div class="note other">
                    <small>{format!("Its wording in {}:", other.place)}</small>
                    {for rich::nodes(&other.body, dispatch)}
                </div>
            }
            {facts(card, expander.map(|expander| expander.button("Show all")), &card.cves, dispatch)}
        </>
    };
    article(class, gutter, content)
}

pub fn article(class: &'static str, gutter: Html, content: Html) -> Html {
    html! { <article {class} tabindex="-1">{gutter}<div class="content">{content}</div></article> }
}

pub fn tick(ids: &[StableId], checked: bool, dispatch: &Dispatch) -> Html {
    let onclick = dispatch.click(Action::Tick {
        ids: ids.to_vec(),
        ticked: !checked,
    });
    html! { <input type="checkbox" class="tick" aria-label="Done" {checked} {onclick} /> }
}

fn kinds(card: &Card, dispatch: &Dispatch) -> Html {
    let (class, title) = match card.kind_inferred {
        true => ("kind inferred", "Inferred from the note’s first word"),
        false => ("kind", card.heading.as_str()),
    };
    html! {
        <div class="kinds" title={title.to_owned()}>
            {for card.kinds.iter().map(|kind| label(class, Field::Kind, kind, dispatch))}
        </div>
    }
}

/// `cves` are those to show as badges.
pub fn facts(card: &Card, expander: Option<Html>, cves: &[String], dispatch: &Dispatch) -> Html {
    let release_class = if card.role == Role::UnderRelease {
        ""
    } else {
        "release"
    };
    let release = (!card.release.is_empty())
        .then(|| label(release_class, Field::Release, &card.release, dispatch));
    let authors = card.authors.iter().map(|author| {
        button(
            "",
            &format!("@{}", author.label),
            dispatch,
            Action::NarrowTo(Field::Author, author.label.clone()),
        )
    });
    let source = button(
        "source",
        &format!("line {}", card.line),
        dispatch,
        Action::Open(Dialog::Lines(card.change)),
    );
    let permalink = card.ids.first().map(|id| {
        button(
            "",
            "permalink",
            dispatch,
            Action::Open(Dialog::share(format!("id:{id}"))),
        )
    });
    let groups = [
        (
            "",
            expander
                .into_iter()
                .chain(badges(card, cves, dispatch))
                .collect(),
        ),
        ("", Vec::from_iter(release)),
        (
            "",
            card.prs
                .iter()
                .chain(&card.citations)
                .map(anchor)
                .chain(authors)
                .collect(),
        ),
        ("", labels("sig", Field::Sig, &card.sigs, dispatch)),
        (
            "",
            labels("component", Field::Component, &card.components, dispatch),
        ),
        ("", elsewhere(card, dispatch)),
        ("", in_other_words(card, dispatch)),
        ("", vec![source]),
        (
            "tools",
            [word("", head(&card.heading, LONGEST_HEADING))]
                .into_iter()
                .chain(permalink)
                .collect(),
        ),
    ];
    let groups = groups.into_iter().filter(|(_, parts)| !parts.is_empty());
    html! { <div class="facts">{for groups.map(|(class, parts)| spaced(class, parts, " "))}</div> }
}

fn badges(card: &Card, cves: &[String], dispatch: &Dispatch) -> Vec<Html> {
    let mut badges = Vec::new();
    if card.action_required && card.role != Role::Task {
        badges.push(button(
            "badge flag-action",
            "Action required",
            dispatch,
            Action::NarrowTo(Field::Is, "action-required".into()),
        ));
    }
    badges.extend(card.mine.iter().take(MOST_LABELS).map(|name| {
        button(
            "badge flag-action",
            &format!("yours: {name}"),
            dispatch,
            Action::NarrowTo(Field::Is, "mine".into()),
        )
    }));
    badges.extend(labels("badge flag-security", Field::Cve, cves, dispatch));
    let class = if card.role == Role::Lost {
        "badge flag-action"
    } else {
        "badge"
    };
    badges.extend(card.role_note().map(|note| word(class, note)));
    badges
}

fn elsewhere(card: &Card, dispatch: &Dispatch) -> Vec<Html> {
    let mut parts = Vec::new();
    for (at, other) in card.elsewhere.iter().enumerate() {
        parts.extend((at == 0).then(|| {
            word(
                "",
                if card.release.is_empty() {
                    "noted in"
                } else {
                    "also in"
                },
            )
        }));
        let release = label("", Field::Release, &other.release, dispatch);
        let ending = if at + 1 < card.elsewhere.len() {
            ","
        } else {
            ""
        };
        parts.push(spaced(
            "",
            [release]
                .into_iter()
                .chain(other.prs.iter().map(anchor))
                .collect(),
            ending,
        ));
    }
    parts
}

fn in_other_words(card: &Card, dispatch: &Dispatch) -> Vec<Html> {
    let opening = (!card.in_other_words.is_empty()).then(|| word("", "in other words also in"));
    let copies = card.in_other_words.iter().map(|copy| {
        button(
            "",
            &copy.releases,
            dispatch,
            Action::Search(format!("id:{}", copy.id)),
        )
    });
    opening.into_iter().chain(copies).collect()
}

fn labels(class: &'static str, field: Field, values: &[String], dispatch: &Dispatch) -> Vec<Html> {
    let mut shown: Vec<Html> = values
        .iter()
        .take(MOST_LABELS)
        .map(|value| label(class, field, value, dispatch))
        .collect();
    if values.len() > MOST_LABELS {
        let more = format!("+{}", values.len() - MOST_LABELS);
        shown.push(html! { <span title={values.join(", ")}>{more}</span> });
    }
    shown
}

fn label(class: &'static str, field: Field, value: &str, dispatch: &Dispatch) -> Html {
    button(
        class,
        value,
        dispatch,
        Action::NarrowTo(field, value.into()),
    )
}

pub fn word(class: &'static str, text: &str) -> Html {
    html! { <span {class}>{text}</span> }
}

/// With real spaces between, so that the row reads as text when copied or spoken.
fn spaced(class: &'static str, parts: Vec<Html>, ending: &str) -> Html {
    let parts = parts
        .into_iter()
        .flat_map(|part| [" ".into(), part])
        .skip(1);
    html! { <span {class}>{for parts}{ending}</span> }
}

pub fn anchor(anchor: &Anchor) -> Html {
    if anchor.url.is_empty() {
        word("", &anchor.label)
    } else {
        outbound(&anchor.url, anchor.label.as_str().into())
    }
}

fn is_long(body: &[Piece]) -> bool {
    let weight = |piece: &Piece| match piece {
        Piece::Text(text) => text.len() + LINE * text.matches('\n').count(),
        Piece::Open(tag) if tag.is_block() => LINE,
        _ => 0,
    };
    !body.iter().any(|piece| matches!(piece, Piece::Mark(_)))
        && body.iter().map(weight).sum::<usize>() > COLLAPSED_ABOVE
}
