//! The parts of the JSON export that come from the user's own files.

use serde::Serialize;

use crate::catalog::Catalog;
use crate::model::{
    ChangeId, EditTime, Event, KnownFrom, NameKind, Relation, Remedy, StableId, Standing, Use,
};
use crate::present::answer::Answer;
use crate::present::finding;
use crate::upgrade::Finding;

#[derive(Serialize)]
pub struct Mine<'a> {
    name: String,
    effect: &'static str,
    #[serde(flatten)]
    place: FileLine<'a>,
}

#[derive(Serialize)]
pub struct FileLine<'a> {
    file: &'a str,
    line: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    guarded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    writer: Option<&'a str>,
}

#[derive(Serialize)]
struct EditableLine<'a> {
    #[serde(flatten)]
    place: FileLine<'a>,
    edit: Option<&'static str>,
    /// What the edit changes, or what to do where there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    remedy: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Api<'a> {
    api_version: &'a str,
    kind: Option<&'a str>,
    removed: String,
    replacement: Option<&'a str>,
    uses: Vec<FileLine<'a>>,
}

#[derive(Serialize)]
pub struct Thing<'a> {
    name: String,
    owner: Option<&'a str>,
    standing: &'static str,
    known_from: &'static str,
    explanation: String,
    replacement: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edit_time: Option<&'static str>,
    done: bool,
    uses: Vec<EditableLine<'a>>,
}

impl<'a> FileLine<'a> {
    pub fn of(found: &'a Use, guarded: bool) -> Self {
        Self {
            file: &found.file,
            line: found.line,
            guarded,
            writer: found.writer.as_deref(),
        }
    }
}

pub fn mine<'a>(answer: &'a Answer<'_>, change: ChangeId) -> Vec<Mine<'a>> {
    let catalog: &Catalog = answer.catalog;
    let mine = catalog.claims_of(change).flat_map(|(claim, at)| {
        let used = &catalog.used_names()[*at];
        used.uses.iter().map(|found| Mine {
            name: finding::name(&used.name),
            effect: claim.fate.name(),
            place: FileLine::of(found, answer.is_excused(found)),
        })
    });
    mine.collect()
}

/// Those that the target does not serve.
pub fn apis<'a>(answer: &'a Answer<'_>) -> Vec<Api<'a>> {
    let target = answer.matches.path.as_ref().map(|path| path.to.series());
    let api = |finding: &'a Finding| {
        let used = finding.used_name(answer.catalog);
        let last = finding
            .impact
            .milestones
            .last()
            .filter(|last| last.event == Event::Removed && Some(last.series) <= target)?;
        (used.name.kind == NameKind::Api && used.name.relation == Relation::Uses).then(|| Api {
            api_version: &used.name.text,
            kind: used.name.owner.as_deref(),
            removed: last.series.to_string(),
            replacement: finding.impact.replacement.as_deref(),
            uses: used
                .uses
                .iter()
                .map(|found| FileLine::of(found, finding.is_excused(found)))
                .collect(),
        })
    };
    answer.findings().filter_map(api).collect()
}

pub fn things<'a>(answer: &'a Answer<'_>, ticks: &[StableId]) -> Vec<Thing<'a>> {
    let thing = |own: &'a Finding| {
        let (used, impact) = (own.used_name(answer.catalog), &own.impact);
        let uses: Vec<EditableLine<'a>> = used
            .uses
            .iter()
            .map(|found| editable_line(own, found))
            .collect();
        let edit_time = impact
            .edit_time
            .filter(|_| uses.iter().any(|line| line.edit.is_some()));
        Thing {
            name: finding::name(&used.name),
            owner: used.name.owner.as_deref(),
            standing: match impact.standing {
                Standing::Breaks => "breaks",
                Standing::MayBreak => "may-break",
                Standing::LastWritten => "last-written",
                Standing::Deprecated => "deprecated",
                Standing::Changes => "changes",
                Standing::Guarded => "guarded",
                Standing::AlreadyGone => "already-gone",
            },
            known_from: match impact.known_from {
                KnownFrom::Program => "program",
                KnownFrom::Reference => "reference",
                KnownFrom::Note => "note",
            },
            explanation: finding::explanation(answer.catalog, own),
            replacement: impact.replacement.as_deref(),
            edit_time: edit_time.map(|time| {
                if time == EditTime::Now {
                    "now"
                } else {
                    "with-upgrade"
                }
            }),
            done: ticks.contains(&own.tick) || ticks.contains(&own.id),
            uses,
        }
    };
    answer.findings().map(thing).collect()
}

fn editable_line<'a>(finding: &Finding, found: &'a Use) -> EditableLine<'a> {
    let (edit, remedy) = match finding.remedy(found) {
        Remedy::Safe => (Some("safe"), None),
        Remedy::Decision(change) => (Some("decision"), Some(change)),
        Remedy::Manual(advice) => (None, Some(advice)),
        Remedy::None => (None, None),
    };
    EditableLine {
        place: FileLine::of(found, finding.is_excused(found)),
        edit,
        remedy,
    }
}
