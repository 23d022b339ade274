//! From what a user allows to what is looked for.

use foldhash::HashSet;

use super::overview::Offer;
use crate::catalog::Catalog;
use crate::locate::{Goal, Lookup, Repository, Subject, Wanted};
use crate::model::{Ecosystem, Looked, Order, Profile, ProjectId, Update, Version};
use crate::present::{self, Answer};
use crate::query::{Field, Query};
use crate::upgrade::{Consulted, Gaps, NotesFound, Reviewed};

/// OSV takes 1,000 queries at once, and an update has two.
const UPDATES_A_BATCH: usize = 250;

pub fn goals(catalog: &Catalog, lookup: &Lookup) -> Vec<Goal> {
    match lookup {
        Lookup::Advisories { query } => Vec::from_iter(advisories(&Answer::of(catalog, query))),
        Lookup::Repository { address, query } => Vec::from_iter(
            Repository::of_page(address)
                .map(|repository| Goal::RepositoryNotes(repository, start(query))),
        ),
        Lookup::PointedReleases { query } => pointed_releases(catalog, query),
        Lookup::Updates { packages } => {
            let allowed: HashSet<&str> = packages.iter().map(String::as_str).collect();
            updates(&Answer::of(catalog, ""), |name| allowed.contains(name))
        }
        Lookup::MissingNotes { query } => {
            let answer = Answer::of(catalog, query);
            let gaps = answer.gaps();
            let mut addresses = missing_notes(&answer, &gaps);
            addresses.extend(missing_labels(&answer, &gaps));
            addresses.into_iter().map(Goal::File).collect()
        }
    }
}

/// Releases that the notes only point to come before advisories.
pub fn offer_for_project(answer: &Answer<'_>) -> Option<Offer> {
    let query = answer.matches.query.whole_upgrade().to_string();
    let releases = pointed_releases(answer.catalog, &query);
    if releases.is_empty() {
        offer(Lookup::Advisories { query }, &[advisories(answer)?])
    } else {
        offer(Lookup::PointedReleases { query }, &releases)
    }
}

pub fn offer_for_updates(answer: &Answer<'_>) -> Option<Offer> {
    let goals = updates(answer, |_| true);
    let packages = present::named_packages(&goals);
    offer(Lookup::Updates { packages }, &goals)
}

fn offer(lookup: Lookup, goals: &[Goal]) -> Option<Offer> {
    (!goals.is_empty()).then(|| Offer {
        lookup,
        disclosure: present::disclosure(goals),
    })
}

fn start(query: &str) -> Option<Version> {
    Version::parse_any(Query::parse(query).value(Field::From)?)
}

fn pointed_releases(catalog: &Catalog, query: &str) -> Vec<Goal> {
    let pointed = catalog
        .sources
        .iter()
        .filter_map(|source| Repository::parse(source.points_to_releases.as_deref()?))
        .map(|(repository, _)| repository);
    let is_loaded = |repository: &Repository| {
        catalog.sources.iter().any(|source| {
            source.points_to_releases.is_none()
                && source
                    .project
                    .key
                    .ends_with(&repository.path().to_lowercase())
        })
    };
    // Notes that start after the upgrade does may go on in older pages of the repository's releases.
    let from = start(query);
    let stops_short = |project: ProjectId| {
        let oldest = catalog.releases_of_project(project).last();
        catalog.projects[project].profile.is_none()
            && oldest
                .zip(from.as_ref())
                .is_some_and(|(oldest, from)| oldest.version > *from)
    };
    let only = catalog
        .projects
        .indices()
        .next()
        .filter(|&project| catalog.projects.len() == 1 && stops_short(project));
    let short = only.and_then(|project| {
        Repository::of_page(&format!("https://{}", catalog.projects[project].key))
    });
    let mut repositories: Vec<Repository> = pointed
        .filter(|repository| !is_loaded(repository))
        .collect();
    repositories.extend(short.filter(|_| repositories.is_empty()));
    repositories
        .into_iter()
        .map(|repository| Goal::Releases(repository, start(query)))
        .collect()
}

/// What is not known yet about the packages that may be named.
fn updates(answer: &Answer<'_>, may_name: impl Fn(&str) -> bool) -> Vec<Goal> {
    let mut open: Vec<&Reviewed> = answer
        .review()
        .into_iter()
        .flat_map(|review| &review.packages)
        .filter(|package| !package.update.is_private && may_name(&package.update.package.name))
        .collect();
    open.order_by_key(|package| &package.update.package);
    let unchecked: Vec<Update> = open
        .iter()
        .filter(|package| {
            // OSV does not match the versions of actions, so its silence about one would prove nothing.
            package.update.package.ecosystem != Ecosystem::Actions
                && package.update.target().is_some()
                && package.consulted() < Consulted::Everything
        })
        .map(|package| package.update.clone())
        .collect();
    let is_sought = |package: &&&Reviewed| {
        package
            .update
            .looked
            .iter()
            .any(|looked| matches!(looked, Looked::Repository(_) | Looked::NoRepository))
    };
    let lacking = open
        .iter()
        .filter(|package| package.notes() != NotesFound::Complete && !is_sought(package))
        .map(|package| &package.update);
    let advisories = unchecked
        .chunks(UPDATES_A_BATCH)
        .map(|batch| Goal::PackageAdvisories(batch.to_vec()));
    advisories
        .chain(
            Wanted::of(lacking)
                .into_iter()
                .map(|wanted| Goal::PackageNotes(Box::new(wanted))),
        )
        .collect()
}

/// Addresses of the files that would close an upgrade's gaps.
pub fn missing_notes(answer: &Answer<'_>, gaps: &Gaps) -> Vec<String> {
    let mut addresses = Vec::new();
    for address in profile(answer, gaps).iter().flat_map(|profile| {
        gaps.missing
            .iter()
            .chain(&gaps.only_in_labels)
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
    let is_private = answer
        .catalog
        .updates
        .iter()
        .any(|updated| updated.project == path.project && updated.update.is_private);
    let is_open = !is_private
        && Consulted::of(answer.catalog, path.project, [&path.from, &path.to])
            < Consulted::Everything;
    (can_be_named && is_open).then(|| {
        Goal::Advisories(Subject {
            key: project.key.clone(),
            title: project.title.clone(),
            package: project.package.clone(),
        })
    })
}
