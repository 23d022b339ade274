//! The search box, which suggests fields and values.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::present::Suggestion;
use crate::state::{Action, Dialog};
use crate::web::dispatch::Dispatch;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub query: String,
    pub suggestions: Rc<Vec<Suggestion>>,
    pub dispatch: Dispatch,
}

pub enum Message {
    Input,
    Key(KeyboardEvent),
    Accept(usize),
}

#[derive(Default)]
pub struct Search {
    input: NodeRef,
    highlighted: Option<usize>,
    /// What was typed and has not come back as a property yet, oldest first.
    typed: Vec<String>,
}

impl Search {
    fn show(&mut self, query: &str) {
        self.typed.clear();
        self.input
            .cast::<HtmlInputElement>()
            .inspect(|input| input.set_value(query));
    }
}

impl Component for Search {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (
            Props {
                suggestions,
                dispatch,
                ..
            },
            Some(input),
        ) = (context.props(), self.input.cast::<HtmlInputElement>())
        else {
            return false;
        };
        match message {
            Message::Input => {
                let (query, caret) = (
                    input.value(),
                    input.selection_start().ok().flatten().unwrap_or(0),
                );
                // The browser counts UTF-16 units.
                let mut byte_offsets = query
                    .char_indices()
                    .flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf16()));
                let caret = byte_offsets.nth(caret as usize).unwrap_or(query.len());
                self.highlighted = None;
                self.typed.push(query.clone());
                dispatch.emit(Action::Typed { query, caret });
                return false;
            }
            Message::Accept(at) => {
                let Some(Suggestion { before, after, .. }) = suggestions.get(at) else {
                    return false;
                };
                let caret = u32::try_from(before.encode_utf16().count()).unwrap_or_default();
                input.set_value(&[before.as_str(), after].concat());
                input.set_selection_range(caret, caret).ok();
                return Component::update(self, context, Message::Input);
            }
            Message::Key(event) => {
                let (count, at) = (suggestions.len(), self.highlighted);
                match (event.key().as_str(), at) {
                    ("ArrowDown", _) if count > 0 => {
                        self.highlighted = Some(at.map_or(0, |at| (at + 1) % count))
                    }
                    ("ArrowUp", _) if count > 0 => {
                        self.highlighted = Some((at.unwrap_or(0) + count - 1) % count)
                    }
                    ("Enter" | "Tab", Some(at)) if at < count => {
                        context.link().send_message(Message::Accept(at))
                    }
                    ("Escape", _) if count == 0 => drop(input.blur()),
                    ("Enter" | "Escape", _) => dispatch.emit(Action::StoppedTyping),
                    _ => return false,
                }
                event.prevent_default();
            }
        }
        true
    }

    /// On a busy device a typed query comes back after the next key. Only a query from elsewhere is written to the box.
    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let query = &context.props().query;
        if let Some(at) = self
            .typed
            .iter()
            .position(|typed| typed == query)
            .filter(|_| *query != old.query)
        {
            self.typed.drain(..=at);
        } else if *query != old.query {
            self.show(query);
        }
        true
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first {
            self.show(&context.props().query);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (
            Props {
                query,
                suggestions,
                dispatch,
            },
            link,
        ) = (context.props(), context.link());
        let highlighted = self.highlighted.filter(|&at| at < suggestions.len());
        let options = suggestions.iter().enumerate().map(|(at, suggestion)| {
            // Pressing must not take the focus from the box, or the list closes before the click.
            let onmousedown = link.callback(move |event: MouseEvent| {
                event.prevent_default();
                Message::Accept(at)
            });
            html! {
                <li role="option" id={format!("option-{at}")} {onmousedown}
                    aria-selected={(highlighted == Some(at)).to_string()}>
                    <span>{&suggestion.label}</span><small>{&suggestion.detail}</small>
                </li>
            }
        });
        let clear = dispatch.click(Action::Search(String::new()));
        html! {
            <div class="search" role="search">
                <input id="search" ref={self.input.clone()} type="text" role="combobox"
                    aria-label="Search" aria-autocomplete="list" aria-controls="suggestions"
                    aria-expanded={(!suggestions.is_empty()).to_string()}
                    aria-activedescendant={highlighted.map(|at| format!("option-{at}"))}
                    autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="search"
                    placeholder="Search, or try kind:fix"
                    oninput={link.callback(|_| Message::Input)}
                    onkeydown={link.callback(Message::Key)}
                    onblur={dispatch.on(|_| Action::StoppedTyping)} />
                if !query.is_empty() {
                    <button type="button" aria-label="Clear the query" onclick={clear}>{"×"}</button>
                }
                <button type="button" aria-label="Help" title="Query language and keys"
                    onclick={dispatch.click(Action::Open(Dialog::Help))}>{"?"}</button>
                <ul id="suggestions" role="listbox" aria-label="Suggestions"
                    hidden={suggestions.is_empty()}>{for options}</ul>
            </div>
        }
    }
}
