//! Where a run of paragraphs falls apart into several notes.

use super::date;
use crate::classify::vocabulary;
use crate::credits;
use crate::model::Marks;
use crate::richtext::lines::{Fence, Line};

/// `has_titles` says that a bold paragraph starts a new note, as it does in a section of breaking changes.
pub fn parts<'a>(lines: &'a [Line<'a>], has_titles: bool) -> Vec<&'a [Line<'a>]> {
    let mut fence: Option<Fence> = None;
    let mut starts = vec![0];
    for (at, line) in lines.iter().enumerate() {
        let is_code = fence.is_some();
        fence = fence.map_or_else(
            || line.opens_fence(),
            |open| (!line.closes(open)).then_some(open),
        );
        let is_alone =
            (at == 0 || lines[at - 1].is_blank()) && lines.get(at + 1).is_none_or(Line::is_blank);
        if is_code {
            continue;
        }
        if is_alone && date::is_labelled(line.text) {
            starts.extend([at, at + 1]);
        } else if credits::after_leading_number(line.text).is_some()
            || (at > 0 && lines[at - 1].is_blank() && opens_as_breaking(line))
            || (has_titles && is_alone && is_title(line))
        {
            starts.push(at);
        }
    }
    starts.push(lines.len());
    starts
        .windows(2)
        .filter_map(|pair| trimmed(&lines[pair[0]..pair[1]]))
        .collect()
}

fn opens_as_breaking(line: &Line<'_>) -> bool {
    let label = line.text.trim_start_matches(['*', '_']).split_once(':');
    label.is_some_and(|(label, rest)| {
        rest.len() > 3
            && vocabulary::read(label)
                .marks
                .contains(Marks::ACTION_REQUIRED)
            && vocabulary::read(label).is_pure
    })
}

fn is_title(line: &Line<'_>) -> bool {
    let title = line
        .text
        .strip_prefix("**")
        .and_then(|rest| rest.strip_suffix("**"));
    title.is_some_and(|title| !title.contains("**") && title.split(' ').count() > 2)
}

fn trimmed<'a>(lines: &'a [Line<'a>]) -> Option<&'a [Line<'a>]> {
    let first = lines.iter().position(|line| !line.is_blank())?;
    Some(&lines[first..=lines.iter().rposition(|line| !line.is_blank())?])
}
