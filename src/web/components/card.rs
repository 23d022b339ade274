//! A change: its text first, its labels quiet and clickable.

use yew::prelude::*;

use super::rich;
use super::widgets::{button, on_click, outbound, text, wrap};
use crate::listing::{Anchor, Card, Role};
use crate::query::Field;
use crate::richtext::Piece;
use crate::web::app::state::{Action, Dialog, Dispatch};

/// Notes that weigh more, in characters with each block counted as a line, start folded.
const FOLDED_ABOVE: usize = 1_300;
const LINE: usize = 80;
const MOST_LABELS: usize = 4;

pub struct Fold {
    pub is_open: bool,
    pub toggle: Callback<MouseEvent>,
}

impl Fold {
    pub fn button(&self, label: &'static str) -> Html {
        html! {
            <button type="button" class="unfold" aria-expanded={self.is_open.to_string()} onclick={self.toggle.clone()}>
                {if self.is_open { "Show less" } else { label }}
            </button>
        }
    }
}

pub fn change(card: &Card, ticks: &[String], fold: Option<Fold>, dispatch: &Dispatch) -> Html {
    let is_done = card.role == Role::Task && card.ids.iter().any(|id| ticks.contains(id));
    let is_security = !card.cves.is_empty() || card.kinds.iter().any(|kind| kind == "security");
    let class = match (is_done, card.action_required, is_security) {
        (true, ..) => "change done",
        (_, true, _) => "change action",
        (.., true) => "change security",
        _ => "change",
    };
    let gutter = if card.role == Role::Task {
        html! { <input type="checkbox" class="tick" aria-label="Done" checked={is_done} onclick={on_click(dispatch, Action::Tick(card.ids.clone(), !is_done))} /> }
    } else {
        let kinds = card.kinds.iter().map(|kind| {
            let title = if card.kind_inferred { "Inferred from the note’s first word" } else { &card.heading };
            html! { <button type="button" class={if card.kind_inferred { "kind inferred" } else { "kind" }} title={title.to_owned()} onclick={on_click(dispatch, filter(Field::Kind, kind))}>{kind}</button> }
        });
        wrap("div", "kinds", kinds.collect())
    };
    // What must be done, and what was searched for, is never folded away.
    let fold = fold.filter(|_| !card.action_required && is_long(&card.body));
    let other = card.other_wording.as_ref().map(|other| {
        wrap(
            "div",
            "note other",
            [text("small", "", &format!("Matches its wording in {}:", other.place))]
                .into_iter()
                .chain(rich::nodes(&other.body, dispatch))
                .collect(),
        )
    });
    let content = vec![
        wrap(
            "div",
            if fold.as_ref().is_some_and(|fold| !fold.is_open) { "note folded" } else { "note" },
            rich::nodes(&card.body, dispatch),
        ),
        text(
            "p",
            "remark",
            if card.is_cut { "This note is too long to show whole. Search and export cover all of it." } else { "" },
        ),
        other.unwrap_or_default(),
        facts(card, fold.map(|fold| fold.button("Show all")), &card.cves, dispatch),
    ];
    article(class, gutter, content)
}

pub fn article(class: &'static str, gutter: Html, content: Vec<Html>) -> Html {
    html! { <article {class} tabindex="-1">{gutter}{wrap("div", "content", content)}</article> }
}

/// `cves` are those to show as badges.
pub fn facts(card: &Card, first: Option<Html>, cves: &[String], dispatch: &Dispatch) -> Html {
    let label = |class: &'static str, shown: &str, field: Field, value: &str| {
        button(class, shown, dispatch, filter(field, value))
    };
    let labels = |class: &'static str, field: Field, values: &[String]| {
        let more = values.len().saturating_sub(MOST_LABELS);
        let mut shown: Vec<Html> =
            values.iter().take(MOST_LABELS).map(|value| label(class, value, field, value)).collect();
        shown.extend((more > 0).then(|| html! { <span title={values.join(", ")}>{format!("+{more}")}</span> }));
        shown
    };
    let mut flags: Vec<Html> = first.into_iter().collect();
    flags.extend(
        (card.action_required && card.role != Role::Task)
            .then(|| label("badge flag-action", "Action required", Field::Is, "action-required")),
    );
    flags.extend(labels("badge flag-security", Field::Cve, cves));
    flags.extend((card.role == Role::Inferred).then(|| text("span", "badge", "inferred from wording")));
    flags.extend((card.role == Role::Lost).then(|| text("span", "badge flag-action", "you have this now")));
    let release = (!card.release.is_empty()).then(|| {
        label(
            if card.role == Role::UnderRelease { "" } else { "release" },
            &card.release,
            Field::Release,
            &card.release,
        )
    });
    let authors =
        card.authors.iter().map(|author| label("", &format!("@{}", author.label), Field::Author, &author.label));
    let elsewhere = card.elsewhere.iter().enumerate().flat_map(|(at, other)| {
        let release = label("", &other.release, Field::Release, &other.release);
        let comma = if at + 1 < card.elsewhere.len() { "," } else { "" };
        (at == 0)
            .then(|| text("span", "", if card.release.is_empty() { "noted in" } else { "also in" }))
            .into_iter()
            .chain([wrap("span", "", spaced([release].into_iter().chain(other.prs.iter().map(anchor)), comma))])
    });
    let permalink = card
        .ids
        .first()
        .map(|id| button("", "permalink", dispatch, Action::Show(Some(Dialog::share(format!("id:{id}"))))));
    let source = button(
        "source",
        &format!("line {}", card.line),
        dispatch,
        Action::Show(Some(Dialog::Lines(card.change, None))),
    );
    let groups: [(&'static str, Vec<Html>); 8] = [
        ("flags", flags),
        ("", release.into_iter().collect()),
        ("", card.prs.iter().chain(&card.links).map(anchor).chain(authors).collect()),
        ("", labels("sig", Field::Sig, &card.sigs)),
        ("", labels("component", Field::Component, &card.components)),
        ("", elsewhere.collect()),
        ("", vec![source]),
        ("tools", [text("span", "", crate::model::head(&card.heading, 60))].into_iter().chain(permalink).collect()),
    ];
    let groups = groups
        .into_iter()
        .filter(|(_, parts)| !parts.is_empty())
        .map(|(class, parts)| wrap("span", class, spaced(parts.into_iter(), " ")));
    wrap("div", "facts", groups.collect())
}

/// With real spaces between, so that the row reads as text when copied or spoken.
fn spaced(parts: impl Iterator<Item = Html>, ending: &str) -> Vec<Html> {
    parts.flat_map(|part| [" ".into(), part]).skip(1).chain([ending.into()]).collect()
}

fn anchor(anchor: &Anchor) -> Html {
    if anchor.url.is_empty() {
        text("span", "", &anchor.label)
    } else {
        outbound(&anchor.url, anchor.label.as_str().into())
    }
}

fn filter(field: Field, value: &str) -> Action {
    Action::ToggleValue(field, value.into())
}

fn is_long(body: &[Piece]) -> bool {
    let weight = |piece: &Piece| match piece {
        Piece::Text(text) => text.len() + LINE * text.matches('\n').count(),
        Piece::Open(tag) if tag.is_block() => LINE,
        _ => 0,
    };
    !body.iter().any(|piece| matches!(piece, Piece::Mark(_))) && body.iter().map(weight).sum::<usize>() > FOLDED_ABOVE
}
