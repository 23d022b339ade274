//! Keeps a user's text from steering the terminal that it is printed in.

use std::borrow::Cow;
use std::io::{self, Write};

/// Control codes, and the marks that turn the direction of the text after them.
fn steers_terminal(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t'))
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(steers_terminal) {
        text.replace(steers_terminal, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// Escapes what serde_json leaves as it is. It writes a string's text in whole characters, and nothing else has these.
pub struct JsonEscaper<Out>(pub Out);

impl<Out: Write> Write for JsonEscaper<Out> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for part in str::from_utf8(bytes)
            .map_err(io::Error::other)?
            .split_inclusive(steers_terminal)
        {
            match part
                .chars()
                .next_back()
                .filter(|&last| steers_terminal(last))
            {
                Some(last) => write!(
                    self.0,
                    "{}\\u{:04x}",
                    part.trim_end_matches(last),
                    u32::from(last)
                )?,
                None => self.0.write_all(part.as_bytes())?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
