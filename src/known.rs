//! The one door to the projects that relsift knows more about than their notes say. Other modules never name one.

pub use crate::kubernetes::addresses::{is_optional, span};
pub use crate::kubernetes::profile::repository_of;
pub use crate::kubernetes::publisher;
pub use crate::kubernetes::viewer::{read_viewer_link, viewer_search};
use crate::kubernetes::{conventions, profile};
use crate::model::{Conventions, PlainConventions, Profile};

/// A platform is a project that people configure, as opposed to a package that they call from code.
pub mod platform {
    pub use crate::kubernetes::check::{Chosen, edited, scan};
    pub use crate::kubernetes::claims::{concerns, read as read_claims};
    pub use crate::kubernetes::facts::apis::serves;
    pub use crate::kubernetes::impact::{is_in_tables, of as impact};
    pub use crate::kubernetes::mentions::{could_name_gate_or_flag, gates_and_flags};
    pub use crate::kubernetes::profile::{PROJECT_KEY, TITLE, is_configured_by};
}

/// The conventions of [`publisher`] files, and of the changelogs that are generated from them.
pub const GENERATED: &dyn Conventions = &conventions::Generator;

pub fn conventions_of(text: &str) -> &'static dyn Conventions {
    if conventions::is_generated(text) {
        GENERATED
    } else {
        &PlainConventions
    }
}

pub fn profile(project_key: &str) -> Option<&'static dyn Profile> {
    (project_key == profile::PROJECT_KEY).then_some(&profile::Kubernetes)
}
