//! Changes that are rightly kept apart, and still say much the same on different branches.

use super::contents::Catalog;
use super::reworded::is_kept_up;
use super::stems::Stems;
use crate::model::{ChangeId, IdSet, Series};

/// In percent of the shorter note's words. The longer one may say more, which is why they were not folded.
const LEAST_OVERLAP: usize = 90;
/// Shorter notes agree by chance, unless they name a CVE.
const FEWEST_WORDS: usize = 5;

impl Catalog {
    /// The changes on other branches that hold this one's words, or whose words it holds. They share an author or a CVE.
    pub fn in_other_words(&self, change: ChangeId) -> Vec<ChangeId> {
        let project = self.project_of(change);
        if !self.projects[project].ancestry.branches || self.wording(change).1.detail.is_some() {
            return Vec::new();
        }
        let mut candidates = IdSet::empty(self.changes.len());
        for facet in [&self.facets.authors, &self.facets.cves] {
            let values = IdSet::of(facet.values.len(), facet.of(change).iter().copied());
            candidates.extend(facet.having(&values).iter());
        }
        let own = Stems::of(self.searchable(change));
        let says_the_same = |other: ChangeId| {
            let stems = Stems::of(self.searchable(other));
            let cves = &self.facets.cves;
            let shares_cve = cves.of(other).iter().any(|id| cves.of(change).contains(id));
            (shares_cve || own.word_count().min(stems.word_count()) >= FEWEST_WORDS)
                && own.has_no_clashing_numbers(&stems)
                && !own.swaps_a_word(&stems)
                && own.overlap(&stems) >= LEAST_OVERLAP
        };
        candidates
            .iter()
            .filter(|&other| {
                self.project_of(other) == project && self.wording(other).1.detail.is_none()
            })
            .filter(|&other| self.could_be_backport(change, other) && says_the_same(other))
            .collect()
    }

    /// Whether the two have no series in common, and one is in a patch release shortly before the other's series.
    fn could_be_backport(&self, one: ChangeId, other: ChangeId) -> bool {
        let versions = |change: ChangeId| {
            self.releases_of(change)
                .map(|release| self.version(release))
        };
        let series = |change: ChangeId| versions(change).map(|version| version.series());
        let goes_back = |change: ChangeId, later: Series| {
            versions(change)
                .any(|version| version.is_patch() && is_kept_up(version.series(), later))
        };
        series(one).all(|own| series(other).all(|theirs| own != theirs))
            && (series(other).any(|later| goes_back(one, later))
                || series(one).any(|later| goes_back(other, later)))
    }
}
