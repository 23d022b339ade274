//! Reads one heading as a possible release. `releases` then decides, with the whole file in view.

use super::{date, heading_tail};
use crate::classify::vocabulary::is_shortcode;
use crate::model::{Date, Release, Version, head};
use crate::richtext::{self, Plain};

const LONGEST_HEADING: usize = 400;
const LONGEST_NAMED_LINE: usize = 80;
const MOST_NAME_WORDS: usize = 4;
/// Words that may stand around a version without making it a mere mention.
const NEUTRAL_WORDS: &[&str] = &[
    "version",
    "release",
    "released",
    "v",
    "ver",
    "rel",
    "tag",
    "latest",
    "stable",
    "lts",
    "current",
    "on",
    "yanked",
    "withdrawn",
    "retracted",
    "pulled",
    "recalled",
    "版本",
    "versión",
    "versão",
    "versione",
    "версия",
    "バージョン",
];
const PENDING_WORDS: &[&str] = &[
    "unreleased",
    "tbd",
    "tbc",
    "tba",
    "upcoming",
    "wip",
    "pending",
    "development",
    "planned",
];
const YANKED_WORDS: &[&str] = &["yanked", "withdrawn", "retracted", "pulled", "recalled"];
/// Openings that introduce the release that they name.
const INTRODUCTIONS: &[&str] = &[
    "release notes for",
    "changelog for",
    "changes in",
    "changes for",
    "what's new in",
    "new in",
    "announcing",
    "changes with",
    "changes from",
    "changes between",
    "news for",
    "news in",
    "new features in",
    "what is new in",
];

/// Words that may stand before an introduction.
const QUALIFIERS: &[&str] = &[
    "noteworthy",
    "notable",
    "major",
    "important",
    "main",
    "user-visible",
    "overview",
    "summary",
    "of",
];
/// Words before a version that make it a mention: "Upgrading to 2.0", "Changes since v1.2".
const MENTION_WORDS: &[&str] = &[
    "since",
    "for",
    "to",
    "from",
    "of",
    "in",
    "with",
    "on",
    "before",
    "after",
    "till",
    "until",
    "than",
    "vs",
    "and",
    "support",
    "upgrade",
    "upgrading",
    "update",
    "migrating",
    "migration",
    "drop",
    "require",
    "requires",
    "bump",
    "using",
];
const UNRELEASED_NAMES: &[&str] = &[
    "tbd",
    "vnext",
    "next",
    "next release",
    "next version",
    "upcoming",
    "upcoming release",
    "master",
    "main",
    "head",
    "trunk",
    "in development",
    "development",
    "dev",
    "wip",
    "not released",
    "not yet released",
    "未发布",
    "non publié",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Only a version, with perhaps a date and status: `[1.2.0] - 2024-01-02`.
    Bare,
    /// A version, then a title: `1.2.0 "Tern"`.
    Titled,
    /// A name, then a version: `Harbour 1.2.0`.
    Named,
    DateOnly,
    /// A word that can mean "unreleased", such as `Next`.
    MaybeUnreleased,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub release: Release,
    pub form: Form,
    /// Whether a `v`, a third number, a date or a link says that the number is a version, and not "2.1 Setup".
    pub explicit: bool,
    /// Whether words such as "Changes in" introduce it.
    pub introduced: bool,
    /// The words before the version.
    pub name: String,
}

impl Candidate {
    pub fn is_version_and_day(&self) -> bool {
        self.form == Form::Bare && self.release.day().is_some()
    }
}

