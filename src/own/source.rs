//! Source code as words, strings and punctuation, without its comments.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme<'t> {
    Word(&'t str),
    /// Without its quotes.
    Text(&'t str),
    Mark(&'t str),
}

/// How a language writes its comments and strings.
pub struct Syntax {
    pub line_comment: &'static str,
    pub has_block_comments: bool,
    /// Longest first, each with whether such a string can span lines.
    pub quotes: &'static [(&'static str, bool)],
}

impl<'t> Lexeme<'t> {
    pub fn text(self) -> &'t str {
        let (Self::Word(text) | Self::Text(text) | Self::Mark(text)) = self;
        text
    }

    pub fn word(self) -> Option<&'t str> {
        if let Self::Word(word) = self {
            Some(word)
        } else {
            None
        }
    }
}

/// Line ends are marks too, since some languages end their statements with them.
pub fn lexemes<'t>(text: &'t str, syntax: &Syntax) -> Vec<Lexeme<'t>> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut lexemes = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let quote = syntax
            .quotes
            .iter()
            .find(|(quote, _)| rest.starts_with(quote));
        let (lexeme, length) = if rest.starts_with(syntax.line_comment) {
            (None, rest.find('\n').unwrap_or(rest.len()))
        } else if syntax.has_block_comments && rest.starts_with("/*") {
            (None, rest.find("*/").map_or(rest.len(), |at| at + 2))
        } else if rest.starts_with("'\"'") {
            (None, 3)
        } else if let Some(&(quote, spans_lines)) = quote {
            let inner = string(&rest[quote.len()..], quote, spans_lines);
            let closing = if rest[quote.len() + inner.len()..].starts_with(quote) {
                quote.len()
            } else {
                0
            };
            (
                Some(Lexeme::Text(inner)),
                quote.len() + inner.len() + closing,
            )
        } else if is_in_word(first) {
            let word = rest.split(|c| !is_in_word(c)).next().unwrap_or(rest);
            (Some(Lexeme::Word(word)), word.len())
        } else {
            let length = if rest.starts_with("::") {
                2
            } else {
                first.len_utf8()
            };
            (
                (first == '\n' || !first.is_whitespace()).then(|| Lexeme::Mark(&rest[..length])),
                length,
            )
        };
        lexemes.extend(lexeme);
        rest = &rest[length..];
    }
    lexemes
}

fn string<'t>(text: &'t str, quote: &str, spans_lines: bool) -> &'t str {
    let mut is_escaped = false;
    let end = text.char_indices().find(|&(at, c)| {
        let was_escaped = is_escaped;
        is_escaped = c == '\\' && !was_escaped;
        !was_escaped && (text[at..].starts_with(quote) || (c == '\n' && !spans_lines))
    });
    &text[..end.map_or(text.len(), |(at, _)| at)]
}
