//! A file, or a string inside one, as a tree of values that know their bytes in the file.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use super::offsets::{Offsets, Style};
use super::template::Template;
use super::tree::{Content, Scalar, Shape, Tree, Value};
use super::{outline, yaml};
use crate::richtext::lines;

/// A manifest in a string in a manifest is usual; a few more levels are plenty.
const DEEPEST_STRING: usize = 4;

pub struct Document<'t> {
    pub(super) text: &'t str,
    /// The text without its template actions. It has the same length.
    blanked: Cow<'t, str>,
    pub(super) tree: Tree,
    template: Template,
    /// The string that holds this document, unless it is a whole file.
    pub(super) holder: Option<Node<'t>>,
    /// The offset of the first place where the text is not YAML.
    pub error: Option<usize>,
    /// How much deeper than its key a mapping stands here, and how much a list.
    pub(super) indent_steps: OnceCell<[Option<String>; 2]>,
}

/// One value of a document.
#[derive(Clone, Copy)]
pub struct Node<'d> {
    pub document: &'d Document<'d>,
    pub(super) at: usize,
}

impl<'t> Document<'t> {
    pub fn read(text: &'t str) -> Self {
        let mut document = Self {
            text,
            blanked: text.into(),
            tree: Tree::default(),
            template: Template::default(),
            holder: None,
            error: None,
            indent_steps: OnceCell::new(),
        };
        // Braces in a quoted string or a block are not actions, so plain YAML is tried first where it can be that.
        let has_braces = ["{{", "{%"]
            .iter()
            .any(|mark| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some());
        let has_action_line = has_braces
            && lines::each(text)
                .any(|line| line.text.starts_with("{{") || line.text.starts_with("{%"));
        if !has_action_line && yaml::read(text, 0..text.len(), &mut document.tree).is_ok() {
            return document;
        }
        if has_braces {
            document.template = Template::read(text);
            document.blanked = document.template.blank_out(text).into();
        }
        for part in parts(&document.blanked) {
            if let Err(offset) = yaml::read(&document.blanked, part.clone(), &mut document.tree) {
                document.error.get_or_insert(offset);
                outline::read(&document.blanked, part, &mut document.tree);
            }
        }
        document
    }

    /// Every value, each before those inside it.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.tree.values.len()).map(|at| Node { document: self, at })
    }

    /// Whether it is a template, or stands in a string of one.
    pub fn is_in_template(&self) -> bool {
        !self.template.is_empty()
            || self
                .holder
                .is_some_and(|holder| holder.document.is_in_template())
    }

    /// The range in this document, and then in each document around it.
    fn outwards(&self, range: Range<usize>) -> impl Iterator<Item = (&Document<'_>, Range<usize>)> {
        std::iter::successors(Some((self as &Document<'_>, range)), |(document, range)| {
            let holder = document.holder?;
            Some((holder.document, holder.range_of(range.clone())))
        })
    }

    pub fn range_in_file(&self, range: Range<usize>) -> Range<usize> {
        self.outwards(range)
            .last()
            .map(|(_, range)| range)
            .unwrap_or_default()
    }

    /// The template tests that the range stands under, each with whether it must hold there.
    pub fn tests_around(&self, range: Range<usize>) -> impl Iterator<Item = (&str, bool)> {
        self.outwards(range).flat_map(|(document, range)| {
            document
                .template
                .tests_at(range.start)
                .map(|(test, holds)| (&document.text[test], holds))
        })
    }

    /// Whether a template action lies in the range. With `values` false, those that only print a value do not count.
    pub fn has_action(&self, range: Range<usize>, values: bool) -> bool {
        self.outwards(range)
            .any(|(document, range)| document.template.touches(&range, values))
    }

    fn text_of<'a>(&'a self, scalar: &'a Scalar) -> &'a str {
        scalar
            .decoded
            .as_deref()
            .unwrap_or(&self.blanked[scalar.inner.clone()])
    }
}

