//! A heading, once it is known whether it opens a release.

use crate::model::Release;
use crate::richtext::Plain;

pub struct Heading {
    pub level: u8,
    pub markdown: String,
    pub plain: Plain,
    pub release: Option<Release>,
    /// For a release, the words before its version, in lower case.
    pub name: String,
}
