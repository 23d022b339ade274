//! A list item: where it ends, and whether it is one note or a topic with notes below it.

use super::references::References;
use crate::classify::{self, vocabulary};
use crate::credits::trailer;
use crate::richtext::lines::{self, Fence, FenceEnd, Line};
use crate::{credits, richtext};

const LONGEST_TOPIC_WORDS: usize = 4;
const LONGEST_TOPIC_BYTES: usize = 200;
/// How far a fence at the margin is followed in search of its end.
const LONGEST_STRAY_FENCE: usize = 300;

/// How many lines the item at the start of `lines` takes.
///
/// `drifted` carries one fact from item to item: generated urgent notes indent all but the first entry further, so
/// there only a trailer tells a sibling from a sub-bullet.
pub fn extent(lines: &[Line<'_>], drifted: &mut bool, interrupts: &dyn Fn(usize) -> bool) -> usize {
    let (margin, was_drifted) = (lines[0].indent, std::mem::take(drifted));
    let mut fence: Option<Fence> = lines[0]
        .bullet()
        .and_then(|text| Line { text, ..lines[0] }.opens_fence());
    let (mut last, mut at) = (0, 1);
    while let Some(line) = lines.get(at) {
        if line.is_blank() {
            at += 1;
            continue;
        }
        let inside = line.indent > margin || (was_drifted && line.indent == margin);
        let after_blank = at > last + 1;
        let credited = || trailer::ends(lines[last].text);
        if line.heading().is_some() && (!inside || line.indent < 2) {
            break;
        } else if line.bullet().is_some() {
            let ambiguous = margin > 0 && line.indent <= margin + 1 && inside;
            if ambiguous && credited() {
                *drifted = true;
                break;
            } else if !inside || (line.indent == 1 && fence.is_none()) {
                break;
            }
        } else if let Some(open) = fence {
            fence = fence.filter(|_| !line.closes(open));
        } else if let Some(open) = line.opens_fence() {
            match lines::fence_end(
                &lines[at + 1..lines.len().min(at + 1 + LONGEST_STRAY_FENCE)],
                open,
            ) {
                _ if inside => fence = Some(open),
                // Code at the margin still belongs to the note above it.
                FenceEnd::Closed(length) => at += length,
                FenceEnd::Reopened(_) | FenceEnd::Never => break,
            }
        } else {
            let has_left = !inside && (after_blank || interrupts(at));
            let is_another_notes_trailer =
                after_blank && trailer::is_whole(line.text) && credited();
            if has_left || is_another_notes_trailer {
                break;
            }
        }
        last = at;
        at += 1;
    }
    last + 1
}

/// The item's own markdown, without its bullet.
pub fn to_markdown(lines: &[Line<'_>]) -> String {
    let first = lines[0].bullet().unwrap_or(lines[0].text);
    let mut markdown = first.strip_prefix("- ").unwrap_or(first).to_owned();
    let indents = lines[1..]
        .iter()
        .filter(|line| !line.is_blank())
        .map(|line| line.indent);
    lines::write(
        &mut markdown,
        &lines[1..],
        indents
            .filter(|&indent| indent >= lines[0].indent.max(1))
            .min()
            .unwrap_or(0),
    );
    markdown
}

/// An item whose sub-bullets are notes in their own right.
pub struct Subject<'a> {
    pub head: &'a [Line<'a>],
    pub below: &'a [Line<'a>],
    /// Whether the head only names a subject, and so is no note itself.
    pub is_name: bool,
    /// Whether the head says that what follows are breaking changes.
    pub lists_breaking: bool,
    /// A generator repeats the trailer after the last line of a note that had one already. Such an item is one note.
    pub repeats_trailer: bool,
    /// Whether it is a name only because its words label notes, as "Fixes and small changes" does.
    pub is_long_label: bool,
}

pub fn as_topic<'a>(lines: &'a [Line<'a>], references: &References<'_>) -> Option<Subject<'a>> {
    let first_child = 1 + lines[1..].iter().position(|line| line.bullet().is_some())?;
    let (head, below) = lines.split_at(first_child);
    let head = &head[..=head.iter().rposition(|line| !line.is_blank())?];
    if head.iter().any(|line| line.opens_fence().is_some()) {
        return None;
    }
    let count_trailers =
        |lines: &[Line<'_>]| lines.iter().filter(|line| trailer::ends(line.text)).count();
    let (trailers_above, trailers_below) = (count_trailers(head), count_trailers(below));
    // One trailer credits the whole item, whichever of its lines it ends.
    if trailers_above + trailers_below == 1
        && (trailers_above == 1 || below.last().is_some_and(|line| trailer::ends(line.text)))
    {
        return None;
    }
    let repeats_trailer = trailers_below == 1
        && head.iter().any(|line| {
            below
                .last()
                .is_some_and(|last| trailer::is_same(line.text, last.text))
        });
    let markdown = to_markdown(head);
    let head_cites = credits::cites_pr(&references.resolve(&markdown));
    let length = name_length(&markdown).filter(|_| head.len() == 1 && !head_cites);
    let is_name = length.is_some();
    let mut children: Vec<bool> = Vec::new();
    for line in below {
        if line.indent <= below[0].indent && line.bullet().is_some() {
            children.push(false);
        }
        if let Some(cites) = children.last_mut() {
            *cites = *cites || credits::cites_pr(&references.resolve(line.text));
        }
    }
    let citing = children.iter().filter(|&&cites| cites).count();
    let children_stand_alone =
        trailers_below > 0 || (!head_cites && citing >= 2 && citing * 2 >= children.len());
    let lists_breaking = children.len() > 1 && classify::introduces_breaking_list(&markdown);
    (is_name || children_stand_alone || lists_breaking).then_some(Subject {
        head,
        below,
        is_name,
        lists_breaking,
        repeats_trailer,
        is_long_label: length == Some(Length::Long) && !children_stand_alone,
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Length {
    Short,
    Long,
}

/// `None` unless it is a package, module or group name, as opposed to a short sentence with details below it.
fn name_length(markdown: &str) -> Option<Length> {
    if markdown.len() > LONGEST_TOPIC_BYTES || markdown.starts_with('#') {
        return None;
    }
    let text = richtext::plain(markdown).text;
    let words: Vec<&str> = text
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphanumeric))
        .collect();
    let opens_with_verb = words.len() > 1 && vocabulary::is_leading_verb(&words[0].to_lowercase());
    let most = if text.ends_with(':') || markdown.starts_with(['*', '`']) {
        LONGEST_TOPIC_WORDS
    } else {
        2
    };
    match words.len() {
        _ if opens_with_verb || text.ends_with('.') => None,
        count if count <= most => Some(Length::Short),
        count => (count <= LONGEST_TOPIC_WORDS && vocabulary::read(&text).is_pure)
            .then_some(Length::Long),
    }
}
