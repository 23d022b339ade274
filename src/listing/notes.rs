//! The notes view: matching changes under their releases, newest first.

use super::{Item, Placed, Role, Section};
use crate::catalog::{Catalog, Flag};
use crate::model::{Kind, sorted};
use crate::query::{Field, Matches};

/// When a search finds no more bumps than this in a release, they are what was asked for.
const FEW_BUMPS: usize = 5;

pub fn notes(catalog: &Catalog, matches: &Matches) -> Vec<Section> {
    let homes =
        matches.hits.ones().map(|change| (home(catalog, matches, change).map_or(u64::MAX, u64::from), change as u32));
    let query = &matches.query;
    let wants_bumps = query.values(Field::Kind).iter().any(|kind| kind.starts_with("dep"))
        || [Field::Id, Field::Pr].iter().any(|&field| query.value(field).is_some());
    let mut sections = Vec::new();
    for run in sorted(homes.collect()).chunk_by(|a, b| a.0 == b.0) {
        let release = u32::try_from(run[0].0).ok();
        let (mut items, mut bumps) = (Vec::new(), Vec::new());
        for change in run.iter().map(|&(_, change)| change as usize) {
            let list = if is_bump(catalog, change) { &mut bumps } else { &mut items };
            list.push(Item::Change(Placed { change, release, role: Role::UnderRelease }));
        }
        if wants_bumps || bumps.len() == 1 || (!matches.needles.is_empty() && bumps.len() <= FEW_BUMPS) {
            items.append(&mut bumps);
        }
        let section = under(catalog, release, items).with_count(run.len());
        let bumps = (!bumps.is_empty()).then(|| {
            Section::new(2, format!("{} bumps", section.heading.key), "Dependency updates", bumps).closed_if(true)
        });
        sections.push(section);
        sections.extend(bumps);
    }
    sections
}

/// The release that a change is listed under: the newest final one that the query is about.
fn home(catalog: &Catalog, matches: &Matches, change: usize) -> Option<u32> {
    match catalog.facets.releases.of(change) {
        [only] => Some(*only),
        all => all.iter().copied().min_by_key(|&release| {
            (!matches.scope.contains(release as usize), !catalog.release(release).is_final(), release)
        }),
    }
}

fn is_bump(catalog: &Catalog, change: usize) -> bool {
    catalog.changes[change].kinds.has(Kind::Dependency)
        && !catalog.has_flag(change, Flag::ActionRequired)
        && !catalog.has_flag(change, Flag::Security)
}

fn under(catalog: &Catalog, release: Option<u32>, items: Vec<Item>) -> Section {
    let Some(release) = release.map(|release| catalog.release(release)) else {
        return Section::new(1, "none", "No release named", items);
    };
    let project = catalog.projects[release.project as usize].title.as_str();
    let facts = [
        (catalog.projects.len() > 1).then_some(project),
        release.date.as_ref().map(|date| date.as_str()).filter(|date| *date != release.version.as_str()),
        release.yanked.then_some("yanked"),
        (release.pending && !release.version.is_unreleased()).then_some("not released yet"),
    ];
    let mut section =
        Section::new(1, [project, " ", release.version.as_str()].concat(), release.version.as_str(), items);
    section.heading.aside = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    section
}
