//! The changes that a view shows, already folded, as a link's content.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::content::{Attachments, Content};
use super::packed::{self, LastLines, Notes};
use crate::catalog::{Catalog, Facet, Member};
use crate::model::{
    ChangeId, Database, Entry, Extract, IdSet, LabelKind, LocalReleaseId, Marks, Medium, ProjectId,
    Source, SourceId, Unread, Update, UsedName, UsedNames, Version,
};
use crate::present::{Answer, Card};
use crate::query::Field;
use crate::upgrade::Presence;

const UNNAMED: &str = "a file of the sender’s";

pub fn shown_changes(answer: &Answer<'_>) -> IdSet<ChangeId> {
    let mut changes = answer.matches.hits.clone();
    let presence = Presence::of(answer.catalog, &answer.matches);
    changes.extend(
        presence
            .iter()
            .flat_map(|presence| &presence.changes)
            .map(|found| found.change),
    );
    changes.extend(
        answer
            .report()
            .into_iter()
            .flat_map(|report| report.evidence()),
    );
    changes
}

/// What a link carries beside its notes.
pub fn attachments(answer: &Answer<'_>) -> Attachments {
    let mut attachments = Attachments::default();
    if let Some(path) = &answer.matches.path {
        attachments.advisories = answer.catalog.projects[path.project].database.clone();
    }
    if let Some(review) = answer.review() {
        let shown = review
            .shown()
            .map(|package| &package.update)
            .filter(|update| !update.is_private || answer.shows_findings());
        let updates: Vec<Update> = shown.cloned().collect();
        let projects = answer.catalog.projects.iter().filter(|project| {
            updates
                .iter()
                .any(|update| Some(&update.package) == project.package.as_ref())
        });
        attachments.advisories = Database::default();
        projects.for_each(|project| attachments.advisories.absorb(project.database.clone()));
        attachments.updates = Some(updates);
    }
    attachments.unread = unread(answer);
    attachments.findings = used_names(answer);
    attachments
}

/// Those that the view shows. A template's tests are its text, so only their outcome for this target goes along.
fn used_names(answer: &Answer<'_>) -> Option<UsedNames> {
    let own = answer
        .catalog
        .own
        .as_ref()
        .filter(|_| answer.shows_findings())?;
    let mut shown: BTreeSet<usize> = answer.findings().map(|finding| finding.used).collect();
    shown.extend(
        shown_changes(answer)
            .iter()
            .flat_map(|change| answer.catalog.claims_of(change))
            .map(|(_, at)| at),
    );
    let mut names: Vec<UsedName> = shown
        .into_iter()
        .map(|at| own.used.names[at].clone())
        .collect();
    for found in names.iter_mut().flat_map(|used| &mut used.uses) {
        found.is_guarded = answer.is_excused(found);
    }
    let project = answer.matches.path.as_ref().map(|path| path.project);
    let mut unimported = own.used.unimported.clone();
    unimported.retain(|owner, _| {
        project.is_some_and(|project| answer.catalog.projects[project].package_name() == owner)
    });
    Some(UsedNames {
        names,
        unimported,
        ..own.used
    })
}

/// The recipient's answer must be as incomplete as the sender's. A private name goes only where findings may.
fn unread(answer: &Answer<'_>) -> Vec<Unread> {
    let gaps = answer
        .unread()
        .filter(|unread| unread.matters() && answer.coverage().is_some());
    let mut linked: Vec<Unread> = gaps.cloned().collect();
    for unread in linked.iter_mut().filter(|unread| {
        !answer.shows_findings() && (unread.is_private() || unread.name.contains("://"))
    }) {
        unread.name = UNNAMED.into();
    }
    linked.dedup();
    linked
}

pub fn extract(answer: &Answer<'_>) -> Content {
    let changes = shown_changes(answer);
    let mut packer = Packer::new(answer.catalog);
    // An upgrade's ancestry and gaps rest on every release, even those without a shown change.
    let has_upgrade = answer.catalog.has_locks
        || answer.matches.query.asks_for_upgrade()
        || answer.matches.query.value(Field::In).is_some();
    for (source, releases) in places(answer.catalog, &changes, has_upgrade) {
        packer.add_source(source, &releases, has_upgrade);
    }
    for change in changes.iter() {
        packer.add_change(change, &answer.matches.needles);
    }
    Content {
        attachments: Attachments {
            extract: Some(about(answer)),
            ..attachments(answer)
        },
        notes: Notes::Extract(packer.packed),
    }
}

fn about(answer: &Answer<'_>) -> Extract {
    let query = answer.matches.query.to_string();
    let Some(report) = answer.report() else {
        return Extract {
            query,
            ..Extract::default()
        };
    };
    Extract {
        query,
        left_out: report.gaps.left_out_of_extract.plus(report.hidden),
        unplaced_notes: report.gaps.unplaced_notes,
        had_advisories: report.security.has_advisories,
        exceeded: report.gaps.exceeded_extract.clone(),
    }
}

/// The sources to name, each with the releases to describe. A link without changes still says what was searched.
fn places(
    catalog: &Catalog,
    changes: &IdSet<ChangeId>,
    has_upgrade: bool,
) -> Vec<(SourceId, BTreeSet<LocalReleaseId>)> {
    let mut used: HashMap<SourceId, BTreeSet<LocalReleaseId>> = HashMap::default();
    for member in changes.iter().flat_map(|change| catalog.members(change)) {
        used.entry(member.source)
            .or_default()
            .extend(catalog.entry(member).1.release);
    }
    let places = catalog
        .sources
        .iter_enumerated()
        .filter_map(|(id, source)| match used.remove(&id) {
            _ if has_upgrade => Some((id, source.releases.indices().collect())),
            None if changes.is_empty() => Some((id, BTreeSet::new())),
            releases => Some((id, releases?)),
        });
    places.collect()
}

