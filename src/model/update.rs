//! Lock files, and the updates between two of them.

use serde::{Deserialize, Serialize};

use super::hash::stable_hash;
use super::package::{Ecosystem, Package};
use super::version::Version;

#[derive(Debug)]
pub struct Lock {
    pub name: String,
    pub ecosystem: Ecosystem,
    /// The workspace's own packages are left out.
    pub packages: Vec<Locked>,
}

#[derive(Clone, Debug)]
pub struct Locked {
    pub package: Package,
    pub version: String,
    pub provenance: Provenance,
    /// `None` if the file does not say.
    pub is_direct: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Provenance {
    /// Empty for the ecosystem's default.
    Registry(String),
    Git {
        commit: String,
    },
    Path,
}

/// Links store these types by their field names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    pub package: Package,
    /// As the lock files spell them. `from` is `None` for a package that was added, `to` for one that was removed.
    pub from: Option<String>,
    pub to: Option<String>,
    pub is_direct: Option<bool>,
    /// From git, a path or a second registry, and so never named to a service.
    pub is_private: bool,
    pub looked: Vec<Looked>,
    /// The new lock file. Links leave its path out.
    #[serde(skip)]
    pub lock: Option<String>,
}

/// The versions of a package between which notes were sought.
#[derive(Clone, Debug)]
pub struct Sought {
    pub package: Package,
    pub from: Version,
    pub to: Version,
}

impl Sought {
    /// Whether the search says anything about this update. A newer lock file may bring versions that it did not seek.
    pub fn spans(&self, update: &Update) -> bool {
        update
            .upgrade()
            .is_some_and(|(from, to)| self.from <= from && to <= self.to)
    }
}

/// Where a package's notes were sought.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Looked {
    OnDisk,
    /// deps.dev names no repository on GitHub.
    NoRepository,
    /// `owner/name`
    Repository(String),
    /// A request failed on the way.
    Interrupted,
}

impl Provenance {
    /// An address can hold a password or a token, so nothing but a commit is taken from it. One that names no
    /// commit is known by a hash of its path.
    pub fn git(address: &str) -> Self {
        let (place, fragment) = address.split_once('#').unwrap_or((address, ""));
        let path = place.split('?').next().unwrap_or_default();
        let path = path.rsplit('@').next().unwrap_or_default();
        let in_fragment = fragment.rsplit("commit=").next();
        let in_path = path.rsplit_once("/tar.gz/").map(|(_, commit)| commit);
        let commit = [in_fragment, in_path, Some(address)]
            .into_iter()
            .flatten()
            .find(|text| is_commit(text));
        Self::Git {
            commit: match commit {
                Some(commit) => commit.into(),
                None if address.is_empty() => String::new(),
                None => format!("{:016x}", stable_hash(path.as_bytes(), 0)),
            },
        }
    }

    /// Of the npm package `name`, by where it was downloaded from. One host can serve several registries, so a
    /// registry is all of the address before the name.
    pub fn of_download(name: &str, address: &str) -> Self {
        match address.split_once("://") {
            _ if address.is_empty() => Self::Registry(String::new()),
            Some(("http" | "https", place)) if place.contains("/-/") => {
                let package = place
                    .split("/-/")
                    .next()
                    .unwrap_or_default()
                    .replace("%2f", "/")
                    .replace("%2F", "/");
                let registry = package
                    .strip_suffix(name)
                    .unwrap_or(&package)
                    .trim_end_matches('/');
                let is_default = matches!(registry, "registry.npmjs.org" | "registry.yarnpkg.com");
                Self::Registry(if is_default { "" } else { registry }.into())
            }
            Some(("file", _)) | None if !address.starts_with("git") => Self::Path,
            _ => Self::git(address),
        }
    }
}

impl Update {
    pub fn start(&self) -> Option<Version> {
        Version::parse_without_build(self.from.as_deref()?)
    }

    pub fn target(&self) -> Option<Version> {
        Version::parse_without_build(self.to.as_deref()?)
    }

    /// Its two ends, if it goes up.
    pub fn upgrade(&self) -> Option<(Version, Version)> {
        self.start()
            .zip(self.target())
            .filter(|(from, to)| from < to)
    }

    pub fn is_moved(&self) -> bool {
        self.from.is_some() && self.to.is_some()
    }

    pub fn is_downgrade(&self) -> bool {
        self.start()
            .zip(self.target())
            .is_some_and(|(from, to)| to < from)
    }

    pub fn is_major(&self) -> bool {
        self.start()
            .zip(self.target())
            .is_some_and(|(from, to)| from.is_major_step_to(&to))
    }

    /// Where the lock file does not say, any package may be direct.
    pub fn may_be_direct(&self) -> bool {
        self.is_direct != Some(false)
    }
}

/// The digits of an object name in git, in full or cut short.
fn is_commit(text: &str) -> bool {
    (7..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
