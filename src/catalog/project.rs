//! One line of versions: a repository, or one package of a monorepo.

use std::ops::Range;

use super::ancestry::Ancestry;
use crate::model::{ChangeId, Database, Package, Profile, ReleaseId};

#[derive(Debug)]
pub struct Project {
    pub key: String,
    pub former_key: Option<String>,
    /// Unique in the catalog.
    pub title: String,
    pub releases: Range<ReleaseId>,
    pub ancestry: Ancestry,
    pub publishes_labels_apart: bool,
    pub profile: Option<&'static dyn Profile>,
    pub package: Option<Package>,
    pub database: Database,
    /// The changes that are advisories.
    pub advisories: Vec<ChangeId>,
}

impl Project {
    /// By its title, or a part of that: a repository's name, or a file's folder.
    pub fn is_called(&self, name: &str) -> bool {
        let is_it = |part: &str| {
            part.replace('_', "-")
                .eq_ignore_ascii_case(&name.replace('_', "-"))
        };
        is_it(&self.title)
            || self
                .title
                .trim_end_matches(".md")
                .rsplit('/')
                .find(|part| !part.to_lowercase().starts_with("change"))
                .is_some_and(is_it)
    }
    /// Newest first.
    pub fn release_ids(&self) -> impl DoubleEndedIterator<Item = ReleaseId> + Clone + use<> {
        (self.releases.start.index()..self.releases.end.index()).map(ReleaseId::new)
    }
}
