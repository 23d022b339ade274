//! What an upgrade's answer needs and the loaded files lack. An empty report must never pass for an all-clear.

use super::Path;
use crate::catalog::{Catalog, CatalogRelease};
use crate::model::{Series, Version, counted, order_by};

/// A version more series than this past the newest loaded one is a typing slip, not a file to load.
const MOST_SERIES_AHEAD: u32 = 20;
/// Bounds the work for a start that lies far behind every loaded file.
const MOST_SERIES: usize = 100;

#[derive(Debug, Default)]
pub struct Gaps {
    /// Releases that no source holds, oldest first.
    pub missing: Vec<Version>,
    /// Ends of the path that should be in the loaded files if they existed.
    pub unknown: Vec<UnknownEnd>,
    /// Minor releases whose notes are loaded without the publisher's JSON, which flags more of them as urgent.
    pub without_json: Vec<Series>,
    /// Whether only the publisher's JSON describes some release.
    pub lacks_markdown: bool,
    pub has_unplaced_notes: bool,
    /// Whether a link's extract was asked for more than it holds.
    pub exceeds_extract: bool,
    /// Everything that makes the answer less sure, most serious first.
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub struct UnknownEnd {
    pub version: Version,
    pub nearest: Vec<Version>,
    /// Whether it lies so far from every loaded release that no other file is likely to have it.
    pub is_slip: bool,
}

impl Gaps {
    pub fn is_complete(&self) -> bool {
        self.missing.is_empty() && !self.exceeds_extract
    }

