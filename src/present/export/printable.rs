//! Keeps a user's text from steering the terminal that it is printed in.

use std::borrow::Cow;

/// Control codes, and the marks that turn the direction of the text after them.
pub fn steers_terminal(c: char) -> bool {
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
