//! The facet lists beside the notes. A count answers "what if I tick this too".

use std::cmp::Reverse;

use index_vec::IndexVec;

use super::overview::{FacetList, FacetValue};
use super::protocol::{Settings, Toggle};
use crate::catalog::{Catalog, Facet};
use crate::model::{Order, ReleaseId, ValueId, searchable};
use crate::query::{Field, Matches};

const SHOWN: [Field; 7] = [
    Field::Is,
    Field::Project,
    Field::Kind,
    Field::Sig,
    Field::Component,
    Field::Release,
    Field::Author,
];
const SHORT_LIST: usize = 6;
const LONG_LIST: usize = 60;

pub fn lists(catalog: &Catalog, matches: &Matches, settings: &Settings) -> Vec<FacetList> {
    let fields = SHOWN
        .into_iter()
        .filter(|&field| field != Field::Project || catalog.projects.len() > 1);
    let lists = fields.filter_map(|field| {
        Some(Lister::new(catalog, matches, settings, field).list(field.facet(catalog)?))
    });
    lists
        .filter(|list| !list.values.is_empty() || list.is_searchable)
        .collect()
}

struct Lister<'a> {
    catalog: &'a Catalog,
    matches: &'a Matches,
    toggled: &'a [Toggle],
    field: Field,
    search: String,
    /// Whether the values have an order of their own, and are few.
    is_fixed: bool,
    is_expanded: bool,
}

impl<'a> Lister<'a> {
    fn new(
        catalog: &'a Catalog,
        matches: &'a Matches,
        settings: &'a Settings,
        field: Field,
    ) -> Self {
        let search = settings
            .facet_searches
            .iter()
            .find(|(own, _)| *own == field);
        Self {
            catalog,
            matches,
            toggled: &settings.toggled,
            field,
            search: search
                .map(|(_, text)| searchable::form(text.trim()))
                .unwrap_or_default(),
            is_fixed: matches!(field, Field::Is | Field::Kind),
            is_expanded: settings.toggled.contains(&Toggle::Facet(field)),
        }
    }

    fn list(&self, facet: &Facet) -> FacetList {
        let (values, more) = if self.field == Field::Release {
            self.releases()
        } else {
            self.values(facet)
        };
        let is_long = values.len() + more > SHORT_LIST || !self.search.is_empty();
        FacetList {
            field: self.field,
            values,
            more,
            is_searchable: is_long && !self.is_fixed,
            is_expanded: self.is_expanded,
        }
    }

    fn room(&self) -> usize {
        if self.is_fixed || self.is_expanded {
            LONG_LIST
        } else {
            SHORT_LIST
        }
    }

    /// The values to list, and how many more there are.
    fn values(&self, facet: &Facet) -> (Vec<FacetValue>, usize) {
        let counts = facet.counts(&self.matches.base_for(self.field));
        let ticked = self.matches.ticked(self.catalog, self.field, facet);
        let spelling = |id: ValueId| {
            ticked
                .iter()
                .find(|(own, _)| *own == id)
                .map(|(_, typed)| typed.to_string())
        };
        let fits =
            |id: ValueId| counts[id] > 0 && facet.values[id].searchable.contains(&self.search);
        let (mut listed, mut others): (Vec<ValueId>, Vec<ValueId>) = facet
            .values
            .indices()
            .partition(|&id| spelling(id).is_some());
        others.retain(|&id| fits(id));
        others.order_by_key(|&id| Reverse(counts[id]));
        let available = listed.len() + others.len();
        let room = self.room().max(listed.len()).min(LONG_LIST);
        listed.extend(others);
        listed.truncate(room);
        if self.is_fixed {
            listed.order();
        } else {
            listed.order_by_key(|&id| (Reverse(counts[id]), &facet.values[id].searchable));
        }
        let values = listed.iter().map(|&id| FacetValue {
            value: facet.values[id].name.clone(),
            count: counts[id],
            ticked: spelling(id),
            ..FacetValue::default()
        });
        (values.collect(), available - listed.len())
    }

    /// Series, newest first, with the releases of those that are open. A tick means that version of every project.
    fn releases(&self) -> (Vec<FacetValue>, usize) {
        let catalog = self.catalog;
        let base = self.matches.base_for(self.field);
        let series_counts = catalog.facets.series.counts(&base);
        let version_counts = catalog.facets.versions.counts(&base);
        let listed = self.listed_releases(&catalog.facets.releases.counts(&base));
        let mut values = Vec::new();
        let mut more = 0;
        let all_series =
            listed.chunk_by(|&a, &b| catalog.version(a).series() == catalog.version(b).series());
        for (position, releases) in all_series.enumerate() {
            let name = catalog.version(releases[0]).series().to_string();
            let holds_tick = releases
                .iter()
                .any(|&release| self.is_ticked(catalog.version(release).as_str()));
            if position >= self.room() && !self.is_ticked(&name) && !holds_tick {
                more += 1;
                continue;
            }
            let starts_open = holds_tick || self.search.matches('.').count() > 1;
            let is_open = starts_open != self.toggled.contains(&Toggle::Series(name.clone()));
            let is_open = (name != catalog.version(releases[0]).as_str()).then_some(is_open);
            values.push(FacetValue {
                is_open,
                ..self.version(&name, releases, &catalog.facets.series, &series_counts)
            });
            if is_open == Some(true) {
                let versions: Vec<&[ReleaseId]> = releases
                    .chunk_by(|&a, &b| catalog.version(a) == catalog.version(b))
                    .collect();
                more += versions.len().saturating_sub(LONG_LIST);
                values.extend(versions.into_iter().take(LONG_LIST).map(|same| FacetValue {
                    is_nested: true,
                    ..self.version(
                        catalog.version(same[0]).as_str(),
                        same,
                        &catalog.facets.versions,
                        &version_counts,
                    )
                }));
            }
        }
        (values, more)
    }

    fn listed_releases(&self, counts: &IndexVec<ValueId, usize>) -> Vec<ReleaseId> {
        let catalog = self.catalog;
        let is_listed = |release: &ReleaseId| {
            let version = catalog.version(*release).as_str();
            let is_on_path = self
                .matches
                .path
                .as_ref()
                .is_none_or(|path| path.gained.contains(*release));
            self.is_ticked(version)
                || (counts[release.index()] > 0 && is_on_path && version.contains(&self.search))
        };
        let mut listed: Vec<ReleaseId> = catalog.releases.indices().filter(is_listed).collect();
        listed.order_by_key(|&release| Reverse(catalog.version(release)));
        listed
    }

    fn version(
        &self,
        name: &str,
        releases: &[ReleaseId],
        facet: &Facet,
        counts: &IndexVec<ValueId, usize>,
    ) -> FacetValue {
        let catalog = self.catalog;
        let mut projects: Vec<String> = Vec::new();
        for &release in releases.iter().filter(|_| catalog.projects.len() > 1) {
            let title = &catalog.projects[catalog.releases[release].project].title;
            if projects.len() < SHORT_LIST && !projects.contains(title) {
                projects.push(title.clone());
            }
        }
        FacetValue {
            value: name.into(),
            projects,
            count: facet
                .find(&searchable::form(name))
                .map_or(0, |id| counts[id]),
            ticked: self.is_ticked(name).then(|| name.into()),
            ..FacetValue::default()
        }
    }

    fn is_ticked(&self, value: &str) -> bool {
        self.matches.query.has(self.field, value)
    }
}
