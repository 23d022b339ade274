//! Writes new values in the style of the document around them: block YAML, flow YAML or JSON.

use std::ops::Range;

use super::document::{Document, Node};
use super::offsets::Style;
use super::tree::{Content, Shape};

/// A value to be written.
#[derive(Clone)]
pub enum Fragment<'d> {
    String(&'static str),
    /// A number or a boolean.
    Literal(&'static str),
    /// A value of the document, as it is written there.
    Copy(Node<'d>),
    /// The same, with the comment that follows it. The value must be deleted from its old place.
    Move(Node<'d>),
    Mapping(Vec<(&'d str, Fragment<'d>)>),
    List(Vec<Fragment<'d>>),
}

/// How the entries beside a new one are laid out. Lines end in `\n` here; the editor gives them the file's own end.
pub struct Layout<'d> {
    document: &'d Document<'d>,
    is_flow: bool,
    is_json: bool,
    /// Whether each entry has a line of its own.
    is_tall: bool,
    colon: &'static str,
    pub indent: String,
    /// What each level adds to the indentation, and what a list's dash adds to its key's.
    step: String,
    dash_step: String,
}

pub fn is_flow(node: Node<'_>) -> bool {
    matches!(
        node.value().content,
        Content::Collection { is_flow: true, .. }
    )
}

/// Where an entry's key starts, or an item's dash.
pub fn start_of(node: Node<'_>) -> usize {
    let dash = || {
        node.document.text[..node.range().start]
            .trim_end()
            .strip_suffix('-')
            .map(str::len)
    };
    let dash = dash().filter(|_| !node.parent().is_some_and(is_flow));
    node.value()
        .key
        .as_ref()
        .map(|key| key.outer().start)
        .or(dash)
        .unwrap_or(node.range().start)
}

/// The text of a line before an offset, if that is short enough to be indentation and dashes.
pub fn margin_before(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t', '-']);
    (before.is_empty() || before.ends_with(['\n', '\u{feff}'])).then(|| &text[before.len()..offset])
}

fn indent_of(node: Node<'_>) -> Option<String> {
    Some(margin_before(node.document.text, start_of(node))?.replace('-', " "))
}

/// How much deeper than their key the document's first nested values of a shape stand.
fn step_of(document: &Document<'_>, wanted: Shape) -> Option<String> {
    document.nodes().find_map(|node| {
        let is_wanted =
            matches!(node.value().content, Content::Collection { shape, .. } if shape == wanted);
        let first = node
            .children()
            .next()
            .filter(|_| is_wanted && node.value().key.is_some())?;
        Some(
            indent_of(first)?
                .strip_prefix(&indent_of(node)?)?
                .to_owned(),
        )
    })
}

/// The comment on the line where a value ends.
pub fn comment_after(node: Node<'_>) -> Option<Range<usize>> {
    let (end, comments) = (node.range().end, &node.document.tree.comments);
    let next = comments.get(comments.partition_point(|comment| comment.start < end))?;
    node.document.text[end..next.start]
        .bytes()
        .all(|byte| b" \t".contains(&byte))
        .then_some(end..next.end)
}

impl<'d> Layout<'d> {
    pub fn beside(entry: Node<'d>) -> Self {
        let (document, is_flow) = (entry.document, entry.parent().is_some_and(is_flow));
        let is_tight = entry
            .value()
            .key
            .as_ref()
            .is_some_and(|key| key.outer().end + 1 == entry.range().start);
        let steps = document.indent_steps.get_or_init(|| {
            [Shape::Mapping, Shape::Sequence].map(|shape| step_of(document, shape))
        });
        let step = steps[0]
            .clone()
            .filter(|step| !step.is_empty())
            .unwrap_or("  ".into());
        Self {
            document,
            is_flow,
            is_json: is_flow && document.text[start_of(entry)..].starts_with('"'),
            is_tall: !is_flow || indent_of(entry).is_some(),
            colon: if is_tight { ":" } else { ": " },
            indent: indent_of(entry).unwrap_or_default(),
            dash_step: steps[1].clone().unwrap_or(step.clone()),
            step,
        }
    }

    /// What stands between two entries.
    pub fn separator(&self) -> String {
        self.separator_at(&self.indent)
    }

    fn separator_at(&self, indent: &str) -> String {
        match (self.is_flow, self.is_tall) {
            (false, _) => format!("\n{indent}"),
            (true, true) => format!(",\n{indent}"),
            (true, false) => self.colon.replace(':', ","),
        }
    }

    /// The entries, without anything before the first key.
    pub fn entries(&self, entries: &[(&str, Fragment<'d>)]) -> String {
        self.entries_at(entries, &self.indent)
    }

    fn entries_at(&self, entries: &[(&str, Fragment<'d>)], indent: &str) -> String {
        let entry = |(key, value): &(&str, Fragment<'d>)| match self.is_flow {
            true => format!(
                "{}{}{}",
                self.string(key),
                self.colon,
                self.flow(value, indent)
            ),
            false => format!("{key}:{}", self.block(value, indent)),
        };
        entries
            .iter()
            .map(entry)
            .collect::<Vec<_>>()
            .join(&self.separator_at(indent))
    }

    fn string(&self, text: &str) -> String {
        if self.is_json {
            format!("\"{text}\"")
        } else {
            text.into()
        }
    }

    /// What follows the colon of a key that stands at `indent`.
    fn block(&self, value: &Fragment<'d>, indent: &str) -> String {
        let (inner, dash) = (
            format!("{indent}{}", self.step),
            format!("{indent}{}", self.dash_step),
        );
        match value {
            Fragment::Mapping(entries) if !entries.is_empty() => {
                format!("\n{inner}{}", self.entries_at(entries, &inner))
            }
            Fragment::List(items) => {
                let item = |item: &Fragment<'d>| match item {
                    Fragment::Mapping(entries) => format!(
                        "\n{dash}- {}",
                        self.entries_at(entries, &format!("{dash}  "))
                    ),
                    other => format!("\n{dash}-{}", self.block(other, &dash)),
                };
                items.iter().map(item).collect()
            }
            Fragment::Copy(node) | Fragment::Move(node) => {
                let comment = comment_after(*node).filter(|_| matches!(value, Fragment::Move(_)));
                let comment = comment.map_or("", |comment| &self.document.text[comment]);
                match node
                    .children()
                    .next()
                    .filter(|_| *node == node.resolved() && !is_flow(*node))
                {
                    Some(first) => {
                        let new = if node.is_mapping() { inner } else { dash };
                        format!(
                            "\n{new}{}{comment}",
                            self.shifted(*node, indent_of(first), &new)
                        )
                    }
                    None => format!(
                        " {}{comment}",
                        self.shifted(*node, indent_of(*node), indent)
                    ),
                }
            }
            other => format!(" {}", self.flow(other, indent)),
        }
    }

    fn flow(&self, value: &Fragment<'d>, indent: &str) -> String {
        let inner = format!("{indent}{}", self.step);
        let enclosed =
            |open: &str, content: String, close: &str| match self.is_tall && !content.is_empty() {
                true => format!("{open}\n{inner}{content}\n{indent}{close}"),
                false => format!("{open}{content}{close}"),
            };
        match value {
            Fragment::String(text) => self.string(text),
            Fragment::Literal(text) => (*text).into(),
            Fragment::Copy(node) | Fragment::Move(node) => {
                self.shifted(*node, indent_of(*node), indent)
            }
            Fragment::Mapping(entries) => enclosed("{", self.entries_at(entries, &inner), "}"),
            Fragment::List(items) => {
                let items: Vec<String> = items.iter().map(|item| self.flow(item, &inner)).collect();
                enclosed("[", items.join(&self.separator_at(&inner)), "]")
            }
        }
    }

    /// A value's own text, with its later lines moved from one indentation to another.
    fn shifted(&self, node: Node<'_>, old: Option<String>, new: &str) -> String {
        // The range of a block string leaves out its header, which stands right after the key.
        let is_block_string = node
            .scalar()
            .is_some_and(|scalar| matches!(scalar.style, Style::Literal | Style::Folded));
        let after_key = node
            .value()
            .key
            .as_ref()
            .filter(|_| is_block_string)
            .map(|key| key.outer().end + 1);
        let source = self.document.text[after_key.unwrap_or(node.range().start)..node.range().end]
            .trim_start()
            .replace("\r\n", "\n");
        let old = old.unwrap_or_default();
        let mut lines = source.split('\n');
        let first = lines.next().unwrap_or_default().to_owned();
        lines.fold(first, |text, line| {
            match line.strip_prefix(&old).filter(|_| !line.is_empty()) {
                Some(rest) => text + "\n" + new + rest,
                None => text + "\n" + line,
            }
        })
    }
}
