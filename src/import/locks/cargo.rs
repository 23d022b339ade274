//! `Cargo.lock`. A package without a source is the workspace's own, and what it depends on is direct.

use super::tree::{self, items, text};
use crate::model::{Ecosystem, Locked, Package, Provenance};

pub fn read(file: &str) -> Option<Vec<Locked>> {
    let tree = tree::of_toml(file)?;
    let (own, others): (Vec<_>, Vec<_>) = items(&tree["package"])
        .iter()
        .partition(|package| package["source"].is_null());
    // "name", or "name version" where there are several.
    let direct: Vec<Vec<&str>> = own
        .iter()
        .flat_map(|package| items(&package["dependencies"]))
        .filter_map(|named| Some(named.as_str()?.split(' ').take(2).collect()))
        .collect();
    let locked = others.into_iter().map(|package| {
        let (name, version, source) = (
            package["name"].as_str()?,
            package["version"].as_str()?,
            text(package, "source"),
        );
        let provenance = match source.strip_prefix("git+") {
            Some(address) => Provenance::git(address),
            None => Provenance::Registry(source.into()),
        };
        let is_direct = direct
            .iter()
            .any(|named| [name, version].starts_with(named));
        Some(Locked {
            package: Package::new(Ecosystem::Cargo, name),
            version: version.into(),
            provenance,
            is_direct: Some(is_direct),
        })
    });
    locked.collect()
}
