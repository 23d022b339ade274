//! The block of keys that opens a page of a static site.

use super::{date, release_heading};
use crate::model::Release;
use crate::richtext::lines::Line;

const MOST_LINES: usize = 100;
const VERSION_KEYS: [&str; 4] = ["release", "version", "tag", "title"];
const DATE_KEYS: [&str; 4] = ["publishdate", "release_date", "releasedate", "date"];

/// How many lines it takes, if `lines` start with one.
pub fn length(lines: &[Line<'_>]) -> Option<usize> {
    let marker = lines
        .first()
        .filter(|line| line.number == 1 && matches!(line.text, "---" | "+++"))?
        .text;
    let key = lines.get(1)?.text.split_once([':', '='])?.0.trim();
    let is_key = key
        .bytes()
        .all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-');
    let end = lines[1..]
        .iter()
        .take(MOST_LINES)
        .position(|line| line.text == marker);
    end.filter(|_| is_key).map(|offset| offset + 2)
}

/// The release that the page is about.
pub fn release(lines: &[Line<'_>]) -> Option<Release> {
    let lines = &lines[..length(lines)?];
    let value = |key: &&str| {
        lines.iter().find_map(|line| {
            let (own, value) = line.text.split_once([':', '='])?;
            own.trim().eq_ignore_ascii_case(key).then_some(value)
        })
    };
    let mut words = VERSION_KEYS
        .iter()
        .filter_map(value)
        .flat_map(|value| value.split([' ', '"', '\'']));
    let (_, version) = words.find_map(|word| release_heading::versioned(word, false))?;
    let date = DATE_KEYS
        .iter()
        .filter_map(value)
        .find_map(date::find)
        .map(|(date, _)| date);
    Some(Release {
        date,
        ..Release::new(version)
    })
}
