//! Which words of a note are flags, gates, APIs, fields, metrics or labels, by their shape.

use std::ops::Range;

use super::facts::{self, Table};
use crate::classify::mentions::{self, Mention};
use crate::model::{NameKind, range_within, searchable};
use crate::richtext::Plain;

/// Flags that only carry other names.
const CARRIERS: [&str; 4] = [
    "--feature-gates",
    "--runtime-config",
    "--enable-admission-plugins",
    "--disable-admission-plugins",
];
const GATE_CUES: [&str; 5] = ["gate", "featuregate", "feature flag", "graduat", "promot"];

/// Finds the names in a note, in code spans or not, each with its fate. `lower` is the text in ASCII lower case.
pub fn of<'a>(plain: &'a Plain, lower: &'a str) -> Vec<Mention<'a>> {
    let names = words(&plain.text).filter_map(|range| {
        Some((
            range.clone(),
            kind(&plain.text[range.clone()], plain.is_code(range.start))?,
        ))
    });
    let mut found = mentions::with_fates(plain, lower, names);
    found.retain(|mention| !CARRIERS.contains(&mention.name));
    found
}

/// A quick test on a note in searchable form, which spares most notes the full reading.
pub fn could_name_gate_or_flag(searchable: &str) -> bool {
    GATE_CUES
        .iter()
        .chain(&["feature", "--", " to ga", " to beta", " to stable"])
        .any(|cue| searchable.contains(cue))
}

/// Many words are in camel case. With `has_facts`, the table says which of them are gates; without, the sentence must.
pub fn gates_and_flags(plain: &Plain, has_facts: bool) -> Vec<String> {
    let lower = plain.text.to_ascii_lowercase();
    let is_wanted = |mention: &Mention<'_>| match mention.kind {
        NameKind::Gate if has_facts => facts::row(Table::Gate, "", mention.name).is_some(),
        NameKind::Gate => {
            let is_said = |cue: &&str| searchable::find_word_start(mention.sentence, cue).is_some();
            GATE_CUES.iter().any(is_said) || mention.after.starts_with(" feature")
        }
        kind => kind == NameKind::Flag,
    };
    of(plain, &lower)
        .into_iter()
        .filter(is_wanted)
        .map(|mention| mention.name.into())
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_-./".contains(c));
    let words = words
        .map(|word| word.trim_end_matches(['.', '-', '/']))
        .filter(|word| word.len() > 2 && !word.starts_with("//"));
    words.map(|word| {
        let start = range_within(text, word).start;
        start..start + word.len()
    })
}

/// A name in camel case counts as a gate. The tables and the files show what else it may be.
fn kind(word: &str, is_code: bool) -> Option<NameKind> {
    let has_hump = word.bytes().skip(1).any(|b| b.is_ascii_uppercase())
        && word.bytes().any(|b| b.is_ascii_lowercase());
    let last = word.rsplit(['/', '.']).next()?;
    Some(match word.split_once('/') {
        _ if word
            .strip_prefix("--")
            .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_lowercase())) =>
        {
            NameKind::Flag
        }
        _ if is_unstable_version(last) && word.matches('/').count() <= 1 => NameKind::Api,
        Some((_, version)) if version.starts_with('v') && version[1..].parse::<u32>().is_ok() => {
            NameKind::Api
        }
        Some((domain, name)) => {
            return (domain.ends_with(".io") && !name.contains('/')).then_some(NameKind::Label);
        }
        None if word.ends_with(".io") && word.matches('.').count() > 3 => NameKind::Label,
        None if word.contains('_') && !word.contains(['.', '-']) && !has_hump => NameKind::Metric,
        None if has_hump
            && word.bytes().all(|b| b.is_ascii_alphanumeric())
            && word.starts_with(char::is_uppercase) =>
        {
            NameKind::Gate
        }
        None if is_code && has_hump && !word.contains('-') => NameKind::Field,
        None => return None,
    })
}

/// Such as `v1beta2`.
pub fn is_unstable_version(word: &str) -> bool {
    let stage = word
        .strip_prefix('v')
        .map(|rest| rest.trim_matches(|c: char| c.is_ascii_digit()));
    matches!(stage, Some("alpha" | "beta"))
}
