//! The words that follow a release's version and date on its own line. They are a title, an author, or a change, as in
//! "1.2  2001-03-04  Fixed a crash."

use std::ops::Range;

use super::date;
use crate::classify::vocabulary::is_leading_verb;
use crate::model::{Date, Version};

const SHORTEST_SENTENCE: usize = 3;
const MOST_WORDS_BEFORE_DATE: usize = 2;
/// More words than this make a sentence.
const LONGEST_TITLE: usize = 6;

/// Returns `None` for what is no change: a single word, a remark in brackets, or the rest of a time.
pub fn of<'t>(heading: &'t str, version: &Version) -> Option<&'t str> {
    after_date(heading.split_once(version.as_str())?.1)
}

/// The same for the end of a line that may open with a date.
pub fn after_date(tail: &str) -> Option<&str> {
    let tail = tail[leading_date(tail).map_or(0, |(_, date)| date.end)..]
        .trim_start_matches([' ', '\t', ')', ']', ':', '-', '–', '—', ',', '.']);
    let count = |is_counted: fn(char) -> bool| tail.chars().filter(|&c| is_counted(c)).count();
    let is_words =
        tail.trim_end().contains(' ') && count(char::is_alphabetic) > 2 * count(char::is_numeric);
    let is_remark = tail.starts_with(['(', '[', '<']) || tail.starts_with("released ");
    let first = tail.split(' ').next()?;
    let is_time = first
        .split_once(':')
        .is_some_and(|(hour, _)| hour.parse::<u8>().is_ok());
    let is_zone =
        first.starts_with(char::is_uppercase) && first.contains('/') && !first.contains('.');
    (is_words && !is_remark && !is_time && !is_zone).then_some(tail)
}

/// A date that opens the text, perhaps after "released on" or a day of the week.
pub fn leading_date(text: &str) -> Option<(Date, Range<usize>)> {
    date::find(text)
        .filter(|(_, date)| text[..date.start].split_whitespace().count() <= MOST_WORDS_BEFORE_DATE)
}

pub fn is_sentence(tail: &str) -> bool {
    let words: Vec<&str> = tail.split_whitespace().collect();
    let is_long = words.len() > LONGEST_TITLE
        && words
            .iter()
            .any(|word| word.starts_with(char::is_lowercase));
    words.len() >= SHORTEST_SENTENCE
        && tail.starts_with(char::is_alphabetic)
        && (is_long || tail.ends_with('.') || is_leading_verb(&words[0].to_lowercase()))
}
