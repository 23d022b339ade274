//! "Does this release have that change?", answered from ancestry.

use crate::catalog::Catalog;
use crate::model::{ChangeId, IdSet, Order, ReleaseId, Version};
use crate::query::{Field, Matches};

const MOST_ANSWERED: usize = 4;

pub struct Presence {
    /// As typed, if no loaded release is meant by it.
    pub asked: Result<Version, String>,
    pub changes: Vec<Whereabouts>,
}

pub struct Whereabouts {
    pub change: ChangeId,
    /// The release through which the asked one has it.
    pub since: Option<ReleaseId>,
    /// Oldest branch first.
    pub first_on_each_branch: Vec<ReleaseId>,
}

impl Presence {
    /// `None` unless the query asks about a few particular changes.
    pub fn of(catalog: &Catalog, matches: &Matches) -> Option<Self> {
        let typed = matches.query.value(Field::In)?;
        [Field::Pr, Field::Id, Field::Cve]
            .iter()
            .find_map(|&field| matches.query.value(field))?;
        let changes = matches.base_for(Field::In);
        let inside = catalog.releases_in_version(typed);
        let newest = inside
            .iter()
            .next()
            .map(|release| catalog.version(release).clone());
        let changes = changes
            .iter()
            .take(MOST_ANSWERED)
            .map(|change| whereabouts(catalog, change, &inside));
        Some(Self {
            asked: newest.ok_or_else(|| typed.into()),
            changes: changes.collect(),
        })
    }
}

fn whereabouts(catalog: &Catalog, change: ChangeId, inside: &IdSet<ReleaseId>) -> Whereabouts {
    let series = |release: ReleaseId| catalog.version(release).series();
    let firsts = catalog.releases_of(change).filter_map(|release| {
        catalog.first_release(change, |other| series(other) == series(release))
    });
    let mut first_on_each_branch: Vec<ReleaseId> = firsts.collect();
    first_on_each_branch.order_by(|a, b| b.cmp(a));
    first_on_each_branch.dedup();
    Whereabouts {
        change,
        since: catalog.first_release(change, |release| inside.contains(release)),
        first_on_each_branch,
    }
}
