//! Finds the names that only notes speak of: metrics, labels, annotations and fields.

use std::ops::Range;

use super::site::{Finder, Site, Spelling, range_of};
use crate::kubernetes::claims::metric_family;
use crate::model::{Name, NameKind};
use crate::own::Node;

/// A note may leave out a metric's prefix, if the rest is long enough to be only that metric.
const SHORTEST_UNPREFIXED_METRIC: usize = 20;
const MOST_PREFIX_WORDS: usize = 2;

pub fn read_key<'d>(finder: &mut Finder<'_, 'd>, entry: Node<'d>) {
    if finder.claims.is_empty() || entry.key().is_empty() {
        return;
    }
    label(finder, entry.key(), || entry.key_range());
    for claim in finder
        .claims
        .about(entry.key())
        .iter()
        .filter(|claim| claim.kind == NameKind::Field)
    {
        let outer = claim
            .name
            .rsplit('.')
            .nth(1)
            .filter(|outer| outer.starts_with(char::is_lowercase));
        let is_inside = outer.is_none_or(|outer| {
            entry
                .ancestors()
                .skip(1)
                .find(|node| !node.key().is_empty())
                .is_some_and(|node| node.key() == outer)
        });
        let kind = entry
            .ancestors()
            .find(|node| node.get("apiVersion").is_some())
            .map(|object| object.text_at("kind"));
        if let Some(kind) =
            kind.filter(|kind| is_inside && kind.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        {
            finder.sites.push(Site::new(
                Name::new(&claim.name, NameKind::Field, Some(kind)),
                entry.key_range(),
                Spelling::Fixed,
            ));
        }
    }
}

pub fn read_text<'d>(finder: &mut Finder<'_, 'd>, string: Node<'d>) {
    if finder.claims.is_empty() {
        return;
    }
    let lines = string
        .text()
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'));
    for word in lines
        .flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && !"_-./".contains(c)))
    {
        if word.contains('.') {
            label(finder, word, || range_of(string, word));
        } else if word.contains('_') {
            let family = metric_family(word);
            let unprefixed = family
                .match_indices('_')
                .take(MOST_PREFIX_WORDS)
                .map(|(at, _)| &family[at + 1..]);
            let mut names = [family]
                .into_iter()
                .chain(unprefixed.filter(|name| name.len() >= SHORTEST_UNPREFIXED_METRIC));
            let name = names.find(|name| is_claimed(finder, name, NameKind::Metric));
            finder.sites.extend(name.map(|name| {
                Site::new(
                    Name::new(name, NameKind::Metric, None),
                    range_of(string, word),
                    Spelling::Fixed,
                )
            }));
        }
    }
}

/// A note may name the whole label, or only the domain before its slash.
fn label(finder: &mut Finder<'_, '_>, word: &str, range: impl Fn() -> Range<usize>) {
    let domain = word.split_once('/').map(|(domain, _)| domain);
    if let Some(name) = [word]
        .into_iter()
        .chain(domain)
        .find(|name| is_claimed(finder, name, NameKind::Label))
    {
        finder.sites.push(Site::new(
            Name::new(name, NameKind::Label, None),
            range(),
            Spelling::Fixed,
        ));
    }
}

fn is_claimed(finder: &Finder<'_, '_>, name: &str, kind: NameKind) -> bool {
    finder
        .claims
        .about(name)
        .iter()
        .any(|claim| claim.kind == kind)
}
