//! Whether notes that were found are a package's own. Another's are worse than none.

use crate::catalog::package_key;
use crate::import::{self, Admission, Input};
use crate::model::{
    Order, Package, ProjectName, Release, Sought, Source, Update, Version, stable_hash,
};

/// A package, with the span of all its updates.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub package: Package,
    pub from: Version,
    pub to: Version,
    pub locked_target: String,
    pub is_direct: bool,
}

/// Says which package owns the releases whose headings name none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unnamed {
    ThePackages,
    Anothers,
}

impl Wanted {
    /// Direct packages first, and major steps first among them.
    pub fn of<'a>(updates: impl Iterator<Item = &'a Update>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for update in updates {
            let (Some((from, to)), Some(locked_target)) = (update.upgrade(), update.to.clone())
            else {
                continue;
            };
            let mut wanted = Self {
                package: update.package.clone(),
                from,
                to,
                locked_target,
                is_direct: update.may_be_direct(),
            };
            // Updates come by name, and by version within one.
            if let Some(other) = all
                .pop_if(|last| last.package.unversioned_name() == wanted.package.unversioned_name())
            {
                let (from, is_direct) = (
                    wanted.from.clone().min(other.from.clone()),
                    wanted.is_direct || other.is_direct,
                );
                wanted = Self {
                    from,
                    is_direct,
                    ..if other.to > wanted.to { other } else { wanted }
                };
            }
            all.push(wanted);
        }
        all.order_by_key(|wanted| (!wanted.is_direct, !wanted.from.is_major_step_to(&wanted.to)));
        all
    }

    /// The package's releases in the span, as a source of its own. `None` if there is nothing new in them.
    pub fn adopt(&self, mut source: Source, unnamed: Unnamed) -> Option<Source> {
        self.keep_own(&mut source, unnamed);
        // A patch of an old series is often missing from the main line's notes; the release before it shows that they reach back.
        let earliest = source
            .releases
            .iter()
            .map(|release| &release.version)
            .filter(|version| **version <= self.from)
            .max()
            .unwrap_or(&self.from)
            .clone();
        source.keep_releases(|release| earliest <= release.version && release.version <= self.to);
        // Numbers that merely fall between the two could be any project's.
        let is_new = source
            .releases
            .iter()
            .any(|release| release.version > self.from);
        if !is_new
            || !source
                .releases
                .iter()
                .any(|release| release.version == self.from || release.version == self.to)
        {
            return None;
        }
        let key = package_key(&self.package);
        source
            .releases
            .iter_mut()
            .for_each(|release| release.package = None);
        source.fingerprint = stable_hash(key.as_bytes(), source.fingerprint);
        source.name = format!("{}/{}", self.package.name, source.name);
        source.project = ProjectName {
            key,
            title: Some(self.package.unversioned_name().into()),
            former_key: None,
        };
        source.package = Some(self.package.clone());
        source.folder = None;
        source.folder_path.clear();
        source.one_series = false;
        source.points_to_releases = None;
        Some(source)
    }

    pub fn keep_own(&self, source: &mut Source, unnamed: Unnamed) {
        let owns_unnamed = match &source.main_package {
            Some(main) => self.package.is_called(main),
            None => unnamed == Unnamed::ThePackages,
        };
        source.keep_releases(|release: &Release| {
            release
                .package
                .as_ref()
                .map_or(owns_unnamed, |name| self.package.is_called(name))
        });
    }

    pub fn span(&self) -> Sought {
        Sought {
            package: self.package.clone(),
            from: self.from.clone(),
            to: self.to.clone(),
        }
    }

    pub fn is_covered_by(&self, source: &Source) -> bool {
        let versions = || source.releases.iter().map(|release| &release.version);
        versions().any(|version| *version <= self.from)
            && versions().any(|version| *version == self.to)
    }
}

pub fn read_notes(name: &str, text: String) -> Option<Source> {
    match import::read(name, text, Admission::NotesOnly) {
        Ok(Input::Notes(source)) => Some(*source),
        _ => None,
    }
}
