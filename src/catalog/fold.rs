//! Decides which entries are the same change. A wrong join hides a note from an upgrade, so doubt keeps them apart.

use std::hash::{BuildHasher, Hash};

use index_vec::IndexVec;

use super::contents::{Catalog, Member, MemberId, Members};
use super::reworded;
use super::stock_words::is_distinctive;
use crate::model::{Detail, Entry, LabelKind, Marks, Source};

/// Wording shared by more entries than there are branches and pre-releases is a stock phrase.
const MOST_COPIES: usize = 24;

/// Members with equal keys are candidates for one change.
type Keyed = Vec<(u64, MemberId)>;

/// Returns, for each entry, the position of the first entry that is folded into the same change.
pub fn groups(catalog: &Catalog, members: &mut Members) -> IndexVec<MemberId, MemberId> {
    let keys = Keys::of(catalog, members);
    let mut folder = Folder {
        catalog,
        parents: members.indices().collect(),
        members,
    };
    folder.each_group(keys.certain, Folder::join);
    folder.each_group(keys.by_pr, Folder::join_by_pr);
    folder.each_group(keys.by_wording, Folder::join_copies);
    folder.each_group(keys.by_place, Folder::join_commit_to_its_merge);
    let roots = folder.roots();
    for pair in reworded::pairs(catalog, folder.members, &roots) {
        folder.join(&pair);
    }
    folder.join_extracts_to_their_files();
    folder.roots()
}

#[derive(Default)]
struct Keys {
    certain: Keyed,
    by_pr: Keyed,
    by_wording: Keyed,
    by_place: Keyed,
}

impl Keys {
    fn of(catalog: &Catalog, members: &mut Members) -> Self {
        let mut keys = Self::default();
        for (id, member) in members.iter_mut_enumerated() {
            let (source, entry) = catalog.entry(member);
            if let Some(group) = entry.group {
                member.owns_pr = entry.marks.contains(Marks::GENERATED);
                keys.certain.push((key(group), id));
                continue;
            }
            let prs = pr_key(source, entry);
            let is_distinctive = is_distinctive(source, entry);
            keys.certain
                .push((identity(catalog, member, prs, is_distinctive), id));
            keys.by_pr
                .extend(prs.map(|prs| (key((member.project, prs)), id)));
            keys.by_place.extend(
                (is_distinctive && !entry.marks.contains(Marks::GENERATED)).then(|| {
                    (
                        key((
                            member.release,
                            member.source,
                            entry.wording,
                            source.heading(entry),
                        )),
                        id,
                    )
                }),
            );
            keys.by_wording
                .extend(is_distinctive.then(|| (key((member.project, entry.wording)), id)));
        }
        keys
    }
}

fn key(parts: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(parts)
}

/// A key that only certain repeats share: one advisory, or the same words for the same PR or at the same place.
fn identity(catalog: &Catalog, member: &Member, prs: Option<u64>, is_distinctive: bool) -> u64 {
    let (source, entry) = catalog.entry(member);
    if let Some(Detail::Advisory(advisory)) = entry.detail.as_deref() {
        return key((member.project, &advisory.id));
    }
    let words = key((member.project, entry.wording, entry.kinds.bits(), prs));
    if prs.is_some() && is_distinctive {
        return words;
    }
    let labels = source
        .values(entry, LabelKind::Component)
        .chain(source.values(entry, LabelKind::Citation));
    // Each pre-release may repeat the notes of those before it. The commit that a note cites shows that it is the same one.
    let cites = source
        .values(entry, LabelKind::Citation)
        .any(|citation| citation.contains("/commit"));
    let place = match member.release.map(|release| catalog.version(release)) {
        Some(version) if cites => key(version.core()),
        _ => key(member.release),
    };
    labels.fold(key((words, place)), |so_far, label| key((so_far, label)))
}

/// A number means another PR in another repository.
fn pr_key(source: &Source, entry: &Entry) -> Option<u64> {
    let is_own = |address: &str| match source.repository.as_deref() {
        Some(repository) => address
            .strip_prefix(repository)
            .is_some_and(|path| path.starts_with('/')),
        None => true,
    };
    let keys = source
        .prs(entry)
        .map(|(number, address)| key((number, if is_own(address) { "" } else { address })));
    keys.reduce(u64::wrapping_add)
}

/// Disjoint sets of members.
struct Folder<'a> {
    catalog: &'a Catalog,
    members: &'a mut Members,
    parents: IndexVec<MemberId, MemberId>,
}

