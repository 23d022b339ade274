//! The updates between two lock files.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Lock, Locked, Order, Package, Provenance, Update, Version, head};

const COMMIT_DIGITS: usize = 7;
/// A lock file of fewer packages may well change most of them.
const FEWEST_TO_JUDGE: usize = 5;

/// Which of several versions of a package go together, surest first.
const PAIRINGS: [fn(&Locked, &Locked) -> bool; 3] = [
    |old, new| old.is_direct == Some(true) && new.is_direct == Some(true),
    |old, new| {
        version(old)
            .zip(version(new))
            .is_some_and(|(old, new)| !old.is_major_step_to(&new))
    },
    |_, _| true,
];

/// Returns the updates in the order of their packages' names.
pub fn updates(before: &Lock, after: &Lock) -> Vec<Update> {
    let mut by_name: BTreeMap<&str, [Vec<Locked>; 2]> = BTreeMap::new();
    for (side, lock) in [before, after].into_iter().enumerate() {
        for locked in &lock.packages {
            add(
                &mut by_name.entry(locked.package.family_name()).or_default()[side],
                locked,
            );
        }
    }
    let registries = [before, after].map(main_registry);
    let is_private = |locked: &Option<Locked>, side: usize| {
        locked
            .as_ref()
            .is_some_and(|locked| Some(&locked.provenance) != registries[side])
    };
    let pairs = by_name.into_values().flat_map(|[old, new]| pairs(old, new));
    pairs
        .filter_map(|(old, new)| {
            update(
                &after.name,
                is_private(&old, 0) || is_private(&new, 1),
                old,
                new,
            )
        })
        .collect()
}

/// Whether most of what moves from the first to the second goes up.
pub fn is_in_order(first: &Lock, second: &Lock) -> bool {
    let updates = updates(first, second);
    updates
        .iter()
        .filter(|update| update.upgrade().is_some())
        .count()
        >= updates
            .iter()
            .filter(|update| update.is_downgrade())
            .count()
}

/// Whether the two have so few packages in common that they are probably of different projects.
pub fn are_unlike(first: &Lock, second: &Lock) -> bool {
    let [first, second] = [first, second].map(|lock| {
        lock.packages
            .iter()
            .map(|locked| locked.package.family_name())
            .collect::<BTreeSet<&str>>()
    });
    let smaller = first.len().min(second.len());
    smaller >= FEWEST_TO_JUDGE && first.intersection(&second).count() * 2 < smaller
}

/// One version may be installed in several places.
fn add(versions: &mut Vec<Locked>, locked: &Locked) {
    match versions.iter_mut().find(|known| is_same(known, locked)) {
        Some(known) => known.is_direct = known.is_direct.max(locked.is_direct),
        None => versions.push(locked.clone()),
    }
}

fn commit(locked: &Locked) -> &str {
    if let Provenance::Git { commit } = &locked.provenance {
        commit
    } else {
        ""
    }
}

fn is_same(a: &Locked, b: &Locked) -> bool {
    a.version == b.version && commit(a) == commit(b)
}

fn version(locked: &Locked) -> Option<Version> {
    Version::parse_any(&locked.version)
}

fn main_registry(lock: &Lock) -> Option<&Provenance> {
    let mut registries: Vec<&Provenance> = lock
        .packages
        .iter()
        .map(|locked| &locked.provenance)
        .filter(|from| matches!(from, Provenance::Registry(_)))
        .collect();
    registries.order();
    registries
        .chunk_by(|a, b| a == b)
        .rev()
        .max_by_key(|same| same.len())
        .map(|same| same[0])
}

fn pairs(mut old: Vec<Locked>, mut new: Vec<Locked>) -> Vec<(Option<Locked>, Option<Locked>)> {
    // A direct version that has moved counts even if something else still needs the old one.
    let stays = |locked: &Locked, own: &[Locked], other: &[Locked]| {
        let is_direct = |locked: &&Locked| locked.is_direct == Some(true);
        let has_moved = is_direct(&locked)
            && own.iter().filter(is_direct).count() == 1
            && other.iter().any(|known| is_direct(&known))
            && !other
                .iter()
                .filter(is_direct)
                .any(|known| is_same(known, locked));
        !has_moved && other.iter().any(|known| is_same(known, locked))
    };
    let (all_old, all_new) = (old.clone(), new.clone());
    old.retain(|locked| !stays(locked, &all_old, &all_new));
    new.retain(|locked| !stays(locked, &all_new, &all_old));
    old.order_by_key(version);
    new.order_by_key(version);
    let mut pairs = Vec::new();
    for go_together in PAIRINGS {
        for at in (0..new.len()).rev() {
            if let Some(partner) = old.iter().rposition(|old| go_together(old, &new[at])) {
                pairs.push((Some(old.remove(partner)), Some(new.remove(at))));
            }
        }
    }
    // Where another copy stays, whatever used a version that has gone, or uses one that is new, has moved from or to that copy.
    let is_peer = |a: &Locked, b: &Locked| a.is_direct == b.is_direct;
    let gone = old.into_iter().map(|old| {
        let newer = all_new.iter().filter(|new| {
            old.is_direct == Some(true) && is_peer(&old, new) && version(new) > version(&old)
        });
        let successor = newer.min_by_key(|new| version(new)).cloned();
        (Some(old), successor)
    });
    let came = new.into_iter().map(|new| {
        let older = all_old
            .iter()
            .filter(|old| is_peer(old, &new) && version(old) < version(&new));
        (older.max_by_key(|old| version(old)).cloned(), Some(new))
    });
    let unpaired = gone.chain(came);
    unpaired.chain(pairs.into_iter().rev()).collect()
}

fn update(
    lock: &str,
    is_private: bool,
    old: Option<Locked>,
    new: Option<Locked>,
) -> Option<Update> {
    let has_one_version = old
        .as_ref()
        .zip(new.as_ref())
        .is_some_and(|(old, new)| old.version == new.version);
    let spelled = |locked: &Locked| match head(commit(locked), COMMIT_DIGITS) {
        commit if has_one_version && !commit.is_empty() => format!("{}+{commit}", locked.version),
        _ => locked.version.clone(),
    };
    let latest = new.as_ref().or(old.as_ref())?;
    let package: Package = latest.package.clone();
    Some(Update {
        package,
        is_direct: latest.is_direct,
        is_private,
        from: old.as_ref().map(spelled),
        to: new.as_ref().map(spelled),
        looked: Vec::new(),
        lock: Some(lock.into()),
    })
}
