//! Finds the credits that stay inside a note's sentences.

use super::credit::{Credit, cites_pr, of_link, of_word};
use crate::model::Note;
use crate::richtext::Plain;

/// Words after which `@name` is a person and not a decorator or CSS rule.
const WORDS_BEFORE_AUTHOR: [&str; 8] = ["by", "thanks", "you", "to", "and", "from", "via", "cc"];

/// Adds the credits that remain in the text. Later paragraphs cite other work, so their PRs count only if the first has none.
pub fn collect(plain: &Plain, note: &mut Note) {
    let mut found: Vec<(usize, Credit)> = Vec::new();
    for (range, url) in &plain.links {
        found.extend(of_link(&plain.text[range.clone()], url).map(|credit| (range.start, credit)));
    }
    let (mut at, mut previous, mut links) =
        (0, "", plain.links.iter().map(|(range, _)| range).peekable());
    let could_cite = memchr::memchr3(b'#', b'@', b'!', plain.text.as_bytes()).is_some()
        || cites_pr(&plain.text)
        || plain.text.contains("GH-")
        || plain.text.contains("gh-");
    let words = if could_cite { plain.text.as_str() } else { "" };
    for spaced in words.split_inclusive(|c: char| {
        matches!(c, ' ' | '\n' | '(' | '[' | ',') || !c.is_alphanumeric() && !c.is_ascii()
    }) {
        let word = spaced.trim_end_matches(|c: char| !c.is_alphanumeric());
        while links.next_if(|link| link.end <= at).is_some() {}
        if let Some(credit) = of_word(word)
            .filter(|_| !plain.is_code(at) && links.peek().is_none_or(|link| link.start > at))
        {
            let introduced = WORDS_BEFORE_AUTHOR
                .iter()
                .any(|known| known.eq_ignore_ascii_case(previous))
                || previous.starts_with(['#', '@'])
                || plain.text[..at].ends_with('(');
            found.extend(
                (introduced || !matches!(credit, Credit::Author(_))).then_some((at, credit)),
            );
        }
        previous = if word.is_empty() { previous } else { word };
        at += spaced.len();
    }
    let first_end = plain.text.find('\n').unwrap_or(plain.text.len());
    let first_cites = !note.prs.is_empty()
        || found
            .iter()
            .any(|(at, credit)| *at < first_end && matches!(credit, Credit::Pr(_)));
    for (at, credit) in found {
        match credit {
            Credit::Commit(_) => {}
            Credit::Pr(_) if first_cites && at > first_end => {}
            credit => credit.add_to(note),
        }
    }
}
