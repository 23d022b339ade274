//! What the rewritings share.

use foldhash::HashMap;

pub const LONGEST_HEADING: usize = 100;

pub fn rewritten(lines: &[&str], changes: Vec<(usize, String)>) -> String {
    let changes: HashMap<usize, String> = changes.into_iter().collect();
    let all: Vec<&str> = lines
        .iter()
        .enumerate()
        .map(|(at, line)| changes.get(&at).map_or(*line, String::as_str))
        .collect();
    all.join("\n")
}

pub fn is_blank_or_rule(line: &str) -> bool {
    let line = line.trim();
    line.bytes()
        .all(|b| b.is_ascii_punctuation() && line.as_bytes()[0] == b)
        && !(1..3).contains(&line.len())
}

pub fn is_rule(line: &str) -> bool {
    is_blank_or_rule(line) && !line.trim().is_empty()
}

/// Two headings of the second level are taken as proof.
pub fn is_markdown(text: &str) -> bool {
    let needed = if text.starts_with("## ") { 1 } else { 2 };
    memchr::memmem::find_iter(text.as_bytes(), "\n## ")
        .nth(needed - 1)
        .is_some()
}
