//! Finds one package's notes: its repository, then a changelog there, then its releases.

use serde_json::Value;

use super::exchange::{Ask, Replies, Stop, optional, or_else_later, segment};
use super::github::{CHANGELOG_NAMES, Repository};
use super::wanted::{Unnamed, Wanted};
use crate::ecosystems;
use crate::model::{Ecosystem, Looked, Source};

/// Each guess at a name is a request. A transitive package is worth fewer.
const NAMES_FOR_DIRECT: usize = 6;
const NAMES_FOR_TRANSITIVE: usize = 2;
const MONOREPO_FOLDERS: [&str; 3] = ["packages/", "crates/", ""];
/// The search gives up after this many pages of releases that all belong to other packages.
const MOST_FRUITLESS_PAGES: usize = 2;
/// What a repository's name has that its package's lacks.
const DECORATIONS: [&str; 10] = [
    ".js", "-js", ".rs", "-rs", ".py", "-python", "node-", "rust-", "python-", "go-",
];

/// `best` keeps the fullest notes so far.
pub fn find(wanted: &Wanted, replies: &Replies, best: &mut Option<Source>) -> Result<Looked, Stop> {
    let Some((repository, folder)) = repository(wanted, replies)? else {
        return Ok(Looked::NoRepository);
    };
    let looked = Looked::Repository(repository.path());
    // Raw files have a limit of their own, so the releases may be there when those are not.
    let mut raw_failure = None;
    let owns_root = folder.is_none()
        && (is_namesake(wanted, &repository)
            || or_else_later(
                is_root_package(wanted, &repository, replies),
                &mut raw_failure,
            )? == Some(true));
    let in_root = if owns_root {
        Unnamed::ThePackages
    } else {
        Unnamed::Anothers
    };
    for (path, unnamed) in paths(wanted, folder, in_root) {
        if raw_failure.is_some() {
            break;
        }
        let Some(changelog) =
            or_else_later(repository.changelog(replies, &path), &mut raw_failure)?.flatten()
        else {
            continue;
        };
        let is_stub = changelog.points_to_releases.is_some() && unnamed == Unnamed::ThePackages;
        *best = fuller(wanted, best.take(), wanted.adopt(changelog, unnamed));
        if best
            .as_ref()
            .is_some_and(|source| wanted.is_covered_by(source))
        {
            return Ok(looked);
        }
        if is_stub || best.is_some() {
            break;
        }
    }
    let is_enough = |mut page: Source, number: usize| {
        wanted.keep_own(&mut page, in_root);
        let reaches_start = page
            .releases
            .iter()
            .any(|release| release.version == wanted.from)
            || page
                .releases
                .first()
                .is_some_and(|newest| newest.version < wanted.from);
        reaches_start || (page.releases.is_empty() && number >= MOST_FRUITLESS_PAGES)
    };
    let mut releases = None;
    let outcome = optional(repository.releases(replies, &mut releases, is_enough));
    *best = fuller(
        wanted,
        best.take(),
        releases.and_then(|releases| wanted.adopt(releases, in_root)),
    );
    outcome?;
    let is_covered = best
        .as_ref()
        .is_some_and(|source| wanted.is_covered_by(source));
    raw_failure
        .filter(|_| !is_covered)
        .map_or(Ok(looked), |failure| Err(Stop::Failed(failure)))
}

fn fuller(wanted: &Wanted, known: Option<Source>, new: Option<Source>) -> Option<Source> {
    new.into_iter()
        .chain(known)
        .max_by_key(|source| (wanted.is_covered_by(source), source.releases.len()))
}

