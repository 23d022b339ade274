//! From what a user allows to what is looked for.

use super::overview::Offer;
use crate::catalog::Catalog;
use crate::locate::{Goal, Subject, Wish};
use crate::model::Profile;
use crate::present::{self, Answer};
use crate::upgrade::{Consulted, Gaps};

pub fn goals(catalog: &Catalog, wish: &Wish) -> Vec<Goal> {
    match wish {
        Wish::Advisories { query } => Vec::from_iter(advisories(&Answer::of(catalog, query))),
        Wish::MissingNotes { query } => {
            let answer = Answer::of(catalog, query);
            let gaps = answer.gaps();
            let mut addresses = missing_notes(&answer, &gaps);
            addresses.extend(missing_labels(&answer, &gaps));
            addresses.into_iter().map(Goal::File).collect()
        }
    }
}

pub fn offer(answer: &Answer<'_>) -> Option<Offer> {
    let goal = advisories(answer)?;
    Some(Offer {
        wish: Wish::Advisories {
            query: answer.matches.query.whole_upgrade().to_string(),
        },
        disclosure: present::disclosure(&[goal]),
    })
}

/// Addresses of the files that would close an upgrade's gaps.
pub fn missing_notes(answer: &Answer<'_>, gaps: &Gaps) -> Vec<String> {
    let mut addresses = Vec::new();
    for address in profile(answer, gaps).iter().flat_map(|profile| {
        gaps.missing
            .iter()
            .flat_map(|version| profile.notes_addresses(version))
    }) {
        if !addresses.contains(&address) {
            addresses.push(address);
        }
    }
    addresses
}

pub fn missing_labels(answer: &Answer<'_>, gaps: &Gaps) -> Vec<String> {
    gaps.without_labels
        .iter()
        .filter_map(|&series| profile(answer, gaps)?.labels_address(series))
        .collect()
}

fn profile(answer: &Answer<'_>, gaps: &Gaps) -> Option<&'static dyn Profile> {
    answer.catalog.projects[answer.matches.path.as_ref()?.project]
        .profile
        .filter(|_| !gaps.has_slip())
}

fn advisories(answer: &Answer<'_>) -> Option<Goal> {
    let path = answer.matches.path.as_ref()?;
    let project = &answer.catalog.projects[path.project];
    let can_be_named = project.package.is_some()
        || project.key.starts_with("github.com/")
        || project.key.starts_with("gitlab.com/");
    let is_open =
        Consulted::of(answer.catalog, path.project, [&path.from, &path.to]) < Consulted::Everything;
    (can_be_named && is_open).then(|| {
        Goal::Advisories(Subject {
            key: project.key.clone(),
            title: project.title.clone(),
            package: project.package.clone(),
        })
    })
}
