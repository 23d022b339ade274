//! A note's safe tree as markdown again. Its text is escaped, so it stays text wherever it is pasted.

use crate::richtext::{Piece, Tag};

/// Text that reads as itself inside a line of markdown, and notifies nobody when it is pasted into a forge.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut done = 0;
    for (at, _) in text.match_indices('@') {
        let name = text[at + 1..]
            .split(|c: char| !c.is_ascii_alphanumeric() && !"-_/".contains(c))
            .next()
            .unwrap_or_default();
        if !name.is_empty() && !text[..at].ends_with(char::is_alphanumeric) {
            escaped += &escape_markup(&text[done..at]);
            done = at + 1 + name.len();
            escaped += &code(&text[at..done]);
        }
    }
    escaped + &escape_markup(&text[done..])
}

fn escape_markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '~' | '|' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '&' => after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#'),
            '!' => after.is_empty(),
            '#' | '>' | '-' | '+' | '=' => {
                before.is_empty() && (c == '>' || after.is_empty() || after.starts_with([' ', c]))
            }
            '.' | ')' => {
                (1..10).contains(&at)
                    && before.bytes().all(|b| b.is_ascii_digit())
                    && (after.is_empty() || after.starts_with(' '))
            }
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(if c == '\n' { ' ' } else { c });
    }
    escaped
}

/// `label` is markdown already.
pub fn link(label: &str, url: &str) -> String {
    const UNSAFE: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS
        .add(b' ')
        .add(b'(')
        .add(b')')
        .add(b'<')
        .add(b'>')
        .add(b'\\')
        .add(b'|')
        .add(b'`');
    if url.is_empty() {
        label.into()
    } else {
        format!(
            "[{label}]({})",
            percent_encoding::utf8_percent_encode(url, UNSAFE)
        )
    }
}

pub fn code(text: &str) -> String {
    let ticks = backticks_around(text, 1);
    let padding = if text.starts_with('`') || text.ends_with('`') {
        " "
    } else {
        ""
    };
    [&ticks, padding, &text.replace('\n', " "), padding, &ticks].concat()
}

/// Every line but the first moved right, to sit inside a list item.
pub fn hang(text: &str, columns: usize) -> String {
    let margin = " ".repeat(columns);
    let lines = text.split('\n').enumerate().map(|(at, line)| {
        if at == 0 || line.is_empty() {
            line.into()
        } else {
            [&margin, line].concat()
        }
    });
    lines.collect::<Vec<String>>().join("\n")
}

pub fn write(pieces: &[Piece]) -> String {
    let mut open: Vec<(Option<&Tag>, String)> = vec![(None, String::new())];
    for piece in pieces {
        let in_code = open
            .iter()
            .any(|(tag, _)| matches!(tag, Some(Tag::Code | Tag::CodeBlock)));
        let (written, is_block) = match piece {
            Piece::Open(tag) => {
                open.push((Some(tag), String::new()));
                continue;
            }
            Piece::Text(text) | Piece::Mark(text) => {
                (if in_code { text.clone() } else { escape(text) }, false)
            }
            Piece::Break => (" ".into(), false),
            Piece::Close => {
                let Some((Some(tag), inner)) = open.pop() else {
                    break;
                };
                let parent = open.last().and_then(|(tag, _)| *tag);
                let in_code = open
                    .iter()
                    .any(|(tag, _)| matches!(tag, Some(Tag::Code | Tag::CodeBlock)));
                (
                    if in_code {
                        inner
                    } else {
                        wrap(tag, parent, &inner)
                    },
                    tag.is_block() && !matches!(tag, Tag::Item | Tag::Row | Tag::Cell),
                )
            }
        };
        if let Some((_, outer)) = open.last_mut() {
            let gap = if is_block && !outer.is_empty() && !outer.ends_with("\n\n") {
                "\n\n"
            } else {
                ""
            };
            outer.extend([gap, &written, if is_block { "\n\n" } else { "" }]);
        }
    }
    open.pop()
        .map(|(_, all)| all.trim().into())
        .unwrap_or_default()
}

fn wrap(tag: &Tag, parent: Option<&Tag>, inner: &str) -> String {
    let text = inner.trim();
    match tag {
        Tag::Paragraph | Tag::List(_) => text.into(),
        // A heading inside a note must not become a heading of the document.
        Tag::Heading | Tag::Strong => format!("**{text}**"),
        Tag::Emphasis => format!("*{text}*"),
        Tag::Strike => format!("~~{text}~~"),
        Tag::Code => code(inner),
        Tag::Link(url) => link(inner, url),
        Tag::Quote => format!("> {}", text.replace('\n', "\n> ")),
        Tag::Item if matches!(parent, Some(Tag::List(Some(_)))) => {
            format!("1. {}\n", hang(text, 3))
        }
        Tag::Item => format!("- {}\n", hang(text, 2)),
        Tag::CodeBlock => format!(
            "{fence}\n{}\n{fence}",
            inner.trim_end(),
            fence = backticks_around(inner, 3)
        ),
        Tag::Cell => format!("| {} ", text.replace("\\|", "|").replace('|', "\\|")),
        Tag::Row => format!("{inner}|\n"),
        Tag::Table => {
            let (header, body) = text.split_once('\n').unwrap_or((text, ""));
            format!(
                "{header}\n{}|\n{body}",
                "| --- ".repeat(
                    header
                        .replace("\\|", "")
                        .matches('|')
                        .count()
                        .saturating_sub(1)
                )
            )
        }
    }
}

fn backticks_around(text: &str, fewest: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}
