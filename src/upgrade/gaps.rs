//! What an upgrade's answer needs and the loaded files lack. An empty report must never pass for an all-clear.

use super::Path;
use crate::catalog::{Catalog, CatalogRelease};
use crate::model::{Series, Version, counted, order_by};

/// More minor steps than this are a typing slip; naming them all helps nobody.
const MOST_SERIES: u32 = 100;

#[derive(Debug, Default)]
pub struct Gaps {
    /// Releases that no source holds, oldest first.
    pub missing: Vec<Version>,
    /// Minor releases whose notes are loaded without the publisher's JSON, which flags more of them as urgent.
    pub without_json: Vec<Series>,
    /// Everything that makes the answer less sure, most serious first.
    pub warnings: Vec<String>,
}

impl Gaps {
    pub fn of(catalog: &Catalog, path: &Path) -> Self {
        let project = &catalog.projects[path.project];
        let releases = &catalog.releases[project.releases.clone()];
        let gained: Vec<&CatalogRelease> = path.gained.ones().rev().map(|release| &catalog.releases[release]).collect();
        let mut gaps = Self { missing: missing(catalog, path, &gained), ..Self::default() };
        let is_minor_without_json = |release: &&&CatalogRelease| {
            release.is_final() && !release.version.is_patch() && !release.in_publisher_json
        };
        if project.kubernetes_format {
            gaps.without_json =
                gained.iter().filter(is_minor_without_json).map(|release| release.version.series()).collect();
        }

        if !gaps.missing.is_empty() {
            gaps.warnings.push(format!("This answer is incomplete: no loaded file has {}.", list(gaps.missing.iter())));
        }
        for end in
            [&path.from, &path.to].into_iter().filter(|end| releases.iter().all(|release| release.version != **end))
        {
            let same_series =
                releases.iter().filter(|release| release.version.series() == end.series() && release.is_final());
            if let Some(nearest) = same_series.min_by_key(|release| release.version.core()[2].abs_diff(end.core()[2])) {
                gaps.warn(format!(
                    "{end} is unknown: it does not exist, or is newer than your file. The nearest release is {}.",
                    nearest.version
                ));
            }
        }
        let json_only: Vec<&Version> =
            gained.iter().filter(|release| !release.in_markdown).map(|release| &release.version).collect();
        if !json_only.is_empty() {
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
        if unplaced > 0 {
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

fn missing(catalog: &Catalog, path: &Path, gained: &[&CatalogRelease]) -> Vec<Version> {
    let project = &catalog.projects[path.project];
    let releases = &catalog.releases[project.releases.clone()];
    let mut needed = vec![path.from.clone(), path.to.clone()];
    // Projects skip numbers, so only what the notes themselves refer to is known to exist.
    let predecessors = gained.iter().filter_map(|release| release.since.as_ref());
    needed.extend(
        predecessors.filter(|since| !since.is_prerelease() && **since > path.from && **since < path.to).cloned(),
    );
    if project.ancestry.branches {
        let (from, to) = (path.from.series(), path.to.series());
        let first = if from.major == to.major { from.minor } else { 0 };
        let minors = (first..=to.minor)
            .take(MOST_SERIES as usize)
            .filter_map(|minor| Version::parse(&format!("{}.{minor}.0", to.major)));
        needed.extend(minors.filter(|minor| path.from < *minor && *minor <= path.to));
    }
    needed.retain(|version| releases.binary_search_by(|release| version.cmp(&release.version)).is_err());
    let mut ordered: Vec<Version> =
        order_by(needed.len(), &|a, b| needed[a].cmp(&needed[b])).into_iter().map(|at| needed[at].clone()).collect();
    ordered.dedup();
    ordered
}

/// "1.25.0, 1.26.0", cut short if it is long.
fn list<'a>(versions: impl ExactSizeIterator<Item = &'a Version>) -> String {
    let more = versions.len().saturating_sub(8);
    let mut names: Vec<String> = versions.take(8).map(Version::to_string).collect();
    names.extend((more > 0).then(|| format!("{more} more")));
    names.join(", ")
}
