//! Tells real HTML formatting from a `<placeholder>`: a tag is markup only if it is known and the note closes it.

use std::borrow::Cow;

use super::tag::{Tag, is_safe_url};

enum Meaning {
    Format(Tag),
    Anchor,
    /// Starts a new line.
    Block,
    /// A tag that only separates words.
    Gap,
    Nothing,
}

const ELEMENTS: &[(&[&str], Meaning)] = &[
    (&["code", "tt", "kbd"], Meaning::Format(Tag::Code)),
    (
        &["strong", "b", "summary", "h1", "h2", "h3", "h4"],
        Meaning::Format(Tag::Strong),
    ),
    (&["em", "i"], Meaning::Format(Tag::Emphasis)),
    (&["del", "s"], Meaning::Format(Tag::Strike)),
    (&["a"], Meaning::Anchor),
    (
        &["p", "div", "li", "tr", "pre", "blockquote"],
        Meaning::Block,
    ),
    (&["td", "th"], Meaning::Gap),
    (
        &[
            "details", "span", "small", "sub", "sup", "u", "ul", "ol", "table", "thead", "tbody",
            "center",
        ],
        Meaning::Nothing,
    ),
];
const ENTITIES: [(&str, &str); 6] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&nbsp;", " "),
    ("&amp;", "&"),
];

pub enum Html<'a> {
    Text(Cow<'a, str>),
    Open(&'static str, Tag),
    Close(&'static str),
    Break,
}

/// The known elements that have a closing tag in a text, one bit each.
#[derive(Clone, Copy)]
pub struct ClosedTags(u64);

impl ClosedTags {
    pub fn of(text: &str) -> Self {
        let closed = text
            .split("</")
            .skip(1)
            .filter_map(|rest| element(name_at(rest)));
        Self(closed.fold(0, |bits, (bit, ..)| bits | bit))
    }
}

pub fn parts(markup: &str, closed: ClosedTags) -> Vec<Html<'_>> {
    let (mut parts, mut rest) = (Vec::new(), markup);
    while let Some(start) = rest.find('<') {
        parts.push(Html::Text(unescape(&rest[..start])));
        rest = &rest[start..];
        if rest.starts_with("<!--") {
            let Some(end) = rest.find("-->") else { break };
            rest = &rest[end + 3..];
            continue;
        }
        let length = match rest[1..].find(['<', '>']) {
            Some(end) if rest[1 + end..].starts_with('>') => end + 2,
            _ => 1,
        };
        parts.extend(read_tag(&rest[..length], closed));
        rest = &rest[length..];
    }
    parts.push(Html::Text(unescape(rest)));
    parts
}

/// The value of a quoted attribute in an HTML tag.
pub fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let value = tag.split_once(&format!("{name}="))?.1;
    let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    value[1..].split(quote).next()
}

fn read_tag(tag: &str, closed: ClosedTags) -> Option<Html<'_>> {
    let closing = tag.starts_with("</");
    let written = name_at(&tag[if closing { 2 } else { 1 }..]);
    if written.eq_ignore_ascii_case("br") {
        return Some(Html::Break);
    }
    if written == "img"
        && let Some(description) = attribute(tag, "alt")
    {
        return Some(Html::Text(unescape(description)));
    }
    let Some((_, name, meaning)) = element(written).filter(|(bit, ..)| closed.0 & bit != 0) else {
        return Some(Html::Text(tag.into()));
    };
    match meaning {
        Meaning::Format(_) | Meaning::Anchor if closing => Some(Html::Close(name)),
        Meaning::Format(format) => Some(Html::Open(name, format.clone())),
        Meaning::Anchor => attribute(tag, "href")
            .filter(|url| is_safe_url(url))
            .map(|url| Html::Open(name, Tag::Link(unescape(url).into()))),
        Meaning::Block if closing => Some(Html::Break),
        Meaning::Block | Meaning::Gap => Some(Html::Text(" ".into())),
        Meaning::Nothing => None,
    }
}

fn name_at(text: &str) -> &str {
    text.split(|c: char| c.is_whitespace() || matches!(c, '>' | '/'))
        .next()
        .unwrap_or_default()
}

fn element(name: &str) -> Option<(u64, &'static str, &'static Meaning)> {
    let known = ELEMENTS
        .iter()
        .flat_map(|(names, meaning)| names.iter().map(move |known| (*known, meaning)));
    known
        .enumerate()
        .find(|(_, (known, _))| *known == name)
        .map(|(at, (known, meaning))| (1 << at, known, meaning))
}

fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    ENTITIES
        .iter()
        .fold(text.to_owned(), |text, (entity, plain)| {
            text.replace(entity, plain)
        })
        .into()
}
