//! A repository's changelog and releases.

use serde_json::Value;

use super::exchange::{
    Ask, Failure, GITHUB_API, GITHUB_RAW, Replies, Stop, optional, or_else_later, segment,
};
use super::wanted::read_notes;
use crate::model::{FetchError, Source, Version};

/// Commonest first.
pub const CHANGELOG_NAMES: [&str; 12] = [
    "CHANGELOG.md",
    "CHANGES.md",
    "History.md",
    "HISTORY.md",
    "RELEASES.md",
    "CHANGES.rst",
    "CHANGELOG.rst",
    "changelog.md",
    "RELEASE-NOTES.md",
    "NEWS.md",
    "HISTORY.rst",
    "CHANGELOG",
];
/// GitHub lists 1,000 releases at most.
const MOST_PAGES: usize = 10;
const RELEASE_FIELDS: [&str; 7] = [
    "tag_name",
    "name",
    "body",
    "html_url",
    "published_at",
    "draft",
    "prerelease",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repository {
    pub owner: String,
    pub name: String,
}

impl Repository {
    /// From `owner/name`, or any address of it. The rest of the address comes with it.
    pub fn parse(address: &str) -> Option<(Self, &str)> {
        let path = address
            .split_once("github.com")
            .map_or(address, |(_, path)| path.trim_start_matches([':', '/']));
        let mut parts = path.split(['#', '?']).next()?.splitn(3, '/');
        let is_name = |part: &&str| {
            !part.trim_matches('.').is_empty()
                && part
                    .bytes()
                    .all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b))
        };
        let owner = parts
            .next()
            .filter(is_name)
            .filter(|owner| !owner.contains('.'))?;
        let name = parts.next().filter(is_name)?.trim_end_matches(".git");
        Some((
            Self {
                owner: owner.into(),
                name: name.into(),
            },
            parts.next().unwrap_or_default(),
        ))
    }

    /// Reads the address of a repository's front page or of its list of releases.
    pub fn of_page(address: &str) -> Option<Self> {
        let path = address
            .strip_prefix("https://github.com/")
            .or(address.strip_prefix("https://www.github.com/"))?;
        Self::parse(path)
            .filter(|(_, rest)| matches!(rest.trim_end_matches('/'), "" | "releases"))
            .map(|(repository, _)| repository)
    }

    pub fn path(&self) -> String {
        format!("{}/{}", self.owner, self.name)
    }

    pub fn file<'a>(&self, replies: &'a Replies, path: &str) -> Result<Option<&'a str>, Stop> {
        Ok(optional(replies.get(&Ask::get(self.file_address(path))))?
            .map(|reply| reply.body.as_str()))
    }

    pub fn changelog(&self, replies: &Replies, path: &str) -> Result<Option<Source>, Stop> {
        Ok(self
            .file(replies, path)?
            .and_then(|text| read_notes(&self.file_address(path), text.into())))
    }

    fn file_address(&self, path: &str) -> String {
        let path: Vec<String> = path.split('/').map(segment).collect();
        format!(
            "https://{GITHUB_RAW}/{}/HEAD/{}",
            self.path(),
            path.join("/")
        )
    }

    /// Reads page after page into `found`, until `is_enough` says so of a page and its number.
    pub fn releases(
        &self,
        replies: &Replies,
        found: &mut Option<Source>,
        is_enough: impl Fn(Source, usize) -> bool,
    ) -> Result<(), Stop> {
        let mut lines = Vec::new();
        let outcome = self.pages(replies, &mut lines, is_enough);
        if !matches!(outcome, Err(Stop::Needs(_))) {
            *found = self.source(&lines);
        }
        outcome
    }

    fn pages(
        &self,
        replies: &Replies,
        lines: &mut Vec<String>,
        is_enough: impl Fn(Source, usize) -> bool,
    ) -> Result<(), Stop> {
        for number in 1..=MOST_PAGES {
            let ask = Ask::get(format!(
                "https://{GITHUB_API}/repos/{}/releases?per_page=100&page={number}",
                self.path()
            ));
            let page: Vec<Value> = match replies.json(&ask) {
                Err(Stop::Failed(failure)) if failure.error == FetchError::Status(422) => break,
                page => page?,
            };
            let page: Vec<String> = page
                .iter()
                .map(|release| {
                    Value::from_iter(
                        RELEASE_FIELDS
                            .iter()
                            .filter_map(|&key| Some((key, release.get(key)?.clone()))),
                    )
                    .to_string()
                })
                .collect();
            let is_last = !replies.get(&ask)?.headers.has_next_page
                || self
                    .source(&page)
                    .is_none_or(|source| is_enough(source, number));
            lines.extend(page);
            if is_last {
                break;
            }
        }
        Ok(())
    }

    /// With a line for each release, so that a note's source line is its own release.
    fn source(&self, releases: &[String]) -> Option<Source> {
        read_notes(
            &format!("{} releases", self.name),
            format!("[{}]", releases.join(",\n")),
        )
    }
}

/// Finds its changelog if that reaches `from`, and otherwise its releases back to there.
pub fn notes_of(
    repository: &Repository,
    from: Option<&Version>,
    replies: &Replies,
    found: &mut Option<Source>,
) -> Result<(), Stop> {
    let mut raw_failure = None;
    for name in CHANGELOG_NAMES {
        let Some(file) = or_else_later(repository.changelog(replies, name), &mut raw_failure)?
        else {
            break;
        };
        let Some(changelog) = file else { continue };
        let versions = || changelog.releases.iter().map(|release| &release.version);
        let stops_short = from.is_some_and(|from| {
            versions().all(|version| version > from) || versions().all(|version| version < from)
        });
        let is_stub = changelog.releases.is_empty() || changelog.points_to_releases.is_some();
        *found = Some(changelog);
        if is_stub || stops_short {
            break;
        }
        return Ok(());
    }
    match (
        releases_back_to(repository, from, replies, found),
        raw_failure,
    ) {
        (Err(Stop::Failed(_)), Some(failure)) => Err(Stop::Failed(failure)),
        (outcome, _) => outcome,
    }
}

pub fn releases_back_to(
    repository: &Repository,
    from: Option<&Version>,
    replies: &Replies,
    found: &mut Option<Source>,
) -> Result<(), Stop> {
    let mut releases = None;
    let outcome = repository.releases(replies, &mut releases, |page, _| {
        page.releases
            .iter()
            .any(|release| Some(&release.version) == from)
    });
    let reaches_start = |source: &Source| {
        source
            .releases
            .iter()
            .any(|release| Some(&release.version) == from)
    };
    let worth = |source: &Source| {
        (
            reaches_start(source),
            source.points_to_releases.is_none(),
            source.releases.len(),
        )
    };
    *found = found.take().into_iter().chain(releases).max_by_key(worth);
    optional(outcome)?;
    let nothing = Failure {
        repository: Some(repository.path()),
        ..Ask::get(format!("https://{GITHUB_API}/")).failure(FetchError::NotFound)
    };
    found.as_ref().map(drop).ok_or(Stop::Failed(nothing))
}
