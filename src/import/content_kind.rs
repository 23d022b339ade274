//! Tells release notes from the other files of a project, by content alone. Those may hold secrets.

use crate::classify::vocabulary;
use crate::model::{ContentKind, Foreign, Source};
use crate::richtext::lines::{self, Fence, Line};

/// A file shows what it is long before this many lines with text.
const LINES_JUDGED: usize = 400;
const SHORTEST_ENCODED_RUN: usize = 40;
const FEWEST_SENTENCE_WORDS: usize = 3;

/// A kind of file has one line of each of these shapes at the margin, outside code blocks.
const SIGNATURES: &[(Foreign, &[&str])] = &[
    (Foreign::Manifest, &["apiVersion:", "kind:"]),
    (Foreign::Configuration, &["#cloud-config"]),
    (Foreign::LockFile, &["lockfileVersion:"]),
    (Foreign::LockFile, &["[[package]]", "name = "]),
    (Foreign::LockFile, &["# yarn lockfile v1"]),
    (Foreign::LockFile, &["__metadata:"]),
    (Foreign::LockFile, &["GEM", "DEPENDENCIES", "PLATFORMS"]),
    (Foreign::LockFile, &["module ", "go 1."]),
];
const CODE_OPENINGS: &[&str] = &[
    "//", "/*", "#include", "#define", "#if", "#[", "#!", "<?", "{{", "{%", "def ", "class ",
    "import ", "package ", "func ", "fn ", "pub ", "const ", "let ", "var ", "return ", "elif ",
    "echo ", "sudo ", "FROM ", "RUN ", "COPY ", "ENV ", "ARG ", "CMD ", "SELECT ", "INSERT ",
    "CREATE ",
];
const CODE_ENDINGS: &[&str] = &[
    "{", "}", ");", "};", "];", "},", "),", "],", "\",", "):", "(", "; then", "; do",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Bullet,
    Sentence,
    Foreign(Foreign),
    /// Headings, comments, table rows and scraps, which every kind of file has.
    Neutral,
}

/// What the start of a file is made of.
#[derive(Default)]
pub struct Evidence {
    signature: Option<Foreign>,
    bullets: usize,
    sentences: usize,
    foreign: Vec<Foreign>,
    /// Whether every line at the margin is a key, an item under one or a comment, as in YAML.
    is_mapping: bool,
}

impl Evidence {
    pub fn of(text: &str) -> Self {
        let lines = unfenced_lines(text);
        let mut evidence = Self {
            signature: signature(text, &lines),
            is_mapping: is_mapping(after_front_matter(&lines)),
            ..Self::default()
        };
        let lines = after_front_matter(&lines);
        // What is indented under a note belongs to it, whatever it looks like.
        let mut note_indent = None;
        let mut is_in_comment = false;
        let mut is_in_docstring = false;
        for (at, line) in lines.iter().enumerate() {
            is_in_comment |= line.text.starts_with("/*");
            let was_in_docstring = is_in_docstring;
            is_in_docstring ^=
                line.text.matches("\"\"\"").count() % 2 == 1 && !line.text.contains('`');
            if note_indent.is_some_and(|indent| line.indent > indent) {
                continue;
            }
            let shape = if is_in_comment || was_in_docstring {
                Shape::Foreign(Foreign::SourceCode)
            } else {
                shape(line, lines.get(at + 1))
            };
            is_in_comment &= !line.text.contains("*/");
            note_indent = matches!(shape, Shape::Bullet | Shape::Sentence).then_some(line.indent);
            match shape {
                Shape::Bullet => evidence.bullets += 1,
                Shape::Sentence => evidence.sentences += 1,
                Shape::Foreign(kind) => evidence.foreign.push(kind),
                Shape::Neutral => {}
            }
        }
        evidence
    }

    /// What the file is, if its lines alone show that it is no release notes.
    pub fn foreign(&self) -> Option<Foreign> {
        self.signature.or(self
            .commonest_foreign()
            .filter(|_| self.foreign.len() > 2 * self.prose()))
    }

