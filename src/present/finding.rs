//! A finding in words, with its places and its edits.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::card::{Card, Emphasis};
use super::diff::{self, DiffLine};
use super::numbers::{counted, listed};
use crate::catalog::Catalog;
use crate::model::{
    EditTime, Event, Milestone, Name, NameKind, Quote, Relation, Remedy, StableId, Standing, Use,
};
use crate::richtext;
use crate::upgrade::patch::{self, Decisions};
use crate::upgrade::{Finding, Report, Topic};

/// On the screen. Exports list every place, and the patch has every edit.
const MOST_PLACES_SHOWN: usize = 200;
const MOST_DIFFS_SHOWN: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingRow {
    /// A tick is stored under the first, and found under either.
    pub ids: [StableId; 2],
    pub name: String,
    /// What it is: "flag of kubelet".
    pub what: String,
    /// "Deprecated in 1.23, not served from 1.25. Use policy/v1."
    pub explanation: String,
    /// The text of the last note, where that is all that says what changes.
    pub warning: String,
    pub breaks: bool,
    /// "safe edit, can do now". Empty if there is no edit.
    pub edit: String,
    pub needs_decision: bool,
    /// What an edit changes, or what to do where there is none.
    pub remedies: Vec<String>,
    pub places: Vec<Location>,
    pub more_places: usize,
    pub notes: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// `file:line`
    pub place: String,
    /// Who wrote it, or that no template writes it for the target.
    pub remark: String,
    /// This and the diff are the file's own text, which only the screen shows.
    pub quote: Quote,
    /// At a file's first place, the edits of all its places.
    pub diff: Vec<DiffLine>,
}

impl FindingRow {
    pub fn of(catalog: &Catalog, finding: &Finding, emphasis: &Emphasis) -> Self {
        let used = finding.used_name(catalog);
        let is_on_screen = emphasis.shows_findings;
        let most = if is_on_screen {
            MOST_PLACES_SHOWN
        } else {
            usize::MAX
        };
        let location = |found: &Use| Location {
            place: place(found),
            remark: remark(finding, found),
            quote: found.quote.clone(),
            diff: Vec::new(),
        };
        let mut places: Vec<Location> = used.uses.iter().take(most).map(location).collect();
        let patched = is_on_screen.then(|| {
            patch::files(catalog, [finding].into_iter(), &Decisions::All)
                .take(MOST_DIFFS_SHOWN)
                .collect::<Vec<_>>()
        });
        for patched in patched.into_iter().flatten() {
            let first = places
                .iter_mut()
                .zip(&used.uses)
                .find(|(_, found)| found.file == patched.file.path);
            if let Some(((place, _), text)) = first
                .filter(|(_, found)| !found.quote.name.is_empty())
                .zip(patched.text)
            {
                place.diff = diff::lines(&patched.file.text, &text);
            }
        }
        let remedies: Vec<Remedy> = used
            .uses
            .iter()
            .map(|found| finding.remedy(found))
            .collect();
        let mut sentences: Vec<String> = Vec::new();
        for remedy in &remedies {
            if let Remedy::Decision(sentence) | Remedy::Manual(sentence) = *remedy
                && !sentences.iter().any(|known| known == sentence)
            {
                sentences.push(sentence.into());
            }
        }
        Self {
            ids: [finding.tick, finding.id],
            name: name(&used.name),
            what: what(&used.name),
            explanation: explanation(catalog, finding),
            warning: warning(catalog, finding).unwrap_or_default(),
            breaks: finding.impact.standing <= Standing::LastWritten,
            edit: edit(finding, &remedies),
            needs_decision: remedies
                .iter()
                .any(|remedy| matches!(remedy, Remedy::Decision(_))),
            remedies: sentences,
            places,
            more_places: used.uses.len().saturating_sub(most),
            notes: finding
                .notes
                .iter()
                .map(|&note| Card::of(catalog, note, emphasis))
                .collect(),
        }
    }

