//! `Cargo.lock`. A package without a source is the workspace's own, and what it depends on is direct.

use foldhash::HashSet;
use serde_json::Value;

use super::tree::{self, items, text};
use crate::model::{Ecosystem, Locked, Package, Provenance};

/// Other tools' lock files have `[[package]]` tables too, with more keys than these.
const KEYS: [&str; 6] = [
    "name",
    "version",
    "source",
    "checksum",
    "dependencies",
    "replace",
];

pub fn recognises(opening: &str) -> bool {
    let mut lines = opening
        .lines()
        .skip_while(|line| !line.starts_with("[[package]]"))
        .skip(1)
        .take_while(|line| !line.starts_with('['))
        .peekable();
    lines.peek().is_some()
        && lines
            .filter_map(|line| line.split_once(" = "))
            .all(|(key, _)| KEYS.contains(&key))
}

pub fn read(file: &str) -> Option<Vec<Locked>> {
    let tree = tree::of_toml(file)?;
    let all = items(&tree["package"]);
    let names: HashSet<&str> = all.iter().map(|package| text(package, "name")).collect();
    let (own, others): (Vec<&Value>, Vec<&Value>) =
        all.iter().partition(|package| package["source"].is_null());
    let has_needed = all
        .iter()
        .flat_map(needs)
        .all(|(name, _)| names.contains(name));

    if !has_needed
        || own.iter().any(|package| package["version"].is_null())
        || (own.is_empty() && tree["root"].is_null())
    {
        return None;
    }
    let direct: HashSet<(&str, Option<&str>)> = own.into_iter().flat_map(needs).collect();
    let locked = others.into_iter().map(|package| {
        let (name, version) = (package["name"].as_str()?, package["version"].as_str()?);
        let source = text(package, "source");
        Some(Locked {
            package: Package::new(Ecosystem::Cargo, name),
            version: version.into(),
            provenance: source
                .strip_prefix("git+")
                .map_or_else(|| Provenance::Registry(source.into()), Provenance::git),
            is_direct: Some(
                direct.contains(&(name, None)) || direct.contains(&(name, Some(version))),
            ),
        })
    });
    locked.collect()
}

/// Each is written "name", or "name version" where the file has several versions.
fn needs(package: &Value) -> impl Iterator<Item = (&str, Option<&str>)> {
    items(&package["dependencies"]).iter().filter_map(|named| {
        let mut words = named.as_str()?.split(' ');
        Some((words.next()?, words.next()))
    })
}
