//! One credit, and the ways in which it is written.

use crate::model::{Citation, Note, Pr, tail};
use crate::richtext::is_safe_url;

/// What stands before the number in the address of a pull request or issue.
const PR_PATHS: [&str; 6] = [
    "/pull/",
    "/issues/",
    "/merge_requests/",
    "/pulls/",
    "/issue/",
    "/pull-requests/",
];
const PROFILE_HOSTS: [&str; 4] = [
    "github.com/",
    "gitlab.com/",
    "codeberg.org/",
    "www.github.com/",
];
pub const LONGEST_CREDIT: usize = 300;
/// Credits read at each end of a note; more are read as part of its text.
pub const MOST_CREDITS: usize = 64;

#[derive(Debug)]
pub enum Credit {
    Pr(Pr),
    Author(String),
    Commit(Citation),
}

impl Credit {
    pub fn add_to(self, note: &mut Note) {
        match self {
            _ if note.prs.len() + note.authors.len() + note.citations.len() > 4 * MOST_CREDITS => {}
            Self::Pr(pr) if !note.prs.iter().any(|known| known.number == pr.number) => {
                note.prs.push(pr)
            }
            Self::Author(author) if !note.authors.contains(&author) => note.authors.push(author),
            Self::Commit(commit) if !note.citations.contains(&commit) => {
                note.citations.push(commit)
            }
            _ => {}
        }
    }
}

/// The credit that ends this markdown, and the markdown before it.
pub fn take_last(markdown: &str) -> Option<(&str, Credit)> {
    let end = tail(markdown, LONGEST_CREDIT);
    let before = |length: usize| &markdown[..markdown.len() - length];
    if let Some(inner) = end.strip_suffix(')') {
        let opening = memchr::memrchr(b'(', inner.as_bytes())?;
        let (start, url) = (inner[..opening].strip_suffix(']')?, &inner[opening + 1..]);
        let text = &start[memchr::memrchr(b'[', start.as_bytes())? + 1..];
        return Some((
            before(text.len() + url.len() + 4),
            of_short_link(text, url).filter(|_| !url.contains(')'))?,
        ));
    }
    if let Some((start, url)) = end
        .strip_suffix('>')
        .and_then(|inner| inner.rsplit_once('<'))
    {
        return Some((
            before(end.len() - start.len()),
            of_word(url).filter(|_| url.starts_with("http"))?,
        ));
    }
    let unsuffixed = end.strip_suffix("[bot]").unwrap_or(end);
    let word = unsuffixed.rsplit([' ', '\n', '(', '[', ',']).next()?;
    let rest = before(word.len() + end.len() - unsuffixed.len());
    // The address of a link whose text is part of the sentence is no credit by itself.
    Some((rest, of_word(word).filter(|_| !rest.ends_with("]("))?))
}

pub fn ends_with_credit(line: &str) -> bool {
    line.ends_with(']')
        || take_last(line)
            .or_else(|| take_last(line.trim_end_matches([')', '.'])))
            .is_some()
}

pub fn cites_pr(markdown: &str) -> bool {
    let bytes = markdown.as_bytes();
    let mut before_number = memchr::memchr2_iter(b'#', b'/', bytes)
        .filter(|&at| bytes.get(at + 1).is_some_and(u8::is_ascii_digit));
    before_number.any(|at| {
        PR_PATHS
            .iter()
            .chain(&[" #", "(#", "[#"])
            .any(|marker| markdown[..=at].ends_with(marker))
    })
}

/// A link whose text is itself only a reference, and so can go without changing the sentence.
pub fn of_short_link(text: &str, url: &str) -> Option<Credit> {
    let text = text.trim_matches(['`', '*', '\\']);
    let credit =
        of_link(text, url).or_else(|| of_word(text).filter(|_| text.starts_with(['#', '@'])))?;
    let is_reference = match &credit {
        Credit::Pr(_) => {
            let prefix = text.trim_end_matches(|c: char| c.is_ascii_digit());
            let word = prefix.trim_end_matches(['#', '!', '-', ' ']);
            prefix.len() < text.len()
                && (word.is_empty()
                    || ["pr", "gh", "issue", "mr"]
                        .iter()
                        .any(|known| known.eq_ignore_ascii_case(word)))
        }
        Credit::Commit(commit) => text.starts_with(&commit.label) || text == "commit",
        Credit::Author(_) => true,
    };
    is_reference.then_some(credit)
}

pub fn of_link(text: &str, url: &str) -> Option<Credit> {
    let path = &url[..memchr::memchr2(b'#', b'?', url.as_bytes()).unwrap_or(url.len())];
    let path = path
        .strip_suffix("/files")
        .or(path.strip_suffix('/'))
        .unwrap_or(path);
    let (address, last) = path.split_at(memchr::memrchr(b'/', path.as_bytes())? + 1);
    if PR_PATHS.iter().any(|pr_path| address.ends_with(pr_path)) {
        let address = if is_safe_url(address) {
            address.into()
        } else {
            String::new()
        };
        return Some(Credit::Pr(Pr {
            number: number(last)?,
            address,
        }));
    }
    if address.ends_with("/commit/")
        && last.len() >= 7
        && last.bytes().all(|b| b.is_ascii_hexdigit())
        && is_safe_url(url)
    {
        return Some(Credit::Commit(Citation {
            label: last[..7].into(),
            url: url.into(),
        }));
    }
    let is_profile = address
        .strip_prefix("https://")
        .or(address.strip_prefix("http://"))
        .is_some_and(|host| PROFILE_HOSTS.contains(&host));
    let login = text
        .strip_prefix('@')
        .or(Some(text).filter(|text| is_profile && text.eq_ignore_ascii_case(last)))?;
    author(login).filter(|_| is_profile || address.ends_with("/apps/"))
}

pub fn of_word(word: &str) -> Option<Credit> {
    match word.as_bytes().first()? {
        b'@' => author(&word[1..]),
        b'#' | b'!' | b'G' | b'g' | b'P' => {
            let digits = ["#", "!", "GH-", "gh-", "GH#", "PR#"]
                .iter()
                .find_map(|prefix| word.strip_prefix(prefix))?;
            Some(Credit::Pr(Pr {
                number: number(digits)?,
                address: String::new(),
            }))
        }
        b'h' => of_link("", word).filter(|credit| matches!(credit, Credit::Pr(_))),
        _ => None,
    }
}

fn number(digits: &str) -> Option<u32> {
    digits
        .parse()
        .ok()
        .filter(|_| !digits.starts_with(['0', '+']))
}

fn author(login: &str) -> Option<Credit> {
    let name = login.strip_suffix("[bot]").unwrap_or(login);
    let is_login = (1..=39).contains(&name.len())
        && name
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_');
    is_login.then(|| Credit::Author(name.into()))
}
