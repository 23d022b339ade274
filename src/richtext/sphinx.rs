//! The links and roles of reStructuredText and MyST, rewritten as the markdown that the rest of the parser reads.

use crate::model::head;

/// Each role, and the sign that its target takes.
const ROLES: [(&str, &str); 9] = [
    ("pr", "#"),
    ("pull", "#"),
    ("ghpull", "#"),
    ("issue", "#"),
    ("ghissue", "#"),
    ("ticket", "#"),
    ("gh", "#"),
    ("user", "@"),
    ("ghuser", "@"),
];
const LONGEST_TARGET: usize = 400;

pub fn to_markdown(text: String) -> String {
    let (mut markdown, mut done) = (String::new(), 0);
    for at in memchr::memchr_iter(b'`', text.as_bytes()) {
        if at >= done
            && let Some((inner, after)) = head(&text[at + 1..], LONGEST_TARGET).split_once('`')
            && let Some((before, rewritten, skipped)) = rewrite(&text[done..at], inner, after)
        {
            markdown.extend([before, &rewritten]);
            done = at + inner.len() + 2 + skipped;
        }
    }
    if done == 0 {
        text
    } else {
        markdown + &text[done..]
    }
}

/// For text in backticks: what stays of `before`, what takes its place, and how much of `after` goes with it.
fn rewrite<'a>(before: &'a str, inner: &str, after: &str) -> Option<(&'a str, String, usize)> {
    if after.starts_with('_') {
        let (text, url) = inner
            .strip_suffix('>')?
            .rsplit_once('<')
            .filter(|(_, url)| url.starts_with("http"))?;
        let is_spaced = text.ends_with(char::is_whitespace);
        return is_spaced.then(|| {
            (
                before,
                format!("[{}]({url})", text.trim_end()),
                if after.starts_with("__") { 2 } else { 1 },
            )
        });
    }
    let (before, opener) = [(':', ':'), ('}', '{')]
        .iter()
        .find_map(|&(closer, opener)| Some((before.strip_suffix(closer)?, opener)))?;
    ROLES.iter().find_map(|(role, sign)| {
        Some((
            before.strip_suffix(role)?.strip_suffix(opener)?,
            [sign, inner].concat(),
            0,
        ))
    })
}

/// `.. _name: address`, which only gives a link its target.
pub fn is_target(line: &str) -> bool {
    line.strip_prefix(".. _")
        .is_some_and(|rest| rest.ends_with(':') || rest.contains(": http"))
}
