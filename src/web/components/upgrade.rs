//! The top of the upgrade view: the pickers, what is missing, and the summary.

use yew::prelude::*;

use super::fetching;
use super::widgets::{button, notice, shortcut, small_button, tone_class};
use crate::engine::Plan;
use crate::link::Link;
use crate::present::{Figure, counted, grouped};
use crate::query::{Field, Query};
use crate::state::{Action, ListCommand, OwnAction, SourceAction, State};
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

pub fn pickers(state: &State, query: &Query, dispatch: &Dispatch) -> Html {
    let pickers = &state.overview.pickers;
    let end = |label: &'static str, field: Field, resolved: &Option<String>, unset: &str| {
        let chosen = query
            .value(field)
            .map(|typed| resolved.as_deref().unwrap_or(typed));
        let onchange =
            dispatch.on(move |event: Event| Action::SetValue(field, dom::target_value(&event)));
        picker(
            label,
            &pickers.versions,
            chosen.unwrap_or_default(),
            unset,
            onchange,
        )
    };
    let project = pickers.project.as_deref().unwrap_or_default();
    let on_project = dispatch.on(|event: Event| Action::ChooseProject(dom::target_value(&event)));
    html! {
        <div class="pickers">
            if !pickers.projects.is_empty() {
                {picker("Project", &pickers.projects, project, "choose…", on_project)}
            }
            {end("From", Field::From, &pickers.from, "choose…")}
            {end("To", Field::To, &pickers.to, "newest")}
        </div>
    }
}

fn picker(
    label: &'static str,
    values: &[String],
    chosen: &str,
    unset: &str,
    onchange: Callback<Event>,
) -> Html {
    let is_listed = chosen.is_empty() || values.iter().any(|value| value == chosen);
    let values = [""]
        .into_iter()
        .chain((!is_listed).then_some(chosen))
        .chain(values.iter().map(String::as_str));
    let options = values.map(|value| {
        let selected = value == chosen;
        // The key makes a new option when the choice changes: the attribute alone does not move a used picker.
        html! {
            <option key={format!("{value} {selected}")} value={value.to_owned()} {selected}>
                {if value.is_empty() { unset } else { value }}
            </option>
        }
    });
    html! {
        <label>
            <span>{label}</span>
            <select aria-label={label} {onchange}>{for options}</select>
        </label>
    }
}

fn load(
    class: &'static str,
    label: &str,
    addresses: &[String],
    dispatch: &Dispatch,
) -> Option<Html> {
    let action = SourceAction::AddLink(Link {
        sources: addresses.to_vec(),
        ..Link::default()
    });
    (!addresses.is_empty()).then(|| button(class, label, dispatch, action.into()))
}

/// The ways to an answer, for an upgrade that has none yet.
pub fn remedies(state: &State, dispatch: &Dispatch) -> Vec<Html> {
    let remedies = &state.overview.remedies;
    let nearest = remedies
        .nearest_versions
        .iter()
        .map(|own| shortcut(own, dispatch));
    nearest
        .chain(load(
            "button small primary",
            "Load the missing releases",
            &remedies.missing_notes,
            dispatch,
        ))
        .collect()
}

pub fn summary(state: &State, plan: &Plan, query: &Query, dispatch: &Dispatch) -> Html {
    let summary = &plan.summary;
    let figures = summary
        .figures
        .iter()
        .zip(&plan.figure_rows)
        .map(|(own, &row)| figure(own, row, dispatch));
    let warnings = [summary.warnings.clone(), summary.unread.clone()].concat();
    let unfiltered = Action::Search(query.whole_upgrade().to_string());
    let labels = &state.overview.remedies.missing_labels;
    let caveats = html! { {for summary.caveats.iter().map(|caveat| html! { <p class="caveat">{caveat}</p> })} };
    let coverage = html! {
        <p class="remark">
            {progress(state, plan, dispatch)}
            {&summary.coverage}{" "}{summary.skipped.join(" ")}{" "}
            {load("plain", "Fetch the publisher’s JSON for more actions", labels, dispatch)}
        </p>
    };
    let verdict = html! {
        <>
            <h2 class="print-only">{&summary.title}</h2>
            if !summary.headline.is_empty() {
                <p class="headline">{&summary.headline}</p>
            }
            if !summary.steps.is_empty() {
                <p class="caveat">{&summary.steps}</p>
            }
        </>
    };
    let drop_filters = query
        .has_filters()
        .then(|| small_button("Drop the filters", dispatch, unfiltered));
    html! {
        <section class="summary" aria-label="Summary">
            if summary.extent.is_empty() {
                if !warnings.is_empty() {
                    <div role="alert">{notice("notice caution", &warnings, remedies(state, dispatch))}</div>
                }
                {verdict}
                <div class="figures">{for figures}</div>
                {caveats}
                {fetching::offer(state, dispatch)}
                {drop_filters}
                {coverage}
            } else {
                // With own files the findings come first, so all that qualifies them folds into one line.
                {verdict}
                <details class="extent" open={state.is_printing()}>
                    <summary>{&summary.extent}</summary>
                    {for warnings.iter().map(|warning| html! { <p class="caveat">{warning}</p> })}
                    {caveats}
                    {coverage}
                </details>
                <div class="next-steps">
                    if summary.has_edits {
                        {button("button small primary", "Download the patch", dispatch, Action::Own(OwnAction::DownloadPatch))}
                    }
                    {fetching::notes_and_cves(state, dispatch)}
                    {for state.overview.remedies.nearest_versions.iter().map(|own| shortcut(own, dispatch))}
                    {drop_filters}
                </div>
            }
        </section>
    }
}

fn figure(figure: &Figure, row: usize, dispatch: &Dispatch) -> Html {
    let class = classes!("figure", tone_class(figure.tone));
    let onclick = dispatch.click(Action::CommandList(Some(ListCommand::JumpTo(row))));
    html! {
        <button type="button" {class} {onclick}>
            <strong>
                <small>{if figure.at_least { "at least " } else { "" }}</small>
                {grouped(figure.count)}
            </strong>
            {" "}<span>{&figure.label}</span>
        </button>
    }
}

fn progress(state: &State, plan: &Plan, dispatch: &Dispatch) -> Html {
    let done = plan
        .tasks
        .iter()
        .filter(|ids| ids.iter().any(|id| state.ticks.contains(id)))
        .count();
    let tasks = counted(plan.tasks.len(), "action");
    html! {
        if done > 0 {
            <strong>{format!("{} of {tasks} done. ", grouped(done))}</strong>
            {button("plain", "Clear the ticks", dispatch, Action::ClearTicks)}{" "}
        }
    }
}
