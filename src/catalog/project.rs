//! One line of versions: a repository, or one package of a monorepo.

use std::ops::Range;

use super::ancestry::Ancestry;
use crate::model::{Profile, ReleaseId};

#[derive(Debug)]
pub struct Project {
    pub key: String,
    /// Unique in the catalog.
    pub title: String,
    pub releases: Range<ReleaseId>,
    pub ancestry: Ancestry,
    pub publishes_labels_apart: bool,
    pub profile: Option<&'static dyn Profile>,
}

impl Project {
    /// Newest first.
    pub fn release_ids(&self) -> impl DoubleEndedIterator<Item = ReleaseId> + Clone + use<> {
        (self.releases.start.index()..self.releases.end.index()).map(ReleaseId::new)
    }
}
