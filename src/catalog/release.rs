//! One release, as all the sources that have it describe it together.

use std::ops::Deref;

use crate::model::{Medium, ProjectId, Release, SourceId};

#[derive(Debug)]
pub struct CatalogRelease {
    release: Release,
    pub project: ProjectId,
    /// The first source that has it.
    pub source: SourceId,
    pub in_changelog: bool,
    pub in_labels: bool,
}

impl CatalogRelease {
    pub fn new(release: &Release, project: ProjectId, source: SourceId) -> Self {
        Self {
            release: release.clone(),
            project,
            source,
            in_changelog: false,
            in_labels: false,
        }
    }

    pub fn merge(&mut self, other: &Release, medium: Medium) {
        let own = &mut self.release;
        own.date = own.date.take().or_else(|| other.date.clone());
        own.since = own.since.take().or_else(|| other.since.clone());
        own.yanked |= other.yanked;
        own.pending &= other.pending;
        self.in_changelog |= medium == Medium::Changelog;
        self.in_labels |= medium == Medium::Labels;
    }
}

impl Deref for CatalogRelease {
    type Target = Release;

    fn deref(&self) -> &Release {
        &self.release
    }
}
