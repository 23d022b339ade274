//! Decides where a file goes first, wherever it was dropped: to the reader of notes and lock files, or among the user's
//! own files. A name only settles plain cases. Whatever that reader finds to be configuration or code becomes an own file
//! after all.

use std::collections::BTreeSet;

use super::action::Batch;
use crate::model::{Foreign, JsonFault, Refusal};
use crate::present::Notice;

const PROSE_ENDINGS: [&str; 5] = ["md", "markdown", "txt", "rst", "adoc"];
const OWN_ENDINGS: [&str; 20] = [
    "yaml",
    "yml",
    "tpl",
    "tf",
    "jsonnet",
    "libsonnet",
    "sh",
    "service",
    "conf",
    "env",
    "go",
    "rs",
    "py",
    "js",
    "jsx",
    "mjs",
    "cjs",
    "ts",
    "tsx",
    "vue",
];

/// Whether these are folders of configuration or code. Such a folder's README or changelog is not what the user wants read as notes.
pub fn is_repository(batch: &Batch) -> bool {
    let in_folders = |endings: &[&str]| {
        let paths = batch.files.iter().map(|(path, _)| path);
        paths
            .filter(|path| path.contains('/') && endings.contains(&ending(path)) && !is_lock(path))
            .count()
    };
    in_folders(&OWN_ENDINGS) > in_folders(&PROSE_ENDINGS)
}

/// Whether a file that was given as an own file, and not as part of a folder, is named as notes or a lock file are.
pub fn is_misplaced(path: &str) -> bool {
    !path.contains('/') && (ending(path) == "md" || is_lock(path))
}

/// Among a folder's notes, what is hidden is a tool's, and may be private.
pub fn without_hidden(mut batch: Batch) -> Batch {
    let hidden_part = |path: &str| {
        path.split('/')
            .skip(1)
            .find(|part| part.starts_with('.'))
            .map(String::from)
    };
    let names: BTreeSet<String> = batch
        .files
        .iter()
        .filter_map(|(path, _)| hidden_part(path))
        .collect();
    batch.files.retain(|(path, _)| hidden_part(path).is_none());
    batch
        .notices
        .extend((!names.is_empty()).then(|| Notice::LeftOut {
            names: names.into_iter().collect(),
        }));
    batch
}

pub fn is_own_file(refusal: &Refusal) -> bool {
    matches!(
        refusal,
        Refusal::NotNotes(Foreign::Manifest | Foreign::Configuration | Foreign::SourceCode)
            | Refusal::Json(JsonFault::UnknownKind)
    )
}

fn is_lock(path: &str) -> bool {
    matches!(ending(path), "lock" | "mod") || path.contains("-lock.")
}

fn ending(path: &str) -> &str {
    path.rsplit_once('.').unwrap_or_default().1
}
