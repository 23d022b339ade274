//! Lists whose bullet is the letter "o".

use foldhash::HashSet;

use super::text::{is_markdown, rewritten};
use crate::richtext::lines;

/// Returns `None` if there is no such list.
pub fn with_dashes(text: &str) -> Option<String> {
    if is_markdown(text) {
        return None;
    }
    let lines: Vec<&str> = lines::untrimmed(text).collect();
    // In some languages "o" is a word, and can start a wrapped line. It does not start a paragraph in lower case.
    let margins: HashSet<&str> = lines
        .windows(2)
        .filter(|pair| {
            pair[0].trim().is_empty() || pair[0].ends_with(':') || is_nested_item(pair[0], pair[1])
        })
        .filter_map(|pair| Some(around_letter(pair[1])?.0))
        .collect();
    let changes = lines.iter().enumerate().filter_map(|(at, line)| {
        let (margin, note) = around_letter(line).filter(|(margin, _)| margins.contains(margin))?;
        Some((at, format!("{margin}- {note}")))
    });
    (!margins.is_empty()).then(|| rewritten(&lines, changes.collect()))
}

/// A wrapped line stands right under its item's text. A sub-list stands further in, and starts with a capital.
fn is_nested_item(above: &str, line: &str) -> bool {
    let indent = above.len() - above.trim_start().len();
    around_letter(line).is_some_and(|(margin, note)| {
        margin.len() > indent + 2 && note.starts_with(char::is_uppercase)
    })
}

/// The margin before the letter, and the text after it.
fn around_letter(line: &str) -> Option<(&str, &str)> {
    let (margin, rest) = line.split_at(line.len() - line.trim_start().len());
    Some((margin, rest.strip_prefix("o ")?.trim_start()))
}
