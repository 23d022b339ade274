//! All that is loaded, within the limits, and the catalog built from it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use foldhash::HashSet;

use crate::catalog::{self, Catalog};
use crate::import::{self, Admission, Input};
use crate::limits;
use crate::model::{LoadId, Nature, Refusal, Source, Warning};

#[derive(Default)]
pub struct Library {
    sources: BTreeMap<LoadId, Vec<Arc<Source>>>,
    bytes: usize,
    notes: usize,
    /// Built when first asked for, so that loading many files folds them once.
    catalog: OnceLock<Catalog>,
}

pub enum Added {
    Notes(Arc<Source>),
}

impl Added {
    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        let Self::Notes(source) = self;
        let doubt = (source.nature == Nature::Doubtful).then_some(Warning::MayNotBeNotes);
        source.warnings.iter().copied().chain(doubt)
    }
}

impl Library {
    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| self.catalog_of(|_| true))
    }

    /// A text that was loaded twice counts once.
    pub fn catalog_of(&self, is_wanted: impl Fn(&Source) -> bool) -> Catalog {
        let mut seen = HashSet::default();
        let wanted = self
            .sources
            .values()
            .flatten()
            .filter(|source| is_wanted(source));
        // The same text under another name can be another release.
        let distinct = wanted.filter(|source| {
            seen.insert((
                source.fingerprint,
                source
                    .releases
                    .first()
                    .map(|release| release.version.as_str()),
            ))
        });
        catalog::build(distinct.cloned().collect())
    }

    pub fn loaded_as(&self, load: LoadId) -> &[Arc<Source>] {
        self.sources.get(&load).map_or(&[], Vec::as_slice)
    }

    /// Refuses a text of this size before any work is spent on it.
    pub fn check_room(&self, bytes: usize) -> Result<(), Refusal> {
        if bytes > limits::FILE_BYTES {
            Err(Refusal::TooLarge)
        } else if self.bytes + bytes > limits::TOTAL_BYTES {
            Err(Refusal::NoRoom)
        } else {
            Ok(())
        }
    }

    pub fn read(
        &mut self,
        load: LoadId,
        name: &str,
        text: String,
        admission: Admission,
    ) -> Result<Added, Refusal> {
        self.check_room(text.len())?;
        self.add(load, import::read(name, text, admission)?)
    }

    pub fn add(&mut self, load: LoadId, input: Input) -> Result<Added, Refusal> {
        self.catalog.take();
        match input {
            Input::Notes(source) => self.add_source(load, source.into()),
        }
    }

    pub fn remove(&mut self, load: LoadId) {
        self.catalog.take();
        for source in self.sources.remove(&load).unwrap_or_default() {
            self.bytes -= source.text.len();
            self.notes -= source.entries.len();
        }
    }

    fn add_source(&mut self, load: LoadId, source: Arc<Source>) -> Result<Added, Refusal> {
        if self.notes + source.entries.len() > limits::TOTAL_NOTES {
            return Err(Refusal::NoRoom);
        }
        self.bytes += source.text.len();
        self.notes += source.entries.len();
        self.sources.entry(load).or_default().push(source.clone());
        Ok(Added::Notes(source))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_that_would_pass_the_total_is_refused_and_the_others_stay() {
        let (mut library, load) = (Library::default(), LoadId::new(0));
        for fingerprint in 0..4 {
            let mut source = Source::named("big.md");
            (source.text, source.fingerprint) = ("a".repeat(63_999_999), fingerprint);
            assert!(library.add(load, Input::Notes(Box::new(source))).is_ok());
        }
        assert_eq!(
            library
                .read(load, "more.md", "- abc".into(), Admission::NotesOnly)
                .err(),
            Some(Refusal::NoRoom)
        );
        assert!(
            library
                .read(load, "last.md", "- ab".into(), Admission::NotesOnly)
                .is_ok()
        );
        assert_eq!(library.catalog().sources.len(), 5);
    }
}
