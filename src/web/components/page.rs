//! The frame: header, tabs, facets and the list.

use yew::prelude::*;

use super::chart::Chart;
use super::facets::Facets;
use super::list::List;
use super::search::Search;
use super::widgets::{button, hint, on_click, text, wrap};
use super::{dialogs, notices, upgrade};
use crate::export::Format;
use crate::link::View;
use crate::model::{counted, grouped};
use crate::query::{Field, Query};
use crate::web::app::state::{Action, Dialog, Dispatch, State};
use crate::web::browser::dom;

pub fn page(state: &State, dispatch: &Dispatch) -> Html {
    html! {
        <>
            if state.has_sources() {
                {header(state, dispatch)}
            }
            if state.has_sources() {
                {workspace(state, dispatch)}
            } else {
                {wrap("div", "landing-notices", vec![notices::notices(state, dispatch)])}
            }
            {dialogs::dialog(state, dispatch)}
            {text("div", "drop-veil", if state.is_dragging { "Drop to add these notes" } else { "" })}
        </>
    }
}

fn header(state: &State, dispatch: &Dispatch) -> Html {
    let open =
        |class: &'static str, label: &str, dialog: Dialog| button(class, label, dispatch, Action::Show(Some(dialog)));
    let tab = |label: &'static str, view: View| {
        let current = (state.link.view == view).then_some("page");
        html! { <button type="button" aria-current={current} onclick={on_click(dispatch, Action::ShowView(view))}>{label}</button> }
    };
    let (overview, query) = (&state.overview, state.link.query.clone());
    let status = match overview.total {
        0 if state.is_busy => "Reading…".into(),
        total => format!("{} of {}", grouped(overview.matching), counted(total, "change")),
    };
    let actions = vec![
        open("button primary", "Share", Dialog::share(query.clone())),
        open("button", "Export", Dialog::Export(Format::Markdown, None)),
        open("button", &format!("Sources ({})", state.summaries().count()), Dialog::Sources),
    ];
    html! {
        <header class="top">
            <div class="bar">
                <h1 class="brand">{"relsift"}</h1>
                <Search {query} completions={state.completions.clone()} dispatch={dispatch.clone()} />
                {wrap("div", "actions", actions)}
            </div>
            <div class="tabs">
                <nav aria-label="Views">{tab("Notes", View::Notes)}{tab("Upgrade", View::Upgrade)}</nav>
                {notices::progress(state, dispatch)}
                <p role="status">{status}</p>
                <button type="button" class="button small skip" onclick={|_: MouseEvent| dom::focus("#results")}>{"Skip to the changes"}</button>
                <button type="button" class="button small filters-toggle" aria-controls="facets"
                    aria-expanded={state.shows_filters.to_string()} onclick={on_click(dispatch, Action::ToggleFilters)}>
                    {"Filters"}
                </button>
            </div>
        </header>
    }
}

fn workspace(state: &State, dispatch: &Dispatch) -> Html {
    let (overview, query) = (&state.overview, Query::parse(&state.link.query));
    let is_upgrade = state.link.view == View::Upgrade;
    let hints = overview.hints.iter().map(|own| hint("hint", own, dispatch));
    html! {
        <div class={if state.shows_filters { "workspace with-filters" } else { "workspace" }}>
            <Facets overview={overview.clone()} toggled={state.toggled.clone()} searches={state.facet_searches.clone()} dispatch={dispatch.clone()} />
            <main id="results" tabindex="-1">
                {notices::notices(state, dispatch)}
                if is_upgrade {
                    {upgrade::pickers(overview, &query, dispatch)}
                }
                {wrap("div", "hints", hints.collect())}
                if !is_upgrade {
                    <div class="buttons start">{upgrade::remedies(overview, dispatch)}</div>
                }
                if let Some(plan) = overview.plan.as_ref().filter(|_| is_upgrade) {
                    {upgrade::summary(overview, plan, &query, &state.ticks, dispatch)}
                }
                <Chart overview={overview.clone()} is_narrowed={query.value(Field::Release).is_some()} dispatch={dispatch.clone()} />
                <List window={state.window.clone()} count={overview.row_count} is_busy={state.is_busy} errand={state.errand}
                    ticks={state.ticks.clone()} dispatch={dispatch.clone()} />
                if let Some(empty) = overview.empty.as_ref().filter(|_| !state.is_busy) {
                    {hint("empty", empty, dispatch)}
                }
            </main>
        </div>
    }
}