    pub fn of(catalog: &Catalog, path: &Path) -> Self {
        let project = &catalog.projects[path.project];
        let releases = &catalog.releases[project.releases.clone()];
        let gained: Vec<&CatalogRelease> = path.gained.ones().rev().map(|release| &catalog.releases[release]).collect();
        let mut unknown: Vec<UnknownEnd> = [&path.from, &path.to]
            .into_iter()
            .filter_map(|end| unknown_end(releases, project.ancestry.branches, end))
            .collect();
        unknown.dedup_by(|a, b| a.version == b.version);
        let missing = missing(catalog, path, &gained, unknown.iter().any(|end| end.is_slip));
        let mut gaps = Self { missing, unknown, ..Self::default() };
        let is_minor_without_json = |release: &&&CatalogRelease| {
            release.is_final() && !release.version.is_patch() && !release.in_publisher_json
        };
        if project.kubernetes_format {
            gaps.without_json =
                gained.iter().filter(is_minor_without_json).map(|release| release.version.series()).collect();
        }

        gaps.warnings.extend(gaps.unknown.iter().map(|UnknownEnd { version, nearest, .. }| {
            format!(
                "Cannot answer: {version} is unknown. It does not exist, or the loaded files do not reach it. Nearest: {}.",
                list(nearest.iter())
            )
        }));
        let is_unknown = |version: &Version| gaps.unknown.iter().any(|end| end.version == *version);
        let name = |version: &Version| {
            let has_series = releases.iter().any(|release| release.version.series() == version.series());
            if has_series || !project.ancestry.branches { version.to_string() } else { version.series().to_string() }
        };
        let mut names: Vec<String> = gaps.missing.iter().filter(|version| !is_unknown(version)).map(name).collect();
        names.dedup();
        if !names.is_empty() {
            let verb = if names.len() == 1 { "is" } else { "are" };
            gaps.warn(format!("Cannot answer: {} {verb} not loaded.", list(names.iter())));
        }
        let json_only: Vec<&Version> =
            gained.iter().filter(|release| !release.in_markdown).map(|release| &release.version).collect();
        gaps.lacks_markdown = !json_only.is_empty();
        if gaps.lacks_markdown {
            gaps.warn(format!(
                "Only the publisher’s JSON describes {}; it has no advisories, known issues or dependencies.",
                list(json_only.into_iter())
            ));
        }
        if releases.iter().any(|release| release.version == path.to && release.yanked) {
            gaps.warn(format!("The target, {}, was yanked.", path.to));
        }
        if path.chose_project {
            gaps.warn(format!(
                "Several projects are loaded. This is the upgrade of {}, which these versions fit best.",
                project.title
            ));
        }
        let is_unplaced = |change: &usize| {
            catalog.facets.releases.of(*change).is_empty()
                && catalog.members(*change)[0].project as usize == path.project
        };
        let unplaced = (0..catalog.changes.len()).filter(is_unplaced).count();
        gaps.has_unplaced_notes = unplaced > 0;
        if gaps.has_unplaced_notes {
            gaps.warn(format!(
                "No release heading stands above {}, so no upgrade counts them. Without from:, they are last in Notes.",
                counted(unplaced, "note")
            ));
        }
        gaps
    }

    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// `None` if the version is loaded, or belongs in a series' file that is not.
fn unknown_end(releases: &[CatalogRelease], file_per_series: bool, version: &Version) -> Option<UnknownEnd> {
    if releases.iter().any(|release| release.version == *version) {
        return None;
    }
    let finals = || releases.iter().filter(|release| release.is_final()).map(|release| &release.version);
    let series = version.series();
    let is_within_reach = |known: &CatalogRelease| {
        let known = known.version.series();
        known.major == series.major && series.minor <= known.minor.saturating_add(MOST_SERIES_AHEAD)
    };
    let is_slip = !releases.iter().any(is_within_reach);
    if file_per_series && !is_slip && finals().all(|known| known.series() != series) {
        return None;
    }
    let reversed: String = series.minor.to_string().chars().rev().collect();
    let with_digits_swapped =
        finals().find(|known| is_slip && known.series().to_string() == format!("{}.{reversed}", series.major));
    let above = finals().filter(|known| *known > version).min();
    let below = finals().filter(|known| *known < version).take(if above.is_some() { 1 } else { 2 });
    let mut nearest: Vec<Version> = with_digits_swapped.into_iter().chain(below).chain(above).cloned().collect();
    nearest.extend(releases.first().filter(|_| nearest.is_empty()).map(|release| release.version.clone()));
    let mut seen = Vec::new();
    nearest.retain(|version| {
        !seen.contains(version) && {
            seen.push(version.clone());
            true
        }
    });
    Some(UnknownEnd { version: version.clone(), nearest, is_slip })
}

fn missing(catalog: &Catalog, path: &Path, gained: &[&CatalogRelease], has_slip: bool) -> Vec<Version> {
    let project = &catalog.projects[path.project];
    let releases = &catalog.releases[project.releases.clone()];
    let mut needed = vec![path.from.clone(), path.to.clone()];
    // Projects skip numbers, so only what the notes themselves refer to is known to exist.
    let predecessors = gained.iter().filter_map(|release| release.since.as_ref());
    needed.extend(
        predecessors.filter(|since| !since.is_prerelease() && **since > path.from && **since < path.to).cloned(),
    );
    if project.ancestry.branches && !has_slip {
        let (from, to) = (path.from.series(), path.to.series());
        let first = if from.major == to.major { from.minor } else { 0 };
        let minors =
            (first..=to.minor).take(MOST_SERIES).filter_map(|minor| Version::parse(&format!("{}.{minor}.0", to.major)));
        needed.extend(minors.filter(|minor| path.from < *minor && *minor <= path.to));
    }
    needed.retain(|version| releases.binary_search_by(|release| version.cmp(&release.version)).is_err());
    let mut ordered: Vec<Version> =
        order_by(needed.len(), &|a, b| needed[a].cmp(&needed[b])).into_iter().map(|at| needed[at].clone()).collect();
    ordered.dedup();
    ordered
}

/// "1.25.0, 1.26.0", cut short if it is long.
fn list(versions: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = versions.len().saturating_sub(8);
    let mut names: Vec<String> = versions.take(8).map(|version| version.to_string()).collect();
    names.extend((more > 0).then(|| format!("{more} more")));
    names.join(", ")
}
