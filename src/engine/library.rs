//! All that is loaded, within the limits, and the catalog built from it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use foldhash::HashSet;

use crate::catalog::{self, Catalog, Ingredients};
use crate::import::{self, Admission, Input};
use crate::limits;
use crate::model::{Database, LoadId, Nature, Refusal, Source, Warning};
use crate::present::SourceSummary;

#[derive(Default)]
pub struct Library {
    loads: BTreeMap<LoadId, Vec<Added>>,
    bytes: usize,
    notes: usize,
    /// Built when first asked for, so that loading many files folds them once.
    catalog: OnceLock<Catalog>,
}

#[derive(Clone)]
pub enum Added {
    Notes(Arc<Source>),
    Advisories(Arc<Database>),
}

impl Added {
    pub fn source(&self) -> Option<&Arc<Source>> {
        if let Self::Notes(source) = self {
            Some(source)
        } else {
            None
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        let doubt = self
            .source()
            .filter(|source| source.nature == Nature::Doubtful)
            .map(|_| Warning::MayNotBeNotes);
        self.source()
            .into_iter()
            .flat_map(|source| &source.warnings)
            .copied()
            .chain(doubt)
    }

    /// `name` is that of its load.
    pub fn summary(&self, name: &str) -> SourceSummary {
        match self {
            Self::Notes(source) => SourceSummary::of(source),
            Self::Advisories(database) => SourceSummary::of_database(name, database),
        }
    }
}

impl Library {
    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| self.catalog_of(|_| true))
    }

    /// A text that was loaded twice counts once.
    pub fn catalog_of(&self, is_wanted: impl Fn(&Source) -> bool) -> Catalog {
        let mut seen = HashSet::default();
        let mut ingredients = Ingredients::default();
        for added in self.loads.values().flatten() {
            match added {
                Added::Notes(source) => {
                    // The same text under another name can be another release.
                    let identity = (
                        source.fingerprint,
                        source
                            .releases
                            .first()
                            .map(|release| release.version.as_str()),
                    );
                    ingredients.sources.extend(
                        (is_wanted(source) && seen.insert(identity)).then(|| source.clone()),
                    );
                }
                Added::Advisories(database) => {
                    ingredients.database.absorb(Database::clone(database))
                }
            }
        }
        catalog::build(ingredients)
    }

    pub fn loaded_as(&self, load: LoadId) -> &[Added] {
        self.loads.get(&load).map_or(&[], Vec::as_slice)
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
        let added = match input {
            Input::Notes(source) => self.admit(source.into())?,
            Input::Advisories(database) => Added::Advisories(database.into()),
        };
        self.catalog.take();
        self.loads.entry(load).or_default().push(added.clone());
        Ok(added)
    }

    pub fn remove(&mut self, load: LoadId) {
        self.catalog.take();
        for source in self
            .loads
            .remove(&load)
            .iter()
            .flatten()
            .filter_map(Added::source)
        {
            self.bytes -= source.text.len();
            self.notes -= source.entries.len();
        }
    }

    fn admit(&mut self, source: Arc<Source>) -> Result<Added, Refusal> {
        self.check_room(source.text.len())?;
        if self.notes + source.entries.len() > limits::TOTAL_NOTES {
            return Err(Refusal::NoRoom);
        }
        self.bytes += source.text.len();
        self.notes += source.entries.len();
        Ok(Added::Notes(source))
    }
}
