//! One line of versions: a repository, or one package of a monorepo.

use std::ops::Range;

use super::ancestry::Ancestry;
use crate::known;
use crate::model::{ChangeId, Database, Package, Profile, ReleaseId, Version};

#[derive(Debug)]
pub struct Project {
    pub key: String,
    pub former_key: Option<String>,
    /// Unique in the catalog.
    pub title: String,
    /// The folder of a changelog that names no repository. It may be called as the package is.
    pub folder: Option<String>,
    pub releases: Range<ReleaseId>,
    pub ancestry: Ancestry,
    pub publishes_labels_apart: bool,
    /// Whether people configure its programs, as opposed to calling it from code.
    pub is_configured: bool,
    pub profile: Option<&'static dyn Profile>,
    pub package: Option<Package>,
    pub database: Database,
    /// The changes that are advisories.
    pub advisories: Vec<ChangeId>,
    /// How many of its changes stand under no release.
    pub unplaced_notes: usize,
    /// Versions that a lock file names. They exist, whether or not the notes list them.
    pub locked: Vec<Version>,
}

impl Project {
    /// Makes a project that has no releases yet.
    pub fn named(key: String, title: String) -> Self {
        let profile = known::profile(&key);
        Self {
            package: profile.map(Profile::package),
            profile,
            key,
            former_key: None,
            title,
            folder: None,
            releases: ReleaseId::new(0)..ReleaseId::new(0),
            ancestry: Ancestry::default(),
            publishes_labels_apart: false,
            is_configured: false,
            database: Database::default(),
            advisories: Vec::new(),
            unplaced_notes: 0,
            locked: Vec::new(),
        }
    }
    /// The name under which a registry would have it: its repository's, or its file's folder's.
    pub fn package_name(&self) -> &str {
        let mut parts = self
            .title
            .trim_end_matches(".md")
            .rsplit('/')
            .filter(|part| !part.to_lowercase().starts_with("change"));
        match &self.package {
            Some(package) => package.unversioned_name(),
            None if self.title.starts_with('@')
                || self.key.ends_with(&format!(" {}", self.title)) =>
            {
                &self.title
            }
            None => parts.next().unwrap_or(&self.title),
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.package_name()
            .replace('_', "-")
            .eq_ignore_ascii_case(&name.replace('_', "-"))
    }
    /// Newest first.
    pub fn release_ids(&self) -> impl DoubleEndedIterator<Item = ReleaseId> + Clone + use<> {
        (self.releases.start.index()..self.releases.end.index()).map(ReleaseId::new)
    }
}
