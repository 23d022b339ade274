//! A button that copies text, and says whether it could.

use std::rc::Rc;

use yew::prelude::*;

use crate::web::services::dom;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub content: Rc<str>,
}

#[component]
pub fn CopyButton(Props { label, content }: &Props) -> Html {
    let tried = use_state(|| None::<(Rc<str>, bool)>);
    let shown = match &*tried {
        Some((copied, true)) if copied == content => "Copied",
        Some((copied, false)) if copied == content => "The browser refused to copy",
        _ => label,
    };
    let content = content.clone();
    let onclick = Callback::from(move |_: MouseEvent| {
        let (tried, content) = (tried.clone(), content.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let is_copied = dom::copy(&content).await;
            tried.set(Some((content, is_copied)));
        });
    });
    html! {
        <button type="button" class="button primary" aria-live="polite" {onclick}>{shown}</button>
    }
}
