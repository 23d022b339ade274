//! The net change of each dependency: one row, however many bumps lie between.

use std::cmp::Reverse;

use serde::Serialize;

use crate::catalog::{Catalog, Path};
use crate::model::{ChangeId, Dependency, IdSet, Order, ReleaseId};

#[derive(Debug, Default, Serialize)]
pub struct NetChanges {
    /// These are sorted by the module's name.
    pub modules: Vec<Dependency>,
    /// The changes that these sum up, with those that cancel each other.
    pub bumps: Vec<ChangeId>,
}

struct Bump<'a> {
    release: ReleaseId,
    change: ChangeId,
    dependency: &'a Dependency,
    /// The start's own branch matters too: its patches moved dependencies that the target's line never saw.
    is_start_only: bool,
}

/// A module counts if any of its bumps is in `wanted`.
pub fn net_changes(catalog: &Catalog, path: &Path, wanted: &IdSet<ChangeId>) -> NetChanges {
    let mut bumps = bumps(catalog, path);
    bumps.order_by_key(|bump| {
        (
            &bump.dependency.module,
            Reverse(bump.release),
            &bump.dependency.to,
        )
    });
    let mut net = NetChanges::default();
    for oldest_first in bumps.chunk_by(|a, b| a.dependency.module == b.dependency.module) {
        if oldest_first.iter().any(|bump| wanted.contains(bump.change)) {
            net.modules
                .extend(sum(path, oldest_first).filter(|sum| sum.from != sum.to));
            net.bumps
                .extend(oldest_first.iter().map(|bump| bump.change));
        }
    }
    net
}

fn bumps<'a>(catalog: &'a Catalog, path: &Path) -> Vec<Bump<'a>> {
    let mut bumps = Vec::new();
    let mut releases = path.had.clone();
    releases.add_all(&path.gained);
    for change in catalog.changes_in(&releases).iter() {
        let Some(dependency) = catalog.dependency(change) else {
            continue;
        };
        for release in catalog.releases_of(change) {
            let is_own_prerelease =
                path.from.is_prerelease() && catalog.version(release).core() == path.from.core();
            let is_start_only = path.had.contains(release)
                && (!path.contained.contains(release) || is_own_prerelease);
            if is_start_only || path.gained.contains(release) {
                bumps.push(Bump {
                    release,
                    change,
                    dependency,
                    is_start_only,
                });
            }
        }
    }
    bumps
}

fn sum(path: &Path, oldest_first: &[Bump<'_>]) -> Option<Dependency> {
    let on_start = || oldest_first.iter().filter(|bump| bump.is_start_only);
    let on_path = || oldest_first.iter().filter(|bump| !bump.is_start_only);
    let from = match on_start().next_back() {
        Some(last) => &last.dependency.to,
        None => &on_path().next()?.dependency.from,
    };
    let to = match on_path().next_back() {
        Some(last) => &last.dependency.to,
        None => {
            &on_start()
                .next()
                .filter(|undone| !path.contained.contains(undone.release))?
                .dependency
                .from
        }
    };
    Some(Dependency {
        module: oldest_first[0].dependency.module.clone(),
        from: from.clone(),
        to: to.clone(),
    })
}
