//! One updated package, in words.

use serde::{Deserialize, Serialize};

use super::numbers::{counted, listed};
use super::summary::Tone;
use crate::model::Looked;
use crate::upgrade::{NotesFound, Outcome, Reviewed};

/// The JSON export has them all.
const PLACES_IN_A_LINE: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackageRow {
    pub name: String,
    pub movement: String,
    pub badges: Vec<(Tone, String)>,
    /// What its notes cover, or where they were sought.
    pub notes: String,
    /// The project to open, if it has notes.
    pub project: Option<String>,
    pub lacks_notes: bool,
    /// `file:line` of the first import in each own file that has one.
    pub imports: Vec<String>,
}

impl PackageRow {
    pub fn of(package: &Reviewed) -> Self {
        let update = &package.update;
        Self {
            name: update.package.name.clone(),
            movement: movement(update.from.as_deref(), update.to.as_deref()),
            badges: badges(package),
            notes: notes(package),
            project: (package.notes() != NotesFound::None).then(|| package.project.clone()),
            imports: package.imports.iter().map(super::finding::place).collect(),
            lacks_notes: update.upgrade().is_some() && package.notes() != NotesFound::Complete,
        }
    }

    /// Empty if no own file is known to import it.
    pub fn usage(&self) -> String {
        if self.imports.is_empty() {
            String::new()
        } else {
            format!("used in {}", counted(self.imports.len(), "file"))
        }
    }

    /// The usage with its first few places, each as `spell` writes it.
    pub fn usage_with_places(&self, spell: impl Fn(&str) -> String) -> String {
        let places: Vec<String> = self
            .imports
            .iter()
            .take(PLACES_IN_A_LINE)
            .map(|place| spell(place))
            .collect();
        let more = if self.imports.len() > places.len() {
            ", …"
        } else {
            ""
        };
        if places.is_empty() {
            String::new()
        } else {
            format!("{} ({}{more})", self.usage(), places.join(", "))
        }
    }
}

pub fn movement(from: Option<&str>, to: Option<&str>) -> String {
    match (from, to) {
        (Some(from), Some(to)) => format!("{from} → {to}"),
        (None, Some(to)) => format!("added at {to}"),
        (Some(from), None) => format!("removed; was {from}"),
        (None, None) => String::new(),
    }
}

fn badges(package: &Reviewed) -> Vec<(Tone, String)> {
    let count = |count: usize, noun: &str, state: &str| {
        (count > 0).then(|| format!("{}{state}", counted(count, noun)))
    };
    let badges = [
        (
            Tone::Danger,
            count(package.touched_count(), "thing", " of yours"),
        ),
        (
            Tone::Danger,
            count(package.open_count(), "advisory", " open"),
        ),
        (
            Tone::Action,
            count(package.tasks().count(), "breaking note", ""),
        ),
        (
            Tone::Action,
            package.update.is_downgrade().then(|| "downgrade".into()),
        ),
        (
            Tone::Neutral,
            package.update.is_major().then(|| "major".into()),
        ),
        (
            Tone::Neutral,
            count(package.count(Outcome::Notice), "notice", ""),
        ),
        (Tone::Neutral, count(package.removal_count, "removal", "")),
        (
            Tone::Good,
            count(package.count(Outcome::Fixed), "advisory", " fixed"),
        ),
    ];
    badges
        .into_iter()
        .filter_map(|(tone, label)| Some((tone, label?)))
        .collect()
}

fn notes(package: &Reviewed) -> String {
    let changes = counted(package.change_count(), "change");
    match &package.notes() {
        NotesFound::Complete
            if package.change_count() == 0
                && package
                    .report
                    .as_ref()
                    .is_some_and(|report| !report.coverage.is_narrowed) =>
        {
            "Its releases list no changes".into()
        }
        NotesFound::Complete => changes,
        NotesFound::Partial { missing } => {
            format!("{changes} in the notes, which lack {}", listed(missing))
        }
        NotesFound::None if package.update.upgrade().is_none() => String::new(),
        NotesFound::None if package.has_any_notes => {
            "No notes: those that were given have none of these versions".into()
        }
        NotesFound::None => format!("No notes: {}", where_looked(package)),
    }
}

fn where_looked(package: &Reviewed) -> String {
    let places = package.update.looked.iter().map(|looked| match looked {
        Looked::OnDisk => "none on disk".into(),
        Looked::NoRepository => "deps.dev names no GitHub repository".into(),
        Looked::Repository(repository) => {
            format!("none of its own in the changelogs or releases of {repository}")
        }
        Looked::Interrupted => "a request failed".into(),
    });
    let private = package
        .update
        .is_private
        .then(|| "not from the main registry, so no service is asked".to_owned());
    let places: Vec<String> = places.chain(private).collect();
    if places.is_empty() {
        "not looked for yet".into()
    } else {
        places.join("; ")
    }
}
