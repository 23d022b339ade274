//! The actions that a GitHub workflow `uses:`. The workflow is their lock file.

use super::description::{Description, LockFormat, has_lines};
use super::tree;
use crate::model::{Ecosystem, Locked, Package, Provenance, Version};
use crate::own::source::Syntax;

pub const ACTIONS: Description = Description {
    ecosystem: Ecosystem::Actions,
    manifest: "action.yml",
    lock_formats: &[LockFormat {
        file_name: ".github/workflows/*.y*ml",
        recognises: |opening| {
            has_lines(opening, &["jobs:"])
                && (opening.contains("runs-on:") || opening.contains("uses:"))
        },
        read,
    }],
    installed: |_| Vec::new(),
    endings: &[],
    syntax: Syntax {
        line_comment: "#",
        has_block_comments: false,
        quotes: &[],
    },
    imports: |_| Vec::new(),
    import_names: |_| Vec::new(),
};

/// It is read by line, since an action that is pinned to a commit has its version in a comment.
fn read(file: &str) -> Option<Vec<Locked>> {
    tree::of_yaml(file)?;
    Some(file.lines().filter_map(action).collect())
}

fn action(line: &str) -> Option<Locked> {
    let used = line.trim_start_matches([' ', '-']).strip_prefix("uses:")?;
    let (used, comment) = used.split_once(" #").unwrap_or((used, ""));
    let (path, reference) = used
        .trim_matches([' ', '"', '\''])
        .split_once('@')
        .filter(|(path, _)| !path.contains(':'))?;
    // An action in a folder of a repository has that repository's versions.
    let repository = path
        .match_indices('/')
        .nth(1)
        .map_or(path, |(at, _)| &path[..at]);
    let is_commit = reference.len() == 40;
    let tags = comment
        .split([' ', '=', '@'])
        .filter(|_| is_commit)
        .chain((!is_commit).then_some(reference));
    let (version, provenance) = match tags.into_iter().find(|tag| Version::parse(tag).is_some()) {
        Some(tag) => (tag, Provenance::Registry(String::new())),
        None => ("0", Provenance::git(reference)),
    };
    Some(Locked {
        package: Package::new(Ecosystem::Actions, repository),
        version: version.into(),
        provenance,
        is_direct: Some(true),
    })
}
