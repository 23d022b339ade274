//! What can be looked for.

use serde::{Deserialize, Serialize};

use super::advisories::{self, Subject};
use super::exchange::{Ask, Replies, Stop, optional};
use super::github::{self, Repository};
use super::notes;
use super::wanted::Wanted;
use crate::import::{self, Admission, Input};
use crate::known;
use crate::model::{Database, FetchError, Looked, Source, Update, Version};

/// What a user allows. It becomes goals once it meets the catalog.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lookup {
    /// The advisories of the project that this query's upgrade is about.
    Advisories { query: String },
    /// The files that this query's upgrade lacks.
    MissingNotes { query: String },
    /// The notes of the repository at this address, back to the start of this query's upgrade.
    Repository { address: String, query: String },
    /// The releases that loaded changelogs send their readers to.
    PointedReleases { query: String },
    /// Notes and advisories of these updated packages. No other is ever named to a service.
    Updates { packages: Vec<String> },
}

#[derive(Clone, Debug)]
pub enum Goal {
    Advisories(Subject),
    File(String),
    RepositoryNotes(Repository, Option<Version>),
    Releases(Repository, Option<Version>),
    PackageNotes(Box<Wanted>),
    PackageAdvisories(Vec<Update>),
}

impl Goal {
    /// `found` keeps what came before a failure.
    pub fn pursue(&self, replies: &Replies, found: &mut Vec<Input>) -> Result<(), Stop> {
        match self {
            Self::Advisories(subject) => with_database(found, |database| {
                advisories::of_project(subject, replies, database)
            }),
            Self::File(address) => file(address, replies, found),
            Self::RepositoryNotes(repository, from) => with_source(found, |source| {
                github::notes_of(repository, from.as_ref(), replies, source)
            }),
            Self::Releases(repository, from) => with_source(found, |source| {
                github::releases_back_to(repository, from.as_ref(), replies, source)
            }),
            Self::PackageAdvisories(updates) => with_database(found, |database| {
                advisories::of_updates(updates, replies, database)
            }),
            Self::PackageNotes(wanted) => {
                let outcome = with_source(found, |source| notes::find(wanted, replies, source));
                found.push(Input::Looked(
                    wanted.span(),
                    outcome.as_ref().map_or(Looked::Interrupted, Looked::clone),
                ));
                outcome.map(drop)
            }
        }
    }
}

fn with_source<Outcome>(
    found: &mut Vec<Input>,
    fill: impl FnOnce(&mut Option<Source>) -> Outcome,
) -> Outcome {
    let mut source = None;
    let outcome = fill(&mut source);
    found.extend(source.map(|source| Input::Notes(Box::new(source))));
    outcome
}

fn with_database(
    found: &mut Vec<Input>,
    fill: impl FnOnce(&mut Database) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut database = Database::default();
    let outcome = fill(&mut database);
    found.push(Input::Advisories(database));
    outcome
}

fn file(address: &str, replies: &Replies, found: &mut Vec<Input>) -> Result<(), Stop> {
    let ask = Ask::get(address.into());
    let reply = if known::is_optional(address) {
        optional(replies.get(&ask))?
    } else {
        Some(replies.get(&ask)?)
    };
    if let Some(reply) = reply {
        let input = import::read(address, reply.body.clone(), Admission::NotesOnly);
        found.push(input.map_err(|_| Stop::Failed(ask.failure(FetchError::BadReply)))?);
    }
    Ok(())
}
