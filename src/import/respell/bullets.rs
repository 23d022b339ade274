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
        .filter(|pair| pair[0].trim().is_empty() || pair[0].ends_with(':'))
        .filter_map(|pair| Some(around_letter(pair[1])?.0))
        .collect();
    let changes = lines.iter().enumerate().filter_map(|(at, line)| {
        let (margin, note) = around_letter(line).filter(|(margin, _)| margins.contains(margin))?;
        Some((at, format!("{margin}- {note}")))
    });
    (!margins.is_empty()).then(|| rewritten(&lines, changes.collect()))
}

/// The margin before the letter, and the text after it.
fn around_letter(line: &str) -> Option<(&str, &str)> {
    let (margin, rest) = line.split_at(line.len() - line.trim_start().len());
    Some((margin, rest.strip_prefix("o ")?.trim_start()))
}
