//! What was read from a source, and what was skipped.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::numbers::counted;
use crate::model::{
    ContentKind, Database, LineSpan, Lock, SkipReason, Source, Warning, stable_hash,
};

const MOST_SPANS_LISTED: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceSummary {
    pub name: String,
    pub content_kind: ContentKind,
    pub fingerprint: u64,
    /// The same for an older and a newer copy of one changelog, and for some changelogs that only begin alike.
    pub lineage: Option<u64>,
    /// Sorted hashes of its releases and of its notes' wordings.
    pub parts: Vec<u64>,
    /// "12 releases, 340 entries"
    pub contents: String,
    /// One line for each reason, with line numbers.
    pub skipped: Vec<String>,
    pub warnings: Vec<Warning>,
    /// For an extract, the query that chose it.
    pub extract_of: Option<String>,
    /// One of the user's own files, which is never saved.
    pub is_private: bool,
    /// False for advisories, lock files and findings.
    pub has_notes: bool,
}

impl SourceSummary {
    /// For an input that holds no notes.
    pub fn of_other(name: &str, fingerprint: u64, contents: String) -> Self {
        Self {
            name: name.into(),
            content_kind: ContentKind::Notes,
            fingerprint,
            lineage: None,
            parts: Vec::new(),
            contents,
            skipped: Vec::new(),
            warnings: Vec::new(),
            extract_of: None,
            is_private: false,
            has_notes: false,
        }
    }

    pub fn of_lock(lock: &Lock) -> Self {
        let contents = format!(
            "a lock file with {}",
            counted(lock.packages.len(), "package")
        );
        Self {
            is_private: true,
            ..Self::of_other(&lock.name, 0, contents)
        }
    }

    pub fn of_database(name: &str, database: &Database) -> Self {
        // Withdrawn records all read as nothing, so the name tells them apart.
        let fingerprint = stable_hash(
            (name.to_owned() + &serde_json::to_string(database).unwrap_or_default()).as_bytes(),
            0,
        );
        Self::of_other(
            name,
            fingerprint,
            counted(database.records.len(), "advisory record"),
        )
    }
    pub fn of(source: &Source) -> Self {
        Self {
            has_notes: true,
            name: source.name.clone(),
            content_kind: source.content_kind,
            fingerprint: source.fingerprint,
            lineage: lineage(source),
            parts: parts(source),
            contents: format!(
                "{}, {}",
                counted(source.releases.len(), "release"),
                counted(source.notes().count(), "entry")
            ),
            skipped: skipped(source),
            warnings: source.warnings.clone(),
            extract_of: source.extract.as_ref().map(|extract| extract.query.clone()),
            is_private: false,
        }
    }

    /// Whether this is a copy of `other` with all its releases and notes, so that nothing is lost without `other`.
    pub fn holds_all_of(&self, other: &Self) -> bool {
        let is_copy = self.fingerprint == other.fingerprint
            || (self.lineage.is_some() && self.lineage == other.lineage);
        is_copy
            && other
                .parts
                .iter()
                .all(|part| self.parts.binary_search(part).is_ok())
    }
}

/// Notes move from "Unreleased" to a numbered release, so a note counts wherever it stands.
fn parts(source: &Source) -> Vec<u64> {
    let versions = source
        .releases
        .iter()
        .map(|release| &release.version)
        .filter(|version| !version.is_unreleased());
    let versions = versions.map(|version| stable_hash(version.as_str().as_bytes(), 0));
    let mut parts: Vec<u64> = versions
        .chain(source.notes().map(|entry| entry.wording))
        .collect();
    parts.sort_unstable();
    parts
}

/// A changelog grows at its top, so its copies end in the same note of the same release.
fn lineage(source: &Source) -> Option<u64> {
    let last = source.notes().next_back()?;
    let version = source.releases[last.release?].version.as_str();
    let parts = [
        source.project.key.as_str(),
        source.folder.as_deref().unwrap_or_default(),
        version,
    ];
    Some(stable_hash(parts.join("\n").as_bytes(), last.wording))
}

fn skipped(source: &Source) -> Vec<String> {
    let mut by_reason: BTreeMap<SkipReason, Vec<LineSpan>> = BTreeMap::new();
    for skipped in &source.skipped {
        by_reason
            .entry(skipped.reason)
            .or_default()
            .push(skipped.lines);
    }
    by_reason
        .into_iter()
        .map(|(reason, spans)| format!("{}: {}", describe(reason), line_numbers(&spans)))
        .collect()
}

fn line_numbers(spans: &[LineSpan]) -> String {
    let spell = |LineSpan { first, last }: &LineSpan| {
        if first == last {
            first.to_string()
        } else {
            format!("{first}–{last}")
        }
    };
    let mut listed: Vec<String> = spans.iter().take(MOST_SPANS_LISTED).map(spell).collect();
    if spans.len() > MOST_SPANS_LISTED {
        listed.push(format!("and {} more", spans.len() - MOST_SPANS_LISTED));
    }
    let is_one_line = matches!(spans, [only] if only.first == only.last);
    format!(
        "{} {}",
        if is_one_line { "line" } else { "lines" },
        listed.join(", ")
    )
}

fn describe(reason: SkipReason) -> &'static str {
    match reason {
        SkipReason::Contents => "table of contents",
        SkipReason::Downloads => "download tables",
        SkipReason::Introduction => "introduction",
        SkipReason::Contributors => "lists of contributors",
        SkipReason::LinksOnly => "lines of links or images only",
        SkipReason::Placeholder => "placeholders such as “nothing has changed”",
        SkipReason::Heading => "headings and dates, which label the notes",
        SkipReason::Layout => "rules, page markup and link targets",
        SkipReason::Draft => "drafts",
        SkipReason::NoVersion => "releases whose tag names no version",
        SkipReason::SignOff => "sign-offs",
        SkipReason::Unread => "text that could not be read",
        SkipReason::Comment => "comments",
        SkipReason::FrontMatter => "front matter",
        SkipReason::PageControls => "buttons and captions of a copied page",
    }
}
