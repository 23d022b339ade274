//! Names that tell sources apart. Half the world's changelogs are called CHANGELOG.md.

use std::sync::Arc;

use foldhash::HashMap;
use index_vec::IndexVec;

use crate::model::{Source, SourceId};

/// The ways of naming a source, plainest first. Each rests on the source alone, so a name holds across reloads.
const NAMINGS: [fn(&Source) -> Option<String>; 4] = [
    |source| Some(format!("{}/{}", source.folder.as_ref()?, source.name)),
    |source| {
        Some(format!(
            "{}/{}",
            source.project.title.as_ref()?,
            source.name
        ))
    },
    |source| {
        Some(format!(
            "{} ({})",
            source.name,
            source.releases.first()?.version
        ))
    },
    |source| {
        Some(format!(
            "{} ({:06x})",
            source.name,
            source.fingerprint >> 40
        ))
    },
];

pub fn distinct(sources: &IndexVec<SourceId, Arc<Source>>) -> IndexVec<SourceId, String> {
    let mut names: IndexVec<SourceId, String> =
        sources.iter().map(|source| source.name.clone()).collect();
    for naming in NAMINGS {
        for source in ambiguous(&names) {
            if let Some(name) = naming(&sources[source]) {
                names[source] = name;
            }
        }
    }
    names
}

fn ambiguous(names: &IndexVec<SourceId, String>) -> Vec<SourceId> {
    let mut uses: HashMap<&str, usize> = HashMap::default();
    for name in names {
        *uses.entry(name).or_default() += 1;
    }
    names
        .indices()
        .filter(|&source| uses[names[source].as_str()] > 1)
        .collect()
}
