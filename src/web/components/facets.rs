//! The facet lists.

use yew::prelude::*;

use super::widgets::{button, remark};
use crate::engine::{FacetList, FacetValue, Toggle};
use crate::present::grouped;
use crate::query::Field;
use crate::state::{Action, State};
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

pub fn facets(state: &State, dispatch: &Dispatch) -> Html {
    let lists = state.overview.facets.iter().map(|list| {
        let search = state
            .facet_searches
            .iter()
            .find(|(field, _)| *field == list.field);
        let search = search.map(|(_, text)| text.clone()).unwrap_or_default();
        html! {
            <Facet key={list.field.row().name} list={list.clone()} {search}
                dispatch={dispatch.clone()} />
        }
    });
    html! { <aside id="facets" class="facets" aria-label="Filters">{for lists}</aside> }
}

#[derive(PartialEq, Properties)]
struct Props {
    list: FacetList,
    search: String,
    dispatch: Dispatch,
}

#[component]
fn Facet(
    Props {
        list,
        search,
        dispatch,
    }: &Props,
) -> Html {
    let field = list.field;
    let noun = field.row().noun;
    let oninput =
        dispatch.on(move |event: InputEvent| Action::SearchFacet(field, dom::target_value(&event)));
    let toggle = |label: &str| {
        button(
            "plain more",
            label,
            dispatch,
            Action::Toggle(Toggle::Facet(field)),
        )
    };
    html! {
        <fieldset>
            <legend>{if field == Field::Is { "Show only" } else { noun }}</legend>
            if list.is_searchable {
                <input type="text" class="find" placeholder="Find…" value={search.clone()}
                    aria-label={format!("Find {noun}")} {oninput} />
            }
            <ul>{for list.values.iter().map(|own| value(field, own, dispatch))}</ul>
            if list.is_expanded {
                if list.more > 0 {
                    {remark(&format!("{} more: type to find them.", grouped(list.more)))}
                }
                {toggle("Show fewer")}
            } else if list.more > 0 {
                {toggle(&format!("{} more", grouped(list.more)))}
            }
        </fieldset>
    }
}

fn value(field: Field, value: &FacetValue, dispatch: &Dispatch) -> Html {
    let name = if field == Field::Is {
        value
            .value
            .replace('-', " ")
            .replace("mine", "touches your files")
    } else {
        value.value.clone()
    };
    let spelled = value.ticked.as_ref().unwrap_or(&value.value).clone();
    let class = match (field, value.value.as_str()) {
        _ if value.is_nested => "nested",
        (Field::Is, "action-required" | "mine") => "flag-action",
        (Field::Is, "security") => "flag-security",
        _ => "",
    };
    html! {
        <li {class}>
            <label>
                <input type="checkbox" checked={value.ticked.is_some()}
                    onclick={dispatch.click(Action::ToggleValue(field, spelled))} />
                <span>
                    {&name}
                    if !value.projects.is_empty() {
                        <small>{format!(" {}", value.projects.join(", "))}</small>
                    }
                </span>
                {" "}<span class="count">{grouped(value.count)}</span>
            </label>
            if let Some(is_open) = value.is_open {
                <button type="button" class="twist" aria-label={format!("Releases of {name}")}
                    aria-expanded={is_open.to_string()}
                    onclick={dispatch.click(Action::Toggle(Toggle::Series(name.clone())))} />
            }
        </li>
    }
}
