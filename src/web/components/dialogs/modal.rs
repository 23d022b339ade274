//! A modal dialog that gives the focus back when it goes.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use crate::state::Action;
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: String,
    pub content: Html,
    pub dispatch: Dispatch,
}

pub struct Modal {
    dialog: NodeRef,
    opener: Option<HtmlElement>,
    /// The title for which the focus was last placed.
    focused_for: String,
}

impl Component for Modal {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self {
            dialog: NodeRef::default(),
            opener: document().active_element().map(JsCast::unchecked_into),
            focused_for: String::new(),
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props {
            title,
            content,
            dispatch,
        } = context.props();
        let close = dispatch.clone();
        // The box fills the dialog, so a press on the dialog itself is on its backdrop.
        let onmousedown = Callback::from(move |event: MouseEvent| {
            if !dom::is_inside(&event, ".box") {
                close.emit(Action::Close);
            }
        });
        html! {
            <dialog ref={self.dialog.clone()} aria-labelledby="dialog-title" {onmousedown}
                oncancel={dispatch.on(|_| Action::Close)}>
                <div class="box">
                    <div class="box-top">
                        <h2 id="dialog-title">{title}</h2>
                        <button type="button" class="close" aria-label="Close"
                            onclick={dispatch.click(Action::Close)}>{"×"}</button>
                    </div>
                    <div class="box-content">{content.clone()}</div>
                </div>
            </dialog>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first {
            self.dialog
                .cast::<HtmlDialogElement>()
                .map(|dialog| dialog.show_modal());
        }
        if self.focused_for != context.props().title {
            self.focused_for.clone_from(&context.props().title);
            dom::focus("dialog .close");
            dom::focus("dialog form :is(input, textarea)");
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.dialog
            .cast::<HtmlDialogElement>()
            .inspect(|dialog| dialog.close());
        self.opener.as_ref().map(HtmlElement::focus);
    }
}
