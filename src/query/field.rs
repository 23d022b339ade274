//! The one table of fields. Parsing, printing, completion and help all read it.

use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, Facet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Field {
    Is,
    Kind,
    Sig,
    Component,
    Release,
    From,
    To,
    Since,
    Until,
    Author,
    Pr,
    Cve,
    Project,
    File,
    Id,
    In,
}

pub struct FieldRow {
    pub field: Field,
    pub name: &'static str,
    /// What a value is called in messages and above its facet.
    pub noun: &'static str,
    pub example: &'static str,
    pub help: &'static str,
}

const fn row(
    field: Field,
    name: &'static str,
    noun: &'static str,
    example: &'static str,
    help: &'static str,
) -> FieldRow {
    FieldRow {
        field,
        name,
        noun,
        example,
        help,
    }
}

/// In the order of [`Field`].
pub const FIELDS: [FieldRow; 16] = [
    row(
        Field::Is,
        "is",
        "flag",
        "is:action-required",
        "action-required, security, known-issue, backport, prerelease, or mine for what touches your files",
    ),
    row(
        Field::Kind,
        "kind",
        "kind",
        "kind:fix,feature",
        "any of these kinds",
    ),
    row(
        Field::Sig,
        "sig",
        "SIG",
        "sig:node",
        "a special interest group",
    ),
    row(
        Field::Component,
        "component",
        "component",
        "component:kubelet",
        "a program, package, scope or area",
    ),
    row(
        Field::Release,
        "release",
        "release",
        "release:1.25..1.27",
        "a series, one release or an inclusive span",
    ),
    row(
        Field::From,
        "from",
        "version",
        "from:1.24.3",
        "what an upgrade from this version brings",
    ),
    row(
        Field::To,
        "to",
        "version",
        "to:1.27.4",
        "the upgrade's target; by default the newest final release",
    ),
    row(
        Field::Since,
        "since",
        "date",
        "since:2024-06",
        "released on or after a day, month or year",
    ),
    row(
        Field::Until,
        "until",
        "date",
        "until:2024-12-31",
        "released on or before a day, month or year",
    ),
    row(
        Field::Author,
        "author",
        "author",
        "author:login",
        "credited to someone; @login for short",
    ),
    row(
        Field::Pr,
        "pr",
        "PR",
        "pr:1234",
        "a pull request or issue; #1234 for short",
    ),
    row(
        Field::Cve,
        "cve",
        "advisory",
        "cve:CVE-2023-2728",
        "a CVE or GHSA id",
    ),
    row(
        Field::Project,
        "project",
        "project",
        "project:owner/name",
        "one of the loaded projects",
    ),
    row(
        Field::File,
        "file",
        "file",
        "file:1.27",
        "a source whose name contains this",
    ),
    row(
        Field::Id,
        "id",
        "change",
        "id:3fa2c81d09be",
        "one change, as in its permalink",
    ),
    row(
        Field::In,
        "in",
        "version",
        "in:1.24.7",
        "what this release contains; with #1234, whether it has that",
    ),
];

/// The forms that are no field, each with its help.
pub const FORMS: [(&str, &str); 4] = [
    (
        "cgroup kubelet",
        "all of these words, in any case, inside words too",
    ),
    ("\"rolling update\"", "this phrase"),
    ("-windows", "not; works on fields too"),
    ("etcd OR coredns", "either of the two neighbours"),
];

impl Field {
    pub fn row(self) -> &'static FieldRow {
        &FIELDS[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        FIELDS
            .iter()
            .find(|row| row.name.eq_ignore_ascii_case(name))
            .map(|row| row.field)
    }

    /// The facet that lists this field's values.
    pub fn facet(self, catalog: &Catalog) -> Option<&Facet> {
        let facets = &catalog.facets;
        Some(match self {
            Self::Is => &facets.flags,
            Self::Kind => &facets.kinds,
            Self::Sig => &facets.sigs,
            Self::Component => &facets.components,
            Self::Release | Self::From | Self::To | Self::In => &facets.releases,
            Self::Author => &facets.authors,
            Self::Cve => &facets.cves,
            Self::Project => &facets.projects,
            Self::File => &facets.files,
            Self::Since | Self::Until | Self::Pr | Self::Id => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_in_its_place_and_its_example_uses_its_field() {
        for (at, row) in FIELDS.iter().enumerate() {
            assert_eq!(row.field as usize, at);
            assert_eq!(
                Field::named(row.example.split_once(':').unwrap().0),
                Some(row.field)
            );
        }
    }

    #[test]
    fn the_manual_lists_every_field() {
        let manual = std::fs::read_to_string("docs/query.md").unwrap();
        for row in &FIELDS {
            assert!(manual.contains(&format!("`{}:", row.name)), "{}", row.name);
        }
    }
}