impl Folder<'_> {
    /// Each group comes in file order.
    fn each_group(&mut self, mut keyed: Keyed, visit: fn(&mut Self, &[MemberId])) {
        keyed.sort_unstable();
        let mut group = Vec::new();
        for run in keyed.chunk_by(|a, b| a.0 == b.0) {
            group.clear();
            group.extend(run.iter().map(|&(_, member)| member));
            visit(self, &group);
        }
    }

    fn join_by_pr(&mut self, group: &[MemberId]) {
        let mut owner = None;
        let mut last_place = None;
        for &id in group {
            let member = &mut self.members[id];
            let place = (member.source, member.release);
            // One PR may have several notes in a release; only the first stands for it.
            let is_generated = self
                .catalog
                .entry(member)
                .1
                .marks
                .contains(Marks::GENERATED);
            member.owns_pr = is_generated && last_place.replace(place) != Some(place);
            if member.owns_pr {
                self.join(&[*owner.get_or_insert(id), id]);
            }
        }
        // Elsewhere a number may be an issue that several changes cite, so it joins only a pre-release to its release.
        if let [a, b] = *group
            && (self.restates(a, b) || self.restates(b, a))
        {
            self.join(group);
        }
    }

    fn join_copies(&mut self, group: &[MemberId]) {
        if group.len() > MOST_COPIES {
            return;
        }
        for (at, &a) in group.iter().enumerate() {
            if !group[..at]
                .iter()
                .all(|&b| self.root(a) == self.root(b) || self.could_be_copies(a, b))
            {
                return;
            }
        }
        self.join(group);
    }

    /// Generators list a commit, and again the merge that names its PR.
    fn join_commit_to_its_merge(&mut self, group: &[MemberId]) {
        if let [a, b] = *group
            && self.cites_pr(a) != self.cites_pr(b)
        {
            self.join(group);
        }
    }

    /// Equal wording means one change if the entries are on parallel branches, or a release restates its pre-release.
    /// If one release simply follows the other, or it is the same release, the project said the same thing twice.
    fn could_be_copies(&self, a: MemberId, b: MemberId) -> bool {
        let (Some(first), Some(second)) = (self.members[a].release, self.members[b].release) else {
            return false;
        };
        let ancestry = &self.catalog.projects[self.members[a].project].ancestry;
        let follows = ancestry.contains(
            self.catalog.version(first.min(second)),
            self.catalog.version(first.max(second)),
        );
        let both_cite_prs = self.cites_pr(a) && self.cites_pr(b);
        !follows || ((self.restates(a, b) || self.restates(b, a)) && !both_cite_prs)
    }

    /// Whether `later` is in a final release, and `earlier` in a pre-release of it.
    fn restates(&self, later: MemberId, earlier: MemberId) -> bool {
        let release =
            |member: MemberId| Some(&self.catalog.releases[self.members[member].release?]);
        release(later)
            .zip(release(earlier))
            .is_some_and(|(later, earlier)| {
                later.version.core() == earlier.version.core()
                    && later.is_final()
                    && !earlier.is_final()
            })
    }

    fn cites_pr(&self, member: MemberId) -> bool {
        let (source, entry) = self.catalog.entry(&self.members[member]);
        source.prs(entry).next().is_some()
    }

    /// Entries that came folded are the same changes as those of whole files that have their ids.
    fn join_extracts_to_their_files(&mut self) {
        if self.catalog.extract().is_none() {
            return;
        }
        let ids = self
            .members
            .iter_enumerated()
            .filter_map(|(id, member)| Some((key(self.catalog.stable_id(member)?), id)));
        self.each_group(ids.collect(), |folder, group| {
            let came_folded = |member: &&MemberId| {
                folder
                    .catalog
                    .entry(&folder.members[**member])
                    .1
                    .group
                    .is_some()
            };
            if (1..group.len()).contains(&group.iter().filter(came_folded).count()) {
                folder.join(group);
            }
        });
    }

    fn roots(&mut self) -> IndexVec<MemberId, MemberId> {
        self.members
            .indices()
            .map(|member| self.root(member))
            .collect()
    }

    fn root(&mut self, mut member: MemberId) -> MemberId {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    fn join(&mut self, group: &[MemberId]) {
        for &other in group.iter().skip(1) {
            let (a, b) = (self.root(group[0]), self.root(other));
            self.parents[a.max(b)] = a.min(b);
        }
    }
}
