//! The changes that a view shows, already folded, as a link's content.

use fixedbitset::FixedBitSet;

use super::payload;
use crate::catalog::{Catalog, Facet};
use crate::listing::{Card, Item, Plan};
use crate::model::{LabelKind, Marks, Origin, Source, Version};
use crate::query::Matches;

/// By source and release, the line of the last entry there.
pub type LastLines = foldhash::HashMap<(u32, Option<u32>), u32>;

pub fn extract(catalog: &Catalog, matches: &Matches) -> payload::Extract {
    let plan = matches.path().map(|path| Plan::of(catalog, matches, path));
    let changes = shown_changes(catalog, matches);
    let mut extract = payload::Extract { query: matches.query.to_string(), ..Default::default() };
    extract.had_advisories = matches.path().is_some_and(|path| crate::upgrade::has_advisories(catalog, path));
    extract.warnings = plan.map(|plan| plan.gaps.warnings).unwrap_or_default();

    // An upgrade's ancestry and gaps rest on every release, even those without a shown change.
    let mut used: Vec<Vec<bool>> =
        catalog.sources.iter().map(|source| vec![matches.path().is_some(); source.releases.len() + 1]).collect();
    for member in changes.ones().flat_map(|change| catalog.members(change)) {
        let used = &mut used[member.source as usize];
        used[0] = true;
        used[catalog.entry(member).1.release.map_or(0, |release| release as usize + 1)] = true;
    }
    let mut places: Vec<(u32, Vec<u32>)> = Vec::new();
    for (source, used) in catalog.sources.iter().zip(&used) {
        let positions =
            used[1..].iter().scan(0, |next, &is_used| Some(std::mem::replace(next, *next + u32::from(is_used))));
        places.push((extract.sources.len() as u32, positions.collect()));
        extract.sources.extend(used[0].then(|| pack_source(source, &used[1..], matches.path().is_some())));
    }
    let mut last_lines = LastLines::default();
    for change in changes.ones() {
        pack_change(catalog, change, &matches.needles, &places, &mut last_lines, &mut extract);
    }
    extract
}

pub fn shown_changes(catalog: &Catalog, matches: &Matches) -> FixedBitSet {
    let plan = matches.path().map(|path| Plan::of(catalog, matches, path));
    let mut changes = matches.hits.clone();
    for item in plan.iter().flat_map(|plan| &plan.sections).flat_map(|section| &section.items) {
        match item {
            Item::Change(placed) => changes.insert(placed.change),
            Item::Verdict(verdict) => changes.insert(verdict.change),
            Item::Names(_) | Item::Dependency(_) => {}
        }
    }
    changes.extend(plan.iter().flat_map(|plan| &plan.dependencies).flat_map(|net| net.changes.iter().copied()));
    changes
}

fn pack_source(source: &Source, used: &[bool], with_ancestry: bool) -> payload::Source {
    let releases =
        source.releases.iter().zip(used).filter(|(_, is_used)| **is_used).map(|(release, _)| payload::Release {
            version: release.version.to_string(),
            package: release.package.clone(),
            day: release.day().map(String::from),
            typed_date: release.date.as_ref().filter(|date| date.day().is_none()).map(|date| date.as_str().into()),
            since: release.since.as_ref().filter(|_| with_ancestry).map(Version::to_string),
            yanked: release.yanked,
            pending: release.pending,
        });
    payload::Source {
        name: source.name.clone(),
        project_key: source.project.key.clone(),
        project_title: source.project.title.clone(),
        repository: source.repository.clone(),
        is_json: source.origin == Origin::Publisher,
        one_series: source.one_series,
        kubernetes_format: source.kubernetes_format,
        releases: releases.collect(),
    }
}

fn pack_change(
    catalog: &Catalog,
    change: usize,
    needles: &[String],
    places: &[(u32, Vec<u32>)],
    last_lines: &mut LastLines,
    extract: &mut payload::Extract,
) {
    let (members, others) = (catalog.members(change), Card::other_wordings(catalog, change, needles));
    let (mut entries, mut links, mut before) = (Vec::new(), Vec::new(), (Vec::new(), Vec::new()));
    for (at, member) in members.iter().enumerate() {
        let (source, entry) = catalog.entry(member);
        let relative = |address: &str| {
            source
                .repository
                .as_deref()
                .and_then(|repository| address.strip_prefix(repository))
                .filter(|path| path.starts_with('/'))
                .unwrap_or(address)
                .to_owned()
        };
        let prs: Vec<(u32, String)> = source.prs(entry).map(|(number, address)| (number, relative(address))).collect();
        let authors: Vec<String> = source.values(entry, LabelKind::Author).map(String::from).collect();
        let has_wording = at == 0 || others.iter().any(|other| std::ptr::eq(*other, member));
        extract.wordings.extend(has_wording.then(|| source.markdown(entry).to_owned()));
        links.extend(source.links(entry).map(|(label, url)| (label.to_owned(), url.to_owned())));
        let last_line = last_lines.insert((member.source, entry.release), entry.lines.0).unwrap_or(0);
        extract.lines.push(entry.lines.0.wrapping_sub(last_line).cast_signed());
        extract.logins.extend(authors.iter().filter(|_| authors != before.1).cloned());
        extract.numbers.extend(prs.iter().filter(|_| prs != before.0).map(|(number, _)| number));
        let (position, releases) = &places[member.source as usize];
        entries.push(payload::Entry {
            source: *position,
            release: entry.release.map(|release| releases[release as usize]),

            owns_pr: member.owns_pr,
            has_wording,
            prs: (prs != before.0).then(|| prs.iter().map(|(_, address)| address.clone()).collect()),
            authors: (authors != before.1).then_some(authors.len() as u32),
        });
        before = (prs, authors);
    }
    links.dedup();
    let ((source, wording), facets) = (catalog.wording(change), &catalog.facets);
    let names = |facet: &Facet| facet.sorted_names(change).into_iter().map(String::from).collect();
    extract.changes.push(payload::Change {
        kinds: catalog.changes[change].kinds.0,
        marks: (catalog.changes[change].marks - Marks::GENERATED).bits(),
        heading: source.heading(wording).into(),
        findable: source.also_findable(wording).into(),
        sigs: names(&facets.sigs),
        components: names(&facets.components),
        cves: names(&facets.cves),
        links,
        entries,
    });
}
