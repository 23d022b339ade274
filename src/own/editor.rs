//! Turns changes to a document's values into edits of its file.
//!
//! Comments stay, even where the entry that they stand beside goes. A change that cannot be made with certainty, as
//! among a template's actions, makes [`Editor::finish`] give nothing.

use std::cmp::Reverse;
use std::ops::Range;

use super::document::{Document, Node};
use super::edit::Edit;
use super::offsets::Style;
use super::render::{self, Fragment, Layout, start_of};
use crate::model::Order;

pub struct Editor<'d> {
    document: &'d Document<'d>,
    /// Each edit is kept with the width of its indentation. Of two insertions at one place, the deeper must come first.
    edits: Vec<(Edit, usize)>,
    removed: Vec<Node<'d>>,
    /// The ranges whose text, with its comments, is written again elsewhere.
    moved: Vec<Range<usize>>,
    is_certain: bool,
}

type Entries<'d> = Vec<(&'d str, Fragment<'d>)>;

impl<'d> Editor<'d> {
    pub fn new(document: &'d Document<'d>) -> Self {
        Self {
            document,
            edits: Vec::new(),
            removed: Vec::new(),
            moved: Vec::new(),
            is_certain: true,
        }
    }

    pub fn give_up(&mut self) {
        self.is_certain = false;
    }

    /// Replaces a part of a string's text.
    pub fn splice(&mut self, node: Node<'d>, part: Range<usize>, text: &str) {
        self.push(node.range_of(part), text.into(), 0);
    }

    pub fn set(&mut self, node: Node<'d>, text: &str) {
        self.is_certain &= node.is_scalar() && !node.is_templated();
        self.splice(node, 0..node.text().trim_end().len(), text);
    }

    /// Replaces a range of the document.
    pub fn overwrite(&mut self, range: Range<usize>, text: &str) {
        self.push(range, text.into(), 0);
    }

    /// Gives the mapping's entry `old`, if it has one, another key.
    pub fn rename(&mut self, mapping: Node<'d>, old: &str, new: &str) {
        mapping
            .get(old)
            .into_iter()
            .for_each(|entry| self.overwrite(entry.key_range(), new));
    }

    /// A collection that loses all its values goes too.
    pub fn remove(&mut self, node: Node<'d>) {
        self.removed.push(node);
    }

    /// Writes `entries` where the first of `old` stands, and removes the rest of them.
    pub fn replace(&mut self, old: &[Node<'d>], entries: Entries<'d>) {
        let Some(&first) = old.iter().min_by_key(|node| node.at) else {
            return;
        };
        self.is_certain &= old
            .iter()
            .all(|node| node.parent() == first.parent() && !node.value().has_anchor);
        self.removed
            .extend(old.iter().filter(|node| **node != first));
        let layout = self.layout(first, &entries);
        let range = start_of(first)..self.end_with_comment(first);
        let comments: String = self
            .comments_in(first, &range)
            .map(|comment| format!("{comment}\n{}", layout.indent))
            .collect();
        self.push(
            range,
            comments + &layout.entries(&entries),
            layout.indent.len(),
        );
    }

    pub fn insert_after(&mut self, entry: Node<'d>, entries: Entries<'d>) {
        let layout = self.layout(entry, &entries);
        let at = self.end_with_comment(entry);
        self.push(
            at..at,
            layout.separator() + &layout.entries(&entries),
            layout.indent.len(),
        );
    }

    /// Gives a mapping those of the entries that it lacks, at any depth. They go before the entry `before`, or last.
    pub fn fill(&mut self, mapping: Node<'d>, before: &str, entries: Entries<'d>) {
        let mapping = mapping.resolved();
        let mut lacking = Vec::new();
        for (key, value) in entries {
            match (
                mapping.get(key),
                mapping.children().find(|entry| entry.key() == key),
                value,
            ) {
                (Some(entry), _, Fragment::Mapping(inner)) if entry.children().len() == 0 => {
                    self.replace(&[entry], vec![(key, Fragment::Mapping(inner))])
                }
                (Some(entry), _, Fragment::Mapping(inner)) => self.fill(entry, "", inner),
                (Some(_), ..) => {}
                (None, Some(null), value) => self.replace(&[null], vec![(key, value)]),
                (None, None, value) => lacking.push((key, value)),
            }
        }
        let kept = || {
            mapping
                .children()
                .filter(|entry| !self.removed.contains(entry))
        };
        match (
            kept().take_while(|entry| entry.key() != before).last(),
            kept().next(),
        ) {
            _ if lacking.is_empty() => {}
            (Some(above), _) => self.insert_after(above, lacking),
            (None, Some(first)) => {
                let (layout, at) = (self.layout(first, &lacking), start_of(first));
                self.push(
                    at..at,
                    layout.entries(&lacking) + &layout.separator(),
                    layout.indent.len(),
                );
            }
            (None, None) => self.give_up(),
        }
    }

    /// The edits, in the bytes of the file.
    pub fn finish(mut self) -> Option<Vec<Edit>> {
        self.write_removals();
        self.edits.order_by_key(|(_, depth)| Reverse(*depth));
        let edits = self
            .edits
            .into_iter()
            .map(|(edit, _)| in_file(self.document, edit));
        edits.collect::<Option<_>>().filter(|_| self.is_certain)
    }

    fn push(&mut self, range: Range<usize>, text: String, depth: usize) {
        self.is_certain &= !self.document.has_action(range.clone(), false);
        self.edits.push((Edit { range, text }, depth));
    }

    fn layout(&mut self, beside: Node<'d>, entries: &Entries<'d>) -> Layout<'d> {
        self.is_certain &= beside.is_parsed();
        let is_flow = beside.parent().is_some_and(render::is_flow);
        entries
            .iter()
            .for_each(|(_, value)| self.note_sources(value, is_flow));
        Layout::beside(beside)
    }