/// The recipient knows a package's notes by this name alone.
fn package_title(catalog: &Catalog, source: SourceId) -> Option<&String> {
    let has_source = |project: &ProjectId| {
        catalog
            .releases_of_project(*project)
            .iter()
            .any(|release| release.source == source && release.package.is_none())
    };
    let project = catalog
        .updates
        .iter()
        .map(|updated| updated.project)
        .find(has_source)?;
    Some(&catalog.projects[project].title)
}

struct Packer<'a> {
    catalog: &'a Catalog,
    packed: packed::Extract,
    source_positions: HashMap<SourceId, usize>,
    release_positions: HashMap<(SourceId, LocalReleaseId), usize>,
    last_lines: LastLines,
}

/// An entry's credits, which the next entry of its change need not repeat.
#[derive(Default, PartialEq)]
struct Credits {
    prs: Vec<(u32, String)>,
    authors: Vec<String>,
}

impl<'a> Packer<'a> {
    fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            packed: packed::Extract::default(),
            source_positions: HashMap::default(),
            release_positions: HashMap::default(),
            last_lines: LastLines::default(),
        }
    }

    fn add_source(
        &mut self,
        id: SourceId,
        releases: &BTreeSet<LocalReleaseId>,
        with_ancestry: bool,
    ) {
        let source = &self.catalog.sources[id];
        self.source_positions.insert(id, self.packed.sources.len());
        self.release_positions.extend(
            releases
                .iter()
                .enumerate()
                .map(|(position, &release)| ((id, release), position)),
        );
        let releases = releases
            .iter()
            .map(|&release| &source.releases[release])
            .map(|release| packed::Release {
                version: release.version.to_string(),
                package: release.package.clone(),
                day: release.day().map(String::from),
                typed_date: release
                    .date
                    .as_ref()
                    .filter(|date| date.day().is_none())
                    .map(|date| date.as_str().into()),
                since: release
                    .since
                    .as_ref()
                    .filter(|_| with_ancestry)
                    .map(Version::to_string),
                yanked: release.yanked,
                pending: release.pending,
            });
        let name = &self.catalog.file_names[id];
        self.packed.sources.push(packed::Source {
            name: name.clone(),
            project_key: source.project.key.clone(),
            project_title: package_title(self.catalog, id)
                .or(source.project.title.as_ref())
                .unwrap_or(name)
                .clone(),
            repository: source.repository.clone(),
            is_labels: source.medium == Medium::Labels,
            one_series: source.one_series,
            is_generated: source.conventions.publishes_labels_apart(),
            releases: releases.collect(),
        });
    }

    fn add_change(&mut self, change: ChangeId, needles: &[String]) {
        let catalog = self.catalog;
        let other_wordings = Card::other_wordings(catalog, change, needles);
        let mut last_credits = Credits::default();
        let mut entries = Vec::new();
        for member in catalog.members(change) {
            let has_wording = entries.is_empty() || other_wordings.contains(member);
            entries.push(self.add_entry(member, has_wording, &mut last_credits));
        }
        let citations = catalog
            .entries(change)
            .flat_map(|(source, entry)| source.citations(entry));
        let mut citations: Vec<(String, String)> = citations
            .map(|(label, url)| (label.into(), url.into()))
            .collect();
        citations.dedup();
        let (source, wording) = catalog.wording(change);
        let names = |facet: &Facet| {
            facet
                .sorted_names(change)
                .into_iter()
                .map(String::from)
                .collect()
        };
        self.packed.changes.push(packed::Change {
            kinds: catalog.changes[change].labelled_kinds.bits(),
            marks: (catalog.changes[change].marks - Marks::GENERATED).bits(),
            heading: source.heading(wording).into(),
            findable: source.also_findable(wording).into(),
            sigs: names(&catalog.facets.sigs),
            components: names(&catalog.facets.components),
            cves: names(&catalog.facets.cves),
            citations,
            entries,
        });
    }

    fn add_entry(
        &mut self,
        member: &Member,
        has_wording: bool,
        last_credits: &mut Credits,
    ) -> packed::Entry {
        let (source, entry) = self.catalog.entry(member);
        let credits = Credits::of(source, entry);
        let mut packed = packed::Entry {
            source: self.source_positions[&member.source],
            release: entry
                .release
                .map(|release| self.release_positions[&(member.source, release)]),
            owns_pr: member.owns_pr,
            has_wording,
            prs: None,
            authors: None,
        };
        self.packed
            .lines
            .push(self.last_lines.step_to(&packed, entry.lines.first));
        if has_wording {
            self.packed.wordings.push(source.markdown(entry).into());
        }
        if credits.prs != last_credits.prs {
            self.packed
                .numbers
                .extend(credits.prs.iter().map(|(number, _)| number));
            packed.prs = Some(
                credits
                    .prs
                    .iter()
                    .map(|(_, address)| address.clone())
                    .collect(),
            );
        }
        if credits.authors != last_credits.authors {
            self.packed.logins.extend_from_slice(&credits.authors);
            packed.authors = Some(credits.authors.len());
        }
        *last_credits = credits;
        packed
    }
}

impl Credits {
    fn of(source: &Source, entry: &Entry) -> Self {
        let relative = |address: &str| -> String {
            let below = source
                .repository
                .as_deref()
                .and_then(|repository| address.strip_prefix(repository));
            below
                .filter(|path| path.starts_with('/'))
                .unwrap_or(address)
                .into()
        };
        Self {
            prs: source
                .prs(entry)
                .map(|(number, address)| (number, relative(address)))
                .collect(),
            authors: source
                .values(entry, LabelKind::Author)
                .map(String::from)
                .collect(),
        }
    }
}
