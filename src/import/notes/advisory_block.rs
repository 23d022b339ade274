//! CVE blocks: a heading with the id, free text, lists of affected and fixed versions, and a rating.

use super::scope::Scope;
use crate::model::{Advisory, PlainConventions, Version, VersionRange, advisory_id_at, head};
use crate::richtext::{self, lines};

const MOST_VERSION_LINES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum List {
    Affected,
    Fixed,
}

pub fn is_heading(text: &str) -> bool {
    advisory_id_at(text).is_some()
}

/// "CVE-2099-0001: A title", as copied from a rendered page.
pub fn is_plain_heading(line: &str) -> bool {
    advisory_id_at(line).is_some_and(|id| {
        line.get(id.len()..)
            .is_some_and(|rest| rest.starts_with(": "))
    }) && !crate::credits::ends_with_credit(line)
}

/// Advisories bring headings of their own, even at their own level; a kind or another advisory ends them.
pub fn continues(advisory_level: u8, level: u8, text: &str) -> bool {
    let names_kind = || {
        let scope = Scope::read(level, text, &PlainConventions);
        !scope.has_subject && (!scope.kinds.is_empty() || !scope.marks.is_empty())
    };
    level >= advisory_level && !is_heading(text) && (level > advisory_level || !names_kind())
}

/// Reads a note that starts with an advisory's heading.
pub fn read(markdown: &str) -> Option<Advisory> {
    let heading = richtext::plain_line(markdown.strip_prefix("#### ")?.lines().next()?).text;
    let id = advisory_id_at(&heading)?;
    let title = heading
        .get(id.len()..)?
        .trim_start_matches([':', ' ', '-'])
        .to_owned();
    let mut advisory = Advisory {
        id,
        title,
        ..Advisory::default()
    };
    let mut list = None;
    for line in lines::split(markdown)
        .iter()
        .skip(1)
        .filter(|line| !line.is_blank())
    {
        let text = line
            .bullet()
            .unwrap_or(line.text)
            .replace(['*', '`', '#'], "");
        let (label, value) = text.split_once(':').unwrap_or((&text, ""));
        let entries = match label.trim().to_lowercase().as_str() {
            "affected versions" | "affected version" | "affected" => {
                list = Some(List::Affected);
                value
            }
            "fixed versions" | "fixed version" | "fixed in" | "patched versions" => {
                list = Some(List::Fixed);
                value
            }
            "cvss rating" | "severity" => {
                advisory.severity = value
                    .split(['[', '<'])
                    .next()
                    .map(|rating| head(rating.trim(), 40).to_owned())
                    .filter(|rating| !rating.is_empty());
                list = None;
                continue;
            }
            // A copied list has lost its bullets.
            _ if line.bullet().is_some()
                || list.is_some_and(|list| {
                    read_versions(&text, list, &mut Advisory::default()).is_some()
                }) =>
            {
                &text
            }
            _ => {
                list = None;
                continue;
            }
        };
        if let Some(list) = list.filter(|_| !entries.trim().is_empty()) {
            let is_full = advisory.affected.len() + advisory.fixed.len() >= MOST_VERSION_LINES;
            if (is_full || read_versions(entries, list, &mut advisory).is_none())
                && advisory.unreadable.len() < MOST_VERSION_LINES
            {
                advisory.unreadable.push(head(entries.trim(), 120).into());
            }
        }
    }
    Some(advisory)
}

/// `kubelet v1.22.0 - v1.22.13`: an optional component, then versions.
fn read_versions(line: &str, list: List, advisory: &mut Advisory) -> Option<()> {
    let spaced = head(line, 400)
        .replace('≤', "<=")
        .replace('≥', ">=")
        .replace('–', "-")
        .replace("<=", " ≤ ")
        .replace(">=", " ≥ ")
        .replace('<', " < ");
    let mut words: Vec<&str> = spaced
        .split([' ', ','])
        .filter(|word| !matches!(*word, "" | "=" | "==" | "and"))
        .collect();
    words.dedup();
    if words
        .first()
        .is_some_and(|word| word.starts_with(char::is_alphabetic) && version(word).is_none())
    {
        let component = words.remove(0).trim_end_matches(':').to_lowercase();
        if !advisory.components.contains(&component)
            && words.iter().any(|word| version(word).is_some())
        {
            advisory.components.push(component);
        }
    }
    let all_versions = || {
        words
            .iter()
            .map(|word| version(word))
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.is_empty())
    };
    match (list, &words[..]) {
        (List::Fixed, ["≥", first]) => advisory.fixed.push(version(first)?),
        (List::Fixed, _) => advisory.fixed.extend(all_versions()?),
        (_, ["≤", last]) => advisory.affected.push(VersionRange::UpTo(version(last)?)),
        (_, ["<", bound]) => advisory.affected.push(VersionRange::Below(version(bound)?)),
        (
            _,
            [last, "earlier" | "older" | "prior" | "below"] | [last, "or", "earlier" | "older"],
        ) => advisory.affected.push(VersionRange::UpTo(version(last)?)),
        (_, ["≥", first]) => advisory.affected.push(VersionRange::From(version(first)?)),
        (_, [first, "-" | "to" | "through", last] | ["≥", first, "≤", last]) => advisory
            .affected
            .push(VersionRange::Between(version(first)?, version(last)?)),
        _ => advisory.affected.extend(
            all_versions()?
                .into_iter()
                .map(|one| VersionRange::Between(one.clone(), one)),
        ),
    }
    Some(())
}

/// `v1.21.?` and `1.21.x` are the whole series.
fn version(word: &str) -> Option<Version> {
    let word = word.trim_end_matches(['?', 'x']).trim_end_matches('.');
    // "v1.2.0-v1.2.5" would read as a pre-release of 1.2.0, and so as safe.
    let is_range = word.split_once('-').is_some_and(|(_, after)| {
        Version::parse(after).is_some_and(|after| after.written_numbers() > 1)
    });
    Version::parse(word)
        .filter(|version| version.written_numbers() > 1 && !version.is_unreleased() && !is_range)
}
