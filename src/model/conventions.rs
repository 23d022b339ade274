//! What can be asked of a project that relsift knows more about than its notes say.

use std::fmt::Debug;

use super::note::Note;
use super::package::Package;

use super::version::{Series, Version};

/// The habits of a family of changelogs, such as all that one generator writes.
pub trait Conventions: Debug + Sync {
    /// Whether this name, as a bare heading, means a team.
    fn is_team(&self, _slug: &str) -> bool {
        false
    }

    /// The usual name of a component that has several.
    fn component_name<'a>(&self, written: &'a str) -> &'a str {
        written
    }

    /// Labels a note for the components and teams that its text, in searchable form, mentions.
    fn read_mentions(&self, _text: &str, _note: &mut Note) {}

    /// Whether each series has a branch and a file of its own, and is named for its first release.
    fn branches_each_series(&self) -> bool {
        false
    }

    /// Whether people configure the project's programs, as opposed to calling it from code.
    fn is_configured(&self) -> bool {
        false
    }

    /// Whether the publisher keeps a second file, which marks more notes as urgent.
    fn publishes_labels_apart(&self) -> bool {
        false
    }
}

#[derive(Debug)]
pub struct PlainConventions;

impl Conventions for PlainConventions {}

impl Default for &'static dyn Conventions {
    fn default() -> Self {
        &PlainConventions
    }
}

/// What is known of one project beyond its files.
pub trait Profile: Debug + Sync {
    /// The files that would hold this release.
    fn notes_addresses(&self, version: &Version) -> Vec<String>;

    /// The publisher's file of labels for the first release of a series.
    fn labels_address(&self, series: Series) -> Option<String>;

    /// The package under which advisory databases list it.
    fn package(&self) -> Package;

    /// The series that its built-in facts know, newest first.
    fn known_series(&self) -> Vec<Series>;

    /// The newest series for which all those facts are certain.
    fn facts_reach(&self) -> Series;
}
