//! The names in a note, each with the fate that its sentence gives it.

use std::ops::Range;

use super::fate::{self, Sentence};
use crate::model::{Fate, NameKind, range_within};
use crate::richtext::Plain;

const MOST_NAMES: usize = 300;
const LONGEST_NAME: usize = 120;
/// What a code span may hold before the name that it is about.
const LEADS_OF_A_NAME: [&str; 19] = [
    "", ".", "#", "@", "<", "::", "new", "await", "fn", "func", "function", "def", "class",
    "struct", "enum", "trait", "type", "const", "mod",
];
const NOUNS_OF_CODE: [&str; 8] = [
    " function",
    " method",
    " class",
    " helper",
    " export",
    " macro",
    " trait",
    " decorator",
];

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
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.:-#$!*".contains(c));
    let names = words
        .map(|word| {
            word.trim_end_matches(['.', ':', '-', '#'])
                .trim_start_matches(['.', ':', '#', '*'])
        })
        .filter_map(|word| {
            let start = range_within(text, word).start;
            let span = plain
                .code
                .get(plain.code.partition_point(|span| span.end <= start))
                .filter(|span| span.start <= start);
            let is_name = match span {
                Some(span) => is_name_of_span(text, span, word),
                None => {
                    is_compound(word)
                        || word.contains("::")
                        || text[start + word.len()..].starts_with("()")
                }
            };
            (is_name && word.len() > 2 && !word.starts_with(|c: char| c.is_ascii_digit()))
                .then_some((start..start + word.len(), NameKind::Identifier))
        });
    let mut mentions = with_fates(plain, lower, names);
    mentions.extend(with_fates(plain, lower, plain_names(plain)));
    mentions
}

/// Whether a word in a code span is what the span is about. A block of code is an example, and a span's later words
/// are arguments.
fn is_name_of_span(text: &str, span: &Range<usize>, word: &str) -> bool {
    let place = range_within(text, word);
    let lead = text[span.start..place.start].trim();
    // Go writes a name after its package's whole path.
    let is_after_path = lead.ends_with('/')
        && !lead.contains(' ')
        && word
            .split_once('.')
            .is_some_and(|(_, name)| name.starts_with(char::is_uppercase));
    let starts_path = word.contains('.') && text[place.end..].starts_with('/');
    !text[span.clone()].contains('\n')
        && !starts_path
        && (LEADS_OF_A_NAME.contains(&lead) || is_after_path)
}

/// Single words of prose that may be names: "removed Retry", "the cut function". They are too common to count anywhere but
/// where a file takes that very word from the package. They are judged apart, so that they do not change the fates of the others.
fn plain_names(plain: &Plain) -> impl Iterator<Item = (Range<usize>, NameKind)> {
    let text = plain.text.as_str();
    let words = text
        .split([' ', '\n', ',', ';'])
        .map(|word| word.trim_end_matches('.'))
        .filter(|word| {
            word.len() > 2 && word.bytes().all(|b| b.is_ascii_alphabetic()) && !is_compound(word)
        });
    words.filter_map(move |word| {
        let start = range_within(text, word).start;
        let (before, after) = (
            text[..start].trim_end_matches(' '),
            &text[start + word.len()..],
        );
        let is_proper = word.starts_with(char::is_uppercase)
            && before.ends_with(|c: char| c.is_alphanumeric() || c == ',');
        let is_called_code = NOUNS_OF_CODE.iter().any(|noun| after.starts_with(noun));
        ((is_proper || is_called_code) && !plain.is_code(start))
            .then_some((start..start + word.len(), NameKind::Identifier))
    })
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
        mentions[at].replacement = replacement(&mentions, at);
    }
    mentions
}

/// The recommended name that follows. Two lists of one length pair off: "`a` and `b` are replaced by `c` and `d`".
fn replacement<'a>(mentions: &[Mention<'a>], at: usize) -> Option<&'a str> {
    let own = &mentions[at];
    let is_alike = |other: &&Mention<'a>| {
        (other.kind, other.fate) == (own.kind, own.fate)
            && std::ptr::eq(other.sentence, own.sentence)
    };
    let earlier = mentions[..at].iter().rev().take_while(is_alike).count();
    let later = mentions[at + 1..].iter().take_while(is_alike).count();
    let recommended: Vec<&str> = mentions[at + 1 + later..]
        .iter()
        .take_while(|other| (other.kind, other.fate) == (own.kind, Fate::Replacement))
        .map(|other| other.name)
        .collect();
    if recommended.len() == earlier + 1 + later {
        return Some(recommended[earlier]).filter(|&name| name != own.name);
    }
    mentions[at + 1..]
        .iter()
        .find(|other| other.kind == own.kind && other.name != own.name)
        .filter(|next| next.fate == Fate::Replacement)
        .map(|next| next.name)
}
