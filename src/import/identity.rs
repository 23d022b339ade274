//! What a source's name and links say about its project and version.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::input::{File, Input};
use super::{intake, notes};
use crate::known;
use crate::model::{
    Entry, Marks, ProjectName, Release, SkipReason, Source, Version, Warning, head, stable_hash,
    tail,
};

/// Projects move, so only the newest links vote.
const VOTING_LINKS: usize = 60;
/// What follows a repository's address in links to its own work.
const REPOSITORY_PATHS: [&str; 8] = [
    "/-/",
    "/pull/",
    "/issues/",
    "/merge_requests/",
    "/compare/",
    "/commit/",
    "/releases/tag/",
    "/pulls/",
];
/// A linked repository is another project's if Sphinx's roles outnumber its name by this much.
const ROLES_PER_STRAY_NAME: usize = 20;
const STUB_BYTES: usize = 1_000;
const GITHUB_RAW: &str = "https://raw.githubusercontent.com/";

/// A source with the file's name and fingerprint, and no notes yet.
pub fn new_source(file: &File<'_>) -> Source {
    let mut source = Source::named(&display_name(file.name));
    source.folder = folder_of(file.name);
    let path = file.name.replace(['\\', '+'], "/");
    source.folder_path = path
        .rsplit_once('/')
        .filter(|_| source.folder.is_some())
        .unwrap_or_default()
        .0
        .into();
    source.fingerprint = stable_hash(file.text.trim_end().as_bytes(), 0);
    source.warnings.extend(intake::damage_warning(&file.text));
    source
}

/// Fills in the repository and project, and the release of a file that names none inside.
pub fn finish(mut source: Source, file: File<'_>) -> Input {
    let named_version = version_in(&source.name);
    let is_series_file = named_version.as_ref().is_some_and(Version::is_partial)
        && source.name.to_lowercase().starts_with("change");
    if source.releases.is_empty() && !source.entries.is_empty() && !is_series_file {
        release_by_name(&mut source, file.name);
    }
    source.one_series =
        holds_one_series(&source) && (is_series_file || source.conventions.branches_each_series());
    let own = own_repository(&file, &source)
        .or_else(|| repository_of_address(file.name))
        .or_else(|| known::repository_of(&file.text).map(String::from));
    let former = former_repository(&file.text).or_else(|| repository_of_address(file.name));
    let name = |repository: Option<&str>, wording: fn(&Entry) -> u64| {
        repository
            .and_then(linked_project)
            .unwrap_or_else(|| unlinked_project(&source, named_version.is_some(), wording))
    };
    let former = name(former.as_deref(), |entry| {
        entry
            .former
            .as_ref()
            .map_or(entry.wording, |former| former.wording)
    });
    let mut project = name(own.as_deref(), |entry| entry.wording);
    project.former_key = Some(former.key).filter(|key| *key != project.key);
    source.project = project;
    source.points_to_releases = releases_pointer(&file.text);
    source
        .warnings
        .extend(is_cut_off(&source, &file.text).then_some(Warning::CutOff));
    source.repository = own;
    source.text = file.text;
    source.seal();
    Input::Notes(Box::new(source))
}

/// Finishes a source whose format names its repository.
pub fn finish_with_repository(
    mut source: Source,
    file: File<'_>,
    repository: Option<String>,
) -> Input {
    let Some(project) = repository.as_deref().and_then(linked_project) else {
        return finish(source, file);
    };
    source.project = project;
    source.repository = repository;
    source.text = file.text;
    source.seal();
    Input::Notes(Box::new(source))
}

/// Whether the file has the first release that its table of contents lists, and lacks the last.
fn is_cut_off(source: &Source, text: &str) -> bool {
    let contents = source
        .skipped
        .iter()
        .filter(|skipped| skipped.reason == SkipReason::Contents);
    let end = contents
        .map(|skipped| skipped.lines.last)
        .find(|&last| last > 1)
        .unwrap_or(0);
    let mut listed = text.lines().take(end).filter_map(|line| {
        let (before, link) = line.split_once('[')?;
        Some((before.len(), Version::parse(link.split_once("](#")?.0)?))
    });
    // A version further in is a topic of some release, such as that of a dependency.
    let Some((margin, first)) = listed.next() else {
        return false;
    };
    let last = listed.filter(|(indent, _)| *indent == margin).last();
    let has = |version: Version| {
        source
            .releases
            .iter()
            .any(|release| release.version == version)
    };
    has(first) && last.is_some_and(|(_, last)| !has(last))
}