pub fn read(heading: &Plain) -> Option<Candidate> {
    let text = Some(heading.text.as_str())
        .filter(|text| text.len() <= LONGEST_HEADING && !is_series_pointer(text))?;
    let has_digit = text.bytes().any(|b| b.is_ascii_digit());
    let has_year = text
        .as_bytes()
        .windows(4)
        .any(|four| four.iter().all(u8::is_ascii_digit))
        || text.contains('/');
    let found_date = has_year.then(|| date::find(text)).flatten();
    if !has_digit && !could_name_unreleased(text) {
        return None;
    }
    let undated = found_date.as_ref().map_or(text.to_owned(), |(_, range)| {
        format!("{} {}", &text[..range.start], &text[range.end..])
    });
    let undated = last_of_braces(&undated).unwrap_or(undated);
    let words: Vec<&str> = words(&undated).into_iter().flat_map(unglued).collect();
    let lower: Vec<String> = words
        .iter()
        .map(|word| word.to_lowercase().replace('’', "'"))
        .collect();
    let is_neutral = |word: &String| {
        NEUTRAL_WORDS.contains(&word.as_str()) || PENDING_WORDS.contains(&word.as_str())
    };
    let date = found_date.map(|(date, _)| date);

    let follows_version_word =
        |at: usize| at > 0 && matches!(lower[at - 1].as_str(), "version" | "release");
    // "Changes from 3.3 to 3.4" is about the second.
    let is_span =
        lower.len() > 3 && lower[0] == "changes" && matches!(lower[1].as_str(), "from" | "between");
    let span_end = lower
        .iter()
        .position(|word| is_span && matches!(word.as_str(), "to" | "and"));
    let Some((at, (package, version))) = (span_end.unwrap_or(0)..words.len())
        .find_map(|at| Some((at, versioned(words[at], follows_version_word(at))?)))
    else {
        return without_version(&lower, date, lower.iter().all(is_neutral));
    };
    let name = lower[..if is_span { 2 } else { at }.min(at)]
        .iter()
        .filter(|word| !is_neutral(word))
        .cloned()
        .collect::<Vec<_>>()
        .join(" ");
    let qualifiers = lower[..at]
        .iter()
        .take_while(|word| QUALIFIERS.contains(&word.as_str()))
        .count();
    let opening = lower[qualifiers..at].join(" ");
    let introduced = INTRODUCTIONS
        .iter()
        .any(|introduction| opening.starts_with(introduction));
    let only_versions_follow = (at + 1..words.len())
        .all(|after| is_neutral(&lower[after]) || versioned(words[after], false).is_some());
    let form = match (name.is_empty(), only_versions_follow) {
        (true, true) => Form::Bare,
        (true, false) => Form::Titled,
        _ if introduced => Form::Named,
        _ if at > MOST_NAME_WORDS
            || lower[..at]
                .iter()
                .any(|word| MENTION_WORDS.contains(&word.as_str())) =>
        {
            return None;
        }
        _ => Form::Named,
    };
    let explicit = version.written_numbers() > 2
        || version.is_calendar()
        || words[at] != version.as_str()
        || follows_version_word(at)
        || date.is_some()
        || !heading.links.is_empty();
    let since = heading.links.iter().find_map(|(_, url)| compared_from(url));
    // "Fixed the development headers" and "Pulled in a patch" say nothing of the release's status.
    let sentence = heading_tail::of(text, &version).filter(|tail| heading_tail::is_sentence(tail));
    let own_words = lower
        .len()
        .saturating_sub(sentence.map_or(0, |tail| self::words(tail).len()));
    let has_any =
        |known: &[&str], words: &[String]| words.iter().any(|word| known.contains(&word.as_str()));
    let yanked = has_any(YANKED_WORDS, &lower[..own_words])
        || has_any(&["yanked", "withdrawn", "retracted"], &lower);
    let pending = has_any(PENDING_WORDS, &lower[..own_words]) || has_any(&["unreleased"], &lower);
    Some(Candidate {
        release: Release {
            version,
            package,
            date,
            since,
            yanked,
            pending,
        },
        form,
        explicit,
        introduced,
        name,
    })
}

/// `4.2.{4,5,6}` stands for its newest release, so that no upgrade from an earlier one misses it.
fn last_of_braces(text: &str) -> Option<String> {
    let (before, rest) = text.split_once(".{")?;
    let (list, after) = rest.split_once('}')?;
    Some(format!(
        "{before}.{}{after}",
        list.rsplit([',', '.', '-']).next()?.trim()
    ))
}

/// A quick test that spares most headings the full reading.
fn could_name_unreleased(text: &str) -> bool {
    let lower = text.to_lowercase();
    let bare = lower.trim_matches(|c: char| !c.is_alphanumeric());
    UNRELEASED_NAMES.contains(&bare)
        || bare
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word == "unreleased")
}

fn without_version(words: &[String], date: Option<Date>, all_neutral: bool) -> Option<Candidate> {
    let (version, form) = match &date {
        _ if words.len() <= 3 && words.iter().any(|word| word == "unreleased") => {
            (Version::unreleased(), Form::Bare)
        }
        Some(Date::Day(day)) if all_neutral => (Version::parse(day)?, Form::DateOnly),
        None if UNRELEASED_NAMES.contains(&words.join(" ").as_str()) => {
            (Version::unreleased(), Form::MaybeUnreleased)
        }
        _ => return None,
    };
    Some(Candidate {
        release: Release {
            date,
            ..Release::new(version)
        },
        form,
        explicit: true,
        introduced: false,
        name: String::new(),
    })
}

/// Whether a line without heading marks names a release and nothing else.
/// A name before the version must be one of `names`, unless a date follows.
pub fn is_plain_release(line: &str, names: &[String]) -> bool {
    let could_be =
        line.contains(|c: char| c.is_ascii_digit()) || line.to_lowercase().contains("unreleased");
    let is_balanced = line.matches(['(', '[']).count() == line.matches([')', ']']).count();
    could_be
        && is_balanced
        && !line.ends_with('.')
        && read(&richtext::plain_line(line)).is_some_and(|found| match found.form {
            // "base:bookworm-v1.3.0" is a container image.
            _ if found
                .release
                .package
                .as_ref()
                .is_some_and(|name| name.contains(':')) =>
            {
                false
            }
            Form::Bare | Form::DateOnly => true,
            _ if found.release.day().is_some() => true,
            Form::Named => {
                found.explicit && names.contains(&found.name)
                    || (found.introduced && has_short_tail(line, &found))
            }
            Form::Titled => found.explicit && has_short_tail(line, &found),
            Form::MaybeUnreleased => false,
        })
}

