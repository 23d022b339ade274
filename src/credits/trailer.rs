//! The credits that a generator appends to a note: `([#123](…), [@login](…)) [SIG Node and Testing]`.

use super::credit::{self, Credit};
use super::teams;
use crate::model::{Marks, Note, tail};
use crate::richtext::lines;

/// Longer than a list of every SIG.
const LONGEST_SIG_LIST: usize = 400;
const MOST_CREDITS: usize = 24;

struct Trailer<'a> {
    before: &'a str,
    /// Last first.
    credits: Vec<Credit>,
    sigs: &'a str,
}

pub fn ends(line: &str) -> bool {
    split(line).is_some()
}

/// Whether two lines end in trailers of one PR.
pub fn is_same(a: &str, b: &str) -> bool {
    let pr = |line: &str| match split(line)?.credits.pop()? {
        Credit::Pr(pr) => Some(pr.number),
        _ => None,
    };
    pr(a).is_some_and(|number| pr(b) == Some(number))
}

/// Whether the line is a trailer without its note.
pub fn is_whole(line: &str) -> bool {
    line.starts_with('(') && split(line).is_some_and(|trailer| trailer.before.is_empty())
}

/// Moves trailers, from whichever lines they end, out of the note's markdown and into its labels.
pub fn strip(note: &mut Note) {
    let whole = std::mem::take(&mut note.markdown);
    let mut kept = String::with_capacity(whole.len() + 1);
    for line in lines::untrimmed(&whole) {
        let Some(trailer) = split(line) else {
            kept.extend([line, "\n"]);
            continue;
        };
        // A note pasted from an older one brings that one's trailer along; the last is the real one.
        kept.extend([
            split(trailer.before).map_or(trailer.before, |older| older.before),
            "\n",
        ]);
        note.marks |= Marks::GENERATED;
        note.sigs.extend(teams::of_list(trailer.sigs));
        trailer
            .credits
            .into_iter()
            .rev()
            .for_each(|credit| credit.add_to(note));
    }
    kept.truncate(kept.trim_end().len());
    note.markdown = if kept.is_empty() { whole } else { kept };
}

fn split(line: &str) -> Option<Trailer<'_>> {
    let (rest, mut sigs) = split_sigs(line);
    let (mut rest, inner_sigs) = split_sigs(rest.trim_end_matches(['.', ' ']).strip_suffix(')')?);
    sigs = if sigs.is_empty() { inner_sigs } else { sigs };
    let mut credits = Vec::new();
    let before = loop {
        rest = rest.trim_end_matches([' ', ',', ';']);
        rest = rest
            .strip_suffix(" and")
            .unwrap_or(rest)
            .trim_end_matches(',');
        if let Some(before) = rest.strip_suffix('(') {
            break before.trim_end();
        }
        let (before, credit) = credit::take_last(rest).filter(|_| credits.len() < MOST_CREDITS)?;
        credits.push(credit);
        rest = before;
    };
    let names_author = credits
        .iter()
        .any(|credit| matches!(credit, Credit::Author(_)));
    let opens_with_pr = matches!(credits.last(), Some(Credit::Pr(_)));
    (opens_with_pr && (names_author || !sigs.is_empty())).then_some(Trailer {
        before,
        credits,
        sigs,
    })
}

/// The text before a closing SIG list, and the list's complete names.
fn split_sigs(line: &str) -> (&str, &str) {
    let end = tail(line, LONGEST_SIG_LIST);
    let opening = (!line.ends_with(')'))
        .then(|| memchr::memrchr(b'[', end.as_bytes()))
        .flatten();
    let list = opening.map(|at| &end[at + 1..]);
    let Some(list) = list.filter(|list| list.starts_with("SIG") || list.starts_with("sig/")) else {
        return (line, "");
    };
    let names = match list.split_once(']') {
        Some((names, "" | ".")) => names,
        Some(_) => return (line, ""),
        // The line was cut off, and its last name with it.
        None => list.rsplit_once(',').map_or("", |(complete, _)| complete),
    };
    (line[..line.len() - list.len() - 1].trim_end(), names)
}
