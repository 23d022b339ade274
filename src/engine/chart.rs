//! Matches per release, oldest first.

use index_vec::{IndexVec, index_vec};

use super::overview::{Bar, BarCounts};
use crate::catalog::{Catalog, Flag};
use crate::model::ReleaseId;
use crate::query::Matches;

/// About one bar for every two pixels.
const MOST_BARS: usize = 600;

pub fn bars(catalog: &Catalog, matches: &Matches) -> Vec<Bar> {
    let counts = counts(catalog, matches);
    let project_of = |release: ReleaseId| catalog.releases[release].project;
    // Versions of two projects share no axis.
    let mut projects = matches
        .releases
        .iter()
        .filter(|&release| counts[release].matches > 0)
        .map(project_of);
    let Some(project) = projects
        .next()
        .filter(|first| projects.all(|other| other == *first))
    else {
        return Vec::new();
    };
    let shown: Vec<ReleaseId> = matches
        .releases
        .iter()
        .rev()
        .filter(|&release| project_of(release) == project)
        .collect();
    let bars = shown
        .chunks(shown.len().div_ceil(MOST_BARS))
        .map(|run| Bar {
            oldest: catalog.version(run[0]).to_string(),
            newest: catalog.version(run[run.len() - 1]).to_string(),
            counts: run
                .iter()
                .map(|&release| counts[release])
                .fold(BarCounts::default(), sum),
        });
    bars.collect()
}

fn counts(catalog: &Catalog, matches: &Matches) -> IndexVec<ReleaseId, BarCounts> {
    let mut counts = index_vec![BarCounts::default(); catalog.releases.len()];
    for change in matches.hits.iter() {
        let own = BarCounts {
            matches: 1,
            action_required: catalog.has_flag(change, Flag::ActionRequired).into(),
            security: catalog.has_flag(change, Flag::Security).into(),
        };
        for release in catalog.releases_of(change) {
            counts[release] = sum(counts[release], own);
        }
    }
    counts
}

fn sum(a: BarCounts, b: BarCounts) -> BarCounts {
    BarCounts {
        matches: a.matches + b.matches,
        action_required: a.action_required + b.action_required,
        security: a.security + b.security,
    }
}