    fn note_sources(&mut self, value: &Fragment<'d>, is_flow: bool) {
        match value {
            Fragment::Copy(node) | Fragment::Move(node) => {
                // In a document inside a template, the actions have been replaced by filler, which must not be copied.
                self.is_certain &= !(node.is_templated() && self.document.holder.is_some());
                if matches!(value, Fragment::Move(_)) {
                    self.moved.push(
                        node.range().start..if is_flow {
                            node.range().end
                        } else {
                            self.end_with_comment(*node)
                        },
                    );
                }
            }
            Fragment::Mapping(entries) => entries
                .iter()
                .for_each(|(_, value)| self.note_sources(value, is_flow)),
            Fragment::List(items) => items
                .iter()
                .for_each(|item| self.note_sources(item, is_flow)),
            Fragment::String(_) | Fragment::Literal(_) => {}
        }
    }

    fn end_with_comment(&self, node: Node<'_>) -> usize {
        let comment =
            render::comment_after(node).filter(|_| !node.parent().is_some_and(render::is_flow));
        comment.map_or(node.range().end, |comment| comment.end)
    }

    /// The comments that would be lost with the range. In a flow collection they have no line to go to.
    fn comments_in(
        &mut self,
        node: Node<'_>,
        range: &Range<usize>,
    ) -> impl Iterator<Item = &'d str> + use<'d> {
        let (text, all) = (self.document.text, &self.document.tree.comments);
        let inside = all[all.partition_point(|comment| comment.start < range.start)..]
            .iter()
            .take_while(|comment| comment.start < range.end);
        let lost: Vec<&str> = inside
            .filter(|comment| {
                !self
                    .moved
                    .iter()
                    .any(|moved| moved.contains(&comment.start))
            })
            .map(|comment| &text[comment.clone()])
            .collect();
        self.is_certain &= lost.is_empty() || !node.parent().is_some_and(render::is_flow);
        lost.into_iter()
    }

    /// The deepest collections come first, since emptying one removes it from the collection around it.
    fn write_removals(&mut self) {
        while let Some(parent) = self
            .removed
            .iter()
            .filter_map(|node| node.parent())
            .max_by_key(|parent| parent.at)
        {
            let going: Vec<Node<'d>> = self
                .removed
                .extract_if(.., |node| node.parent() == Some(parent))
                .collect();
            self.is_certain &=
                parent.is_parsed() && going.iter().all(|node| !node.value().has_anchor);
            if let Some(first_kept) = parent.children().find(|child| !going.contains(child)) {
                going
                    .into_iter()
                    .for_each(|node| self.write_removal(node, first_kept));
            } else if parent.value().key.is_some()
                && parent
                    .parent()
                    .is_some_and(|outer| outer.children().len() > 1)
            {
                self.is_certain &= !parent.may_gain_entries();
                self.removed.push(parent);
            } else {
                self.write_empty(parent);
            }
        }
    }