/// A stub says at its top that the notes are on the releases page.
fn releases_pointer(text: &str) -> Option<String> {
    head(text, STUB_BYTES)
        .split("https://github.com/")
        .skip(1)
        .find_map(|address| {
            let address = address
                .split([' ', '\n', ')', '>', '#', '?'])
                .next()?
                .trim_end_matches(['/', '.', ',']);
            address
                .strip_suffix("/releases")
                .filter(|repository| repository.matches('/').count() == 1)
                .map(String::from)
        })
}

fn linked_project(repository: &str) -> Option<ProjectName> {
    let (_, path) = repository.split_once("://")?;
    Some(ProjectName {
        key: path.to_lowercase(),
        title: Some(path.split_once('/').map_or(path, |(_, title)| title).into()),
        former_key: None,
    })
}

/// Notes link to the releases of their dependencies too.
fn names_release(source: &Source, tag: &str) -> bool {
    notes::versioned(tag, false).is_some_and(|(_, version)| {
        source
            .releases
            .iter()
            .any(|release| release.version == version)
    })
}

fn folder_of(path: &str) -> Option<String> {
    let folder = path.rsplit(['/', '\\']).nth(1)?;
    (!path.contains("://") && !matches!(folder, "" | "." | "..")).then(|| folder.into())
}

/// The last part of a path or address; with the version from its folders if it has none of its own.
fn display_name(name: &str) -> String {
    let path = if name.contains("://") {
        name.split(['?', '#']).next().unwrap_or(name)
    } else {
        name
    };
    let last = path
        .trim_end_matches("/raw")
        .replace("%2F", "/")
        .rsplit(['/', '\\'])
        .find(|part| !part.is_empty())
        .unwrap_or(name)
        .to_owned();
    match version_in_path(name) {
        Some(version)
            if name.contains("://")
                && version_in(&last).is_none()
                && last.contains("release-notes") =>
        {
            format!("{last} ({version})")
        }
        _ => last,
    }
}

fn release_by_name(source: &mut Source, path: &str) {
    let from_folder = || version_in_path(path).filter(|_| source.name.contains("release-notes"));
    let Some(mut version) = version_in(&source.name).or_else(from_folder) else {
        return;
    };
    if version.written_numbers() == 2 && source.conventions.branches_each_series() {
        version = Version::parse(&format!("{version}.0")).unwrap_or(version);
    }
    let release = source.releases.push(Release::new(version));
    source
        .entries
        .iter_mut()
        .for_each(|entry| entry.release = Some(release));
}

fn holds_one_series(source: &Source) -> bool {
    let numbered = source
        .releases
        .iter()
        .filter(|release| !release.version.is_unreleased());
    let mut series = numbered.map(|release| release.version.series());
    series
        .next()
        .is_some_and(|first| series.all(|other| other == first))
}

fn repository_of_address(address: &str) -> Option<String> {
    let mut parts = address.strip_prefix(GITHUB_RAW)?.split('/');
    Some(format!(
        "https://github.com/{}/{}",
        parts.next()?,
        parts.next()?
    ))
}

/// Without links, files belong together if their names differ only in a version, or if they end in the same note,
/// as an older and a newer copy of one changelog do.
fn unlinked_project(
    source: &Source,
    name_has_version: bool,
    wording: fn(&Entry) -> u64,
) -> ProjectName {
    if name_has_version {
        let stem = source
            .name
            .split(|c: char| c.is_ascii_digit())
            .next()
            .unwrap_or_default()
            .trim_end_matches(['-', '_', ' ', '.', 'v']);
        return ProjectName {
            key: stem.to_lowercase(),
            title: Some(if stem.is_empty() { "releases" } else { stem }.into()),
            former_key: None,
        };
    }
    let oldest = source
        .releases
        .last()
        .map_or("", |release| release.version.as_str());
    let last = source
        .notes()
        .rfind(|note| !note.marks.contains(Marks::IN_HEADING));
    let key = format!("{oldest} {:x}", last.map_or(0, wording));
    ProjectName {
        key,
        title: None,
        former_key: None,
    }
}

