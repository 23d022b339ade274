//! The top of the upgrade view: two pickers, what is missing, and the summary.

use yew::prelude::*;

use super::widgets::{button, on_click, text, wrap};
use crate::engine::{Overview, PlanSummary};
use crate::link::Link;
use crate::listing::Tone;
use crate::model::{counted, grouped};
use crate::query::{Field, Query};
use crate::web::app::state::{Action, Dispatch, Errand, SourceAction};
use crate::web::browser::dom;

pub fn pickers(overview: &Overview, query: &Query, dispatch: &Dispatch) -> Html {
    let picker = |label: &'static str, field: Field, resolved: Option<&String>, unset: &'static str| {
        let chosen = query.value(field).map(|typed| resolved.map_or(typed, String::as_str)).unwrap_or_default();
        let is_listed = chosen.is_empty() || overview.versions.iter().any(|version| version == chosen);
        let values =
            [""].into_iter().chain((!is_listed).then_some(chosen)).chain(overview.versions.iter().map(String::as_str));
        // The key makes a new option when the choice changes: the attribute alone does not move a picker once it was used.
        let options = values.enumerate().map(|(at, value)| {
            let selected = value == chosen;
            html! { <option key={at * 2 + usize::from(selected)} value={value.to_owned()} {selected}>{if value.is_empty() { unset } else { value }}</option> }
        });
        let onchange = dispatch.reform(move |event: Event| Action::SetValue(field, dom::target_value(&event)));
        html! { <label>{text("span", "", label)}<select aria-label={label} {onchange}>{for options}</select></label> }
    };
    let plan = overview.plan.as_ref();
    wrap(
        "div",
        "pickers",
        vec![
            picker("From", Field::From, plan.map(|plan| &plan.from), "choose…"),
            picker("To", Field::To, plan.map(|plan| &plan.to), "newest"),
        ],
    )
}

fn load(class: &'static str, label: &str, addresses: &[String], dispatch: &Dispatch) -> Html {
    let action = SourceAction::AddLink(Link { sources: addresses.to_vec(), ..Link::default() });
    if addresses.is_empty() { Html::default() } else { button(class, label, dispatch, action.into()) }
}

/// The ways to an answer, for an upgrade that has none yet.
pub fn remedies(overview: &Overview, dispatch: &Dispatch) -> Html {
    let fixes = overview.nearest_versions.iter();
    fixes
        .map(|fix| button("button small", &fix.label, dispatch, Action::Search(fix.query.clone())))
        .chain([load("button small primary", "Load the missing releases", &overview.missing_addresses, dispatch)])
        .collect()
}

pub fn summary(overview: &Overview, plan: &PlanSummary, query: &Query, ticks: &[String], dispatch: &Dispatch) -> Html {
    let figures = plan.figures.iter().map(|(row, figure)| {
        let class = match figure.tone {
            Tone::Action => "figure flag-action",
            Tone::Danger => "figure flag-security",
            Tone::Good => "figure good",
            Tone::Neutral => "figure",
        };
        html! {
            <button type="button" {class} onclick={on_click(dispatch, Action::SetErrand(Some(Errand::JumpTo(*row))))}>
                <strong>{text("small", "", if figure.at_least { "at least " } else { "" })}{grouped(figure.count)}</strong>{" "}{text("span", "", &figure.label)}
            </button>
        }
    });
    let done = plan.tasks.iter().filter(|ids| ids.iter().any(|id| ticks.contains(id))).count();
    let progress = if done == 0 {
        String::new()
    } else {
        format!("{} of {} done. ", grouped(done), counted(plan.tasks.len(), "action"))
    };
    let coverage = vec![
        text("strong", "", &progress),
        plan.coverage.as_str().into(),
        " ".into(),
        load("plain", "Fetch the publisher’s JSON for more actions", &plan.json_addresses, dispatch),
    ];
    html! {
        <section class="summary" aria-label="Summary">
            if !plan.warnings.is_empty() {
                <div class="notice caution" role="alert">
                    {wrap("div", "", plan.warnings.iter().map(|warning| text("p", "", warning)).collect())}
                    {remedies(overview, dispatch)}
                </div>
            }
            {text("h2", "print-only", &plan.title)}
            {wrap("div", "figures", figures.collect())}
            {for plan.caveats.iter().map(|caveat| text("p", "caveat", caveat))}
            if query.whole_upgrade() != *query {
                {button("button small", "Drop the filters", dispatch, Action::Search(query.whole_upgrade().to_string()))}
            }
            {wrap("p", "remark", coverage)}
        </section>
    }
}
