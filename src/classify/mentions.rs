//! The names in a note, each with the fate that its sentence gives it.

use std::ops::Range;

use super::fate::{self, Sentence};
use crate::model::{Fate, NameKind};
use crate::richtext::Plain;

const MOST_NAMES: usize = 300;
const LONGEST_NAME: usize = 120;

pub struct Mention<'a> {
    pub name: &'a str,
    pub kind: NameKind,
    pub fate: Fate,
    pub replacement: Option<&'a str>,
    /// In lower case.
    pub sentence: &'a str,
    /// The rest of the note.
    pub after: &'a str,
}

/// Whether a word is made of several, as names in code are and words of prose are not.
pub fn is_compound(word: &str) -> bool {
    let has_hump = word
        .as_bytes()
        .windows(2)
        .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    let starts_with_capitals = word.as_bytes().windows(3).any(|run| {
        run[0].is_ascii_uppercase()
            && run[1].is_ascii_uppercase()
            && run[2].is_ascii_lowercase()
            && run[2] != b's'
    });
    has_hump || starts_with_capitals || word.trim_matches('_').contains('_')
}

/// The names that a program could use: whatever starts a code span, and the words of prose that look like code.
/// `lower` is the text in ASCII lower case.
pub fn identifiers<'a>(plain: &'a Plain, lower: &'a str) -> Vec<Mention<'a>> {
    let text = plain.text.as_str();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.:-#$!".contains(c));
    let names = words
        .map(|word| {
            word.trim_end_matches(['.', ':', '-', '#'])
                .trim_start_matches(['.', ':', '#'])
        })
        .filter_map(|word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let span = plain
                .code
                .get(plain.code.partition_point(|span| span.end <= start))
                .filter(|span| span.start <= start);
            let is_name = match span {
                // A block of code is an example, and a span's later words are arguments.
                Some(span) => {
                    !text[span.clone()].contains('\n')
                        && matches!(
                            text[span.start..start].trim(),
                            "" | "." | "#" | "@" | "new" | "<" | "::"
                        )
                }
                None => {
                    is_compound(word)
                        || word.contains("::")
                        || text[start + word.len()..].starts_with("()")
                }
            };
            (is_name && word.len() > 2 && !word.starts_with(|c: char| c.is_ascii_digit()))
                .then_some((start..start + word.len(), NameKind::Identifier))
        });
    with_fates(plain, lower, names)
}

/// `names` are ranges of the text, in order.
pub fn with_fates<'a>(
    plain: &'a Plain,
    lower: &'a str,
    names: impl Iterator<Item = (Range<usize>, NameKind)>,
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
        let mentions = inside.map(|(position, (range, kind))| Mention {
            name: &plain.text[range.clone()],
            kind: *kind,
            fate: sentence.fate_of(range, position > 0),
            replacement: None,
            sentence: sentence.text,
            after: &plain.text[range.end..],
        });
        mentions.collect::<Vec<_>>()
    };
    let mut mentions: Vec<Mention<'a>> = fate::sentences(lower)
        .into_iter()
        .take(MOST_NAMES)
        .flat_map(of_sentence)
        .collect();
    for at in 0..mentions.len() {
        let Mention { name, kind, .. } = mentions[at];
        let next = mentions[at + 1..]
            .iter()
            .find(|other| other.kind == kind && other.name != name);
        mentions[at].replacement = next
            .filter(|next| next.fate == Fate::Replacement)
            .map(|next| next.name);
    }
    mentions
}
