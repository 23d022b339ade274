//! What an upgrade's answer needs and the loaded files lack. An empty report must never pass for an all-clear.

use serde::Serialize;

use crate::catalog::{Catalog, CatalogRelease, Path};
use crate::model::{Hidden, Order, Series, Version};
use crate::query::Query;

/// A version more series than this past the newest loaded one is a typing slip, not a file to load.
const MOST_SERIES_AHEAD: u32 = 20;
/// Bounds the work for a start that lies far behind every loaded file.
const MOST_SERIES: usize = 100;

#[derive(Debug, Default, Serialize)]
pub struct Gaps {
    /// Whether no release of the project is loaded, so that only its built-in facts can answer.
    pub has_no_notes: bool,
    /// Releases that no source holds, oldest first.
    pub missing: Vec<Version>,
    /// The upgrade's ends that no file lists, although the loaded files would if they existed.
    pub unknown_ends: Vec<UnknownEnd>,
    /// The others, as a user would look for them.
    pub unloaded: Vec<Unloaded>,
    /// Series whose notes are loaded without the publisher's labels, which mark more of them as urgent.
    pub without_labels: Vec<Series>,
    /// Releases that only the publisher's labels describe.
    pub only_in_labels: Vec<Version>,
    pub yanked_target: Option<Version>,
    /// The project's title, if others could have been meant.
    pub chosen_project: Option<String>,
    /// Notes under no release.
    pub unplaced_notes: usize,
    /// The query of an extract that was asked for more than it holds.
    pub exceeded_extract: Option<String>,
    /// What an extract's own query took away.
    pub left_out_of_extract: Hidden,
}

#[derive(Debug, Serialize)]
pub struct UnknownEnd {
    pub version: Version,
    pub nearest: Vec<Version>,
    /// Whether it lies so far from every loaded release that no other file is likely to have it.
    pub is_slip: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub enum Unloaded {
    Series(Series),
    Release(Version),
}

impl Gaps {
    /// The publisher's JSON lacks pre-releases and hand-written notes, so it does not stand in for a changelog.
    pub fn are_closed(&self) -> bool {
        self.missing.is_empty() && self.only_in_labels.is_empty() && self.exceeded_extract.is_none()
    }

    pub fn has_slip(&self) -> bool {
        self.unknown_ends.iter().any(|end| end.is_slip)
    }

    pub fn of(catalog: &Catalog, query: &Query, path: &Path) -> Self {
        let project = &catalog.projects[path.project];
        let releases = catalog.releases_of_project(path.project);
        let gained = || {
            path.gained
                .iter()
                .rev()
                .map(|release| &catalog.releases[release])
        };
        let lacks_labels = |release: &&CatalogRelease| {
            project.publishes_labels_apart
                && release.is_final()
                && !release.version.is_patch()
                && !release.in_labels
        };

        let mut gaps = Self {
            without_labels: gained()
                .filter(lacks_labels)
                .map(|release| release.version.series())
                .collect(),
            only_in_labels: gained()
                .filter(|release| !release.in_changelog)
                .map(|release| release.version.clone())
                .collect(),
            yanked_target: releases
                .iter()
                .any(|release| release.version == path.to && release.yanked)
                .then(|| path.to.clone()),
            chosen_project: path.chose_project.then(|| project.title.clone()),
            unplaced_notes: project.unplaced_notes,
            has_no_notes: releases.is_empty(),
            ..Self::default()
        };
        gaps.find_missing(catalog, path);
        if let Some(extract) = catalog.extract() {
            let is_within = query.is_within(&Query::parse(&extract.query));
            gaps.exceeded_extract = (!is_within)
                .then(|| extract.query.clone())
                .or(extract.exceeded.clone());
            gaps.left_out_of_extract = extract.left_out;
            gaps.unplaced_notes = gaps.unplaced_notes.max(extract.unplaced_notes);
        }
        gaps
    }

