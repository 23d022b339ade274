//! The projects that relsift knows more about than their notes say. Other modules ask here, and never name one.

mod kubernetes;

pub use kubernetes::addresses::{is_optional, span};
pub use kubernetes::sigs::teams_of_heading;
pub use kubernetes::viewer::{read_viewer_link, viewer_search};
pub use kubernetes::{publisher, trailer};

use crate::model::{Conventions, PlainConventions, Profile};

/// The conventions of [`publisher`] files, and of the changelogs that are generated from them.
pub const GENERATED: &dyn Conventions = &kubernetes::Generator;

pub fn conventions_of(text: &str) -> &'static dyn Conventions {
    if kubernetes::is_generated(text) {
        GENERATED
    } else {
        &PlainConventions
    }
}

/// The phrases at which some convention may find a mention.
pub fn mention_openings() -> impl Iterator<Item = &'static str> {
    kubernetes::mention_openings()
}

pub fn profile(project_key: &str) -> Option<&'static dyn Profile> {
    (project_key == kubernetes::PROJECT_KEY).then_some(&kubernetes::Kubernetes)
}

/// The repository of notes that have lost their links, as copied text has.
pub fn repository_of(text: &str) -> Option<&'static str> {
    kubernetes::repository_of(text)
}
