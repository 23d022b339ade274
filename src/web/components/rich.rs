//! A note's safe tree as Yew nodes. Text only ever becomes text nodes.

use yew::prelude::*;

use super::widgets::outbound;
use crate::richtext::{Piece, Tag};
use crate::state::{Action, Dialog};
use crate::web::dispatch::Dispatch;

/// Longer code is a command or a sample, not a name with a history.
const LONGEST_NAME: usize = 80;

struct OpenTag<'a> {
    tag: &'a Tag,
    position: usize,
    earlier_siblings: Vec<Html>,
}

pub fn nodes(pieces: &[Piece], dispatch: &Dispatch) -> Vec<Html> {
    let mut children: Vec<Html> = Vec::new();
    let mut open: Vec<OpenTag<'_>> = Vec::new();
    for (position, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Text(text) => children.push(text.into()),
            Piece::Mark(text) => children.push(html! { <mark>{text}</mark> }),
            Piece::Break => children.push(html! { <br /> }),
            Piece::Open(tag) => open.push(OpenTag {
                tag,
                position,
                earlier_siblings: std::mem::take(&mut children),
            }),
            Piece::Close => {
                let Some(closed) = open.pop() else { break };
                let inner = std::mem::replace(&mut children, closed.earlier_siblings);
                let is_inside_control = open
                    .iter()
                    .any(|outer| matches!(outer.tag, Tag::Link(_) | Tag::Code));
                let content = if is_inside_control {
                    &[]
                } else {
                    &pieces[closed.position..position]
                };
                children.push(element(
                    closed.tag,
                    inner.into_iter().collect(),
                    content,
                    dispatch,
                ));
            }
        }
    }
    children
}

/// `content` is empty unless the element may be a control of its own.
fn element(tag: &Tag, inner: Html, content: &[Piece], dispatch: &Dispatch) -> Html {
    let name = match tag {
        Tag::Link(url) => return outbound(url, inner),
        Tag::Code => return code(inner, content, dispatch),
        Tag::Heading => return html! { <p class="title">{inner}</p> },
        Tag::List(Some(start)) => return html! { <ol start={start.to_string()}>{inner}</ol> },
        Tag::Table => return html! { <table><tbody>{inner}</tbody></table> },
        Tag::List(None) => "ul",
        Tag::Paragraph => "p",
        Tag::Quote => "blockquote",
        Tag::Item => "li",
        Tag::CodeBlock => "pre",
        Tag::Row => "tr",
        Tag::Cell => "td",
        Tag::Strong => "strong",
        Tag::Emphasis => "em",
        Tag::Strike => "del",
    };
    html! { <@{name}>{inner}</@> }
}

fn code(inner: Html, content: &[Piece], dispatch: &Dispatch) -> Html {
    let texts = content.iter().filter_map(|piece| match piece {
        Piece::Text(text) | Piece::Mark(text) => Some(text.as_str()),
        _ => None,
    });
    let whole: String = texts.collect();
    // The history of "--flag=value" is that of the flag.
    let name = whole.split('=').next().unwrap_or_default().trim();
    let code = html! { <code>{inner}</code> };
    if name.is_empty() || whole.len() > LONGEST_NAME {
        return code;
    }
    let onclick = dispatch.click(Action::Open(Dialog::History(name.into())));
    html! { <button type="button" class="name" title="Show its history" {onclick}>{code}</button> }
}
