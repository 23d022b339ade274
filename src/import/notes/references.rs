//! Reference links (`[#12]` with `[#12]: https://…` elsewhere), rewritten inline so that each note stands alone.

use std::borrow::Cow;
use std::cell::Cell;

use foldhash::HashMap;

use super::ledger::Ledger;
use crate::model::SkipReason;
use crate::richtext::lines::Line;

const LONGEST_LABEL: usize = 400;

pub struct References<'a> {
    /// By label: each definition's line and address. Releases often reuse labels such as `[1]`.
    definitions: HashMap<String, Vec<(usize, &'a str)>>,
    /// The line being read; the nearest definition below it wins.
    line: Cell<usize>,
    /// Bytes that addresses may still add; stops one long address used everywhere from filling memory.
    allowance: Cell<usize>,
}

impl<'a> References<'a> {
    /// Collects the definitions and blanks their lines.
    pub fn take_from(lines: &mut [Line<'a>], file_bytes: usize, ledger: &mut Ledger) -> Self {
        let mut definitions: HashMap<String, Vec<(usize, &str)>> = HashMap::default();
        for line in lines {
            if let Some((label, url)) = definition(line.text) {
                definitions
                    .entry(key(label))
                    .or_default()
                    .push((line.number, url));
                ledger.skip(SkipReason::Layout, &[*line]);
                line.text = "";
            }
        }
        Self {
            definitions,
            line: Cell::new(0),
            allowance: Cell::new(8 * file_bytes + 100_000),
        }
    }

    pub fn move_to(&self, line: usize) {
        self.line.set(line);
    }

    pub fn resolve<'m>(&self, markdown: &'m str) -> Cow<'m, str> {
        if self.definitions.is_empty() || !has_bracket_without_address(markdown) {
            return markdown.into();
        }
        let (mut resolved, mut done, mut opens, mut in_code) =
            (String::new(), 0, Vec::new(), false);
        for (at, mark) in markdown.match_indices(['[', ']', '`']) {
            match mark {
                _ if at < done => {}
                "`" if markdown[..at].ends_with('`') => {}
                "`" => in_code = !in_code,
                _ if in_code => {}
                "[" => opens.push(at + 1),
                _ => {
                    if let Some((url, skipped)) = opens
                        .pop()
                        .and_then(|start| self.target(&markdown[start..at], &markdown[at + 1..]))
                    {
                        resolved.extend([&markdown[done..=at], "(", url, ")"]);
                        done = at + 1 + skipped;
                    }
                }
            }
        }
        resolved.push_str(&markdown[done..]);
        resolved.into()
    }

    /// The address for `[text]` followed by `after`, and how much of `after` the reference takes.
    fn target(&self, text: &str, after: &str) -> Option<(&'a str, usize)> {
        let explicit = crate::model::head(after, LONGEST_LABEL)
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'));
        let (label, skipped) = match explicit {
            _ if after.starts_with('(') => return None,
            Some((label, _)) => (if label.is_empty() { text } else { label }, label.len() + 2),
            None => (text, 0),
        };
        let all = self.definitions.get(&key(
            Some(label).filter(|label| label.len() <= LONGEST_LABEL)?
        ))?;
        let (_, url) = all
            .get(all.partition_point(|(line, _)| *line < self.line.get()))
            .or(all.last())?;
        self.allowance
            .set(self.allowance.get().checked_sub(url.len())?);
        Some((url, skipped))
    }
}

fn has_bracket_without_address(markdown: &str) -> bool {
    let bytes = markdown.as_bytes();
    memchr::memchr_iter(b']', bytes).any(|at| bytes.get(at + 1) != Some(&b'('))
}

fn definition(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.strip_prefix('[')?.split_once(']')?;
    let rest = rest.strip_prefix(':')?.trim_start();
    let (url, title) = rest.split_once(' ').unwrap_or((rest, ""));
    let is_address = url.contains(['/', '#']) || url.ends_with(".md");
    let is_title = title.is_empty() || title.trim_start().starts_with(['"', '\'', '(']);
    (is_address && is_title && !label.starts_with('^'))
        .then(|| (label, url.trim_matches(['<', '>'])))
}

fn key(label: &str) -> String {
    label
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}
