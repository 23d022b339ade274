//! All that is loaded, within the limits, and the catalog built from it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::overview::Locks;
use crate::catalog::{self, Catalog, Ingredients, compare};
use crate::import::{self, Admission, Input};
use crate::limits;
use crate::model::{
    Database, Findings, LoadId, Lock, Looked, Nature, OwnFile, Package, Refusal, Source, Update,
    Warning,
};
use crate::present::{self, SourceSummary};

#[derive(Default)]
pub struct Library {
    loads: BTreeMap<LoadId, Vec<Added>>,
    bytes: usize,
    notes: usize,
    /// By path, so that a file that is given again takes its own place.
    own_files: BTreeMap<Arc<str>, Arc<OwnFile>>,
    own_bytes: usize,
    lock_order: LockOrder,
    /// Built when first asked for, so that loading many files folds them once.
    catalog: OnceLock<Catalog>,
    locks: OnceLock<Locks>,
}

/// Which of two lock files is the older.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LockOrder {
    /// The one from which most versions go up.
    #[default]
    Guessed,
    AgainstGuess,
    AsLoaded,
}

#[derive(Clone)]
pub enum Added {
    Notes(Arc<Source>),
    Advisories(Arc<Database>),
    Findings(Arc<Findings>),
    Lock(Arc<Lock>),
    Updates(Arc<[Update]>),
    Looked(Package, Looked),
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
    pub fn summary(&self, name: &str) -> Option<SourceSummary> {
        Some(match self {
            Self::Lock(lock) => SourceSummary::of_lock(lock),
            Self::Updates(updates) => SourceSummary::of_other(
                "The sender’s updates",
                0,
                present::counted(updates.len(), "package"),
            ),
            Self::Looked(..) => return None,
            Self::Notes(source) => SourceSummary::of(source),
            Self::Findings(findings) => SourceSummary::of_other(
                "The sender’s findings",
                0,
                present::counted(findings.spots.len(), "thing"),
            ),
            Self::Advisories(database) => SourceSummary::of_database(name, database),
        })
    }
}

impl Library {
    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| self.catalog_of(|_| true))
    }

    /// A text that was loaded twice counts once.
    pub fn catalog_of(&self, is_wanted: impl Fn(&Source) -> bool) -> Catalog {
        let mut seen = HashSet::default();
        let mut looked: HashMap<&Package, Vec<Looked>> = HashMap::default();
        let mut ingredients = Ingredients {
            own_files: self.own_files.values().cloned().collect(),
            ..Ingredients::default()
        };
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
                Added::Findings(findings) => ingredients.findings = Some(Findings::clone(findings)),
                Added::Lock(_) => {}
                Added::Updates(updates) => ingredients.updates = Some(updates.to_vec()),
                Added::Looked(package, place) => {
                    looked.entry(package).or_default().push(place.clone())
                }
                Added::Advisories(database) => {
                    ingredients.database.absorb(Database::clone(database))
                }
            }
        }
        ingredients.updates = self
            .lock_pair()
            .map(|[before, after]| compare::updates(before, after))
            .or(ingredients.updates);
        for update in ingredients.updates.iter_mut().flatten() {
            update
                .looked
                .extend(looked.get(&update.package).into_iter().flatten().cloned());
        }
        catalog::build(ingredients)
    }

    fn all_locks(&self) -> impl DoubleEndedIterator<Item = &Lock> {
        self.loads.values().flatten().filter_map(|added| {
            if let Added::Lock(lock) = added {
                Some(&**lock)
            } else {
                None
            }
        })
    }

    /// The last lock file and the last of its kind before it, the older first.
    fn lock_pair(&self) -> Option<[&Lock; 2]> {
        let mut locks = self.all_locks();
        let second = locks.next_back()?;
        let first = locks.rfind(|lock| lock.ecosystem == second.ecosystem)?;
        let keeps_order = self.lock_order == LockOrder::AsLoaded
            || compare::is_in_order(first, second) == (self.lock_order == LockOrder::Guessed);
        Some(if keeps_order {
            [first, second]
        } else {
            [second, first]
        })
    }

    pub fn locks(&self) -> Locks {
        self.locks.get_or_init(|| self.describe_locks()).clone()
    }

    fn describe_locks(&self) -> Locks {
        match (self.lock_pair(), self.all_locks().next_back()) {
            (Some(pair), _) => {
                let [older, newer] = pair.map(|lock| (lock.name.clone(), lock.packages.len()));
                Locks::Two { older, newer }
            }
            (None, Some(only)) => Locks::One(only.name.clone()),
            (None, None) if self.catalog().has_locks => Locks::FromLink,
            (None, None) => Locks::None,
        }
    }

    pub fn swap_locks(&mut self) {
        self.forget_derived();
        self.lock_order = if self.lock_order == LockOrder::Guessed {
            LockOrder::AgainstGuess
        } else {
            LockOrder::Guessed
        };
    }

    /// For a caller that knows which is which.
    pub fn compare(&mut self, load: LoadId, before: Lock, after: Lock) -> Result<(), Refusal> {
        if before.ecosystem != after.ecosystem {
            return Err(Refusal::UnlikeLocks);
        }
        for lock in [before, after] {
            self.add(load, Input::Lock(lock))?;
        }
        self.lock_order = LockOrder::AsLoaded;
        Ok(())
    }

    fn forget_derived(&mut self) {
        self.catalog = OnceLock::new();
        self.locks = OnceLock::new();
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
            Input::Findings(findings) => Added::Findings(findings.into()),
            Input::Lock(lock) => {
                self.lock_order = LockOrder::Guessed;
                Added::Lock(lock.into())
            }
            Input::Updates(updates) => Added::Updates(updates.into()),
            Input::Looked(package, place) => Added::Looked(package, place),
            Input::Advisories(database) => Added::Advisories(database.into()),
        };
        self.forget_derived();
        self.loads.entry(load).or_default().push(added.clone());
        Ok(added)
    }

    pub fn own_file(&self, path: &str) -> Option<&OwnFile> {
        self.own_files.get(path).map(Arc::as_ref)
    }

    pub fn read_own(&mut self, path: &str, text: String) -> Result<(), Refusal> {
        self.add_own(import::read_own(path, text)?)
    }

    pub fn add_own(&mut self, file: OwnFile) -> Result<(), Refusal> {
        if self.own_files.len() >= limits::OWN_FILES
            || self.own_bytes + file.text.len() > limits::OWN_BYTES
        {
            return Err(Refusal::NoRoomForOwn);
        }
        self.forget_derived();
        self.own_bytes += file.text.len();
        let replaced = self.own_files.insert(file.path.clone(), file.into());
        self.own_bytes -= replaced.map_or(0, |file| file.text.len());
        Ok(())
    }

    pub fn clear_own(&mut self) {
        self.forget_derived();
        self.own_files.clear();
        self.own_bytes = 0;
    }

    pub fn remove(&mut self, load: LoadId) {
        self.forget_derived();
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