/// Of repositories with as many votes, the one that the file's path names wins, or else the first to be linked.
fn own_repository(file: &File<'_>, source: &Source) -> Option<String> {
    let is_in_path = |repository: &str| {
        file.name
            .split(['/', '\\'])
            .any(|part| part == last_part(repository))
    };
    let (repository, _) = votes(&file.text, Some(&|tag| names_release(source, tag)))
        .into_iter()
        .max_by_key(|&(repository, (count, order))| (count, is_in_path(repository), order))?;
    (!is_stray_link(&file.text, repository)).then(|| repository.into())
}

/// The winner of a vote of all links. Old ids rest on it.
fn former_repository(text: &str) -> Option<String> {
    let (repository, _) = votes(text, None)
        .into_iter()
        .max_by_key(|(_, votes)| *votes)?;
    Some(repository.into())
}

/// For each repository, the count of its links and the place of the first. Without `is_own_tag`, links to other
/// projects' releases and bumps count too.
fn votes<'t>(
    text: &'t str,
    is_own_tag: Option<&dyn Fn(&str) -> bool>,
) -> HashMap<&'t str, (usize, Reverse<usize>)> {
    let mut votes = HashMap::default();
    let links = memchr::memmem::find_iter(text.as_bytes(), "https://").filter_map(|at| {
        let address = head(&text[at..], 200);
        let address = &address[..address
            .bytes()
            .position(|b| !(b.is_ascii_alphanumeric() || b":/.-_".contains(&b)))
            .unwrap_or(address.len())];
        let end = address
            .match_indices('/')
            .skip(4)
            .map(|(at, _)| at)
            .find(|&at| {
                REPOSITORY_PATHS
                    .iter()
                    .any(|path| address[at..].starts_with(path))
            })?;
        // Generated dependency lists compare versions of other projects.
        let is_dependency = text[..at].ends_with("](") && tail(&text[..at], 60).contains('→');
        let is_own = is_own_tag.is_none_or(|is_own_tag| {
            address[end..]
                .strip_prefix("/releases/tag/")
                .is_none_or(is_own_tag)
                && !bumps(&text[..at], &address[..end])
        });
        (is_own && !is_dependency).then(|| &address[..end])
    });
    for (order, repository) in links.take(VOTING_LINKS).enumerate() {
        votes.entry(repository).or_insert((0, Reverse(order))).0 += 1;
    }
    votes
}

fn last_part(repository: &str) -> &str {
    repository.rsplit('/').next().unwrap_or_default()
}

/// A file that cites its own issues by Sphinx's roles spells out links to other projects, which it hardly names otherwise.
fn is_stray_link(text: &str, repository: &str) -> bool {
    let count = |word: &str| memchr::memmem::find_iter(text.as_bytes(), word).count();
    let roles = count(":issue:`") + count(":pr:`");
    roles > 0 && roles >= count(last_part(repository)) * ROLES_PER_STRAY_NAME
}

/// Whether the line that `before` ends in is about a new version of that very repository.
fn bumps(before: &str, repository: &str) -> bool {
    let line = tail(before, 300)
        .rsplit('\n')
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let mut words = line
        .split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_')
        .filter(|word| word.contains(char::is_alphanumeric));
    let name = last_part(repository);
    words.next().is_some_and(|verb| verb.starts_with("bump"))
        && words
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case(name))
}

fn version_in_path(path: &str) -> Option<Version> {
    path.rsplit(['/', '\\']).take(3).find_map(version_in)
}

/// The version in `v1.2.3.md`, `notes-1.2.3-rc.1.txt` or `release-1.27`.
fn version_in(name: &str) -> Option<Version> {
    let stem = name
        .rsplit_once('.')
        .filter(|(_, extension)| extension.bytes().all(|b| b.is_ascii_alphabetic()))
        .map_or(name, |(stem, _)| stem);
    let start = stem
        .char_indices()
        .find(|&(at, c)| {
            c.is_ascii_digit()
                && !stem[..at]
                    .trim_end_matches('v')
                    .ends_with(char::is_alphanumeric)
        })?
        .0;
    let word = stem[start..].split([' ', ')']).next()?;
    let numbers = word
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .next()?;
    let has_stage = ["alpha", "beta", "rc", "next", "pre", "dev"]
        .iter()
        .any(|stage| {
            word[numbers.len()..]
                .trim_start_matches('-')
                .starts_with(stage)
        });
    notes::versioned(
        if has_stage {
            word
        } else {
            numbers.trim_end_matches('.')
        },
        false,
    )
    .map(|(_, version)| version)
}
