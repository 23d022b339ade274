//! All that is loaded, within the limits, and the catalog built from it.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::locks::{self, Pair};
use super::overview::Locks;
use crate::catalog::{self, Catalog, Folds, Ingredients, compare};
use crate::import::{self, Admission, Input};
use crate::limits;
use crate::model::{
    Cause, ContentKind, Database, InputKind, LoadId, Lock, Looked, OwnFile, Package, Refusal,
    Sought, Source, Unread, Update, UsedNames, Warning,
};
use crate::present::{self, SourceSummary};

pub struct Library {
    build: fn(Ingredients) -> Catalog,
    loads: BTreeMap<LoadId, Vec<Added>>,
    bytes: usize,
    notes: usize,
    /// By path, so that a file that is given again takes its own place.
    own_files: BTreeMap<Arc<str>, Arc<OwnFile>>,
    own_bytes: usize,
    /// What was given and is not loaded, by its kind and name. A file that is given again and read leaves this list.
    unread: BTreeMap<(InputKind, String), Cause>,
    /// What the page could not even hand over.
    not_handed_over: Vec<Unread>,
    are_locks_swapped: bool,
    /// Built when first asked for, so that loading many files folds them once.
    catalog: OnceLock<Catalog>,
    locks: OnceLock<Locks>,
    /// Those of the last catalog that was built.
    folds: Folds,
}

#[derive(Clone)]
pub enum Added {
    Notes(Arc<Source>),
    Advisories(Arc<Database>),
    Findings(Arc<UsedNames>),
    Lock(Arc<Lock>),
    /// Two lock files whose order the caller knows.
    Compared(Pair),
    Updates(Arc<[Update]>),
    Looked(Sought, Looked),
    /// What the sender of a link had not read.
    Unread(Arc<[Unread]>),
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
            .filter(|source| source.content_kind == ContentKind::Doubtful)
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
            Self::Looked(..) | Self::Compared(_) | Self::Unread(_) => return None,
            Self::Notes(source) => SourceSummary::of(source),
            Self::Findings(findings) => SourceSummary::of_other(
                "The sender’s findings",
                0,
                present::counted(findings.names.len(), "thing"),
            ),
            Self::Advisories(database) => SourceSummary::of_database(name, database),
        })
    }
}

impl Default for Library {
    fn default() -> Self {
        Self::built_by(catalog::build)
    }
}

