//! Fills the facets.

use index_vec::{Idx, IndexVec, index_vec};

use super::contents::{Catalog, Member};
use super::facet::{Facet, Facets, Flag};
use crate::model::{ChangeId, Kind, LabelKind, Marks, ReleaseId, SourceId, SymbolId, ValueId};

pub fn facets(catalog: &Catalog) -> Facets {
    Facets {
        kinds: kinds(catalog),
        sigs: of_labels(catalog, LabelKind::Sig),
        components: of_labels(catalog, LabelKind::Component),
        authors: of_labels(catalog, LabelKind::Author),
        cves: of_labels(catalog, LabelKind::Cve),
        files: of_places(catalog, catalog.file_names.iter().cloned(), |member| {
            Some(member.source)
        }),
        projects: of_places(
            catalog,
            catalog.projects.iter().map(|project| project.title.clone()),
            |member| Some(member.project),
        ),
        releases: of_places(
            catalog,
            catalog
                .releases
                .iter()
                .map(|release| release.version.to_string()),
            |member| member.release,
        ),
        versions: of_release_names(catalog, |release| catalog.version(release).to_string()),
        series: of_release_names(catalog, |release| {
            catalog.version(release).series().to_string()
        }),
        flags: Facet::default(),
    }
}

fn fill(
    catalog: &Catalog,
    mut facet: Facet,
    mut add_values: impl FnMut(&mut Facet, ChangeId),
) -> Facet {
    for change in catalog.changes.indices() {
        add_values(&mut facet, change);
        facet.end_change();
    }
    facet
}

fn kinds(catalog: &Catalog) -> Facet {
    fill(
        catalog,
        Facet::parallel_to(Kind::ALL.into_iter().map(Kind::name)),
        |facet, change| {
            for kind in catalog.changes[change].kinds().iter() {
                facet.add(ValueId::new(kind.position()));
            }
        },
    )
}

fn of_places<Place: Idx>(
    catalog: &Catalog,
    names: impl Iterator<Item = String>,
    place: fn(&Member) -> Option<Place>,
) -> Facet {
    fill(catalog, Facet::parallel_to(names), |facet, change| {
        for place in catalog.members(change).iter().filter_map(place) {
            facet.add(ValueId::new(place.index()));
        }
    })
}

fn of_release_names(catalog: &Catalog, name: impl Fn(ReleaseId) -> String) -> Facet {
    let mut facet = Facet::default();
    let values: IndexVec<ReleaseId, ValueId> = catalog
        .releases
        .indices()
        .map(|release| facet.intern(&name(release)))
        .collect();
    fill(catalog, facet, |facet, change| {
        for release in catalog
            .members(change)
            .iter()
            .filter_map(|member| member.release)
        {
            facet.add(values[release]);
        }
    })
}

fn of_labels(catalog: &Catalog, kind: LabelKind) -> Facet {
    let mut value_of: IndexVec<SourceId, IndexVec<SymbolId, Option<ValueId>>> = catalog
        .sources
        .iter()
        .map(|source| index_vec![None; source.symbols().len()])
        .collect();
    fill(catalog, Facet::default(), |facet, change| {
        for member in catalog.members(change) {
            let (source, entry) = catalog.entry(member);
            for label in source
                .labels(entry)
                .iter()
                .filter(|label| label.kind == kind)
            {
                let known = &mut value_of[member.source][label.symbol];
                let value =
                    *known.get_or_insert_with(|| facet.intern(&source.symbols()[label.symbol]));
                facet.add(value);
            }
        }
    })
}

/// The flags are derived from the other facets and from the own files, so they are built last.
pub fn flags(catalog: &Catalog) -> Facet {
    let facets = &catalog.facets;
    fill(
        catalog,
        Facet::parallel_to(Flag::NAMES.into_iter()),
        |facet, id| {
            let change = &catalog.changes[id];
            let versions = || {
                catalog
                    .members(id)
                    .iter()
                    .filter_map(|member| Some(catalog.version(member.release?)))
            };
            let flags = [
                (Flag::Mine, catalog.claims_of(id).next().is_some()),
                (
                    Flag::ActionRequired,
                    change.marks.contains(Marks::ACTION_REQUIRED),
                ),
                (
                    Flag::Security,
                    change.labelled_kinds.has(Kind::Security) || !facets.cves.of(id).is_empty(),
                ),
                (Flag::KnownIssue, change.marks.contains(Marks::KNOWN_ISSUE)),
                (
                    Flag::Backport,
                    facets.series.of(id).len() > 1 && versions().any(|version| version.is_patch()),
                ),
                (
                    Flag::Prerelease,
                    versions().next().is_some()
                        && versions().all(|version| version.is_prerelease()),
                ),
            ];
            for (flag, _) in flags.into_iter().filter(|(_, holds)| *holds) {
                facet.add(flag.into());
            }
        },
    )
}