    fn write_removal(&mut self, node: Node<'d>, first_kept: Node<'d>) {
        let (text, start) = (self.document.text, start_of(node));
        let indentation = render::margin_before(text, start).unwrap_or_default();
        let indent = indentation.replace('-', " ");
        let line_above = text[..start - indentation.len()]
            .strip_suffix('\n')
            .map(|above| above.trim_end_matches('\r').len());
        let first = node
            .parent()
            .and_then(|parent| parent.children().next())
            .unwrap_or(node);
        let first_has_own_line =
            render::margin_before(text, start_of(first)).is_some_and(|indentation| {
                !indentation.contains('-') && indentation.len() < start_of(first)
            });
        let (mut earlier, mut later) = node.neighbours();
        if node.parent().is_some_and(render::is_flow) && node.at > first_kept.at {
            let range = earlier.next().map_or(start, |above| above.range().end)..node.range().end;
            self.comments_in(node, &range).for_each(drop);
            self.push(range, String::new(), 0);
        } else if let Some(above) = line_above.filter(|_| {
            !node.parent().is_some_and(render::is_flow)
                && (first_has_own_line || node.at > first_kept.at)
        }) {
            let range = above..self.end_with_comment(node);
            let comments = self
                .comments_in(node, &range)
                .map(|comment| format!("\n{indent}{comment}"))
                .collect();
            self.push(range, comments, 0);
        } else {
            // The next value moves up to where this one starts, as after a dash or an opening bracket.
            let range = start..later.next().map_or(start, start_of);
            let comments = self
                .comments_in(node, &range)
                .map(|comment| format!("{comment}\n{indent}"))
                .collect();
            self.push(range, comments, 0);
        }
    }

    fn write_empty(&mut self, collection: Node<'d>) {
        let empty = if collection.is_mapping() { "{}" } else { "[]" };
        let range = collection.range();
        let key_end = collection
            .value()
            .key
            .as_ref()
            .map(|key| key.outer().end + 1);
        let after_key = key_end.filter(|&end| {
            self.document.text[end..range.start].trim().is_empty() && !render::is_flow(collection)
        });
        let indent = render::margin_before(self.document.text, range.start)
            .unwrap_or_default()
            .replace('-', " ");
        let comments: String = self
            .comments_in(collection, &range)
            .map(|comment| format!("\n{indent}{comment}"))
            .collect();
        self.is_certain &= !collection.may_gain_entries();
        match after_key {
            Some(end) => self.push(end..range.end, format!(" {empty}{comments}"), 0),
            None => self.push(range, format!("{empty}{comments}"), 0),
        }
    }
}

/// Carries an edit out through the strings that hold its document, with their indentation and escapes.
fn in_file(document: &Document<'_>, Edit { range, text }: Edit) -> Option<Edit> {
    let Some(holder) = document.holder else {
        let has_crlf = || {
            document
                .text
                .split_inclusive('\n')
                .next()
                .is_some_and(|line| line.ends_with("\r\n"))
        };
        let text = if text.contains('\n') && has_crlf() {
            text.replace('\n', "\r\n")
        } else {
            text
        };
        return Some(Edit { range, text });
    };
    let text = match holder.scalar()?.style {
        Style::Literal => {
            let first = document.text.len() - document.text.trim_start().len();
            let outer =
                render::margin_before(holder.document.text, holder.range_of(first..first).start)?;
            let indent = outer.strip_suffix(render::margin_before(document.text, first)?)?;
            text.replace('\n', &format!("\n{indent}"))
        }
        Style::DoubleQuoted => text
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n"),
        _ => Some(text).filter(|text| !text.contains(['\n', '\'']))?,
    };
    in_file(
        holder.document,
        Edit {
            range: holder.range_of(range),
            text,
        },
    )
}
