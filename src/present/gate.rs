//! Why a gate failed, in words, and the names by which `--accept` knows each reason.

use super::card::Card;
use super::finding;
use super::numbers::listed;
use crate::catalog::Catalog;
use crate::model::NameKind;
use crate::upgrade::gate::{Ground, Objection};

/// Any one of these accepts the objection.
pub fn names_of(catalog: &Catalog, objection: &Objection<'_>) -> Vec<String> {
    let own = match objection.ground {
        Ground::Task(change) => Card::ids(catalog, change)
            .iter()
            .map(ToString::to_string)
            .collect(),
        Ground::Finding(own) => {
            let name = &own.used_name(catalog).name;
            let kind = name.owner.clone().filter(|_| name.kind == NameKind::Api);
            [finding::name(name), own.id.to_string()]
                .into_iter()
                .chain(kind)
                .collect()
        }
        Ground::Advisory(verdict) => [&verdict.id]
            .into_iter()
            .chain(&verdict.aliases)
            .cloned()
            .collect(),
        Ground::Unread(unread) => vec![unread.name.clone()],
        Ground::NothingChecked | Ground::MissingNotes | Ground::NoAdvisoryDatabase => Vec::new(),
    };
    own.into_iter()
        .chain(objection.package.map(String::from))
        .collect()
}

/// One sentence for each kind of objection.
pub fn failures(catalog: &Catalog, objections: &[Objection<'_>]) -> Vec<String> {
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for objection in objections {
        let reason = reason(objection.ground);
        let subject = subject(catalog, objection);
        match groups.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, subjects)) => subjects.extend(subject),
            None => groups.push((reason, Vec::from_iter(subject))),
        }
    }
    let sentence = |(reason, subjects): (&str, Vec<String>)| match subjects.is_empty() {
        true => format!("Failed: {reason}."),
        false => format!("Failed: {reason}: {}.", listed(&subjects)),
    };
    groups.into_iter().map(sentence).collect()
}

fn reason(ground: Ground<'_>) -> &'static str {
    match ground {
        Ground::Task(_) => "notes ask for action",
        Ground::Finding(_) => "your files are touched",
        Ground::Advisory(_) => "CVEs are open, or could not be assessed",
        Ground::Unread(_) => "some input was not read",
        Ground::NothingChecked => "none of your files could be checked",
        Ground::MissingNotes => "the answer is incomplete, since notes are missing",
        Ground::NoAdvisoryDatabase => {
            "changelogs cannot show that no CVE is open (add --fetch, or OSV's records)"
        }
    }
}

fn subject(catalog: &Catalog, objection: &Objection<'_>) -> Option<String> {
    let name = names_of(catalog, objection).into_iter().next()?;
    let place = match objection.ground {
        Ground::Finding(own) => {
            let mut files: Vec<&str> = own
                .used_name(catalog)
                .uses
                .iter()
                .map(|found| &*found.file)
                .collect();
            files.dedup();
            Some(listed(&files))
        }
        _ => objection
            .package
            .map(String::from)
            .filter(|package| *package != name),
    };
    Some(place.map_or(name.clone(), |place| format!("{name} in {place}")))
}