    /// `source` is the file read as notes.
    pub fn content_kind(&self, source: &Source) -> ContentKind {
        if let Some(kind) = self.foreign() {
            return ContentKind::Foreign(kind);
        }
        let has_releases = source.entries.iter().any(|entry| entry.release.is_some());
        let is_labelled =
            |entry: &&_| source.prs(entry).next().is_some() || !entry.kinds.is_empty();
        let labelled = source.entries.iter().filter(is_labelled).count();
        let reads_as_notes =
            self.bullets > self.sentences || labelled * 3 >= source.entries.len().max(1);
        match self.commonest_foreign() {
            // A comment that ends in a version can pass for a release, so a mapping stays in doubt even then.
            _ if self.is_mapping && has_releases && self.bullets <= self.foreign.len() => {
                ContentKind::Doubtful
            }
            None if self.is_mapping && !has_releases => ContentKind::Doubtful,
            _ if self.is_mapping && !has_releases => ContentKind::Foreign(Foreign::Configuration),
            _ if source.entries.is_empty() && !source.releases.is_empty() => ContentKind::Notes,
            None if has_releases || reads_as_notes => ContentKind::Notes,
            Some(_) if has_releases && self.foreign.len() * 2 <= self.prose() => ContentKind::Notes,
            Some(_) if reads_as_notes && self.foreign.len() * 20 <= self.prose() => {
                ContentKind::Notes
            }
            Some(kind) if !has_releases && self.foreign.len() > self.prose() => {
                ContentKind::Foreign(kind)
            }
            _ => ContentKind::Doubtful,
        }
    }

    fn prose(&self) -> usize {
        self.bullets + self.sentences
    }

    fn commonest_foreign(&self) -> Option<Foreign> {
        let count = |kind: Foreign| self.foreign.iter().filter(|own| **own == kind).count();
        // Code assigns values too, so a little of it outweighs many settings.
        let weight =
            |kind: &Foreign| count(*kind) * if *kind == Foreign::SourceCode { 3 } else { 1 };
        let kinds = [Foreign::Data, Foreign::Configuration, Foreign::SourceCode];
        kinds
            .into_iter()
            .filter(|kind| count(*kind) > 0)
            .max_by_key(weight)
    }
}

fn unfenced_lines(text: &str) -> Vec<Line<'_>> {
    let mut fence: Option<Fence> = None;
    let is_outside = |line: &Line<'_>| {
        let was_outside = fence.is_none();
        fence = fence.map_or_else(
            || line.opens_fence(),
            |open| (!line.closes(open)).then_some(open),
        );
        was_outside && fence.is_none()
    };
    lines::each(text)
        .filter(|line| !line.is_blank())
        .take(LINES_JUDGED)
        .filter(is_outside)
        .collect()
}

/// Notes can be listed under "fixes:" too, so some key must be one that labels no notes.
fn is_mapping(lines: &[Line<'_>]) -> bool {
    let is_top = |line: &&Line<'_>| line.indent == 0 && !line.text.starts_with(['#', '-', '{']);
    let keys: Option<Vec<&str>> = lines
        .iter()
        .filter(is_top)
        .map(|line| Some(mapping(line.text)?.0))
        .collect();
    // YAML has comments that look like headings, but few that are the labels of a changelog's sections.
    let has_section = lines
        .iter()
        .filter_map(Line::heading)
        .any(|(level, title)| level > 1 && vocabulary::read(title).is_pure);
    !has_section
        && keys.is_some_and(|keys| {
            keys.iter()
                .any(|key| !is_capitalised(key) && !vocabulary::read(key).is_pure)
        })
}

fn after_front_matter<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let Some((first, rest)) = lines
        .split_first()
        .filter(|(first, _)| matches!(first.text, "---" | "+++"))
    else {
        return lines;
    };
    let body = rest
        .iter()
        .position(|line| line.text == first.text)
        .map(|end| &rest[end + 1..]);
    body.filter(|body| !body.is_empty()).unwrap_or(lines)
}