/// With the package's folder in it, where that is known.
fn repository(
    wanted: &Wanted,
    replies: &Replies,
) -> Result<Option<(Repository, Option<String>)>, Stop> {
    let package = &wanted.package;
    if package.ecosystem == Ecosystem::Actions {
        return Ok(Repository::parse(&package.name).map(|(repository, _)| (repository, None)));
    }
    let url = format!(
        "https://api.deps.dev/v3/systems/{}/packages/{}/versions/{}",
        package.ecosystem.name(),
        segment(&package.name),
        segment(&wanted.locked_target)
    );
    let version: Value = optional(replies.json(&Ask::get(url)))?.unwrap_or_default();
    let list = |key: &str| version[key].as_array().into_iter().flatten();
    let linked = list("links")
        .filter(|link| link["label"] == "SOURCE_REPO")
        .map(|link| &link["url"]);
    let related = list("relatedProjects")
        .filter(|project| project["relationType"] == "SOURCE_REPO")
        .map(|project| &project["projectKey"]["id"]);
    let module = Some(package.unversioned_name()).filter(|_| package.ecosystem == Ecosystem::Go);
    let addresses = module
        .into_iter()
        .chain(linked.chain(related).filter_map(Value::as_str));
    let found = addresses
        .filter(|address| {
            address.starts_with("github.com/")
                || ["/github.com/", "@github.com", "www.github.com/"]
                    .iter()
                    .any(|host| address.contains(host))
        })
        .find_map(Repository::parse);
    Ok(found.map(|(repository, rest)| {
        // An address has "tree/main/" before the folder; a Go module has not.
        let folder = rest
            .strip_prefix("tree/")
            .map_or(Some(rest), |rest| Some(rest.split_once('/')?.1));
        (
            repository,
            folder
                .map(|folder| folder.trim_end_matches('/'))
                .filter(|folder| !folder.is_empty())
                .map(String::from),
        )
    }))
}

fn is_namesake(wanted: &Wanted, repository: &Repository) -> bool {
    let name = repository.name.to_lowercase();
    let bare = DECORATIONS.iter().fold(name.as_str(), |name, part| {
        name.trim_end_matches(part).trim_start_matches(part)
    });

    [name.as_str(), bare].iter().any(|name| {
        // A scope that is named for its repository releases all its packages there, as does "@scope/cli" in "scope-cli".
        let scoped = wanted.package.name.strip_prefix('@').unwrap_or_default();
        wanted.package.is_called(name)
            || scoped.split('/').next() == Some(name)
            || scoped.replace('/', "-") == *name
    })
}

fn is_root_package(
    wanted: &Wanted,
    repository: &Repository,
    replies: &Replies,
) -> Result<bool, Stop> {
    let Some(manifest) = ecosystems::of(wanted.package.ecosystem).map(|own| own.manifest) else {
        return Ok(false);
    };
    let mut lines = repository
        .file(replies, manifest)?
        .unwrap_or_default()
        .lines()
        .map(str::trim_start);
    let name = lines.find_map(|line| {
        ["\"name\"", "name ", "name=", "module "]
            .iter()
            .find_map(|key| line.strip_prefix(key))
    });
    Ok(name.is_some_and(|name| {
        wanted
            .package
            .is_called(name.trim_matches([' ', '=', ':', ',', '"', '\'']))
    }))
}

/// Where its changelog may be, likeliest first.
fn paths(wanted: &Wanted, folder: Option<String>, in_root: Unnamed) -> Vec<(String, Unnamed)> {
    let guessed = || {
        MONOREPO_FOLDERS
            .iter()
            .map(|parent| format!("{parent}{}", wanted.package.short_name()))
            .collect()
    };
    let folders: Vec<String> = folder.map_or_else(guessed, |folder| vec![folder]);
    let in_folders = folders.iter().map(|folder| {
        (
            format!("{folder}/{}", CHANGELOG_NAMES[0]),
            Unnamed::ThePackages,
        )
    });
    let count = match in_root {
        Unnamed::Anothers => 1,
        Unnamed::ThePackages if wanted.is_direct => NAMES_FOR_DIRECT,
        Unnamed::ThePackages => NAMES_FOR_TRANSITIVE,
    };
    // Only Python's projects write reStructuredText, and they keep no "History.md".
    let is_python = wanted.package.ecosystem == Ecosystem::PyPi;
    let is_likely = |name: &&&str| {
        if is_python {
            !["History.md", "RELEASES.md"].contains(name)
        } else {
            !name.ends_with(".rst")
        }
    };
    let mut names = CHANGELOG_NAMES
        .iter()
        .filter(is_likely)
        .take(count)
        .map(|name| (name.to_string(), in_root));
    let first = names.next().into_iter();
    first.chain(in_folders).chain(names).collect()
}
