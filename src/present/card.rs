//! Everything that is shown about one change.

use serde::{Deserialize, Serialize};

use super::numbers::listed;
use crate::catalog::{Catalog, Facet, Flag, Member};
use crate::limits;
use crate::model::{ChangeId, LabelKind, Marks, StableId, head};
use crate::query::Matches;
use crate::richtext::{self, Piece};
use crate::upgrade::{Placed, Reason, Role};

/// Enough for every branch and pre-release; a line repeated without end is cut off here.
const MOST_LISTED: usize = 24;

/// What a card brings forward.
#[derive(Default)]
pub struct Emphasis {
    /// Marked in the text; in searchable form.
    pub needles: Vec<String>,
    /// Labels that go first; in lower case.
    pub labels: Vec<String>,
    /// How much of a note's markdown is used; `None` for all.
    pub most_bytes: Option<usize>,
    /// Whether it is for the user's own screen, which may name and quote their files.
    pub shows_findings: bool,
    /// Finding them costs a pass over all changes, which an export cannot afford for each.
    pub shows_near_copies: bool,
}

impl Emphasis {
    pub fn on_screen(matches: &Matches, shows_findings: bool) -> Self {
        Self {
            shows_findings,
            shows_near_copies: true,
            needles: matches.needles.clone(),
            labels: matches.query.asked_values(),
            most_bytes: Some(limits::SHOWN_NOTE_BYTES),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub change: ChangeId,
    /// The first names it in a permalink; a tick is stored under all.
    pub ids: Vec<StableId>,
    pub role: Role,
    pub body: Vec<Piece>,
    /// Whether the body is only the start of a very long note.
    pub is_cut: bool,
    /// Present when the search matched only what another entry says, or a backport was reworded.
    pub other_wording: Option<OtherWording>,
    pub release: String,
    pub heading: String,
    pub kinds: Vec<String>,
    pub kind_inferred: bool,
    pub action_required: bool,
    pub prs: Vec<Anchor>,
    pub authors: Vec<Anchor>,
    pub citations: Vec<Anchor>,
    pub sigs: Vec<String>,
    pub components: Vec<String>,
    pub cves: Vec<String>,
    pub elsewhere: Vec<Elsewhere>,
    /// Changes on other branches that say much the same. Only the screen looks for them.
    pub in_other_words: Vec<NearCopy>,
    pub line: usize,
    /// The things in the user's own files that it touches.
    pub mine: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    pub label: String,
    /// Empty if there is nowhere to link to.
    pub url: String,
}

/// Another release with the same change, and its PRs there if they differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Elsewhere {
    pub release: String,
    pub prs: Vec<Anchor>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NearCopy {
    /// All that list it.
    pub releases: String,
    pub id: StableId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OtherWording {
    pub place: String,
    pub body: Vec<Piece>,
}

impl Card {
    pub fn of(catalog: &Catalog, placed: Placed, emphasis: &Emphasis) -> Self {
        let Placed {
            change,
            release,
            role,
        } = placed;
        let facets = &catalog.facets;
        let members = catalog.members(change);
        let (source, entry) = catalog.wording(change);
        let here = members
            .iter()
            .find(|member| member.release == release)
            .unwrap_or(&members[0]);
        let prs = prs(catalog, here);
        Self {
            change,
            ids: Self::ids(catalog, change),
            role,
            body: body(catalog, &members[0], emphasis),
            is_cut: emphasis
                .most_bytes
                .is_some_and(|most| source.markdown(entry).len() > most),
            other_wording: Self::other_wordings(catalog, change, &emphasis.needles)
                .first()
                .map(|member| OtherWording {
                    place: place(catalog, member),
                    body: body(catalog, member, emphasis),
                }),
            release: release
                .map(|release| catalog.version(release).to_string())
                .unwrap_or_default(),
            heading: source.heading(entry).into(),
            kinds: facets.kinds.names(change).map(String::from).collect(),
            kind_inferred: catalog.changes[change].marks.contains(Marks::KIND_INFERRED),
            action_required: catalog.has_flag(change, Flag::ActionRequired),
            authors: authors(catalog, change),
            citations: citations(catalog, change),
            sigs: labels(&facets.sigs, change, emphasis),
            components: labels(&facets.components, change, emphasis),
            cves: labels(&facets.cves, change, emphasis),
            elsewhere: elsewhere(catalog, placed, &prs),
            in_other_words: match emphasis.shows_near_copies {
                true => near_copies(catalog, change),
                false => Vec::new(),
            },
            prs,
            line: catalog.entry(here).1.lines.first,
            mine: distinct(
                catalog
                    .claims_of(change)
                    .filter(|_| emphasis.shows_findings)
                    .map(|(claim, _)| claim.name.clone()),
            ),
        }
    }

    pub fn ids(catalog: &Catalog, change: ChangeId) -> Vec<StableId> {
        distinct(catalog.stable_ids(change))
    }

    /// Why it stands in its section, where that is not plain.
    pub fn role_note(&self) -> Option<&'static str> {
        Some(match self.role {
            Role::Inferred => "inferred from its wording",
            Role::Lost => "you have this now",
            Role::Superseded(Reason::Reverted) => "reverted later on this path",
            Role::Superseded(Reason::PrereleaseOnly) => "not in the notes of the final release",
            Role::Superseded(Reason::BumpedAgain) => "bumped again later on this path",
            Role::Superseded(Reason::Fixed) => "the target has its fix",
            Role::UnderRelease | Role::Plain | Role::Task => return None,
        })
    }

    pub fn is_done(&self, ticks: &[StableId]) -> bool {
        self.role == Role::Task && self.ids.iter().any(|id| ticks.contains(id))
    }

    /// The entries that explain matches which the change's own wording lacks, and a backport that is worded otherwise.
    pub fn other_wordings(catalog: &Catalog, change: ChangeId, needles: &[String]) -> Vec<Member> {
        let first_with = |needle: &String| {
            catalog
                .entries(change)
                .position(|(source, entry)| source.searchable(entry).contains(needle))
        };
        let matching = needles
            .iter()
            .filter_map(first_with)
            .filter(|&at| at > 0)
            .map(|at| catalog.members(change)[at]);
        matching.chain(catalog.reworded_backport(change)).collect()
    }
}

fn body(catalog: &Catalog, member: &Member, emphasis: &Emphasis) -> Vec<Piece> {
    let (source, entry) = catalog.entry(member);
    let markdown = head(
        source.markdown(entry),
        emphasis.most_bytes.unwrap_or(usize::MAX),
    );
    richtext::pieces(
        markdown,
        source.issues_address().as_deref(),
        &emphasis.needles,
    )
}

fn place(catalog: &Catalog, member: &Member) -> String {
    member.release.map_or_else(
        || catalog.file_names[member.source].clone(),
        |release| catalog.version(release).to_string(),
    )
}

fn prs(catalog: &Catalog, member: &Member) -> Vec<Anchor> {
    let (source, entry) = catalog.entry(member);
    let anchors = source
        .prs(entry)
        .take(MOST_LISTED)
        .map(|(number, address)| {
            let address = if address.is_empty() {
                source.issues_address()
            } else {
                Some(address.into())
            };
            Anchor {
                label: format!("#{number}"),
                url: address
                    .map(|address| format!("{address}{number}"))
                    .unwrap_or_default(),
            }
        });
    anchors.collect()
}

fn elsewhere(catalog: &Catalog, placed: Placed, prs_here: &[Anchor]) -> Vec<Elsewhere> {
    let releases = catalog
        .releases_of(placed.change)
        .filter(|&release| Some(release) != placed.release)
        .take(MOST_LISTED);
    let members = releases.filter_map(|release| {
        catalog
            .members(placed.change)
            .iter()
            .find(|member| member.release == Some(release))
    });
    let others = members.map(|member| {
        let mut prs = prs(catalog, member);
        prs.retain(|pr| prs_here.iter().all(|known| known.label != pr.label));
        Elsewhere {
            release: place(catalog, member),
            prs,
        }
    });
    others.collect()
}

fn near_copies(catalog: &Catalog, change: ChangeId) -> Vec<NearCopy> {
    let copies = catalog
        .in_other_words(change)
        .into_iter()
        .filter_map(|other| {
            let releases = catalog
                .releases_of(other)
                .map(|release| catalog.version(release));
            let finals: Vec<_> = releases
                .clone()
                .filter(|version| !version.is_prerelease())
                .collect();
            Some(NearCopy {
                releases: listed(&if finals.is_empty() {
                    releases.collect()
                } else {
                    finals
                }),
                id: catalog.stable_ids(other).next()?,
            })
        });
    copies.take(MOST_LISTED).collect()
}

fn authors(catalog: &Catalog, change: ChangeId) -> Vec<Anchor> {
    let repository = catalog.wording(change).0.repository.as_deref();
    let forge = repository
        .and_then(|repository| Some(&repository[..=repository.match_indices('/').nth(2)?.0]));
    let logins = catalog
        .entries(change)
        .flat_map(|(source, entry)| source.values(entry, LabelKind::Author));
    let anchor = |login: &str| Anchor {
        label: login.into(),
        url: forge
            .map(|forge| [forge, login].concat())
            .unwrap_or_default(),
    };
    distinct(logins).into_iter().map(anchor).collect()
}

fn citations(catalog: &Catalog, change: ChangeId) -> Vec<Anchor> {
    let citations = distinct(
        catalog
            .entries(change)
            .flat_map(|(source, entry)| source.citations(entry)),
    );
    citations
        .into_iter()
        .map(|(label, url)| Anchor {
            label: label.into(),
            url: url.into(),
        })
        .collect()
}

fn labels(facet: &Facet, change: ChangeId, emphasis: &Emphasis) -> Vec<String> {
    let is_asked_for = |name: &&str| {
        emphasis
            .labels
            .iter()
            .any(|asked| name.to_lowercase().starts_with(asked))
    };
    let (asked_for, others): (Vec<&str>, Vec<&str>) = facet
        .sorted_names(change)
        .into_iter()
        .partition(is_asked_for);
    asked_for
        .into_iter()
        .chain(others)
        .take(MOST_LISTED)
        .map(String::from)
        .collect()
}

fn distinct<Value: PartialEq>(all: impl Iterator<Item = Value>) -> Vec<Value> {
    let mut kept = Vec::new();
    for value in all.take(MOST_LISTED * MOST_LISTED) {
        if kept.len() < MOST_LISTED && !kept.contains(&value) {
            kept.push(value);
        }
    }
    kept
}
