//! The things in a user's files that an upgrade touches: one for each, however many notes speak of it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::placed::{Placed, Role};
use crate::catalog::{Catalog, Path, Touch};
use crate::model::{
    ApiLifetime, ChangeId, Fate, IdSet, Order, Platform, Series, Spot, StableId, Usage, stable_hash,
};

#[derive(Debug, Serialize)]
pub struct Things {
    pub checked: usize,
    /// By what stops working first.
    pub all: Vec<Thing>,
    /// Set if the project has a table of APIs.
    pub apis_known_to: Option<Series>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Thing {
    /// Its position among the catalog's findings.
    pub spot: usize,
    pub usage: Usage,
    /// The same for every cluster. SARIF's rules have it, and so do ticks from before `tick` existed.
    pub id: StableId,
    /// What a tick is stored under. It rests on the files too.
    pub tick: StableId,
    pub standing: Standing,
    /// Oldest first; each is worse than the one before.
    pub fates: Vec<(Fate, Series)>,
    /// Whether a table gives its fates, and not the notes.
    pub is_from_table: bool,
    pub replacement: Option<String>,
    pub notes: Vec<Placed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Standing {
    Breaks,
    Deprecated,
    Changes,
    /// Its templates write it only for some versions.
    Guarded,
    /// The start lacks it already.
    AlreadyGone,
}

impl Things {
    /// `obsolete` are the notes that the path takes back; `shown` are those that the query's filters let through.
    pub fn of(
        catalog: &Catalog,
        path: &Path,
        obsolete: &[ChangeId],
        shown: &IdSet<ChangeId>,
    ) -> Option<Self> {
        let own = catalog.own.as_ref()?;
        let platform = catalog.projects[path.project]
            .profile
            .map(|profile| profile.platform());
        let mut touches: BTreeMap<usize, Vec<&Touch>> = BTreeMap::new();
        touches.extend(
            (0..own.findings.spots.len())
                .filter(|_| platform.is_some())
                .map(|spot| (spot, Vec::new())),
        );
        let mut releases = path.had.clone();
        releases.add_all(&path.gained);
        for change in catalog
            .changes_in(&releases)
            .iter()
            .filter(|change| !obsolete.contains(change))
        {
            for (touch, _) in catalog.touches_of(change) {
                touches.entry(touch.spot).or_default().push(touch);
            }
        }
        let judge = Judge {
            catalog,
            path,
            platform,
        };
        let things = touches
            .into_iter()
            .filter_map(|(at, touches)| judge.thing(at, &own.findings.spots[at], &touches));
        let mut all: Vec<Thing> = things
            .filter(|thing| {
                thing.is_from_table || thing.notes.iter().any(|note| shown.contains(note.change))
            })
            .collect();
        all.order_by_key(|thing| (thing.standing, thing.worst().map(|(_, series)| series)));
        Some(Self {
            checked: own.findings.checked,
            all,
            apis_known_to: platform.and_then(|platform| platform.apis_known_to),
        })
    }

    pub fn count(&self, standing: Standing) -> usize {
        self.all
            .iter()
            .filter(|thing| thing.standing == standing)
            .count()
    }
}

impl Thing {
    pub fn worst(&self) -> Option<(Fate, Series)> {
        self.fates.last().copied()
    }
}

struct Judge<'a> {
    catalog: &'a Catalog,
    path: &'a Path,
    platform: Option<&'static Platform>,
}

impl Judge<'_> {
    fn thing(&self, at: usize, spot: &Spot, touches: &[&Touch]) -> Option<Thing> {
        let Self { catalog, path, .. } = *self;
        let api = self
            .platform
            .and_then(|platform| match spot.owner.as_deref() {
                None => platform.lifetime_of_version(&spot.name, path.from.series()),
                Some(kind) => platform.lifetime(&spot.name, kind),
            })
            .filter(|_| spot.usage == Usage::Api);
        let mut dated = self.dated(touches, true);
        let earlier: Vec<_> = self
            .dated(touches, false)
            .into_iter()
            .filter(|(touch, _)| touch.fate == Fate::Removed)
            .collect();
        // Whatever the path still speaks of was not gone before it.
        let is_already_gone = api.map_or(dated.is_empty() && !earlier.is_empty(), |api| {
            api.removed <= path.from.series()
        });
        if dated.is_empty() {
            dated = earlier;
        }
        let fates = match api {
            Some(api) => lifetime(api),
            None => worsening(dated.iter().filter_map(|(touch, placed)| {
                Some((touch.fate, catalog.version(placed.release?).series()))
            })),
        };
        let reached = fates
            .iter()
            .filter(|(_, series)| *series <= path.to.series())
            .map(|(fate, _)| *fate)
            .max()?;
        let standing = match reached {
            _ if spot.places.iter().all(|place| place.is_guarded) => Standing::Guarded,
            _ if is_already_gone => Standing::AlreadyGone,
            Fate::Removed => Standing::Breaks,
            Fate::Deprecated => Standing::Deprecated,
            _ => Standing::Changes,
        };
        let replacement = match api.zip(self.platform) {
            Some((api, platform)) => platform
                .replacement(api, path.to.series())
                .filter(|_| spot.owner.is_some())
                .map(String::from),
            None => dated
                .iter()
                .rev()
                .find_map(|(touch, _)| touch.replacement.clone()),
        };
        let identity = format!(
            "{} {} {}",
            catalog.projects[path.project].key,
            spot.owner.as_deref().unwrap_or_default(),
            spot.name
        );
        Some(Thing {
            spot: at,
            usage: spot.usage,
            id: StableId::from_hash(stable_hash(identity.as_bytes(), 0)),
            tick: StableId::from_hash(stable_hash(identity.as_bytes(), spot.files)),
            standing,
            fates,
            is_from_table: api.is_some(),
            replacement,
            notes: dated.into_iter().map(|(_, placed)| placed).collect(),
        })
    }

    /// The touches that the path brings, or those that the start has, oldest first.
    fn dated<'t>(&self, touches: &[&'t Touch], is_on_path: bool) -> Vec<(&'t Touch, Placed)> {
        let releases = if is_on_path {
            &self.path.gained
        } else {
            &self.path.had
        };
        let place = |&touch: &&'t Touch| {
            let release = self
                .catalog
                .first_release(touch.change, |release| releases.contains(release))?;
            (self.path.brings.contains(touch.change) == is_on_path).then_some((
                touch,
                Placed {
                    change: touch.change,
                    release: Some(release),
                    role: Role::Plain,
                },
            ))
        };
        let mut dated: Vec<_> = touches.iter().filter_map(place).collect();
        dated.order_by_key(|(touch, placed)| (Reverse(placed.release), touch.fate));
        dated
    }
}

fn lifetime(api: &ApiLifetime) -> Vec<(Fate, Series)> {
    api.deprecated
        .map(|series| (Fate::Deprecated, series))
        .into_iter()
        .chain([(Fate::Removed, api.removed)])
        .collect()
}

fn worsening(fates: impl Iterator<Item = (Fate, Series)>) -> Vec<(Fate, Series)> {
    let mut steps: Vec<(Fate, Series)> = Vec::new();
    for (fate, series) in fates {
        if steps.last().is_none_or(|(worst, _)| fate > *worst) {
            steps.pop_if(|(_, last)| *last == series);
            steps.push((fate, series));
        }
    }
    steps
}
