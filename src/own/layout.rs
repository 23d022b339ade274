//! The nesting of a file's lines, from their indentation alone.

use foldhash::HashMap;

use crate::richtext::lines::{self, Line};

/// The keys that say whose a block is.
const TELLING_KEYS: [&str; 7] = [
    "kind",
    "image",
    "command",
    "name",
    "path",
    "dest",
    "apiVersion",
];
const VERSION_TESTS: [&str; 5] = [
    "Capabilities",
    "semverCompare",
    "kube_version",
    "KubeVersion",
    "is version(",
];
const BLOCK_OPENERS: [&str; 6] = ["if ", "range ", "with ", "define ", "for ", "block "];
const DEEPEST: usize = 40;

pub struct Layout<'a> {
    pub lines: Vec<Line<'a>>,
    /// By line.
    blocks: Vec<usize>,
    guarded: Vec<bool>,
    /// By block, the line that it stands under.
    parents: Vec<Option<usize>>,
    keys: HashMap<(usize, &'a str), usize>,
}

struct OpenBlock {
    id: usize,
    indent: usize,
    last_line: usize,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut layout = Self {
            lines: lines::split(text),
            blocks: Vec::new(),
            guarded: Vec::new(),
            parents: vec![None],
            keys: HashMap::default(),
        };
        let mut open: Vec<OpenBlock> = Vec::new();
        let mut conditions: Vec<bool> = Vec::new();
        for at in 0..layout.lines.len() {
            let line = layout.lines[at];
            let is_directive = follow_template(line.text, &mut conditions);
            if line.text.starts_with("---") {
                open.clear();
            } else if !(is_directive || line.is_blank() || is_comment(line.text)) {
                layout.place(at, &mut open);
            }
            layout.blocks.push(open.last().map_or(0, |block| block.id));
            layout
                .guarded
                .push(conditions.last() == Some(&true) || tests_version(line.text));
        }
        layout
    }

    fn place(&mut self, at: usize, open: &mut Vec<OpenBlock>) {
        let line = self.lines[at];
        let is_item = line.text.starts_with("- ");
        while open.last().is_some_and(|block| block.indent > line.indent) {
            open.pop();
        }
        if is_item || open.last().is_none_or(|block| block.indent < line.indent) {
            self.parents.push(open.last().map(|block| block.last_line));
            open.push(OpenBlock {
                id: self.parents.len() - 1,
                indent: line.indent + 2 * usize::from(is_item),
                last_line: at,
            });
        }
        if let Some(block) = open.last_mut() {
            block.last_line = at;
            if let Some((key, _)) = pair(line.text).filter(|(key, _)| TELLING_KEYS.contains(key)) {
                self.keys.entry((block.id, key)).or_insert(at);
            }
        }
    }

    pub fn is_guarded(&self, at: usize) -> bool {
        self.guarded[at]
    }

    pub fn parent(&self, at: usize) -> Option<usize> {
        self.parents[self.blocks[at]]
    }

    /// The line itself, then those that it stands under.
    pub fn upwards(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&line| self.parent(line)).take(DEEPEST)
    }

    pub fn key(&self, at: usize) -> &'a str {
        pair(self.lines[at].text).map_or("", |(key, _)| key)
    }

    /// The value of a telling key in the line's own block; of a list, its first item.
    pub fn beside(&self, at: usize, key: &str) -> Option<&'a str> {
        let line = *self.keys.get(&(self.blocks[at], key))?;
        let (_, value) = pair(self.lines[line].text)?;
        let value = if value.is_empty() || value == "[" {
            self.lines.get(line + 1)?.text
        } else {
            value
        };
        Some(unquoted(
            value
                .trim_start_matches(['[', '-', ' '])
                .split([',', '#'])
                .next()?,
        ))
    }
}

/// `key: value`, also as an item of a list or in JSON.
pub fn pair(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.strip_prefix("- ").unwrap_or(text).split_once(':')?;
    let is_spaced = value.is_empty() || value.starts_with([' ', '\t']) || key.ends_with('"');
    Some((unquoted(key), value.trim())).filter(|(key, _)| is_spaced && !key.contains(' '))
}

fn unquoted(text: &str) -> &str {
    text.trim_matches([' ', '"', '\'', ']'])
}

pub fn is_comment(text: &str) -> bool {
    ["#", "//", "/*", "* ", "{{/*", "{{- /*", "{#", ";", "<!--"]
        .iter()
        .any(|mark| text.starts_with(mark))
        && !text.starts_with("#[")
}

fn tests_version(text: &str) -> bool {
    text.contains('{') && VERSION_TESTS.iter().any(|test| text.contains(test))
}

/// Keeps, for each open block of a template, whether it or one around it tests a version. True if the line is only that.
fn follow_template(text: &str, conditions: &mut Vec<bool>) -> bool {
    if !text.contains('{') {
        return false;
    }
    for action in text
        .split("{{")
        .skip(1)
        .chain(text.split("{%").skip(1))
        .map(|action| action.trim_start_matches(['-', '+', ' ']))
    {
        if action.starts_with("end") {
            conditions.pop();
        } else if BLOCK_OPENERS
            .iter()
            .any(|opener| action.starts_with(opener))
        {
            conditions.push(tests_version(text) || conditions.last() == Some(&true));
        }
    }
    (text.starts_with("{{") || text.starts_with("{%")) && text.ends_with('}')
}
