//! A change's source lines, and a name's history.

use yew::prelude::*;

use crate::engine::{Excerpt, History};
use crate::present::counted;
use crate::query::Query;
use crate::state::Action;
use crate::web::components::card;
use crate::web::components::widgets::{button, remark};
use crate::web::dispatch::Dispatch;

pub fn lines(excerpts: &[Excerpt]) -> Html {
    excerpts.iter().map(excerpt).collect()
}

fn excerpt(
    Excerpt {
        release,
        file,
        first_line,
        lines,
        omitted,
    }: &Excerpt,
) -> Html {
    let release = release
        .as_ref()
        .map(|release| format!("{release} · "))
        .unwrap_or_default();
    html! {
        <>
            <h3>{format!("{release}{file}, line {first_line}")}</h3>
            if lines.is_empty() {
                {remark("A link’s extract does not hold the source text.")}
            } else {
                <ol class="lines" start={first_line.to_string()}>
                    {for lines.iter().map(|line| html! { <li>{line}</li> })}
                </ol>
            }
            if *omitted > 0 {
                {remark(&format!("The note goes on for {}.", counted(*omitted, "more line")))}
            }
        </>
    }
}

pub fn history(name: &str, History { total, cards }: &History, dispatch: &Dispatch) -> Html {
    let cut = if cards.len() < *total {
        format!(" The first {} are shown.", cards.len())
    } else {
        String::new()
    };
    let about = format!(
        "{} in all loaded releases, oldest first.{cut} ",
        counted(*total, "change")
    );
    let search = Action::Search(Query::default().with_phrase(name).to_string());
    html! {
        <div class="history">
            <p class="remark">{about}{button("plain", "Search for it", dispatch, search)}</p>
            {for cards.iter().map(|own| card::change(own, &[], None, dispatch))}
        </div>
    }
}
