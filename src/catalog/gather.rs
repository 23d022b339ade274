//! Builds the changes from their members, and puts them in the order of the list.

use index_vec::{IndexVec, index_vec};

use super::contents::{Catalog, Change, Member, MemberId, Members};
use crate::model::{Entry, Kind, Kinds, Marks, Medium, Order, ReleaseId, Statements};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    ActionRequired,
    Security,
    Ordinary,
}

/// Newest release first; notes under no release come last.
type Recency = (bool, Option<ReleaseId>);

pub fn gather(catalog: &mut Catalog, members: &Members, groups: &IndexVec<MemberId, MemberId>) {
    let mut by_group: Vec<MemberId> = members.indices().collect();
    by_group.order_by_cached_key(|&member| {
        (
            groups[member],
            wording_preference(catalog, &members[member]),
        )
    });
    let mut changes: Vec<(Change, &[MemberId])> = by_group
        .chunk_by(|&a, &b| groups[a] == groups[b])
        .map(|group| {
            (
                combine(
                    group
                        .iter()
                        .map(|&member| catalog.entry(&members[member]).1),
                ),
                group,
            )
        })
        .filter(|(change, _)| !change.marks.contains(Marks::WITHHELD))
        .collect();
    changes.order_by_cached_key(|(change, group)| {
        (recency(&members[group[0]]), urgency(change), group[0])
    });

    catalog.change_of = catalog
        .sources
        .iter()
        .map(|source| index_vec![None; source.entries.len()])
        .collect();
    catalog.members.reserve_exact(members.len());
    catalog.changes_by_release = index_vec![Vec::new(); catalog.releases.len()];
    for (change, group) in changes {
        let start = catalog.members.len();
        let is_listed = !change.marks.contains(Marks::RETIRED);
        let id = catalog.changes.push(Change {
            members: start..start + group.len(),
            ..change
        });
        for member in group.iter().map(|&member| members[member]) {
            catalog.change_of[member.source][member.entry] = Some(id);
            catalog.members.push(member);
            if let Some(release) = member.release.filter(|_| is_listed) {
                catalog.changes_by_release[release].push(id);
            }
        }
        let project = catalog.project_of(id);
        if is_listed
            && catalog
                .members(id)
                .iter()
                .all(|member| member.release.is_none())
        {
            catalog.projects[project].unplaced_notes += 1;
        }
        if catalog.advisory(id).is_some() {
            catalog.projects[project].advisories.push(id);
        }
    }
}

/// Wording comes from a changelog before a file of labels, a final release before others, and the newest of those.
fn wording_preference(catalog: &Catalog, member: &Member) -> (bool, Medium, bool, Recency) {
    let (source, entry) = catalog.entry(member);
    let is_final = member
        .release
        .is_some_and(|release| catalog.releases[release].is_final());
    (
        source.markdown(entry).is_empty() || entry.marks.contains(Marks::RETIRED),
        source.medium,
        !is_final,
        recency(member),
    )
}

fn recency(member: &Member) -> Recency {
    (member.release.is_none(), member.release)
}

fn urgency(change: &Change) -> Urgency {
    if change.marks.contains(Marks::ACTION_REQUIRED) {
        Urgency::ActionRequired
    } else if change.labelled_kinds.has(Kind::Security) {
        Urgency::Security
    } else {
        Urgency::Ordinary
    }
}

/// A change takes its labels from all its entries, and a stated kind beats an inferred one. What it states is what
/// its own wording does.
fn combine<'a>(entries: impl Iterator<Item = &'a Entry> + Clone) -> Change {
    let mut stated = Kinds::default();
    let mut inferred = Kinds::default();
    let mut marks = Marks::empty();
    for entry in entries.clone() {
        if !entry.marks.contains(Marks::KIND_INFERRED) {
            stated.add(entry.kinds);
        } else if inferred.is_empty() {
            inferred = entry.kinds;
        }
        marks |= entry.marks;
    }
    let is_withheld = entries
        .clone()
        .all(|entry| entry.marks.intersects(Marks::WITHHELD | Marks::RETIRED));
    marks.set(
        Marks::WITHHELD,
        is_withheld && marks.contains(Marks::WITHHELD),
    );
    marks.set(
        Marks::RETIRED,
        entries
            .clone()
            .all(|entry| entry.marks.contains(Marks::RETIRED)),
    );
    marks.set(
        Marks::KIND_INFERRED,
        stated.is_empty() && !inferred.is_empty(),
    );
    let wording = entries
        .clone()
        .next()
        .filter(|entry| !entry.is_dependency_bump());
    Change {
        members: 0..0,
        labelled_kinds: if stated.is_empty() { inferred } else { stated }.or_other(),
        marks,
        statements: wording.map_or(Statements::empty(), |entry| entry.statements),
    }
}