impl Library {
    pub(super) fn built_by(build: fn(Ingredients) -> Catalog) -> Self {
        Self {
            build,
            loads: BTreeMap::new(),
            bytes: 0,
            notes: 0,
            own_files: BTreeMap::new(),
            own_bytes: 0,
            unread: BTreeMap::new(),
            not_handed_over: Vec::new(),
            are_locks_swapped: false,
            catalog: OnceLock::new(),
            locks: OnceLock::new(),
            folds: Folds::default(),
        }
    }

    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| self.catalog_of(|_| true))
    }

    /// A text that was loaded twice counts once, unless it was given for two packages.
    pub fn catalog_of(&self, is_wanted: impl Fn(&Source) -> bool) -> Catalog {
        let (pairs, _) = self.lock_pairs();
        let mut seen = HashMap::default();
        let mut looked: HashMap<&Package, Vec<(&Sought, &Looked)>> = HashMap::default();
        let mut ingredients = Ingredients {
            own_files: self.own_files.values().cloned().collect(),
            has_own: !self.own_files.is_empty()
                || self
                    .unread
                    .keys()
                    .any(|(input, _)| *input == InputKind::OwnFile),
            folds: self.folds.clone(),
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
                    match seen.entry(identity) {
                        _ if !is_wanted(source) => {}
                        Entry::Vacant(first) => {
                            first.insert(&source.folder_path);
                            ingredients.sources.push(source.clone());
                        }
                        Entry::Occupied(first)
                            if !pairs.is_empty() && **first.get() != source.folder_path =>
                        {
                            ingredients
                                .sources
                                .push(source.copy_for_its_folder().into())
                        }
                        Entry::Occupied(_) => {}
                    }
                }
                Added::Findings(findings) => ingredients.used = Some(UsedNames::clone(findings)),
                Added::Lock(_) | Added::Compared(_) | Added::Unread(_) => {}
                Added::Updates(updates) => ingredients.updates = Some(updates.to_vec()),
                Added::Looked(wanted, place) => looked
                    .entry(&wanted.package)
                    .or_default()
                    .push((wanted, place)),
                Added::Advisories(database) => {
                    ingredients.database.absorb(Database::clone(database))
                }
            }
        }
        if !pairs.is_empty() {
            ingredients.updates = Some(
                pairs
                    .iter()
                    .flat_map(|[before, after]| compare::updates(before, after))
                    .collect(),
            );
        }
        for update in ingredients.updates.iter_mut().flatten() {
            let searches = looked.get(&update.package).into_iter().flatten();
            let places: Vec<Looked> = searches
                .filter(|(wanted, _)| wanted.spans(update))
                .map(|(_, place)| (*place).clone())
                .collect();
            update.looked.extend(places);
        }
        let mut catalog = (self.build)(ingredients);
        catalog.has_unlike_locks = pairs
            .iter()
            .any(|[before, after]| compare::are_unlike(before, after));
        catalog.unread = self.all_unread(&catalog);
        catalog
    }

    fn all_unread(&self, catalog: &Catalog) -> Vec<Unread> {
        let refused = self
            .unread
            .iter()
            .map(|((input, name), cause)| Unread::new(name, *input, cause.clone()));
        let damaged = catalog
            .sources
            .iter()
            .zip(&catalog.file_names)
            .flat_map(|(source, name)| {
                source.warnings.iter().filter_map(|warning| match *warning {
                    Warning::CutOff => Some(Unread::new(name, InputKind::Notes, Cause::CutOff)),
                    Warning::Unread { line } => Some(Unread::new(
                        name,
                        InputKind::Notes,
                        Cause::PartlyRead { line },
                    )),
                    _ => None,
                })
            });
        let unpaired = if catalog.has_locks {
            self.lock_pairs().1
        } else {
            Vec::new()
        };
        let unpaired = unpaired
            .iter()
            .map(|lock| Unread::new(&lock.name, InputKind::Lock, Cause::Unpaired));
        let mut all: Vec<Unread> = refused
            .chain(damaged)
            .chain(unpaired)
            .chain(
                self.not_handed_over
                    .iter()
                    .chain(catalog.own.iter().flat_map(|own| &own.unread))
                    .cloned(),
            )
            .collect();
        for added in self.loads.values().flatten() {
            if let Added::Unread(linked) = added {
                let new: Vec<Unread> = linked
                    .iter()
                    .filter(|unread| unread.is_private() || !all.contains(unread))
                    .cloned()
                    .collect();
                all.extend(new);
            }
        }
        all
    }

    /// Records an input that its caller could not read.
    pub fn add_unread(&mut self, Unread { name, input, cause }: Unread) {
        self.forget_derived();
        self.unread.insert((input, name), cause);
    }

    pub fn not_handed_over(&self) -> &[Unread] {
        &self.not_handed_over
    }

    pub fn set_not_handed_over(&mut self, unread: Vec<Unread>) {
        self.not_handed_over = unread;
        // Nothing else in the catalog rests on this list, so it need not be built again.
        if let Some(mut catalog) = self.catalog.take() {
            catalog.unread = self.all_unread(&catalog);
            self.catalog = catalog.into();
        }
    }

    /// Loads notes for a caller that has no list of refusals of its own, and remembers a refusal for the exports.
    pub fn read_notes(
        &mut self,
        name: &str,
        text: Result<String, Refusal>,
    ) -> Result<Added, Refusal> {
        self.unread.remove(&(InputKind::Notes, name.into()));
        text.and_then(|text| self.read(LoadId::new(0), name, text, Admission::NotesOnly))
            .inspect_err(|refusal| {
                self.add_unread(Unread::new(name, InputKind::Notes, refusal.clone()))
            })
    }

    /// The pairs that are compared, and the lock files that are in none.
    fn lock_pairs(&self) -> (Vec<Pair>, Vec<Arc<Lock>>) {
        let (mut given, mut single) = (Vec::new(), Vec::new());
        for added in self.loads.values().flatten() {
            match added {
                Added::Compared(pair) => given.push(pair.clone()),
                Added::Lock(lock) => single.push(lock.clone()),
                _ => {}
            }
        }
        let (guessed, rest) = locks::pair_up(single, self.are_locks_swapped);
        ([given, guessed].concat(), rest)
    }

    pub fn locks(&self) -> Locks {
        self.locks.get_or_init(|| self.describe_locks()).clone()
    }

    fn describe_locks(&self) -> Locks {
        let (pairs, rest) = self.lock_pairs();
        match (pairs.first(), rest.first()) {
            (Some(pair), _) => {
                let [older, newer] = pair
                    .each_ref()
                    .map(|lock| (lock.name.clone(), lock.packages.len()));
                Locks::Two {
                    older,
                    newer,
                    is_by_versions: compare::is_in_order(&pair[0], &pair[1])
                        != compare::is_in_order(&pair[1], &pair[0])
                        && !self.are_locks_swapped,
                }
            }
            (None, Some(_)) if rest.len() > 1 => {
                Locks::Unlike(rest.iter().rev().map(|lock| lock.name.clone()).collect())
            }
            (None, Some(only)) => Locks::One(only.name.clone()),
            (None, None) if self.catalog().has_locks => Locks::FromLink,
            (None, None) => Locks::None,
        }
    }

    pub fn swap_locks(&mut self) {
        self.forget_derived();
        self.are_locks_swapped = !self.are_locks_swapped;
    }

    /// For a caller that knows which is which.
    pub fn compare(&mut self, load: LoadId, before: Lock, after: Lock) -> Result<(), Refusal> {
        if before.ecosystem != after.ecosystem {
            return Err(Refusal::UnlikeLocks);
        }
        self.forget_derived();
        self.loads
            .entry(load)
            .or_default()
            .push(Added::Compared([before.into(), after.into()]));
        Ok(())
    }

    fn forget_derived(&mut self) {
        if let Some(catalog) = self.catalog.take() {
            self.folds = catalog.folds;
        }
        self.locks = OnceLock::new();
    }

    pub fn loads(&self) -> impl Iterator<Item = LoadId> {
        self.loads.keys().copied()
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
            Input::Notes(mut source) => {
                super::earlier_ids::carry_over(&mut source);
                self.admit(source.into())?
            }
            Input::Findings(findings) => Added::Findings(findings.into()),
            Input::Lock(lock) => {
                self.are_locks_swapped = false;
                Added::Lock(lock.into())
            }
            Input::Updates(updates) => Added::Updates(updates.into()),
            Input::Unread(unread) => Added::Unread(unread.into()),
            Input::Looked(wanted, place) => Added::Looked(wanted, place),
            Input::Advisories(database) => Added::Advisories(database.into()),
        };
        self.forget_derived();
        self.loads.entry(load).or_default().push(added.clone());
        Ok(added)
    }

    /// Whether another file than `file` has this path. `file` is `None` if it could not be read.
    pub fn is_own_path_taken(&self, path: &str, file: Option<&OwnFile>) -> bool {
        match self.own_files.get(path) {
            Some(earlier) => file.is_none_or(|file| file.text != earlier.text),
            None => file.is_some() && self.unread.contains_key(&(InputKind::OwnFile, path.into())),
        }
    }

    /// A file that cannot be checked is recorded with its cause, and takes the place of any earlier copy.
    pub fn read_own(&mut self, path: &str, bytes: Result<Vec<u8>, Refusal>) -> Result<(), Cause> {
        let read = bytes
            .map_err(Cause::from)
            .and_then(|bytes| import::read_own(path, bytes));
        self.put_own(path, read)
    }

    pub fn put_own(&mut self, path: &str, read: Result<OwnFile, Cause>) -> Result<(), Cause> {
        self.own_bytes -= self
            .own_files
            .remove(path)
            .map_or(0, |file| file.text.len());
        self.unread.remove(&(InputKind::OwnFile, path.into()));
        read.and_then(|file| Ok(self.add_own(file)?))
            .inspect_err(|cause| {
                self.add_unread(Unread::new(path, InputKind::OwnFile, cause.clone()))
            })
    }

    fn add_own(&mut self, file: OwnFile) -> Result<(), Refusal> {
        if self.own_files.len() >= limits::OWN_FILES
            || self.own_bytes + file.text.len() > limits::OWN_BYTES
        {
            return Err(Refusal::NoRoomForOwn);
        }
        self.forget_derived();
        self.own_bytes += file.text.len();
        self.own_files.insert(file.path.clone(), file.into());
        Ok(())
    }

    pub fn clear_own(&mut self) {
        self.forget_derived();
        self.own_files.clear();
        self.unread
            .retain(|(input, _), _| *input != InputKind::OwnFile);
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