fn signature(text: &str, lines: &[Line<'_>]) -> Option<Foreign> {
    let margin = lines.iter().map(|line| line.indent).min().unwrap_or(0);
    let has_line = |start: &&str| {
        lines
            .iter()
            .any(|line| line.indent == margin && line.text.starts_with(start))
    };
    if text.starts_with("#!") {
        Some(Foreign::SourceCode)
    } else if let Some((kind, _)) = SIGNATURES
        .iter()
        .find(|(_, starts)| starts.iter().all(has_line))
    {
        Some(*kind)
    } else {
        holds_key(text).then_some(Foreign::Key)
    }
}

/// A note may mention a key's first line; the key itself has its encoded body close below.
fn holds_key(text: &str) -> bool {
    let markers = [
        "PRIVATE KEY-----",
        "PRIVATE KEY BLOCK-----",
        "BEGIN CERTIFICATE-----",
        "PuTTY-User-Key-File",
    ];
    let mut starts = markers
        .iter()
        .flat_map(|marker| memchr::memmem::find_iter(text.as_bytes(), marker).take(20));
    starts.any(|at| {
        crate::model::head(&text[at..], 400)
            .lines()
            .skip(1)
            .any(|line| is_encoded(line.trim()))
    })
}

fn shape(line: &Line<'_>, next: Option<&Line<'_>>) -> Shape {
    let opens_mapping =
        next.is_some_and(|next| next.indent > line.indent && mapping(next.text).is_some());
    if let Some(item) = line.bullet() {
        let is_value = !item.contains([' ', '`', '['])
            && (item.contains('=') || item.starts_with("--") || is_encoded(item));
        let is_record = is_value || (opens_mapping && mapping(item).is_some());
        return if is_record {
            Shape::Foreign(Foreign::Configuration)
        } else {
            Shape::Bullet
        };
    }
    let text = line.text;
    if is_code(text) {
        return Shape::Foreign(Foreign::SourceCode);
    }
    if text.starts_with(['#', '|', '<', ';']) || text.contains(" | ") {
        return Shape::Neutral;
    }
    match mapping(text) {
        Some((key, _)) if !opens_mapping && vocabulary::read(key).is_pure => Shape::Sentence,
        // "Severity: High" and "Released: today" are how notes state facts.
        Some((key, _)) if !opens_mapping && is_capitalised(key) => Shape::Neutral,
        Some((_, "")) if !opens_mapping => Shape::Neutral,
        Some((_, value)) if is_sentence(value) && !value.starts_with(['"', '\'', '{', '[']) => {
            Shape::Neutral
        }
        Some(_) => Shape::Foreign(Foreign::Configuration),
        None if is_setting(text) => Shape::Foreign(Foreign::Configuration),
        None if is_data(text) => Shape::Foreign(Foreign::Data),
        None if is_sentence(text) => Shape::Sentence,
        None => Shape::Neutral,
    }
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

fn is_sentence(text: &str) -> bool {
    let words = text
        .split(' ')
        .filter(|word| word.contains(char::is_alphabetic));
    // Some scripts put no spaces between words.
    words.take(FEWEST_SENTENCE_WORDS).count() == FEWEST_SENTENCE_WORDS
        || text.contains(|c: char| c.is_alphabetic() && c >= '\u{2e80}')
}

fn is_code(text: &str) -> bool {
    let is_short_or_dense =
        || !is_sentence(text) || text.contains(['=', '{', '"', '_', ';']) || text.contains("()");
    let opens_as_code = CODE_OPENINGS
        .iter()
        .any(|opening| text.starts_with(opening));
    let ends_as_code =
        CODE_ENDINGS.iter().any(|ending| text.ends_with(ending)) || text.ends_with(';');
    let is_markdown = text.contains("](")
        || text.contains('`')
        || text.starts_with("# ")
        || text.starts_with("##");
    text.starts_with("//")
        || ((opens_as_code || ends_as_code) && !is_markdown && is_short_or_dense())
}

/// `key: value` or `key:`, as in YAML.
fn mapping(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text
        .split_once(": ")
        .or_else(|| Some((text.strip_suffix(':')?, "")))?;
    is_key(key.trim_matches(['"', '\''])).then_some((key, value.trim_start()))
}

/// `KEY=value`, `key = value` or `[section]`.
fn is_setting(text: &str) -> bool {
    let section = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let assigned = text
        .strip_prefix("export ")
        .unwrap_or(text)
        .split_once('=')
        .map(|(key, _)| key);
    section.is_some_and(|name| is_key(name) && !name.eq_ignore_ascii_case("unreleased"))
        || assigned.is_some_and(|key| is_key(key.trim_end_matches([' ', ':', '+', '?', '>', '~'])))
}

fn is_key(text: &str) -> bool {
    let is_version = crate::model::Version::parse(text).is_some();
    text.starts_with(|c: char| c.is_ascii_alphabetic() || "_@/$".contains(c))
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-./@$".contains(&byte))
        && !is_version
}

fn is_data(text: &str) -> bool {
    let is_table_row = text.matches(',').count() >= 2 && !text.contains(", ");
    is_table_row || text.split([' ', ':']).any(is_encoded)
}

/// Base64, as keys and tokens are written. Checksums and addresses are not.
fn is_encoded(word: &str) -> bool {
    word.len() >= SHORTEST_ENCODED_RUN
        && word
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
        && word.contains(|c: char| c.is_ascii_uppercase())
        && word.contains(|c: char| c.is_ascii_lowercase())
        && word.contains(|c: char| c.is_ascii_digit())
}
