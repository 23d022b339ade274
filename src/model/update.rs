//! Lock files, and the updates between two of them.

use serde::{Deserialize, Serialize};

use super::package::{Ecosystem, Package};
use super::version::Version;

#[derive(Debug)]
pub struct Lock {
    pub name: String,
    pub ecosystem: Ecosystem,
    /// Without the workspace's own.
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
    /// The commit ends the address.
    pub fn git(address: &str) -> Self {
        Self::Git {
            commit: address
                .rsplit(['#', '/', '='])
                .next()
                .unwrap_or_default()
                .into(),
        }
    }

    /// Of an npm package, by where it was downloaded from.
    pub fn of_download(address: &str) -> Self {
        match address.split_once("://") {
            _ if address.is_empty() => Self::Registry(String::new()),
            Some(("http" | "https", place)) if place.contains("/-/") => {
                let host = place
                    .split('/')
                    .next()
                    .filter(|host| !matches!(*host, "registry.npmjs.org" | "registry.yarnpkg.com"));
                Self::Registry(host.unwrap_or_default().into())
            }
            Some(("file", _)) | None if !address.starts_with("git") => Self::Path,
            _ => Self::git(address),
        }
    }
}

impl Update {
    pub fn start(&self) -> Option<Version> {
        release(self.from.as_deref()?)
    }

    pub fn target(&self) -> Option<Version> {
        release(self.to.as_deref()?)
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

/// What follows a `+` says how a release was built, and notes leave it out.
fn release(locked: &str) -> Option<Version> {
    Version::parse_any(locked.split('+').next()?)
}
