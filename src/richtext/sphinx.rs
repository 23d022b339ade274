//! The links and roles of reStructuredText and MyST, rewritten as the markdown that the rest of the parser reads.

use crate::model::{head, tail};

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
const LONGEST_ROLE: usize = 40;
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

/// Any other role becomes a code span, and a reference to a target its text. `None` if there is neither.
pub fn without_roles(text: &str) -> Option<String> {
    if !text.contains(":`") && !text.contains("}`") && !text.contains("`_") {
        return None;
    }
    let parts: Vec<&str> = text.split('`').collect();
    let mut markdown = parts[0].to_owned();
    for pair in parts[1..].chunks(2) {
        let [inner, after] = *pair else { return None };
        if let Some(start) = role_start(&markdown) {
            markdown.truncate(start);
            let label = inner
                .split(" <")
                .next()
                .unwrap_or(inner)
                .trim_start_matches(['~', '!']);
            markdown.extend(["`", label, "`", after]);
        } else if let Some(after) = after.strip_prefix('_').filter(|after| {
            !after.starts_with(char::is_alphanumeric)
                && !markdown.ends_with('_')
                && !inner.is_empty()
        }) {
            markdown.extend([inner, after.trim_start_matches('_')]);
        } else {
            markdown.extend(["`", inner, "`", after]);
        }
    }
    Some(markdown).filter(|markdown| markdown != text)
}

/// Where the `:py:func:` or `{func}` that ends the text starts.
fn role_start(text: &str) -> Option<usize> {
    let word = tail(text, LONGEST_ROLE).rsplit([' ', '\n', '(']).next()?;
    let name = [(':', ':'), ('{', '}')]
        .iter()
        .find_map(|&(opener, closer)| word.strip_prefix(opener)?.strip_suffix(closer))?;
    let is_name = !name.is_empty()
        && name
            .bytes()
            .all(|b| b.is_ascii_lowercase() || b":-".contains(&b));
    is_name.then(|| text.len() - word.len())
}

/// `.. _name: address`, which only gives a link its target.
pub fn is_target(line: &str) -> bool {
    line.strip_prefix(".. _")
        .is_some_and(|rest| rest.ends_with(':') || rest.contains(": http"))
}
