//! What can be looked for.

use serde::{Deserialize, Serialize};

use super::advisories::{self, Subject};
use super::exchange::{Ask, Replies, Stop, optional};
use crate::import::{self, Admission, Input};
use crate::known;
use crate::model::{Database, FetchError};

/// What a user allows. It becomes goals once it meets the catalog.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    /// Of the project that this query's upgrade is about.
    Advisories { query: String },
    /// The files that this query's upgrade lacks.
    MissingNotes { query: String },
}

#[derive(Clone, Debug)]
pub enum Goal {
    Advisories(Subject),
    File(String),
}

impl Goal {
    /// `found` keeps what came before a failure.
    pub fn pursue(&self, replies: &Replies, found: &mut Vec<Input>) -> Result<(), Stop> {
        match self {
            Self::Advisories(subject) => with_database(found, |database| {
                advisories::of_project(subject, replies, database)
            }),
            Self::File(address) => file(address, replies, found),
        }
    }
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
