//! One line of a file, and what it could start.

use crate::model::LineSpan;

const TAB_WIDTH: usize = 4;
/// What browsers and word processors put on the clipboard for list items.
const TYPOGRAPHIC_BULLETS: [char; 9] = ['•', '◦', '▪', '‣', '·', '●', '○', '■', '–'];

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Without the white space around it.
    pub text: &'a str,
    pub indent: usize,
    /// The first line is 1.
    pub number: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Fence {
    marker: u8,
    length: usize,
}

/// The same as splitting at `\n`, with a faster search.
pub fn untrimmed(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

pub fn split(text: &str) -> Vec<Line<'_>> {
    each(text).collect()
}

pub fn each(text: &str) -> impl Iterator<Item = Line<'_>> {
    untrimmed(text).zip(1..).map(|(raw, number)| {
        let margin = raw.bytes().take_while(|b| matches!(b, b' ' | b'\t'));
        let indent = margin.fold(0, |column, b| {
            if b == b' ' {
                column + 1
            } else {
                (column / TAB_WIDTH + 1) * TAB_WIDTH
            }
        });
        Line {
            text: raw.trim_ascii(),
            indent,
            number,
        }
    })
}

pub fn span(lines: &[Line<'_>]) -> LineSpan {
    LineSpan {
        first: lines.first().map_or(0, |line| line.number),
        last: lines.last().map_or(0, |line| line.number),
    }
}

/// How a code block ends.
pub enum FenceEnd {
    /// After this many lines, the closing one included.
    Closed(usize),
    /// Another block opens this many lines on, so its own closer was forgotten.
    Reopened(usize),
    Never,
}

/// `lines` are those below the fence.
pub fn fence_end(lines: &[Line<'_>], fence: Fence) -> FenceEnd {
    let is_like_it = |line: &Line<'_>| {
        line.opens_fence()
            .is_some_and(|other| other.marker == fence.marker && other.length >= fence.length)
    };
    match lines
        .iter()
        .position(|line| line.closes(fence) || is_like_it(line))
    {
        Some(at) if lines[at].closes(fence) => FenceEnd::Closed(at + 1),
        Some(at) => FenceEnd::Reopened(at),
        None => FenceEnd::Never,
    }
}

/// Appends lines as markdown, shifted left by `margin` columns, each after a line end.
pub fn write(markdown: &mut String, lines: &[Line<'_>], margin: usize) {
    // Markdown sees no list that starts four columns in, as one indented by a tab does; such a list is moved left.
    let (mut list_start, mut fence) = (None::<usize>, None::<Fence>);
    for line in lines {
        markdown.push('\n');
        if line.is_blank() {
            continue;
        }
        let indent = line.indent.saturating_sub(margin);
        list_start = list_start
            .filter(|&start| indent >= start.max(1))
            .or(line.bullet().filter(|_| fence.is_none()).map(|_| indent));
        let was_code = fence.is_some();
        fence = fence.map_or_else(
            || line.opens_fence(),
            |open| Some(open).filter(|&open| !line.closes(open)),
        );
        markdown.extend(std::iter::repeat_n(
            ' ',
            indent - list_start.filter(|&start| start >= TAB_WIDTH).unwrap_or(0),
        ));
        // Generators put a bullet before lines that already have one; browsers copy bullets that markdown lacks.
        match line.bullet() {
            Some(rest)
                if !was_code
                    && (line.text.starts_with(TYPOGRAPHIC_BULLETS) || rest.starts_with("- ")) =>
            {
                markdown.push_str("- ");
                markdown.push_str(rest.strip_prefix("- ").unwrap_or(rest));
            }
            _ => markdown.push_str(line.text),
        }
    }
}

/// Lines as markdown of their own, at the left margin.
pub fn to_markdown(lines: &[Line<'_>]) -> String {
    let mut markdown = String::new();
    write(
        &mut markdown,
        lines,
        lines.first().map_or(0, |line| line.indent),
    );
    markdown.trim().to_owned()
}

impl<'a> Line<'a> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// The text after a list marker.
    pub fn bullet(&self) -> Option<&'a str> {
        let rest = match self.text.as_bytes().first()? {
            b'-' | b'*' | b'+' => &self.text[1..],
            b'0'..=b'9' => {
                let digits = self
                    .text
                    .bytes()
                    .take(3)
                    .take_while(u8::is_ascii_digit)
                    .count();
                self.text[digits..]
                    .strip_prefix(['.', ')'])
                    .filter(|rest| !rest.is_empty())?
            }
            0x80.. => {
                return self
                    .text
                    .strip_prefix(TYPOGRAPHIC_BULLETS)
                    .map(str::trim_start);
            }
            _ => return None,
        };
        ((rest.is_empty() || rest.starts_with([' ', '\t'])) && !self.is_rule())
            .then(|| rest.trim_start())
    }

    /// The level and text of a `#` heading.
    pub fn heading(&self) -> Option<(u8, &'a str)> {
        let rest = self.text.trim_start_matches('#');
        let level = u8::try_from(self.text.len() - rest.len()).ok()?;
        // GitHub once took "##1.0.0" for a heading, and old files still have it; "#12" is an issue.
        let spaced = rest.is_empty() || rest.starts_with([' ', '\t']) || level > 1;
        ((1..=6).contains(&level) && spaced).then(|| {
            let unclosed = rest.trim_end_matches('#');
            (
                level,
                if unclosed.ends_with(' ') {
                    unclosed
                } else {
                    rest
                }
                .trim(),
            )
        })
    }

    /// The level and text of a `==` heading, as AsciiDoc, RDoc and wikis write it.
    pub fn equals_heading(&self) -> Option<(u8, &'a str)> {
        let rest = self.text.trim_start_matches('=');
        let level = u8::try_from(self.text.len() - rest.len()).ok()?;
        let text = rest.strip_prefix(' ')?.trim_matches(['=', ' ']);
        ((1..=6).contains(&level) && self.indent == 0 && !text.is_empty()).then_some((level, text))
    }

    /// The level of the heading that this line underlines. `~` and `^` come from reStructuredText.
    pub fn underlines(&self, title: &Line<'_>) -> Option<u8> {
        let marker = *self.text.as_bytes().first()?;
        let level = match marker {
            b'=' => 1,
            b'-' => 2,
            b'~' | b'^' | b'+' if self.text.len() > 3 && self.text.len() >= title.text.len() => 3,
            _ => return None,
        };
        (self.text.len() > 1 && self.text.bytes().all(|b| b == marker)).then_some(level)
    }

    pub fn is_rule(&self) -> bool {
        let bytes = self.text.as_bytes();
        bytes.len() >= 3
            && b"-*_=".contains(&bytes[0])
            && bytes.iter().all(|&b| b == bytes[0] || b == b' ')
    }

    pub fn opens_fence(&self) -> Option<Fence> {
        let marker = *self
            .text
            .as_bytes()
            .first()
            .filter(|b| matches!(b, b'`' | b'~'))?;
        let length = self.text.bytes().take_while(|&b| b == marker).count();
        (length >= 3 && !self.text[length..].contains('`')).then_some(Fence { marker, length })
    }

    /// Unlike in CommonMark, credits may follow the closing fence.
    pub fn closes(&self, fence: Fence) -> bool {
        let length = self.text.bytes().take_while(|&b| b == fence.marker).count();
        let rest = self.text[length..].trim_start();
        length >= fence.length && (rest.is_empty() || rest.starts_with('('))
    }

    /// The `--- | ---` line under a table's header.
    pub fn is_table_rule(&self) -> bool {
        self.text.bytes().all(|b| b"|-: \t".contains(&b))
            && self.text.contains('|')
            && self.text.contains('-')
    }
}
