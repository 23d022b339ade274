//! What requests tell to whom, and why one failed.

use std::collections::BTreeSet;

use super::numbers::counted;
use crate::locate::{Failure, Goal};
use crate::model::FetchError;

/// To be shown before the first request.
pub fn disclosure(goals: &[Goal]) -> String {
    let sentences: Vec<String> = goals
        .iter()
        .filter_map(of_goal)
        .chain(disclosure_of_packages(named_packages(goals).len()))
        .collect();
    sentences.join(" ")
}

fn of_goal(goal: &Goal) -> Option<String> {
    Some(match goal {
        Goal::Advisories(subject) => match &subject.package {
            Some(package) => format!(
                "Asks api.osv.dev for the advisories of {}. It learns that name and your IP address, but no version and no file.",
                package.name
            ),
            None => format!(
                "Asks api.deps.dev which package {} publishes, and api.osv.dev for its advisories. They learn those names and your IP address, but no version and no file.",
                subject.title
            ),
        },
        Goal::File(address) => format!("Fetches {address}."),
        Goal::RepositoryNotes(repository, _) | Goal::Releases(repository, _) => {
            format!("Asks GitHub for the releases of {}.", repository.path())
        }
        Goal::PackageNotes(_) | Goal::PackageAdvisories(_) => return None,
    })
}

pub fn disclosure_of_packages(count: usize) -> Option<String> {
    let count = Some(count).filter(|&count| count > 0)?;
    Some(format!(
        "Tells api.osv.dev and api.deps.dev the names and versions of {}, and asks GitHub for their notes. Packages from git, a path or a second registry are never named.",
        counted(count, "package")
    ))
}

pub fn named_packages(goals: &[Goal]) -> Vec<String> {
    let names = goals.iter().flat_map(|goal| match goal {
        Goal::PackageNotes(wanted) => vec![wanted.package.name.clone()],
        Goal::PackageAdvisories(updates) => updates
            .iter()
            .map(|update| update.package.name.clone())
            .collect(),
        _ => Vec::new(),
    });
    BTreeSet::from_iter(names).into_iter().collect()
}

pub fn fetch_failure(failure: &Failure) -> String {
    let host = &failure.host;
    if let Some(repository) = &failure.repository {
        return format!(
            "GitHub has no public repository {repository}, or it has neither a changelog nor releases."
        );
    }
    match (failure.error, failure.minutes_to_reset) {
        _ if failure.is_refused_token() => {
            format!("{host} refused the token (401): it is mistyped, expired or revoked.")
        }
        (FetchError::Forbidden { status }, _) if failure.token_would_help() => format!(
            "{host} refused a request ({status}), which may be its secondary limit. No more were sent; wait a minute before trying again."
        ),
        (FetchError::Stalled, _) => format!("{host} did not answer in time."),
        (FetchError::RateLimit { .. }, Some(minutes)) => format!(
            "{host} has reached its limit of requests, which resets in {}. What came is kept.",
            counted(minutes, "minute")
        ),
        (FetchError::NotFound, _) => format!("{host} does not know what was asked for (404)."),
        (FetchError::Forbidden { status }, _) => format!("{host} refused a request ({status})."),
        (FetchError::BadReply, _) => format!("{host} gave a reply that cannot be read."),
        (error, _) => format!("A request to {host} {error}."),
    }
}

pub const NOTES_AND_CVES: &str =
    "Asks GitHub, the publisher and OSV. Nothing of your files is sent.";

pub fn token_request(was_refused: bool) -> &'static str {
    if was_refused {
        "Give another token, or leave this empty to go on without one. "
    } else {
        "A GitHub token lifts the limit. It goes to api.github.com alone, and is not stored. "
    }
}
