//! The actions of Go and Jinja templates: where they are, and which conditions each part of the text stands under.
//!
//! Blanking the actions out, byte for byte, leaves text that a YAML parser can nearly always read.

use crate::model::range_within;

use std::ops::Range;

/// Stands for what an action prints.
const FILLER: u8 = b'_';
const BLOCK_OPENERS: [&str; 7] = ["range", "with", "define", "for", "block", "macro", "raw"];
/// Actions with these words print nothing, or print lines of their own.
const STRUCTURE_MARKS: [&str; 4] = ["/*", ":=", "nindent", "fail "];

#[derive(Default)]
pub struct Template {
    actions: Vec<Action>,
    branches: Vec<Branch>,
    /// The offsets at which the innermost `if` or `else` branch changes, in order.
    starts: Vec<(usize, Option<usize>)>,
}

struct Action {
    range: Range<usize>,
    /// Whether it only prints a value into its line. Any other action can change the structure around it.
    is_value: bool,
}

struct Branch {
    outer: Option<usize>,
    test: Range<usize>,
    holds: bool,
}

/// A block that has begun and not ended.
struct OpenBlock {
    around: Option<usize>,
    /// The branch of its latest `if` or `else if`.
    tested: Option<usize>,
}

impl Template {
    pub fn read(text: &str) -> Self {
        let mut template = Self::default();
        let mut open: Vec<OpenBlock> = Vec::new();
        let mut at = 0;
        while let Some(range) = next_action(text, at) {
            at = range.end;
            let body = text[range.start + 2..range.end - 2]
                .trim_matches(['-', '+', ' ', '\n', '\r', '\t']);
            let is_control = template.follow(text, body, range.end, &mut open);
            let is_silent = is_control
                || !text[range.start..].starts_with("{{")
                || STRUCTURE_MARKS.iter().any(|mark| body.contains(mark));
            let starts_line = text[..range.start]
                .trim_end_matches([' ', '\t'])
                .chars()
                .next_back()
                .is_none_or(|c| c == '\n');
            let ends_line = text[range.end..]
                .trim_start_matches([' ', '\t'])
                .chars()
                .next()
                .is_none_or(|c| matches!(c, '\r' | '\n' | '{'));
            template.actions.push(Action {
                range,
                is_value: !(is_silent || (starts_line && ends_line)),
            });
        }
        template
    }

    /// Returns whether the action opens, divides or ends a block.
    fn follow(&mut self, text: &str, body: &str, end: usize, open: &mut Vec<OpenBlock>) -> bool {
        let current = self.starts.last().and_then(|(_, branch)| *branch);
        let word = body.split([' ', '(']).next().unwrap_or_default();
        let test = ["if", "else if", "elif"]
            .iter()
            .find_map(|opening| body.strip_prefix(opening));
        let mut branch = |outer: Option<usize>, test: Range<usize>, holds: bool| {
            self.branches.push(Branch { outer, test, holds });
            Some(self.branches.len() - 1)
        };
        let test = test
            .map(|test| range_within(text, test).start)
            .map(|start| start..range_within(text, body).end);
        let next = match (word, test) {
            ("if", Some(test)) => {
                let tested = branch(current, test, true);
                open.push(OpenBlock {
                    around: current,
                    tested,
                });
                tested
            }
            ("else" | "elif", test) => open.last_mut().and_then(|block| {
                let Some(earlier) = block.tested else {
                    return block.around;
                };
                let (outer, earlier_test) = (
                    self.branches[earlier].outer,
                    self.branches[earlier].test.clone(),
                );
                self.branches.push(Branch {
                    outer,
                    test: earlier_test,
                    holds: false,
                });
                self.branches.extend(test.map(|test| Branch {
                    outer: Some(self.branches.len() - 1),
                    test,
                    holds: true,
                }));
                block.tested = Some(self.branches.len() - 1);
                block.tested
            }),
            _ if word.starts_with("end") => open.pop().and_then(|block| block.around),
            _ if BLOCK_OPENERS.contains(&word) => {
                open.push(OpenBlock {
                    around: current,
                    tested: None,
                });
                current
            }
            _ => return false,
        };
        self.starts.push((end, next));
        true
    }

    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    /// The text with filler for each value, and spaces for every other action.
    pub fn blank_out(&self, text: &str) -> String {
        let mut bytes = text.as_bytes().to_vec();
        for action in &self.actions {
            let mut filler = if action.is_value { FILLER } else { b' ' };
            for byte in &mut bytes[action.range.clone()] {
                if matches!(byte, b'\n' | b'\r') {
                    filler = b' '
                } else {
                    *byte = filler
                }
            }
        }
        // Whole characters were replaced, so the bytes are still UTF-8.
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// The tests around an offset, innermost first, each with whether it must hold there.
    pub fn tests_at(&self, offset: usize) -> impl Iterator<Item = (Range<usize>, bool)> {
        let innermost =
            self.starts[..self.starts.partition_point(|(start, _)| *start <= offset)].last();
        let branches = std::iter::successors(innermost.and_then(|(_, branch)| *branch), |&at| {
            self.branches[at].outer
        });
        branches
            .take(crate::limits::NESTING)
            .map(|at| (self.branches[at].test.clone(), self.branches[at].holds))
    }

    /// Whether an action lies in the range. With `values` false, those that only print a value do not count.
    pub fn touches(&self, range: &Range<usize>, values: bool) -> bool {
        let from_here = &self.actions[self
            .actions
            .partition_point(|action| action.range.end <= range.start)..];
        from_here
            .iter()
            .take_while(|action| action.range.start < range.end)
            .any(|action| values || !action.is_value)
    }
}

/// An action that is never closed ends the search, so that no text is read twice.
fn next_action(text: &str, from: usize) -> Option<Range<usize>> {
    memchr::memchr_iter(b'{', &text.as_bytes()[from..])
        .map(|at| from + at)
        .find_map(|start| {
            let closer = match text.as_bytes().get(start + 1)? {
                b'{' => "}}",
                b'%' => "%}",
                b'#' if !text[..start].ends_with('$') => "#}",
                _ => return None,
            };
            Some(
                text[start + 2..]
                    .find(closer)
                    .map(|length| start..start + length + 4),
            )
        })?
}