    fn find_missing(&mut self, catalog: &Catalog, path: &Path) {
        let releases = catalog.releases_of_project(path.project);
        let project = &catalog.projects[path.project];
        let has_file_per_series =
            project.ancestry.branches || (releases.is_empty() && project.profile.is_some());
        let is_locked = catalog.projects[path.project].locked.contains(&path.from);
        let has_start = is_locked && catalog.reaches_back_to(path.project, &path.from);
        let ends = [&path.from, &path.to].into_iter().skip(has_start.into());
        let is_far = |end: &&Version| {
            project.profile.is_none_or(|profile| {
                end.series().minor > profile.facts_reach().minor + MOST_SERIES_AHEAD
            })
        };
        self.unknown_ends = ends
            .clone()
            .filter(|end| !releases.is_empty() || is_far(end))
            .filter_map(|end| unknown_end(releases, has_file_per_series, end))
            .collect();
        self.unknown_ends.dedup_by(|a, b| a.version == b.version);

        self.missing = ends.cloned().collect();
        self.missing.extend(stated_predecessors(catalog, path));
        if has_file_per_series && !self.has_slip() {
            self.missing.extend(first_releases_of_series(path));
        }
        self.missing.retain(|version| {
            releases
                .binary_search_by(|release| version.cmp(&release.version))
                .is_err()
        });
        self.missing.order();
        self.missing.dedup();

        for version in self
            .missing
            .iter()
            .filter(|version| self.unknown_ends.iter().all(|end| end.version != **version))
        {
            let lacks_series = releases
                .iter()
                .all(|release| release.version.series() != version.series());
            self.unloaded
                .push(match has_file_per_series && lacks_series {
                    true => Unloaded::Series(version.series()),
                    false => Unloaded::Release(version.clone()),
                });
        }
        self.unloaded.dedup();
    }
}

/// Projects skip numbers, so only what the notes themselves refer to is known to exist.
fn stated_predecessors(catalog: &Catalog, path: &Path) -> Vec<Version> {
    let stated = path
        .gained
        .iter()
        .filter_map(|release| catalog.releases[release].since.clone());
    stated
        .filter(|since| !since.is_prerelease() && *since > path.from && *since < path.to)
        .collect()
}

fn first_releases_of_series(path: &Path) -> impl Iterator<Item = Version> {
    let (from, to) = (path.from.series(), path.to.series());
    let first_minor = if from.major == to.major {
        from.minor
    } else {
        0
    };
    (first_minor..=to.minor)
        .take(MOST_SERIES)
        .filter_map(move |minor| Version::parse(&format!("{}.{minor}.0", to.major)))
        .filter(|first| path.from < *first && *first <= path.to)
}

/// `None` if the version is loaded, or belongs in a series' file that is not.
fn unknown_end(
    releases: &[CatalogRelease],
    has_file_per_series: bool,
    version: &Version,
) -> Option<UnknownEnd> {
    let series = version.series();
    let is_within_reach = |known: Series| {
        known.major == series.major && series.minor <= known.minor.saturating_add(MOST_SERIES_AHEAD)
    };
    let is_slip = !releases
        .iter()
        .any(|release| is_within_reach(release.version.series()));
    let has_series = releases
        .iter()
        .any(|release| release.is_final() && release.version.series() == series);
    let is_loaded = releases.iter().any(|release| release.version == *version);
    if is_loaded || (has_file_per_series && !is_slip && !has_series) {
        return None;
    }
    Some(UnknownEnd {
        version: version.clone(),
        nearest: nearest(releases, version, is_slip),
        is_slip,
    })
}

fn nearest(releases: &[CatalogRelease], version: &Version, is_slip: bool) -> Vec<Version> {
    let finals = || {
        releases
            .iter()
            .filter(|release| release.is_final())
            .map(|release| &release.version)
    };
    let Series { major, minor } = version.series();
    let swapped_digits = format!(
        "{major}.{}",
        minor.to_string().chars().rev().collect::<String>()
    );
    let meant = finals().find(|known| is_slip && known.series().to_string() == swapped_digits);
    let above = finals().filter(|known| *known > version).min();
    let below = finals()
        .filter(|known| *known < version)
        .take(if above.is_some() { 1 } else { 2 });
    let neighbours = below.chain(above).filter(|known| Some(*known) != meant);
    let mut nearest: Vec<Version> = meant.into_iter().chain(neighbours).cloned().collect();
    if nearest.is_empty() {
        nearest.extend(releases.first().map(|release| release.version.clone()));
    }
    nearest
}
