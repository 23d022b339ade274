//! Which releases a release contains. 1.27.2 contains 1.26.0, but not 1.26.7, which came from another branch.

use super::release::CatalogRelease;
use crate::model::{Series, Version};

#[derive(Debug, Default)]
pub struct Ancestry {
    /// Newest first: the last release of a series that later series contain, where the notes show it.
    forks: Vec<(Series, Version)>,
    /// Whether each series is kept on a branch of its own, so that by default no patch is inherited.
    pub branches: bool,
}

impl Ancestry {
    /// `releases` are one project's, newest first.
    pub fn of(releases: &[CatalogRelease], file_per_series: bool) -> Self {
        let all_series: Vec<&[CatalogRelease]> = releases
            .chunk_by(|a, b| a.version.series() == b.version.series())
            .collect();
        let forks = all_series.windows(2).filter_map(|pair| {
            let (newer, older) = (pair[0], pair[1]);
            let series = older[0].version.series();
            let stated = newer
                .iter()
                .filter_map(|release| release.since.as_ref())
                .filter(|since| since.series() == series)
                .max();
            // Where the two disagree, the later one includes more, and including is the safer mistake.
            let dated = if file_per_series {
                None
            } else {
                last_before(older, newer)
            };
            Some((series, stated.max(dated)?.clone()))
        });
        Self {
            forks: forks.collect(),
            branches: file_per_series,
        }
    }

    pub fn contains(&self, version: &Version, release: &Version) -> bool {
        let series = release.series();
        let is_inherited = || match self
            .forks
            .binary_search_by(|(forked, _)| series.cmp(forked))
        {
            Ok(at) => *release <= self.forks[at].1,
            Err(_) => !self.branches,
        };
        release <= version && (series == version.series() || !release.is_patch() || is_inherited())
    }
}

/// The newest release of `older` that is not dated after `newer` came out.
fn last_before<'a>(older: &'a [CatalogRelease], newer: &[CatalogRelease]) -> Option<&'a Version> {
    let came_out = newer
        .iter()
        .rev()
        .find(|release| release.is_final())
        .or(newer.first())?
        .day()?;
    older
        .iter()
        .find(|release| release.day().is_none_or(|day| day <= came_out))
        .or(older.last())
        .map(|release| &release.version)
}
