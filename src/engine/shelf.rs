//! The loaded sources, within the limits, and the catalog built from them.

use std::sync::{Arc, OnceLock};

use crate::catalog::Catalog;
use crate::limits;
use crate::model::{Refusal, Source};
use crate::parse::{self, Admission};

/// Names one load: a file, or all that a link holds.
pub type LoadId = u32;

#[derive(Default)]
pub struct Shelf {
    sources: Vec<(LoadId, Arc<Source>)>,
    /// Built when first asked for, so that loading many files folds them once.
    catalog: OnceLock<Catalog>,
}

pub enum Added<'a> {
    New(&'a Source),
    /// The same text is loaded already, as this source.
    Duplicate(&'a Source),
}

impl Shelf {
    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| Catalog::new(&self.sources.iter().map(|(_, source)| source).collect::<Vec<_>>()))
    }

    pub fn loaded_as(&self, id: LoadId) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(move |(own, _)| *own == id).map(|(_, source)| &**source)
    }

    /// Refuses a text of this size before any work is spent on it.
    pub fn check_room(&self, bytes: usize) -> Result<(), Refusal> {
        match self.sources.iter().map(|(_, source)| source.text.len()).sum::<usize>() {
            _ if bytes > limits::FILE_BYTES => Err(Refusal::TooLarge),
            loaded if loaded + bytes > limits::TOTAL_BYTES => Err(Refusal::NoRoom),
            _ => Ok(()),
        }
    }

    pub fn read(&mut self, id: LoadId, name: &str, text: String, admission: Admission) -> Result<Added<'_>, Refusal> {
        self.check_room(text.len())?;
        self.add(id, parse::read(name, text, admission)?)
    }

    pub fn add(&mut self, id: LoadId, mut source: Source) -> Result<Added<'_>, Refusal> {
        let is_same = |known: &Source| {
            known.extract.is_none()
                && known.fingerprint == source.fingerprint
                && known.releases.first().map(|release| &release.version)
                    == source.releases.first().map(|release| &release.version)
        };
        if let Some(at) = self.sources.iter().position(|(_, known)| is_same(known)) {
            return Ok(Added::Duplicate(&self.sources[at].1));
        }
        if self.sources.iter().map(|(_, known)| known.entries.len()).sum::<usize>() + source.entries.len()
            > limits::TOTAL_NOTES
        {
            return Err(Refusal::NoRoom);
        }
        // Half the world's changelogs are called CHANGELOG.md.
        let is_taken = |name: &String| self.sources.iter().any(|(_, known)| known.name == *name);
        let mut names = [source.name.clone()].into_iter().chain((2..).map(|copy| format!("{} ({copy})", source.name)));
        source.name = names.find(|name| !is_taken(name)).unwrap_or_default();
        self.catalog.take();
        self.sources.push((id, Arc::new(source)));
        Ok(Added::New(&self.sources[self.sources.len() - 1].1))
    }

    pub fn remove(&mut self, id: LoadId) {
        self.catalog.take();
        self.sources.retain(|(own, _)| *own != id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_that_would_pass_the_total_is_refused_and_the_others_stay() {
        let mut shelf = Shelf::default();
        for id in 0..4 {
            let mut source = Source::named("big.md");
            (source.text, source.fingerprint) = ("a".repeat(63_999_999), id.into());
            assert!(matches!(shelf.add(id, source), Ok(Added::New(_))));
        }
        assert!(matches!(shelf.read(4, "one-more.md", "- abc".into(), Admission::NotesOnly), Err(Refusal::NoRoom)));
        assert!(matches!(shelf.read(5, "last.md", "- ab".into(), Admission::NotesOnly), Ok(Added::New(_))));
        assert_eq!(shelf.catalog().sources.len(), 5);
    }
}
