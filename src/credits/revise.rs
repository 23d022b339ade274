//! Corrects the credits that `strip` and `collect` find. Those two never change, since stored ids are made of what they
//! give; a note that is corrected here keeps that id beside its new one.

use super::credit::{Credit, LONGEST_CREDIT, of_word};
use crate::model::{Note, Pr, tail};
use crate::richtext::sphinx;

/// Shortly after one of these, `#336699` is a value.
const COLOUR_WORDS: [&str; 6] = ["color", "colour", "background", "foreground", "rgb", "hex"];
const WORDS_BEFORE_VALUE: usize = 3;

/// Each says whether it changed the note.
const REVISIONS: [fn(&mut Note) -> bool; 4] = [
    strip_qualified_trailer,
    strip_leading_number,
    drop_values,
    strip_roles,
];

pub fn revise(note: &mut Note) -> bool {
    REVISIONS.iter().filter(|revision| revision(note)).count() > 0
}

/// `(owner/name#12, @login)`.
fn strip_qualified_trailer(note: &mut Note) -> bool {
    let Some((text, credits)) = qualified_trailer(&note.markdown) else {
        return false;
    };
    note.markdown.truncate(text.len());
    credits.into_iter().for_each(|credit| credit.add_to(note));
    true
}

fn qualified_trailer(markdown: &str) -> Option<(&str, Vec<Credit>)> {
    let open = markdown.trim_end_matches('.').strip_suffix(')')?;
    let (_, list) = tail(open, LONGEST_CREDIT)
        .rsplit_once(" (")
        .filter(|(_, list)| list.contains('/'))?;
    let words = list.split([',', ' ']).filter(|word| !word.is_empty());
    let credits: Vec<Credit> = words
        .map(|word| qualified(word).or_else(|| of_word(word)))
        .collect::<Option<_>>()?;
    Some((&open[..open.len() - list.len() - 2], credits))
}

fn qualified(word: &str) -> Option<Credit> {
    let (repository, number) = word.split_once('#')?;
    let is_name = |part: &str| {
        !part.is_empty()
            && part
                .bytes()
                .all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b))
    };
    repository
        .split_once('/')
        .filter(|(owner, name)| is_name(owner) && is_name(name))?;
    Some(Credit::Pr(Pr {
        number: number.parse().ok()?,
        address: format!("https://github.com/{repository}/issues/"),
    }))
}

/// `#12: Add a shelf`.
fn strip_leading_number(note: &mut Note) -> bool {
    let Some(text) = after_leading_number(&note.markdown) else {
        return false;
    };
    note.markdown = text.into();
    true
}

pub fn after_leading_number(line: &str) -> Option<&str> {
    let number = line.strip_prefix('#')?;
    number
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix(": ")
        .filter(|_| !number.starts_with(':'))
}

fn drop_values(note: &mut Note) -> bool {
    let markdown = &note.markdown;
    let is_value = |pr: &Pr| {
        // One that ended the sentence has been stripped out of it.
        let before = markdown
            .split(&format!(" #{}", pr.number))
            .next()
            .unwrap_or_default();
        let mut words = tail(before, 60).rsplit(' ').take(WORDS_BEFORE_VALUE);
        match pr.number {
            100..=599 => before.ends_with("status") || before.ends_with("status code"),
            100_000..=999_999 => words.any(|word| COLOUR_WORDS.contains(&word)),
            _ => false,
        }
    };
    let Some(at) = note
        .prs
        .iter()
        .position(|pr| pr.address.is_empty() && is_value(pr))
    else {
        return false;
    };
    let value = format!(" #{}", note.prs.remove(at).number);
    if !note.markdown.contains(&value) {
        note.markdown += &value;
    }
    true
}

fn strip_roles(note: &mut Note) -> bool {
    sphinx::without_roles(&note.markdown)
        .map(|markdown| note.markdown = markdown)
        .is_some()
}
