//! One row of the list: a heading, a change, an advisory, a cloud of names or a dependency.

use std::rc::Rc;

use yew::prelude::*;

use super::card::{self, Fold};
use super::rich;
use super::widgets::{button, on_click, text, wrap};
use crate::engine::{Assessment, Row};
use crate::listing::{Card, Heading};
use crate::upgrade::Outcome;
use crate::web::app::state::{Action, Dialog, Dispatch};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub row: Rc<Row>,
    pub ticks: Rc<Vec<String>>,
    pub dispatch: Dispatch,
}

#[component]
pub fn RowView(Props { row, ticks, dispatch }: &Props) -> Html {
    // The component stays at its place while other changes pass through it, so it remembers which one was unfolded.
    let unfolded = use_state(|| None::<usize>);
    let fold = |card: &Card| {
        let (unfolded, change) = (unfolded.clone(), card.change);
        let is_open = *unfolded == Some(change);
        Fold { is_open, toggle: Callback::from(move |_| unfolded.set((!is_open).then_some(change))) }
    };
    match &**row {
        Row::Heading(own, is_open) => heading(own, *is_open, dispatch),
        Row::Change(own) => card::change(own, ticks, Some(fold(own)), dispatch),
        Row::Advisory(own, assessment) => advisory(own, assessment, &fold(own), dispatch),
        Row::Dependency(module, change) => {
            wrap("div", "dependency", vec![history("code", module, dispatch), text("span", "", change)])
        }
        Row::Names(names) => {
            let items = names.iter().map(|name| {
                let count = if name.count > 1 { format!("×{}", name.count) } else { String::new() };
                wrap("li", "", vec![history("code", &name.text, dispatch), text("small", "", &count)])
            });
            wrap("ul", "names", items.collect())
        }
    }
}

fn history(class: &'static str, name: &str, dispatch: &Dispatch) -> Html {
    button(class, name, dispatch, Action::Show(Some(Dialog::History(name.into(), None))))
}

fn heading(heading: &Heading, is_open: bool, dispatch: &Dispatch) -> Html {
    let Heading { key, level, title, aside, remark, .. } = heading;
    let toggle = html! {
        <button type="button" aria-expanded={is_open.to_string()} onclick={on_click(dispatch, Action::Toggle(key.clone()))}>
            {text("span", "title", title)}{" "}{text("span", "aside", aside)}{" "}{text("span", "count", &heading.tally())}
        </button>
    };
    let (class, tag) = if *level == 1 { ("heading major", "h2") } else { ("heading minor", "h3") };
    wrap("div", class, vec![wrap(tag, "", vec![toggle]), text("p", "remark", if is_open { remark } else { "" })])
}

fn advisory(card: &Card, assessment: &Assessment, fold: &Fold, dispatch: &Dispatch) -> Html {
    let Assessment { id, title, severity, outcome, explanation } = assessment;
    let class = if *outcome == Outcome::Fixed { "change advisory fixed" } else { "change advisory security" };
    let name = wrap(
        "p",
        "",
        vec![text("strong", "", id), " ".into(), title.into(), " ".into(), text("span", "severity", severity)],
    );
    let content = vec![
        wrap("div", "note", vec![name, text("p", "", explanation)]),
        if fold.is_open { wrap("div", "note full", rich::nodes(&card.body, dispatch)) } else { Html::default() },
        card::facts(card, Some(fold.button("Read the advisory")), &[], dispatch),
    ];
    card::article(class, text("span", "outcome", outcome.label()), content)
}
