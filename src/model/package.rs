//! A package of a registry.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ecosystem {
    Cargo,
    Npm,
    Go,
    PyPi,
    Other,
    Actions,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Package {
    pub ecosystem: Ecosystem,
    pub name: String,
}

impl Ecosystem {
    const NAMED: [Self; 5] = [Self::Cargo, Self::Npm, Self::Go, Self::PyPi, Self::Actions];

    /// As exports and deps.dev spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cargo => "cargo",
            Self::Npm => "npm",
            Self::Go => "go",
            Self::PyPi => "pypi",
            Self::Actions => "github-actions",
            Self::Other => "other",
        }
    }

    pub fn osv_name(self) -> &'static str {
        match self {
            Self::Cargo => "crates.io",
            Self::Go => "Go",
            Self::PyPi => "PyPI",
            Self::Actions => "GitHub Actions",
            Self::Npm | Self::Other => self.name(),
        }
    }

    /// Finds an ecosystem by its name in exports or in OSV.
    pub fn named(name: &str) -> Self {
        let is_it = |own: &Self| own.name().eq_ignore_ascii_case(name) || own.osv_name() == name;
        Self::NAMED.into_iter().find(is_it).unwrap_or(Self::Other)
    }
}

impl Package {
    pub fn new(ecosystem: Ecosystem, name: &str) -> Self {
        // PyPI takes all spellings for one name.
        let name = if ecosystem == Ecosystem::PyPi {
            name.to_lowercase().replace(['_', '.'], "-")
        } else {
            name.into()
        };
        Self { ecosystem, name }
    }

    /// Its name without the `/v2` that Go adds for a major version.
    pub fn unversioned_name(&self) -> &str {
        let versioned = self
            .name
            .rsplit_once("/v")
            .filter(|(_, major)| major.parse::<u32>().is_ok());
        versioned
            .filter(|_| self.ecosystem == Ecosystem::Go)
            .map_or(&self.name, |(name, _)| name)
    }

    /// Its name without any major version, also where gopkg.in writes that as `.v2`. All its majors share this name.
    pub fn family_name(&self) -> &str {
        let name = self.unversioned_name();
        let versioned = name
            .rsplit_once(".v")
            .filter(|(_, major)| self.ecosystem == Ecosystem::Go && major.parse::<u32>().is_ok());
        versioned.map_or(name, |(name, _)| name)
    }

    /// Whether a tag, a heading or a folder means this package. They often leave out its scope.
    pub fn is_called(&self, name: &str) -> bool {
        let plain = |name: &str| name.replace('_', "-").to_lowercase();
        [self.unversioned_name(), self.short_name()]
            .into_iter()
            .any(|own| plain(own) == plain(name))
    }

    /// Whether a user's pattern means `name`: the name itself, its `@scope`, or a `prefix*`.
    pub fn matches_pattern(name: &str, pattern: &str) -> bool {
        let rest = name.strip_prefix(pattern.trim_end_matches(['*', '/']));
        !pattern.is_empty()
            && rest.is_some_and(|rest| {
                rest.is_empty() || rest.starts_with('/') || pattern.ends_with('*')
            })
    }

    /// The last part of its name, as a folder or a tag would have it.
    pub fn short_name(&self) -> &str {
        self.family_name().rsplit('/').next().unwrap_or_default()
    }
}
