//! The answer to "does this release have that change?".

use super::advice::{Advice, Shortcut};
use super::numbers::listed;
use crate::catalog::Catalog;
use crate::query::{Field, Query};
use crate::upgrade::{Presence, Whereabouts};

pub fn sentences(catalog: &Catalog, presence: &Presence) -> Vec<String> {
    if presence.changes.is_empty() {
        return vec!["Cannot tell: no loaded note is that change.".into()];
    }
    presence
        .changes
        .iter()
        .map(|change| sentence(catalog, presence, change))
        .collect()
}

/// For a list that is empty because the answer is no.
pub fn way_to_the_note(catalog: &Catalog, presence: &Presence, query: &Query) -> Advice {
    let other_words = presence
        .changes
        .iter()
        .find_map(|found| catalog.stable_ids(found.in_other_words?).next());
    let other_words = other_words.map(|id| Shortcut {
        label: "Show the note in other words".into(),
        query: format!("id:{id}"),
    });
    let own = Shortcut {
        label: "Show the note".into(),
        query: query.clone().with(Field::In, Vec::new()).to_string(),
    };
    Advice {
        message: "Its note is in other releases.".into(),
        shortcuts: other_words.into_iter().chain([own]).collect(),
    }
}

fn sentence(catalog: &Catalog, presence: &Presence, whereabouts: &Whereabouts) -> String {
    let answer = match (
        &presence.asked,
        whereabouts.since.map(|release| catalog.version(release)),
    ) {
        (Err(typed), _) => format!("Cannot tell: {typed} is not loaded."),
        (Ok(version), Some(since)) if since == version => format!("Yes: {version} brought it."),
        (Ok(version), Some(since)) => format!("Yes: {version} has it, through {since}."),
        (Ok(version), None) => {
            match whereabouts
                .in_other_words
                .and_then(|other| catalog.stable_ids(other).next())
            {
                Some(id) => format!(
                    "Not as this note, but {version} may have it in other words: see id:{id}."
                ),
                None => format!("No: neither {version} nor any release that it contains lists it."),
            }
        }
    };
    let firsts: Vec<_> = whereabouts
        .first_on_each_branch
        .iter()
        .map(|&release| catalog.version(release))
        .collect();
    if firsts.is_empty() {
        answer
    } else {
        format!(
            "{answer} The first release with it on each branch: {}.",
            listed(&firsts)
        )
    }
}