/// Whether nothing follows the version but a remark in brackets.
fn has_short_tail(line: &str, found: &Candidate) -> bool {
    line.rsplit_once(found.release.version.as_str())
        .is_some_and(|(_, tail)| {
            let tail = tail.trim_matches([' ', ':', '*']);
            tail.is_empty() || (tail.starts_with(['(', '[']) && tail.ends_with([')', ']']))
        })
}

/// The name in a line such as "Harbour Tools 2.3.0 Release Notes".
pub fn name_in(line: &str) -> Option<String> {
    let could_be = line.len() <= LONGEST_NAMED_LINE && line.contains('.') && !line.ends_with('.');
    let found = could_be
        .then(|| read(&richtext::plain_line(line)))
        .flatten()?;
    (found.form == Form::Named && found.explicit).then_some(found.name)
}

/// Whether a line under a release's heading says that it is not out yet.
pub fn says_pending(line: &str) -> bool {
    let bare = head(line, LONGEST_NAMED_LINE)
        .trim_matches(|c: char| !c.is_alphabetic())
        .to_lowercase();
    [
        "unreleased",
        "in development",
        "under development",
        "not yet released",
        "not released yet",
    ]
    .contains(&bare.as_str())
}

/// Whether a line is a version and its day, which is a release even in a file that marks its other headings.
pub fn is_dated_release(line: &str) -> bool {
    line.trim_start_matches('v')
        .starts_with(|c: char| c.is_ascii_digit())
        && read(&richtext::plain(line)).is_some_and(|found| found.is_version_and_day())
}

/// Whether a heading such as "4.x" points at older releases, and so ends the one above it.
pub fn is_series_pointer(heading: &str) -> bool {
    heading.as_bytes().windows(2).any(|pair| pair == b".x")
        && words(head(heading, LONGEST_HEADING))
            .first()
            .and_then(|word| word.strip_suffix(".x"))
            .and_then(Version::parse)
            .is_some()
}

/// The older version of a "Changelog since v1.2.0" heading.
pub fn stated_since(heading: &str) -> Option<Version> {
    let (_, after) = heading.split_once(" since ")?;
    versioned(words(head(after, LONGEST_HEADING)).first()?, false).map(|(_, version)| version)
}

/// The older version of a `…/compare/v1.2.0...v1.3.0` address.
pub fn compared_from(url: &str) -> Option<Version> {
    let (older, _) = url.split_once("/compare/")?.1.split_once("..")?;
    versioned(older, false).map(|(_, version)| version)
}

/// The version in a word such as `v1.2`, `pkg@1.2.3` or `pkg-v1.2.3`, with its package.
pub fn versioned(word: &str, one_number_will_do: bool) -> Option<(Option<String>, Version)> {
    let parse = |text: &str, one_number_will_do: bool| {
        let version = Version::parse(text.strip_prefix("v.").unwrap_or(text))
            .filter(|version| !version.is_unreleased())?;
        let is_plain_number = version.as_str().bytes().all(|b| b.is_ascii_digit());
        let is_year_and_letter =
            version.is_calendar() && version.as_str().len() == 5 && !text.ends_with('s');
        (version.written_numbers() > 1
            || is_year_and_letter
            || (is_plain_number && one_number_will_do))
            .then_some(version)
    };
    if let Some(version) = parse(word, one_number_will_do || word.starts_with('v')) {
        return Some((None, version));
    }
    word.match_indices(['@', '/', '-', '_'])
        .find_map(|(at, _)| {
            let package =
                Some(&word[..at]).filter(|package| package.contains(char::is_alphabetic))?;
            let version = parse(&word[at + 1..], false)
                .filter(|version| version.written_numbers() > 2 || word[at..].starts_with('@'))?;
            Some((
                Some(package.to_owned())
                    .filter(|package| !NEUTRAL_WORDS.contains(&package.as_str())),
                version,
            ))
        })
}

/// `go1.22.1` is a name and a version.
fn unglued(word: &str) -> impl Iterator<Item = &str> {
    let letters = word.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_glued =
        letters > 1 && word[letters..].contains('.') && Version::parse(&word[letters..]).is_some();
    <[&str; 2]>::from(word.split_at(if is_glued { letters } else { 0 }))
        .into_iter()
        .filter(|part| !part.is_empty())
}

/// Words without the punctuation and emoji around them.
fn words(text: &str) -> Vec<&str> {
    let words = text
        .split(|c: char| c.is_whitespace() || "()[]{},|（）—–".contains(c))
        .filter(|word| !is_shortcode(word));
    words
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric() && c != '@'))
        .filter(|word| !word.is_empty())
        .collect()
}