/// The text, divided before each `---`, so that one broken document does not cost the others their parser.
fn parts(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ends = memchr::memmem::find_iter(text.as_bytes(), "\n---").map(|at| at + 1);
    let ends = ends
        .filter(|&at| {
            text[at + 3..]
                .chars()
                .next()
                .is_none_or(char::is_whitespace)
        })
        .chain([text.len()]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
}

impl<'d> Node<'d> {
    pub(super) fn value(self) -> &'d Value {
        &self.document.tree.values[self.at]
    }

    fn with(self, at: usize) -> Self {
        Self { at, ..self }
    }

    /// Itself, or what it stands for if it is an alias.
    pub fn resolved(self) -> Self {
        if let Content::Alias(at) = self.value().content {
            self.with(at)
        } else {
            self
        }
    }

    pub(super) fn scalar(self) -> Option<&'d Scalar> {
        if let Content::Scalar(scalar) = &self.resolved().value().content {
            Some(scalar)
        } else {
            None
        }
    }

    pub fn range(self) -> Range<usize> {
        self.value().range.clone()
    }

    /// Empty for anything but an entry of a mapping.
    pub fn key(self) -> &'d str {
        self.value()
            .key
            .as_ref()
            .map_or("", |key| self.document.text_of(key))
    }

    pub fn key_range(self) -> Range<usize> {
        self.value()
            .key
            .as_ref()
            .map_or(self.range(), |key| key.inner.clone())
    }

    /// Empty for anything but a scalar.
    pub fn text(self) -> &'d str {
        self.scalar()
            .map_or("", |scalar| self.document.text_of(scalar))
    }

    /// Where a part of its text is in its document.
    pub fn range_of(self, part: Range<usize>) -> Range<usize> {
        let Some(scalar) = self.scalar() else {
            return self.range();
        };
        let source = &self.document.blanked[scalar.inner.clone()];
        let offsets = scalar.decoded.as_ref().map(|text| {
            scalar
                .offsets
                .get_or_init(|| Offsets::align(text, source, scalar.style))
        });
        let place = |offset: usize| {
            scalar.inner.start
                + crate::model::head(
                    source,
                    offsets.map_or(offset, |offsets| offsets.in_source(offset)),
                )
                .len()
        };
        place(part.start)..place(part.end)
    }

    pub fn is_scalar(self) -> bool {
        matches!(self.value().content, Content::Scalar(_))
    }

    pub fn is_mapping(self) -> bool {
        matches!(
            self.resolved().value().content,
            Content::Collection {
                shape: Shape::Mapping,
                ..
            }
        )
    }

    pub fn is_null(self) -> bool {
        self.scalar()
            .is_some_and(|scalar| scalar.style == Style::Plain)
            && matches!(self.text(), "" | "~" | "null")
    }

    pub fn is_quoted(self) -> bool {
        self.scalar()
            .is_some_and(|scalar| matches!(scalar.style, Style::SingleQuoted | Style::DoubleQuoted))
    }

    /// False if it comes from the tolerant reader.
    pub fn is_parsed(self) -> bool {
        self.value().is_parsed
    }

    /// Whether a template decides any of its text.
    pub fn is_templated(self) -> bool {
        self.text().contains("{{") || self.document.has_action(self.resolved().range(), true)
    }

    /// Whether a template can add or leave out entries in it, or right after it.
    pub fn may_gain_entries(self) -> bool {
        let Range { start, end } = self.resolved().range();
        let rest = &self.document.blanked[end..];
        self.document
            .has_action(start..end + rest.len() - rest.trim_start().len(), false)
    }

    /// The items of a sequence, or the entries of a mapping.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.document
            .tree
            .children(self.resolved().at)
            .iter()
            .map(move |&at| self.with(at))
    }

    /// The entry with this key, also through a `<<` merge. An entry whose value is null counts as absent.
    pub fn get(self, key: &str) -> Option<Self> {
        if !self.is_mapping() {
            return None;
        }
        let own = |mapping: Self| mapping.children().find(|entry| entry.key() == key);
        let merged = || {
            let merge = self.children().find(|entry| entry.key() == "<<")?;
            if merge.is_mapping() {
                own(merge)
            } else {
                merge.children().find_map(own)
            }
        };
        own(self).or_else(merged).filter(|entry| !entry.is_null())
    }

    /// The entry at a path such as `spec.template`.
    pub fn at(self, path: &str) -> Option<Self> {
        path.split('.').try_fold(self, Self::get)
    }

    /// The text of the entry at a path; empty if there is none.
    pub fn text_at(self, path: &str) -> &'d str {
        self.at(path).map_or("", Self::text)
    }

    /// Every value at a path, where a sequence on the way or at its end stands for each of its items.
    pub fn all_at(self, path: &str) -> Vec<Self> {
        path.split('.').fold(vec![self], |nodes, key| {
            let entries = nodes.into_iter().filter_map(|node| node.get(key));
            entries
                .flat_map(|entry| {
                    if entry.is_mapping() || entry.scalar().is_some() {
                        vec![entry]
                    } else {
                        entry.children().collect()
                    }
                })
                .collect()
        })
    }

    pub fn parent(self) -> Option<Self> {
        self.value().parent.map(|at| self.with(at))
    }

    /// The entries or items before it, nearest first, and those after it.
    pub fn neighbours(self) -> (impl Iterator<Item = Self>, impl Iterator<Item = Self>) {
        let siblings = self
            .value()
            .parent
            .map_or(&[][..], |parent| self.document.tree.children(parent));
        let position = siblings.binary_search(&self.at).unwrap_or(0);
        let node = move |&at: &usize| self.with(at);
        (
            siblings[..position].iter().rev().map(node),
            siblings.iter().skip(position + 1).map(node),
        )
    }

    /// Itself and the values around it, also beyond the string that holds its document.
    pub fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(Some(self), |node| node.parent().or(node.document.holder))
    }

    /// Its text as a document, if it is a string that may hold one, as the values of a ConfigMap do.
    pub fn embedded(self) -> Option<Document<'d>> {
        let (style, text) = (
            self.scalar().filter(|_| self.is_scalar())?.style,
            self.text().trim(),
        );
        let is_json = text.starts_with('{')
            && !text.starts_with("{{")
            && text.len() < self.document.text.trim().len();
        let has_entries = style != Style::Raw && text.contains('\n') && text.contains(':');
        let is_shallow = || self.document.outwards(0..0).count() <= DEEPEST_STRING;
        ((is_json || has_entries) && is_shallow()).then(|| Document {
            holder: Some(self),
            ..Document::read(self.text())
        })
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at && std::ptr::eq(self.document, other.document)
    }
}
