//! Takes the credits at either end of a note out of its text.

use super::credit::{Credit, LONGEST_CREDIT, MOST_CREDITS, of_short_link, take_last};
use crate::model::{Citation, Note, head, tail};
use crate::richtext::sphinx;

/// Words between credits, which go with them.
const JOINING_WORDS: [&str; 12] = [
    "by", "in", "and", "thanks", "pr", "closes", "via", "from", "refs", "ref", "commit", "gh",
];
/// A text that ends in one of these needs the reference that follows it.
const DANGLING_WORDS: [&str; 20] = [
    "for",
    "of",
    "to",
    "see",
    "with",
    "on",
    "at",
    "as",
    "the",
    "issue",
    "fix",
    "fixes",
    "fixed",
    "revert",
    "reverts",
    "resolves",
    "also",
    "contributed",
    "reported",
    "introduced",
];

/// Moves the credits that open the note or end its first line out of its text, where they are noise.
pub fn strip(note: &mut Note) {
    let mut credits = Vec::new();
    let whole = sphinx::to_markdown(std::mem::take(&mut note.markdown));
    let text = strip_leading(&whole, &mut credits);
    let is_one_paragraph = text
        .split('\n')
        .skip(1)
        .all(|line| !line.is_empty() && !line.starts_with(['-', '*']));
    let end = if is_one_paragraph {
        text.len()
    } else {
        text.find('\n').unwrap_or(text.len())
    };
    let kept = strip_trailing(&text[..end], &mut credits);
    note.markdown = if kept.is_empty() && end == text.len() {
        whole.clone()
    } else {
        [kept, &text[end..]].concat()
    };
    credits.into_iter().for_each(|credit| credit.add_to(note));
}

fn strip_leading<'a>(markdown: &'a str, credits: &mut Vec<Credit>) -> &'a str {
    let (mut rest, mut stripped) = (markdown, Vec::new());
    while let Some((credit, after)) = take_first(rest.strip_prefix("Thanks ").unwrap_or(rest))
        .filter(|_| stripped.len() < MOST_CREDITS)
    {
        stripped.push(credit);
        rest = after.trim_start_matches([' ', '\n', ',', '!', ':']);
    }
    let rest = if stripped.is_empty() {
        rest
    } else {
        rest.strip_prefix("- ").unwrap_or(rest)
    };
    // "[#12] was reverted" needs its subject.
    let is_subject = matches!(stripped[..], [Credit::Pr(_) | Credit::Author(_)])
        && rest.starts_with(char::is_lowercase)
        && !head(rest, 24).contains(':');
    if rest.is_empty() || is_subject {
        return markdown;
    }
    credits.append(&mut stripped);
    rest
}

fn strip_trailing<'a>(markdown: &'a str, credits: &mut Vec<Credit>) -> &'a str {
    let (mut rest, mut kept, mut depth) = (markdown, markdown, 0);
    let (mut stripped, mut accepted) = (Vec::new(), 0);
    for _ in 0..4 * MOST_CREDITS {
        rest = rest.trim_end_matches([' ', '\n', ',', ';', '\\']);
        let (word, was_inside) = (last_word(rest), depth > 0);
        if let Some((before, credit)) = take_last(rest) {
            stripped.push(credit);
            rest = before;
        } else if let Some(before) = rest.strip_suffix([')', ']']) {
            (rest, depth) = (before, depth + 1);
        } else if let Some(before) = rest.strip_suffix(['(', '[']).filter(|_| depth > 0) {
            (rest, depth) = (before, depth - 1);
        } else if let Some(before) = rest
            .strip_suffix(['.', '!'])
            .filter(|_| stripped.is_empty())
            .or(rest.strip_suffix(" -"))
        {
            rest = before;
        } else if !stripped.is_empty()
            && JOINING_WORDS
                .iter()
                .any(|joining| joining.eq_ignore_ascii_case(word))
        {
            // "in" and "from" join credits to each other, but belong to the sentence after other words.
            rest = &rest[..rest.len() - word.len()];
            if depth == 0
                && !matches!(
                    word,
                    "by" | "closes" | "Closes" | "thanks" | "Thanks" | "via"
                )
            {
                continue;
            }
        } else {
            break;
        }
        let candidate = rest.trim_end_matches([' ', '\n', ',', ';', '\\']);
        let word = last_word(candidate);
        let dangles = DANGLING_WORDS
            .iter()
            .chain(&JOINING_WORDS)
            .any(|dangling| dangling.eq_ignore_ascii_case(word));
        if depth == 0
            && !stripped.is_empty()
            && (!dangles || was_inside)
            && !candidate.ends_with(':')
        {
            (kept, accepted) = (candidate, stripped.len());
        }
    }
    credits.extend(stripped.into_iter().take(accepted).rev());
    kept
}

fn last_word(text: &str) -> &str {
    tail(text, 16)
        .rsplit([' ', '\n', '(', '['])
        .next()
        .unwrap_or_default()
}

fn take_first(markdown: &str) -> Option<(Credit, &str)> {
    let digits = markdown
        .bytes()
        .take(41)
        .take_while(u8::is_ascii_hexdigit)
        .count();
    let (hash, after) = markdown.split_at(digits);
    if digits >= 7
        && after.starts_with([' ', ':'])
        && hash.contains(|c: char| c.is_ascii_digit())
        && hash.contains(char::is_lowercase)
    {
        return Some((
            Credit::Commit(Citation {
                label: hash[..7].into(),
                url: String::new(),
            }),
            after,
        ));
    }
    if let Some(inner) = markdown
        .trim_start_matches('\\')
        .strip_prefix('[')
        .filter(|inner| inner.starts_with('['))
    {
        let (credit, after) = take_first_link(inner)?;
        return Some((credit, after.trim_start_matches('\\').strip_prefix(']')?));
    }
    take_first_link(markdown)
}

fn take_first_link(markdown: &str) -> Option<(Credit, &str)> {
    let (text, rest) = head(markdown, LONGEST_CREDIT)
        .strip_prefix('[')?
        .split_once("](")?;
    let (url, _) = rest.split_once(')')?;
    Some((
        of_short_link(text, url)?,
        &markdown[text.len() + url.len() + 4..],
    ))
}
