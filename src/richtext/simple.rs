//! A shortcut to a note's plain text. Most notes are one line with no markup but code spans and links, and starting
//! a parser costs more than reading them.

use super::parsed::Plain;
use super::tag::is_safe_url;
use crate::limits;

/// Bytes that can open markup or end a line.
const IS_SPECIAL: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(
            byte as u8,
            ..b' ' | b'`' | b'[' | b'_' | b'*' | b'<' | b'&' | b'~' | b'\\'
        );
        byte += 1;
    }
    table
};

/// `None` unless the parser is sure to give the same.
pub fn read(markdown: &str) -> Option<Plain> {
    let opens_paragraph =
        markdown.starts_with(|c: char| c.is_ascii_alphabetic() || c == '`' || c == '[');
    if !opens_paragraph
        || markdown.ends_with(char::is_whitespace)
        || markdown.len() > limits::MARKDOWN_CHUNK_BYTES
    {
        return None;
    }
    let (mut plain, mut rest) = (
        Plain {
            text: String::with_capacity(markdown.len()),
            ..Plain::default()
        },
        markdown,
    );
    while let Some(at) = rest.bytes().position(is_special) {
        let (before, after) = (&rest[..at], rest.get(at + 1..)?);
        plain.text.push_str(before);
        rest = match rest.as_bytes()[at] {
            b'`' => code(after, &mut plain)?,
            b'[' if !before.ends_with('!') => bracketed(after, &mut plain)?,
            // Inside a word, it opens no emphasis.
            b'_' if before.ends_with(|c: char| c.is_ascii_alphanumeric()) => {
                plain.text.push('_');
                after
            }
            _ => return None,
        };
    }
    plain.text.push_str(rest);
    Some(plain)
}

fn is_special(byte: u8) -> bool {
    IS_SPECIAL[usize::from(byte)]
}

/// Reads up to the closing backtick, and returns what follows it.
fn code<'a>(markdown: &'a str, plain: &mut Plain) -> Option<&'a str> {
    let (code, after) = markdown.split_at(
        markdown
            .bytes()
            .position(|byte| byte == b'`' || byte < b' ')?,
    );
    let rest = after
        .strip_prefix('`')
        .filter(|rest| !rest.starts_with('`'))?;
    (!code.is_empty() && !code.starts_with(' ')).then_some(())?;
    plain
        .code
        .push(plain.text.len()..plain.text.len() + code.len());
    plain.text.push_str(code);
    Some(rest)
}

/// Reads a link, or brackets that are only text, and returns what follows.
fn bracketed<'a>(markdown: &'a str, plain: &mut Plain) -> Option<&'a str> {
    let (text, after) = markdown.split_at(
        markdown
            .bytes()
            .position(|byte| byte == b']' || is_special(byte))?,
    );
    let after = after
        .strip_prefix(']')
        .filter(|_| !text.is_empty() && !text.starts_with(char::is_whitespace))?;
    let Some(target) = after.strip_prefix('(') else {
        plain.text.extend(["[", text, "]"]);
        return Some(after).filter(|after| !after.starts_with([':', '[']));
    };
    let ends_address =
        |byte: u8| matches!(byte, b' ' | b'(' | b')' | 0x7f) || (is_special(byte) && byte != b'_');
    let (url, after) = target.split_at(target.bytes().position(ends_address)?);
    plain
        .links
        .push((plain.text.len()..plain.text.len() + text.len(), url.into()));
    plain.text.push_str(text);
    after.strip_prefix(')').filter(|_| is_safe_url(url))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::parsed::parsed;
    use super::*;

    #[test]
    fn ordinary_notes_take_the_shortcut() {
        let note = "[cli] `--max_<n>` reads tide_table, see [v1 → v2](https://a.example/x_y)";
        assert_eq!(read(note), Some(parsed(note)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_shortcut_agrees_with_the_parser(
            markdown in r#"[a`\[]([ab1é``__  .|#>!\[\]():"-]|\[a\]|a\]\(http://a|\]\(http://a\)|`[*<&\\\n]`){0,9}"#,
        ) {
            if let Some(quick) = read(&markdown) {
                prop_assert_eq!(quick, parsed(&markdown));
            }
        }
    }
}
