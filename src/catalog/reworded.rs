//! Backports that were reworded: "Fix a race" on one branch, "Fixed a race" on another, under different PRs.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use index_vec::IndexVec;

use super::contents::{Catalog, MemberId, Members};
use super::stems::Stems;
use crate::model::{LabelKind, Order, ProjectId, ReleaseId, Series};

/// In percent. Between notes of one author, less likeness is proof enough.
const LIKENESS_OF_ONE_AUTHOR: usize = 60;
const LIKENESS_OF_STRANGERS: usize = 85;
const LIKENESS_OF_ONE_FLAW: usize = 50;
const FEWEST_WORDS: usize = 4;
/// A fix is taken back no further than the series that are still kept up.
const MOST_SERIES_APART: u32 = 4;
/// Bounds the pairs that are compared.
const LARGEST_BUCKET: usize = 400;
const OPENING_WORDS: usize = 5;

struct Candidate<'a> {
    member: MemberId,
    release: ReleaseId,
    series: Series,
    is_in_patch: bool,
    text: &'a str,
    stems: OnceCell<Stems>,
}

/// What two notes must share to be compared at all.
#[derive(PartialEq, Eq, Hash)]
enum Clue<'a> {
    Author(&'a str),
    /// The words after the first, which is the verb that editors change.
    Opening(&'a str),
    /// All the CVEs that it names.
    Advisories(Vec<&'a str>),
}

/// `roots` gives the changes that certain evidence has made. Joining the pairs never puts two notes of one line of
/// history into one change, unless they were there already.
pub fn pairs(
    catalog: &Catalog,
    members: &Members,
    roots: &IndexVec<MemberId, MemberId>,
) -> Vec<[MemberId; 2]> {
    let (candidates, buckets) = candidates(catalog, members);
    let mut alike = Vec::new();
    for ((_, clue), bucket) in buckets
        .iter()
        .filter(|(_, bucket)| bucket.len() <= LARGEST_BUCKET)
    {
        let needed = match clue {
            Clue::Author(_) => LIKENESS_OF_ONE_AUTHOR,
            Clue::Opening(_) => LIKENESS_OF_STRANGERS,
            Clue::Advisories(_) => LIKENESS_OF_ONE_FLAW,
        };
        let notes = || bucket.iter().map(|&at| &candidates[at]);
        for backport in notes().filter(|note| note.is_in_patch) {
            let others = notes().filter(|other| {
                backport.could_repeat(other) && roots[other.member] != roots[backport.member]
            });
            let scored = others.map(|other| {
                (
                    backport.likeness(other, clue),
                    [backport.member, other.member],
                )
            });
            alike.extend(scored.filter(|(likeness, _)| *likeness >= needed));
        }
    }
    alike.order_by(|a, b| b.cmp(a));
    let pairs = alike.into_iter().map(|(_, pair)| pair);
    let paired = pairs.clone().flatten().map(|member| roots[member]);
    let mut changes = Changes::of(paired, &candidates, roots);
    pairs
        .filter(|pair| changes.join(catalog, pair.map(|member| roots[member])))
        .collect()
}

type Buckets<'a> = HashMap<(ProjectId, Clue<'a>), Vec<usize>>;

fn candidates<'a>(catalog: &'a Catalog, members: &Members) -> (Vec<Candidate<'a>>, Buckets<'a>) {
    let mut candidates = Vec::new();
    let mut buckets = Buckets::default();
    for (id, member) in members.iter_enumerated() {
        let (source, entry) = catalog.entry(member);
        let Some(release) = member
            .release
            .filter(|_| catalog.projects[member.project].ancestry.branches)
        else {
            continue;
        };
        if entry.detail.is_some() || entry.group.is_some() || !entry.has_long_wording {
            continue;
        }
        let text = source.searchable(entry);
        let authors = source
            .values(entry, LabelKind::Author)
            .take(1)
            .map(Clue::Author);
        let advisories = Some(source.values(entry, LabelKind::Cve).collect::<Vec<_>>())
            .filter(|ids| !ids.is_empty());
        for clue in authors
            .chain(opening(text).map(Clue::Opening))
            .chain(advisories.map(Clue::Advisories))
        {
            buckets
                .entry((member.project, clue))
                .or_default()
                .push(candidates.len());
        }
        candidates.push(Candidate {
            member: id,
            release,
            series: catalog.version(release).series(),
            is_in_patch: catalog.version(release).is_patch(),
            text,
            stems: OnceCell::new(),
        });
    }
    (candidates, buckets)
}

/// Whether fixes from the later series may still be taken back to the earlier one.
pub fn is_kept_up(earlier: Series, later: Series) -> bool {
    earlier.major == later.major
        && earlier.minor < later.minor
        && later.minor - earlier.minor <= MOST_SERIES_APART
}

fn opening(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once(' ')?;
    Some(&rest[..memchr::memchr_iter(b' ', rest.as_bytes()).nth(OPENING_WORDS - 1)?])
}

impl Candidate<'_> {
    /// Whether `other` is on a later branch, and of about the same length.
    fn could_repeat(&self, other: &Self) -> bool {
        is_kept_up(self.series, other.series)
            && self.text.len() < 2 * other.text.len()
            && other.text.len() < 2 * self.text.len()
    }

    fn stems(&self) -> &Stems {
        self.stems.get_or_init(|| Stems::of(self.text))
    }

    fn likeness(&self, other: &Self, clue: &Clue<'_>) -> usize {
        let (own, other) = (self.stems(), other.stems());
        // One CVE can need a fix in each of two sibling parts, but the same list of several comes from one dependency.
        let is_one_bump = matches!(clue, Clue::Advisories(ids) if ids.len() > 1);
        if own.word_count() >= FEWEST_WORDS
            && (own.has_same_numbers(other)
                || (matches!(clue, Clue::Advisories(_)) && own.has_no_clashing_numbers(other)))
            && (is_one_bump || !own.swaps_a_word(other))
        {
            own.likeness(other)
        } else {
            0
        }
    }
}

/// The releases of each change, as pairs are joined.
struct Changes {
    releases: HashMap<MemberId, HashSet<ReleaseId>>,
    joined_to: HashMap<MemberId, MemberId>,
}

impl Changes {
    fn of(
        changes: impl Iterator<Item = MemberId>,
        candidates: &[Candidate<'_>],
        roots: &IndexVec<MemberId, MemberId>,
    ) -> Self {
        let mut releases: HashMap<MemberId, HashSet<ReleaseId>> =
            changes.map(|change| (change, HashSet::default())).collect();
        for candidate in candidates {
            if let Some(own) = releases.get_mut(&roots[candidate.member]) {
                own.insert(candidate.release);
            }
        }
        Self {
            releases,
            joined_to: HashMap::default(),
        }
    }

    /// False if they are one already, or if a release of one contains a release of the other.
    fn join(&mut self, catalog: &Catalog, pair: [MemberId; 2]) -> bool {
        let [a, b] = pair.map(|change| {
            std::iter::successors(Some(change), |change| self.joined_to.get(change).copied())
                .last()
                .unwrap_or(change)
        });
        let follows = |x: ReleaseId, y: ReleaseId| {
            catalog.projects[catalog.releases[x].project]
                .ancestry
                .contains(catalog.version(x.min(y)), catalog.version(x.max(y)))
        };
        if self.releases[&a]
            .iter()
            .any(|&x| self.releases[&b].iter().any(|&y| follows(x, y)))
        {
            return false;
        }
        let moved = self.releases.remove(&b).unwrap_or_default();
        self.releases.entry(a).or_default().extend(moved);
        self.joined_to.insert(b, a);
        true
    }
}
