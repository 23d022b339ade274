//! The list of notes: matching changes under their releases, newest first.

use super::section::Section;
use crate::catalog::{Catalog, Flag};
use crate::model::{ChangeId, Kind, Order, ReleaseId};
use crate::query::{Field, Matches};
use crate::upgrade::{Placed, Role};

/// When a search finds no more bumps than this in a release, they are what was asked for.
const FEW_BUMPS: usize = 5;

pub fn sections(catalog: &Catalog, matches: &Matches) -> Vec<Section> {
    let place = |change: ChangeId| Placed {
        change,
        release: home(catalog, matches, change),
        role: Role::UnderRelease,
    };
    let mut listed: Vec<Placed> = matches.hits.iter().map(place).collect();
    listed.order_by_key(|placed| (placed.release.is_none(), placed.release));
    let has_only_bumps = listed.iter().all(|placed| is_bump(catalog, placed.change));
    let mut sections = Vec::new();
    for changes in listed.chunk_by(|a, b| a.release == b.release) {
        let (mut bumps, mut others): (Vec<Placed>, Vec<Placed>) = changes
            .iter()
            .partition(|placed| is_bump(catalog, placed.change));
        if are_asked_for(matches, &bumps) {
            others.append(&mut bumps);
        }
        let section = heading(catalog, changes[0].release)
            .with_changes(&others)
            .with_count(changes.len());
        let bumps = Section::minor(
            format!("{} bumps", section.heading.key),
            "Dependency updates",
        )
        .with_changes(&bumps);
        sections.push(section);
        sections.extend((!bumps.items.is_empty()).then(|| bumps.closed_if(!has_only_bumps)));
    }
    sections
}

/// The release that a change is listed under: the newest final one that the query is about.
fn home(catalog: &Catalog, matches: &Matches, change: ChangeId) -> Option<ReleaseId> {
    let releases = catalog.releases_of(change);
    releases.min_by_key(|&release| {
        (
            !matches.releases.contains(release),
            !catalog.releases[release].is_final(),
            release,
        )
    })
}

fn is_bump(catalog: &Catalog, change: ChangeId) -> bool {
    catalog.changes[change].labelled_kinds.has(Kind::Dependency)
        && !catalog.has_flag(change, Flag::ActionRequired)
        && !catalog.has_flag(change, Flag::Security)
}

fn are_asked_for(matches: &Matches, bumps: &[Placed]) -> bool {
    let query = &matches.query;
    bumps.len() == 1
        || (!matches.needles.is_empty() && bumps.len() <= FEW_BUMPS)
        || query
            .values(Field::Kind)
            .iter()
            .any(|kind| kind.starts_with("dep"))
        || query.value(Field::Id).or(query.value(Field::Pr)).is_some()
}

fn heading(catalog: &Catalog, release: Option<ReleaseId>) -> Section {
    let Some(release) = release.map(|release| &catalog.releases[release]) else {
        return Section::major("none", "No release named");
    };
    let project = catalog.projects[release.project].title.as_str();
    let version = release.version.as_str();
    let facts = [
        (catalog.projects.len() > 1).then_some(project),
        release
            .date
            .as_ref()
            .map(|date| date.as_str())
            .filter(|date| *date != version),
        release.yanked.then_some("yanked"),
        (release.pending && !release.version.is_unreleased()).then_some("not released yet"),
    ];
    let mut section = Section::major(format!("{project} {version}"), version);
    section.heading.subtitle = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    section
}