    /// All that is said about it, for an export.
    pub fn sentences(&self) -> String {
        let edit = (!self.edit.is_empty()).then(|| format!("Edit: {}.", self.edit));
        let parts = [&self.explanation, &self.warning]
            .into_iter()
            .chain(&edit)
            .chain(&self.remedies);
        parts
            .filter(|part| !part.is_empty())
            .cloned()
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn is_done(&self, ticks: &[StableId]) -> bool {
        self.ids.iter().any(|id| ticks.contains(id))
    }
}

/// A file's name may hold a line end, which must not start a line of the output.
pub fn place(found: &Use) -> String {
    format!("{}:{}", found.file.replace('\n', "\u{fffd}"), found.line)
}

fn remark(finding: &Finding, found: &Use) -> String {
    match &found.writer {
        Some(writer) => format!("by {writer}"),
        None if finding.is_excused(found) => "not written for the target".into(),
        None => String::new(),
    }
}

fn edit(finding: &Finding, remedies: &[Remedy]) -> String {
    let safe = remedies
        .iter()
        .filter(|remedy| **remedy == Remedy::Safe)
        .count();
    let decisions = remedies
        .iter()
        .filter(|remedy| matches!(remedy, Remedy::Decision(_)))
        .count();
    let kind = match (safe, decisions) {
        (0, 0) => return String::new(),
        (0, _) => "needs a decision".into(),
        _ if safe == remedies.len() => "safe edit".into(),
        _ => format!("{safe} of {} safe to edit", remedies.len()),
    };
    let time = if finding.impact.edit_time == Some(EditTime::Now) {
        "can do now"
    } else {
        "with the upgrade"
    };
    format!("{kind}, {time}")
}

fn warning(catalog: &Catalog, finding: &Finding) -> Option<String> {
    let is_only_changed = finding
        .impact
        .milestones
        .last()
        .is_some_and(|last| last.event == Event::Changed);
    let (source, entry) = catalog.wording(finding.notes.last().filter(|_| is_only_changed)?.change);
    Some(
        richtext::plain(source.markdown(entry))
            .text
            .replace('\n', " "),
    )
}

pub fn name(name: &Name) -> String {
    match (name.kind, &name.owner) {
        (NameKind::Api, Some(kind)) => format!("{} {kind}", name.text),
        _ => name.text.clone(),
    }
}

fn what(name: &Name) -> String {
    let noun = match name.kind {
        NameKind::Api if name.relation == Relation::Grants => return "in a role".into(),
        NameKind::Api => return "API".into(),
        NameKind::Flag => "flag",
        NameKind::Gate => "feature gate",
        NameKind::Plugin => "admission plugin",
        NameKind::Field => "field",
        NameKind::Metric => "metric",
        NameKind::Port => "port",
        NameKind::Volume => "volume driver",
        NameKind::Label => "name",
        NameKind::Identifier | NameKind::Import => "part",
    };
    let setting = name
        .value
        .map(|value| format!(", set to {value}"))
        .unwrap_or_default();
    match &name.owner {
        Some(owner) => format!("{noun} of {owner}{setting}"),
        None if name.kind == NameKind::Flag => {
            "flag, of a program that the file does not name".into()
        }
        None => format!("{noun}{setting}"),
    }
}

pub fn explanation(catalog: &Catalog, finding: &Finding) -> String {
    let (name, impact) = (&finding.used_name(catalog).name, &finding.impact);
    let mut history = impact
        .milestones
        .iter()
        .map(|own| milestone(own, name.kind))
        .collect::<Vec<_>>()
        .join(", ");
    if let Some(first) = history.get_mut(..1) {
        first.make_ascii_uppercase();
        history.push('.');
    }
    let sentences = [
        (name.relation == Relation::LastWritten)
            .then(|| format!("Was last written as {}.", name.text)),
        Some(history).filter(|history| !history.is_empty()),
        impact
            .replacement
            .as_ref()
            .map(|replacement| format!("Use {replacement}.")),
        impact.advice.map(String::from),
    ];
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn milestone(
    &Milestone {
        event,
        earliest,
        series,
    }: &Milestone,
    kind: NameKind,
) -> String {
    let when = |exact: &str| {
        if earliest == series {
            format!("{exact} {series}")
        } else {
            format!("between {earliest} and {series}")
        }
    };
    match event {
        Event::Removed if kind == NameKind::Api => format!("not served {}", when("from")),
        Event::Removed => format!("removed {}", when("in")),
        Event::Deprecated => format!("deprecated {}", when("in")),
        Event::Changed => format!("changed {}", when("in")),
        Event::Migrated => format!("handed to its CSI driver {}", when("in")),
        Event::LockedTo(value) => format!("locked to {value} {}", when("in")),
        Event::DefaultBecomes(value) => format!("its default becomes {value} {}", when("in")),
    }
}

/// What the files were checked against. It never says that they are safe.
pub fn what_was_checked(checked: usize, report: &Report) -> String {
    let (files, target) = (counted(checked, "file"), report.to.series());
    let basis = match (report.facts_reach, report.gaps.has_no_notes) {
        (Some(_), true) => format!(
            "Checked {files} against the built-in facts alone. Metrics, labels and changes of behaviour are only in the release notes, which were not read."
        ),
        (Some(_), false) => format!(
            "Checked {files} against the built-in facts and the names in the notes. Notes that name nothing cannot be matched, so the checklist still applies."
        ),
        (None, _) => format!(
            "Checked {files} against the names in the notes. Notes that name nothing cannot be matched, so the checklist still applies."
        ),
    };
    let beyond = report.facts_reach.filter(|reach| *reach < target);
    let beyond = beyond.map(|reach| format!(" The facts about flags and gates end at {reach}, so they may lack removals up to {target}."));
    let is_clear = report.findings().next().is_none()
        && report.coverage.knows(Topic::Findings)
        && report.facts_reach.is_none();
    let found = if is_clear {
        " No name in them is one that these notes remove, deprecate or change."
    } else {
        ""
    };
    let unimported = report.unimported.as_ref().map(|_| " None is known to import the package. To name it, put its changelog in a folder of its name, or add two lock files.".into());
    basis + found + &unimported.or(beyond).unwrap_or_default()
}

/// Names the edits that would break the cluster if they were applied before the upgrade.
pub fn late_edits<'a>(
    catalog: &'a Catalog,
    findings: impl Iterator<Item = &'a Finding>,
    decisions: &'a Decisions,
) -> Option<String> {
    let is_late = |finding: &&Finding| {
        finding.impact.edit_time == Some(EditTime::WithUpgrade)
            && patch::files(catalog, [*finding].into_iter(), decisions)
                .next()
                .is_some()
    };
    let names: BTreeSet<String> = findings
        .filter(is_late)
        .map(|finding| name(&finding.used_name(catalog).name))
        .collect();
    (!names.is_empty()).then(|| {
        format!(
            "Roll these edits out with the upgrade, not before it: {}.",
            listed(&Vec::from_iter(names))
        )
    })
}
