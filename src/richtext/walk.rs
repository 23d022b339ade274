//! Turns pulldown-cmark's events into the few that are safe: no raw HTML, no images, no odd link schemes.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag as Markdown, TagEnd};

use super::html::{self, Html};
use super::tag::{Tag, is_safe_url};
use crate::limits;
use crate::model::head;

/// Every `open` gets its `close`, and nesting stays within [`limits::NESTING`].
pub trait Visitor {
    fn open(&mut self, tag: Tag);
    fn close(&mut self);
    fn text(&mut self, text: &str);
    fn line_break(&mut self);
}

pub fn walk(markdown: &str, visitor: &mut dyn Visitor) {
    let mut rest = markdown;
    while !rest.is_empty() {
        let chunk = next_chunk(rest);
        Walker {
            visitor,
            chunk,
            open: Vec::new(),
            html_block: String::new(),
            closed_tags: None,
        }
        .run();
        rest = &rest[chunk.len()..];
    }
}

fn next_chunk(markdown: &str) -> &str {
    let most = head(markdown, limits::MARKDOWN_CHUNK_BYTES);
    if most.len() == markdown.len() {
        return most;
    }
    let cut = ["\n\n", "\n", " "]
        .iter()
        .find_map(|gap| most.rfind(gap).filter(|&at| at > most.len() / 2));
    &most[..cut.unwrap_or(most.len())]
}

struct Open {
    /// Whether the visitor was told.
    shown: bool,
    /// The HTML element that opened it, if markdown did not.
    element: Option<&'static str>,
}

struct Walker<'a> {
    visitor: &'a mut dyn Visitor,
    chunk: &'a str,
    open: Vec<Open>,
    html_block: String,
    closed_tags: Option<html::ClosedTags>,
}

impl Walker<'_> {
    fn run(mut self) {
        for event in Parser::new_ext(
            self.chunk,
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH,
        ) {
            match event {
                Event::Start(tag) => self.open(translate(tag), None),
                Event::End(end) => {
                    if end == TagEnd::HtmlBlock {
                        let block = std::mem::take(&mut self.html_block);
                        self.html(&block.trim_end().replace('\n', " "));
                    }
                    while self.close().is_some_and(|closed| closed.element.is_some()) {}
                }
                Event::Text(text) => self.visitor.text(&text),
                Event::Code(code) => {
                    self.open(Some(Tag::Code), None);
                    self.visitor.text(&code);
                    self.close();
                }
                Event::Html(line) => self.html_block.push_str(&line),
                Event::InlineHtml(tag) => self.html(&tag),
                Event::SoftBreak => self.visitor.text(" "),
                Event::HardBreak => self.visitor.line_break(),
                _ => {}
            }
        }
    }

    fn open(&mut self, tag: Option<Tag>, element: Option<&'static str>) {
        let too_deep = self.open.len() >= limits::NESTING;
        self.open.push(Open {
            shown: tag.is_some() && !too_deep,
            element,
        });
        match tag {
            Some(tag) if !too_deep => self.visitor.open(tag),
            Some(tag) if tag.is_block() => self.visitor.text(" "),
            _ => {}
        }
    }

    fn close(&mut self) -> Option<Open> {
        self.open.pop().inspect(|closed| {
            if closed.shown {
                self.visitor.close();
            }
        })
    }

    fn html(&mut self, markup: &str) {
        let closed_tags = *self
            .closed_tags
            .get_or_insert_with(|| html::ClosedTags::of(self.chunk));
        for part in html::parts(markup, closed_tags) {
            match part {
                Html::Text(text) => self.visitor.text(&text),
                Html::Open(name, tag) => self.open(Some(tag), Some(name)),
                Html::Close(name)
                    if self
                        .open
                        .last()
                        .is_some_and(|open| open.element == Some(name)) =>
                {
                    self.close();
                }
                Html::Close(_) => {}
                Html::Break => self.visitor.line_break(),
            }
        }
    }
}

fn translate(tag: Markdown<'_>) -> Option<Tag> {
    Some(match tag {
        Markdown::Paragraph | Markdown::HtmlBlock => Tag::Paragraph,
        Markdown::Heading { .. } => Tag::Heading,
        Markdown::BlockQuote(_) => Tag::Quote,
        Markdown::CodeBlock(_) => Tag::CodeBlock,
        Markdown::List(first) => Tag::List(first),
        Markdown::Item => Tag::Item,
        Markdown::Table(_) => Tag::Table,
        Markdown::TableHead | Markdown::TableRow => Tag::Row,
        Markdown::TableCell => Tag::Cell,
        Markdown::Emphasis => Tag::Emphasis,
        Markdown::Strong => Tag::Strong,
        Markdown::Strikethrough => Tag::Strike,
        Markdown::Link {
            link_type: LinkType::Email,
            dest_url,
            ..
        } => Tag::Link(format!("mailto:{dest_url}")),
        // An image becomes a link to itself, so that nothing loads unasked.
        Markdown::Link { dest_url, .. } | Markdown::Image { dest_url, .. }
            if is_safe_url(&dest_url) =>
        {
            Tag::Link(dest_url.into_string())
        }
        _ => return None,
    })
}
