//! "Does this release have that change?", answered from ancestry.

use crate::catalog::{Catalog, Stems};
use crate::model::{ChangeId, IdSet, Order, ReleaseId, Version};
use crate::query::{Field, Matches};

const MOST_ANSWERED: usize = 4;
/// In percent. It is too little to fold two notes, and enough to point from one to the other.
const LIKENESS_WORTH_A_WORD: usize = 50;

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
    /// If the asked release lacks it: a note of that release which says much the same, and may be its backport.
    pub in_other_words: Option<ChangeId>,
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
    let since = catalog.first_release(change, |release| inside.contains(release));
    Whereabouts {
        change,
        since,
        first_on_each_branch,
        in_other_words: since
            .is_none()
            .then(|| {
                near_copy(catalog, change, inside).or_else(|| most_alike(catalog, change, inside))
            })
            .flatten(),
    }
}

fn near_copy(catalog: &Catalog, change: ChangeId, inside: &IdSet<ReleaseId>) -> Option<ChangeId> {
    let is_inside = |&other: &ChangeId| {
        catalog
            .releases_of(other)
            .any(|release| inside.contains(release))
    };
    catalog.in_other_words(change).into_iter().find(is_inside)
}

fn most_alike(catalog: &Catalog, change: ChangeId, inside: &IdSet<ReleaseId>) -> Option<ChangeId> {
    let own = Stems::of(catalog.searchable(change));
    let likeness = |other: ChangeId| {
        let stems = Stems::of(catalog.searchable(other));
        if own.has_no_clashing_numbers(&stems) {
            own.likeness(&stems)
        } else {
            0
        }
    };
    let candidates = catalog.changes_in(inside);
    let scored = candidates
        .iter()
        .filter(|&other| catalog.project_of(other) == catalog.project_of(change))
        .map(|other| (likeness(other), other));
    scored
        .max()
        .filter(|(likeness, _)| *likeness >= LIKENESS_WORTH_A_WORD)
        .map(|(_, other)| other)
}
