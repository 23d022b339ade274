//! What requests tell to whom, and why one failed.

use crate::locate::{Failure, Goal};
use crate::model::FetchError;

/// To be shown before the first request.
pub fn disclosure(goals: &[Goal]) -> String {
    let sentences: Vec<String> = goals.iter().filter_map(|goal| match goal {
        Goal::Advisories(subject) => Some(match &subject.package {
            Some(package) => format!("Asks api.osv.dev for the advisories of {}. It learns that name and your IP address, but no version and no file.", package.name),
            None => format!("Asks api.deps.dev which package {} publishes, and api.osv.dev for its advisories. They learn those names and your IP address, but no version and no file.", subject.title),
        }),
        Goal::File(address) => Some(format!("Fetches {address}.")),
    }).collect();
    sentences.join(" ")
}

pub fn fetch_failure(failure: &Failure) -> String {
    let host = &failure.host;
    match (failure.error, failure.minutes_to_reset) {
        (FetchError::RateLimit { .. }, Some(minutes)) => format!(
            "{host} has reached its limit of requests, which resets in {}. What came is kept.",
            super::numbers::counted(minutes, "minute")
        ),
        (FetchError::NotFound, _) => format!("{host} does not know what was asked for (404)."),
        (FetchError::Forbidden { status }, _) => format!("{host} refused a request ({status})."),
        (FetchError::BadReply, _) => format!("{host} gave a reply that cannot be read."),
        (error, _) => format!("A request to {host} {error}."),
    }
}
