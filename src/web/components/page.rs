//! The frame: header, tabs, facets and the list.

use yew::prelude::*;

use super::chart::Chart;
use super::list::List;
use super::search::Search;
use super::widgets::{advice, button};
use super::{dialogs, facets, fetching, notices, own, packages, upgrade};
use crate::engine::Locks;
use crate::link::View;
use crate::present::{counted, grouped};
use crate::query::{Field, Query};
use crate::state::{Action, Dialog, State};
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

pub fn page(state: &State, dispatch: &Dispatch) -> Html {
    html! {
        <>
            if state.has_sources() {
                {header(state, dispatch)}
                {workspace(state, dispatch)}
            } else {
                <div class="landing-notices">{notices::notices(state, dispatch)}</div>
            }
            {dialogs::dialog(state, dispatch)}
            if state.is_dragging {
                <div class="drop-veil">{"Drop to add these files"}</div>
            }
        </>
    }
}

pub fn title(state: &State) -> String {
    let query = state.link.query.trim();
    match (&state.overview.plan, state.link.view) {
        _ if !state.has_sources() => "relsift".into(),
        (Some(plan), _) => format!("Upgrade {} · relsift", plan.summary.title),
        (None, View::Upgrade) => "Upgrade · relsift".into(),
        (None, View::Notes) if query.is_empty() => "Notes · relsift".into(),
        (None, View::Notes) => format!("{query} · Notes · relsift"),
    }
}

fn header(state: &State, dispatch: &Dispatch) -> Html {
    let query = &state.link.query;
    let open = |class: &'static str, label: &str, dialog: Dialog| {
        button(class, label, dispatch, Action::Open(dialog))
    };
    let sources = format!("Sources ({})", state.summaries().count());
    html! {
        <header class="top">
            <div class="bar">
                <h1 class="brand">{"relsift"}</h1>
                <Search query={query.clone()} suggestions={state.suggestions.clone()}
                    dispatch={dispatch.clone()} />
                <div class="actions">
                    {open("button primary", "Share", Dialog::share(query.clone()))}
                    {open("button", "Export", Dialog::export(query.clone()))}
                    {open("button", &sources, Dialog::Sources)}
                </div>
            </div>
            {tabs(state, dispatch)}
            <p class="print-only">{query}</p>
        </header>
    }
}

fn tabs(state: &State, dispatch: &Dispatch) -> Html {
    let tab = |label: &'static str, view: View| {
        let current = (state.link.view == view).then_some("page");
        let onclick = dispatch.click(Action::ShowView(view));
        html! { <button type="button" aria-current={current} {onclick}>{label}</button> }
    };
    let status = match state.overview.total {
        _ if state.awaits_worker() => String::new(),
        0 if state.is_busy() => "Reading…".into(),
        0 if state.overview.locks != Locks::None || state.own.is_given() => "No notes yet".into(),
        total => format!(
            "{} of {}",
            grouped(state.overview.matching),
            counted(total, "change")
        ),
    };
    html! {
        <div class="tabs">
            <nav aria-label="Views">{tab("Notes", View::Notes)}{tab("Upgrade", View::Upgrade)}</nav>
            {notices::progress(state, dispatch)}
            <p role="status">{status}</p>
            <button type="button" class="button small skip" onclick={|_| dom::focus("#results")}>
                {"Skip to the changes"}
            </button>
            <button type="button" class="button small filters-toggle" aria-controls="facets"
                aria-expanded={state.shows_filters.to_string()}
                onclick={dispatch.click(Action::ToggleFilters)}>
                {"Filters"}
            </button>
        </div>
    }
}

fn workspace(state: &State, dispatch: &Dispatch) -> Html {
    let overview = &state.overview;
    let query = Query::parse(&state.link.query);
    let is_upgrade = state.link.view == View::Upgrade;
    let awaits_lock = is_upgrade && matches!(overview.locks, Locks::One(_) | Locks::Unlike(_));
    let class = classes!(
        "workspace",
        state.shows_filters.then_some("with-filters"),
        state.awaits_worker().then_some("waiting")
    );
    html! {
        <div class={class}>
            {facets::facets(state, dispatch)}
            <main id="results" tabindex="-1">
                {notices::notices(state, dispatch)}
                if is_upgrade {
                    <div class="inputs">
                        {packages::line(state, &query, dispatch).unwrap_or_else(|| upgrade::pickers(state, &query, dispatch))}
                        {own::line(state, dispatch)}
                    </div>
                }
                if state.awaits_worker() {
                    <p class="remark">{"This answer needs a part of relsift that has not arrived yet."}</p>
                }
                <div>{for overview.advice.iter().map(|own| advice("hint", own, dispatch))}</div>
                if let Some(plan) = overview.plan.as_ref().filter(|_| is_upgrade) {
                    {upgrade::summary(state, plan, &query, dispatch)}
                } else {
                    <div class="buttons start">{for upgrade::remedies(state, dispatch)}</div>
                    {fetching::offer(state, dispatch).filter(|_| !query.asks_for_upgrade() && state.overview.locks == Locks::None)}
                }
                // What touches the user's files comes first.
                if !(is_upgrade && overview.checked.is_some()) {
                    <Chart overview={overview.clone()} dispatch={dispatch.clone()}
                    is_narrowed={query.value(Field::Release).is_some()} />
                }
                <List window={state.window.clone()} count={overview.row_count}
                    is_busy={state.is_busy()} command={state.ready_list_command()}
                    ticks={state.ticks.clone()} dispatch={dispatch.clone()} />
                if let Some(empty) = overview.empty.as_ref().filter(|_| !state.is_busy() && !awaits_lock) {
                    {advice("empty", empty, dispatch)}
                }
            </main>
        </div>
    }
}
