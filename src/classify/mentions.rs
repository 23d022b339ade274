//! The names in a note, each with its fate.

use std::ops::Range;

use super::fate::{self, Sentence};
use crate::model::{Fate, Usage};
use crate::richtext::Plain;

const MOST_NAMES: usize = 300;
const LONGEST_NAME: usize = 120;
/// Flags that only carry other names.
const CARRIERS: [&str; 4] = [
    "--feature-gates",
    "--runtime-config",
    "--enable-admission-plugins",
    "--disable-admission-plugins",
];

pub struct Mention<'a> {
    pub name: &'a str,
    pub usage: Usage,
    pub fate: Fate,
    pub replacement: Option<&'a str>,
    /// In lower case.
    pub sentence: &'a str,
}

/// Flags, gates, APIs, fields, metrics and labels, in code spans or not. `lower` is the text in ASCII lower case.
pub fn settings<'a>(plain: &'a Plain, lower: &'a str) -> Vec<Mention<'a>> {
    let names = words(&plain.text).filter_map(|range| {
        let word = &plain.text[range.clone()];
        let name = if word.starts_with("--") {
            word
        } else {
            word.split('=').next()?
        };
        Some((
            range.start..range.start + name.len(),
            usage(name, plain.is_code(range.start))?,
        ))
    });
    with_fates(plain, lower, names)
}

/// The code spans that name something a program could call.
pub fn identifiers<'a>(plain: &'a Plain, lower: &'a str) -> Vec<Mention<'a>> {
    let names = plain.code.iter().filter_map(|range| {
        let span = &plain.text[range.clone()];
        let name = span.split(['(', '<', '=']).next()?.trim_end();
        let is_name = name
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b"_.:-#$!".contains(&b));
        (is_name && name.len() > 2)
            .then_some((range.start..range.start + name.len(), Usage::Identifier))
    });
    with_fates(plain, lower, names)
}

/// The fate that the first sentence with this phrase gives it.
pub fn fate_of_phrase(lower: &str, phrase: &str) -> Fate {
    let sentences = fate::sentences(lower);
    let found = sentences
        .iter()
        .find_map(|sentence| Some((sentence, sentence.range.start + sentence.text.find(phrase)?)));
    found.map_or(Fate::Mentioned, |(sentence, at)| {
        sentence.fate_of(&(at..at + phrase.len()), false)
    })
}

fn with_fates<'a>(
    plain: &'a Plain,
    lower: &'a str,
    names: impl Iterator<Item = (Range<usize>, Usage)>,
) -> Vec<Mention<'a>> {
    let names: Vec<_> = names
        .filter(|(range, _)| range.len() <= LONGEST_NAME)
        .take(MOST_NAMES)
        .collect();
    if names.is_empty() {
        return Vec::new();
    }
    let of_sentence = |sentence: Sentence<'a>| {
        let inside = names
            .iter()
            .filter(|(range, _)| sentence.range.contains(&range.start))
            .enumerate();
        let mentions = inside.map(|(position, (range, usage))| Mention {
            name: &plain.text[range.clone()],
            usage: *usage,
            fate: sentence.fate_of(range, position > 0),
            replacement: None,
            sentence: sentence.text,
        });
        mentions.collect::<Vec<_>>()
    };
    let mut mentions: Vec<Mention<'a>> = fate::sentences(lower)
        .into_iter()
        .take(MOST_NAMES)
        .flat_map(of_sentence)
        .collect();
    for at in 0..mentions.len() {
        let Mention { name, usage, .. } = mentions[at];
        let next = mentions[at + 1..]
            .iter()
            .find(|other| other.usage == usage && other.name != name);
        mentions[at].replacement = next
            .filter(|next| next.fate == Fate::Replacement)
            .map(|next| next.name);
    }
    mentions.retain(|mention| {
        !CARRIERS
            .iter()
            .any(|carrier| mention.name.starts_with(carrier))
    });
    mentions
}

fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_-./=".contains(c));
    let words = words
        .map(|word| word.trim_end_matches(['.', '-', '/', '=']))
        .filter(|word| word.len() > 2 && !word.starts_with("//"));
    words.map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

/// A name in camel case counts as a gate; what else it may be is for the files to show.
fn usage(word: &str, is_code: bool) -> Option<Usage> {
    let has_hump = word.bytes().skip(1).any(|b| b.is_ascii_uppercase())
        && word.bytes().any(|b| b.is_ascii_lowercase());
    let last = word.rsplit(['/', '.']).next()?;
    Some(match word.split_once('/') {
        _ if word
            .strip_prefix("--")
            .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_lowercase())) =>
        {
            Usage::Flag
        }
        _ if is_unstable_version(last) && word.matches('/').count() <= 1 => Usage::Api,
        Some((_, version)) if version.starts_with('v') && version[1..].parse::<u32>().is_ok() => {
            Usage::Api
        }
        Some((domain, name)) => {
            return (domain.ends_with(".io") && !name.contains('/')).then_some(Usage::Label);
        }
        None if word.ends_with(".io") && word.matches('.').count() > 3 => Usage::Label,
        None if word.contains('_') && !word.contains(['.', '-']) && !has_hump => Usage::Metric,
        None if has_hump
            && word.bytes().all(|b| b.is_ascii_alphanumeric())
            && word.starts_with(char::is_uppercase) =>
        {
            Usage::Gate
        }
        None if is_code && has_hump && !word.contains('-') => Usage::Field,
        None => return None,
    })
}

/// `v1beta2`
pub fn is_unstable_version(word: &str) -> bool {
    let stage = word
        .strip_prefix('v')
        .map(|rest| rest.trim_matches(|c: char| c.is_ascii_digit()));
    matches!(stage, Some("alpha" | "beta"))
}
