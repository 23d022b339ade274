//! One row of the list.

use std::rc::Rc;

use yew::prelude::*;

use super::card::{self, Expander, word};
use super::widgets::{button, outbound, remark};
use super::{finding, packages, rich};
use crate::engine::Toggle;
use crate::model::StableId;
use crate::present::{Assessment, Card, Heading, Row};
use crate::state::{Action, Dialog};
use crate::upgrade::{NameCount, Outcome};
use crate::web::dispatch::Dispatch;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub row: Rc<Row>,
    pub ticks: Rc<Vec<StableId>>,
    pub dispatch: Dispatch,
}

#[component]
pub fn RowView(
    Props {
        row,
        ticks,
        dispatch,
    }: &Props,
) -> Html {
    let is_open = use_state(|| false);
    let expander = Expander {
        is_open: *is_open,
        toggle: Callback::from(move |_| is_open.set(!*is_open)),
    };
    match &**row {
        Row::Heading {
            heading: own,
            is_open,
        } => heading(own, *is_open, dispatch),
        Row::Change(card) => card::change(card, ticks, Some(&expander), dispatch),
        Row::Advisory { assessment, card } => {
            advisory(assessment, card.as_deref(), &expander, dispatch)
        }
        Row::Finding(finding) => finding::finding(finding, ticks, &expander, dispatch),
        Row::Package(package) => packages::package(package, dispatch),
        Row::Names(all) => names(all, dispatch),
        Row::Dependency { module, movement } => html! {
            <div class="dependency">{history(module, dispatch)}{word("", movement)}</div>
        },
    }
}

fn history(name: &str, dispatch: &Dispatch) -> Html {
    button(
        "code",
        name,
        dispatch,
        Action::Open(Dialog::History(name.into())),
    )
}

fn names(names: &[NameCount], dispatch: &Dispatch) -> Html {
    let items = names.iter().map(|name| {
        let count = if name.count > 1 {
            format!("×{}", name.count)
        } else {
            String::new()
        };
        html! { <li>{history(&name.text, dispatch)}<small>{count}</small></li> }
    });
    html! { <ul class="names">{for items}</ul> }
}

fn heading(heading: &Heading, is_open: bool, dispatch: &Dispatch) -> Html {
    let (class, tag) = if heading.is_minor {
        ("heading minor", "h3")
    } else {
        ("heading major", "h2")
    };
    let onclick = dispatch.click(Action::Toggle(Toggle::Section(heading.key.clone())));
    html! {
        <div {class}>
            <@{tag}>
                <button type="button" aria-expanded={is_open.to_string()} {onclick}>
                    {word("title", &heading.title)}{" "}
                    {word("subtitle", &heading.subtitle)}{" "}
                    {word("count", &heading.tally())}
                </button>
            </@>
            if is_open {
                {remark(&heading.remark)}
            }
        </div>
    }
}

fn advisory(
    assessment: &Assessment,
    card: Option<&Card>,
    expander: &Expander,
    dispatch: &Dispatch,
) -> Html {
    let class = if assessment.outcome == Outcome::Fixed {
        "change advisory fixed"
    } else {
        "change advisory security"
    };
    let content = html! {
        <>
            <div class="note">
                <p>
                    <strong>{outbound(&assessment.url, assessment.id.as_str().into())}</strong>{format!(" {} ", assessment.title)}
                    {assessment.severity.as_ref().map(|severity| word("severity", severity))}
                </p>
                <p>{&assessment.explanation}</p>
            </div>
            if let Some(card) = card {
                if expander.is_open {
                    <div class="note full">{for rich::nodes(&card.body, dispatch)}</div>
                }
                {card::facts(card, Some(expander.button("Read the advisory")), &[], dispatch)}
            } else {
                <div class="facts">{word("", &assessment.aliases.join(" "))}</div>
            }
        </>
    };
    card::article(class, word("outcome", assessment.label()), content)
}
