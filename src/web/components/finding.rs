//! The row of one finding: what stops working, where, and the edit for it.

use yew::prelude::*;

use super::card::{self, Expander, word};
use super::widgets::remark;
use crate::model::{Quote, StableId};
use crate::present::{DiffLine, FindingRow, Location, counted};
use crate::web::dispatch::Dispatch;

const PLACES_AT_FIRST: usize = 3;

pub fn finding(
    finding: &FindingRow,
    ticks: &[StableId],
    expander: &Expander,
    dispatch: &Dispatch,
) -> Html {
    let is_done = finding.is_done(ticks);
    let shown = if expander.is_open {
        finding.places.len()
    } else {
        PLACES_AT_FIRST
    };
    let hidden = [
        (
            finding.places.len().saturating_sub(PLACES_AT_FIRST),
            "more line",
        ),
        (finding.notes.len(), "note"),
    ];
    let label: Vec<String> = hidden
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(*count, noun))
        .collect();
    let edit_class = if finding.needs_decision {
        "edit decision"
    } else {
        "edit"
    };
    let content = html! {
        <>
            <div class="note">
                <p>
                    <strong class="thing">{&finding.name}</strong>{" "}<small>{&finding.what}</small>
                    if !finding.edit.is_empty() { {" "}{word(edit_class, &finding.edit)} }
                </p>
                <p>{&finding.explanation}{" "}{word("remark", &finding.warning)}</p>
            </div>
            <ul class="places">{for finding.places.iter().take(shown).map(place)}</ul>
            {for finding.remedies.iter().map(|remedy| html! { <p class="remedy">{remedy}</p> })}
            if finding.needs_decision {
                <p class="remark to-patch">{if is_done { "This edit is in the patch." } else { "Tick it to put this edit in the patch." }}</p>
            }
            if expander.is_open {
                if finding.more_places > 0 {
                    {remark(&format!("And {}, which an export lists.", counted(finding.more_places, "more line")))}
                }
                <div class="folded">{for finding.notes.iter().map(|note| card::change(note, &[], None, dispatch))}</div>
            }
            if !label.is_empty() {
                <div class="facts">{expander.button(&format!("Show {}", label.join(" and ")))}</div>
            }
        </>
    };
    let class = match (is_done, finding.breaks) {
        (true, _) => "change finding done",
        (false, true) => "change finding security",
        (false, false) => "change finding",
    };
    let ids = &finding.ids[..if is_done { 2 } else { 1 }];
    card::article(class, card::tick(ids, is_done, dispatch), content)
}

fn place(location: &Location) -> Html {
    let Quote {
        before,
        name,
        after,
    } = &location.quote;
    let line = |line: &DiffLine| match line {
        DiffLine::Removed(text) => html! { <del>{text}</del> },
        DiffLine::Added(text) => html! { <ins>{text}</ins> },
        DiffLine::Gap => html! { <span>{"⋯"}</span> },
    };
    html! {
        <li>
            {word("place", &location.place)}{" "}{word("remark", &location.remark)}
            if location.diff.is_empty() {
                <code>{before}<mark>{name}</mark>{after}</code>
            } else {
                <pre class="diff">{for location.diff.iter().map(line)}</pre>
            }
        </li>
    }
}
