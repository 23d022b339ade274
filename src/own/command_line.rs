//! The words of shell commands, units and argument strings, and the flags among them.

use std::ops::Range;

/// These characters end a word without being part of the next.
const PUNCTUATION: &[u8] = b"\"'[](),\\`";

pub enum Token<'t> {
    /// Any word that is not a flag or its value.
    Word(&'t str),
    Flag(Flag<'t>),
    /// The end of a command.
    End,
}

pub struct Flag<'t> {
    /// The name includes its dashes.
    pub name: &'t str,
    /// Without its quotes.
    pub value: Option<&'t str>,
    /// From the dashes to the end of the value.
    pub range: Range<usize>,
}

/// `takes_next_word` says whether a flag without `=` has the word after it for its value.
pub fn tokens(
    text: &str,
    takes_next_word: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Token<'_>> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            at += 1;
            match bytes.get(start)? {
                b'#' if text[..start]
                    .chars()
                    .next_back()
                    .is_none_or(char::is_whitespace) =>
                {
                    at = start + rest.find('\n').unwrap_or(rest.len())
                }
                b'\n' => {
                    // A line that starts with a flag goes on with the command above, whatever stood between.
                    at = text.len() - rest.trim_start().len();
                    if !text[..start].trim_end().ends_with('\\')
                        && !text[at..].trim_start_matches(['"', '\'']).starts_with("--")
                    {
                        return Some(Token::End);
                    }
                }
                b';' | b'|' | b'&' => return Some(Token::End),
                byte if byte.is_ascii_whitespace() || PUNCTUATION.contains(byte) => {}
                _ => {
                    if let Some(flag) = flag_at(text, start, &takes_next_word) {
                        at = flag.range.end;
                        return Some(Token::Flag(flag));
                    }
                    let word = &rest[..rest
                        .find(|c: char| c.is_ascii() && ends_word(c as u8))
                        .unwrap_or(rest.len())];
                    // A flag can follow its variable's `=` at once.
                    let word = word.find("=--").map_or(word, |end| &word[..=end]);
                    at = start + word.len();
                    return Some(Token::Word(word));
                }
            }
        }
    })
}

fn ends_word(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b";|&".contains(&byte) || PUNCTUATION.contains(&byte)
}

fn flag_at<'t>(
    text: &'t str,
    start: usize,
    takes_next_word: impl Fn(&str) -> bool,
) -> Option<Flag<'t>> {
    let rest = &text[start..];
    let letters = rest
        .strip_prefix("--")
        .filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    let name = &rest[..2 + letters
        .bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        .count()];
    let after = &rest[name.len()..];
    let next_word = after.trim_start_matches([' ', '\t']);
    let has_spaced_value = next_word.len() < after.len()
        && next_word.starts_with(|c: char| !"-\\\r\n;|&#<>".contains(c))
        && !next_word.starts_with("$")
        && takes_next_word(name);
    let written = after
        .strip_prefix('=')
        .or(has_spaced_value.then_some(next_word));
    let Some((value, length)) = written
        .map(value_at)
        .filter(|(value, _)| !value.starts_with("--"))
    else {
        return Some(Flag {
            name,
            value: None,
            range: start..start + name.len(),
        });
    };
    let value_start = text.len() - written?.len();
    Some(Flag {
        name,
        value: Some(value),
        range: start..value_start + length,
    })
}

/// The value that starts `text`, and how long it is with its quotes.
fn value_at(text: &str) -> (&str, usize) {
    let quoted = ['"', '\''].iter().find_map(|&quote| {
        let rest = text.strip_prefix(quote)?;
        Some(&rest[..rest.find([quote, '\n'])?])
            .filter(|inner| rest[inner.len()..].starts_with(quote))
    });
    if let Some(inner) = quoted {
        return (inner, inner.len() + 2);
    }
    let mut depth = 0;
    let end = text.char_indices().find(|&(at, c)| {
        depth += i32::from(c == '(' && text[..at].ends_with('$')) - i32::from(c == ')');
        c == '\n' || depth < 0 || (depth == 0 && (c.is_whitespace() || "\"';\\".contains(c)))
    });
    let length = end.map_or(text.len(), |(at, _)| at);
    (&text[..length], length)
}

/// What to delete so that the words in `range` go, and the command stays whole. `None` if they are an item of a list.
pub fn deletion(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let (mut before, mut after) = (&text[..range.start], &text[range.end..]);
    if let Some(quote) = before
        .chars()
        .next_back()
        .filter(|&c| matches!(c, '"' | '\'') && after.starts_with(c))
    {
        if before.ends_with(&format!("={quote}")) {
            return Some(range);
        }
        (before, after) = (&before[..before.len() - 1], &after[1..]);
        if before.trim_end().ends_with([',', '[']) || after.starts_with([',', ']']) {
            return None;
        }
    }
    let (start, end) = (before.len(), text.len() - after.len());
    let on_line = before.trim_end_matches([' ', '\t']);
    let above = on_line
        .strip_suffix('\n')
        .map(|above| above.trim_end_matches('\r'));
    let next = after.trim_start_matches([' ', '\t']);
    let ends_line = next
        .trim_start_matches('\\')
        .chars()
        .next()
        .is_none_or(|c| matches!(c, '\r' | '\n'));
    Some(match above {
        // The line goes with the backslash before it, so that its own backslash, if it has one, takes that place.
        Some(above) if above.ends_with('\\') && (ends_line || next.starts_with(['"', '\''])) => {
            above
                .trim_end_matches('\\')
                .trim_end_matches([' ', '\t'])
                .len()..end
        }
        Some(above) if ends_line => above.len()..text.len() - next.trim_start_matches('\\').len(),
        None if on_line.len() < before.len() && !on_line.is_empty() => on_line.len()..end,
        _ => start..text.len() - next.len(),
    })
}
