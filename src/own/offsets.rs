//! Where each character of a string's text is in the file. Quotes, escapes and indentation make the two differ.

/// How a string is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    /// `|`
    Literal,
    /// `>`
    Folded,
    /// Lines that are not YAML, such as those of a script.
    Raw,
}

/// The offsets in the text and in the source at which the distance between them changes.
pub struct Offsets(Vec<(usize, usize)>);

impl Offsets {
    /// Only white space is ever folded, added or dropped, so the other characters of the two correspond one to one.
    pub fn align(text: &str, source: &str, style: Style) -> Self {
        let mut steps = vec![(0, 0)];
        let mut at = 0;
        for (offset, c) in text.char_indices().chain([(text.len(), ' ')]) {
            let is_space = c.is_ascii_whitespace();
            while !is_space && let (length, true) = next_unit(&source[at..], style) {
                at += length;
            }
            if steps
                .last()
                .is_none_or(|&(text_at, source_at)| at + text_at != offset + source_at)
            {
                steps.push((offset, at));
            }
            let (length, is_source_space) = next_unit(&source[at..], style);
            if is_source_space == is_space {
                at += length;
            }
        }
        Self(steps)
    }

    pub fn in_source(&self, offset: usize) -> usize {
        let (text_at, source_at) =
            self.0[self.0.partition_point(|&(text_at, _)| text_at <= offset) - 1];
        source_at + offset - text_at
    }
}

/// The length of the character or escape that starts `source`, and whether it stands for white space.
fn next_unit(source: &str, style: Style) -> (usize, bool) {
    let (length, is_space) = match (source.as_bytes(), style) {
        ([b'\r', b'\n', ..], _) => (2, true),
        ([b'\'', b'\'', ..], Style::SingleQuoted) => (2, false),
        (
            [
                b'\\',
                b'u',
                b'd' | b'D',
                b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
                ..,
            ],
            Style::DoubleQuoted,
        ) => (12, false),
        ([b'\\', escape, ..], Style::DoubleQuoted) => match escape {
            b'x' => (4, false),
            b'u' => (6, false),
            b'U' => (10, false),
            _ => (2, b"ntrf".contains(escape) || escape.is_ascii_whitespace()),
        },
        _ => source
            .chars()
            .next()
            .map_or((0, false), |c| (c.len_utf8(), c.is_ascii_whitespace())),
    };
    (crate::model::head(source, length).len(), is_space)
}
