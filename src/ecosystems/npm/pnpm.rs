//! `pnpm-lock.yaml`, versions 5 to 9.

use foldhash::HashSet;
use serde_json::Value;

use super::package_lock::{locked, split_name};
use crate::ecosystems::tree::{self, dependencies, entries, text};
use crate::model::{Locked, Provenance, Version};

pub fn read(file: &str) -> Option<Vec<Locked>> {
    let tree = tree::of_yaml(file)?;
    let is_slashed = text(&tree, "lockfileVersion").starts_with('5');
    let importers = entries(&tree["importers"])
        .map(|(_, importer)| importer)
        .chain([&tree]);
    let direct: HashSet<(&str, &str)> = importers
        .flat_map(dependencies)
        .filter_map(|(name, wanted)| {
            let resolved = without_peers(wanted["version"].as_str().or(wanted.as_str())?);
            // An alias resolves to a whole key.
            let is_key = !resolved.starts_with(|c: char| c.is_ascii_digit());
            Some(
                is_key
                    .then(|| split_key(resolved, is_slashed))
                    .flatten()
                    .unwrap_or((name, resolved.split('_').next()?)),
            )
        })
        .collect();
    let package = |(key, package): (&str, &Value)| {
        let in_key = split_key(without_peers(key), is_slashed);
        let name = package["name"].as_str().or(in_key.map(|(name, _)| name))?;
        // A package from a named registry is "name@registry:1.0.0".
        let named = in_key
            .and_then(|(_, version)| version.split_once(':'))
            .filter(|(registry, version)| *registry != "file" && Version::parse(version).is_some());
        let version = package["version"]
            .as_str()
            .or(named.map(|(_, version)| version))
            .or(in_key
                .map(|(_, version)| version)
                .filter(|version| !version.contains(':')))
            .unwrap_or("0");
        let is_direct =
            in_key.is_some_and(|key| direct.contains(&key)) || direct.contains(&(name, key));
        let resolution = &package["resolution"];
        let mut locked = locked(name, version, text(resolution, "tarball"), Some(is_direct));
        match text(resolution, "type") {
            "git" => locked.provenance = Provenance::git(text(resolution, "commit")),
            "directory" => locked.provenance = Provenance::Path,
            _ => named.into_iter().for_each(|(registry, _)| {
                locked.provenance = Provenance::Registry(registry.into())
            }),
        }
        Some(locked)
    };
    let packages: Vec<Locked> = entries(&tree["packages"])
        .map(package)
        .collect::<Option<_>>()?;
    let names: HashSet<&str> = packages
        .iter()
        .map(|locked| locked.package.name.as_str())
        .collect();
    let has_direct = direct.iter().all(|(name, version)| {
        names.contains(name) || !version.starts_with(|c: char| c.is_ascii_digit())
    });
    // From version 9 each package is listed a second time at the end of the file, with all that it needs.
    let has_end = !text(&tree, "lockfileVersion").starts_with('9')
        || entries(&tree["snapshots"]).count() >= packages.len();
    let mut needed = entries(&tree["packages"]).flat_map(|(_, package)| dependencies(package));
    let has_needed = needed.all(|(name, version)| {
        names.contains(name)
            || !version
                .as_str()
                .is_some_and(|version| version.starts_with(|c: char| c.is_ascii_digit()))
    });
    (has_direct && has_end && has_needed).then_some(packages)
}

fn without_peers(key: &str) -> &str {
    key.split('(').next().unwrap_or(key)
}

/// `/name@1.0.0` or `name@1.0.0`; in version 5, `/name/1.0.0_peers`.
fn split_key(key: &str, is_slashed: bool) -> Option<(&str, &str)> {
    let key = key.trim_start_matches('/');
    if !is_slashed {
        return split_name(key).filter(|(name, _)| !name.contains(':'));
    }
    let (name, version) = key.rsplit_once('/')?;
    Some((name, version.split('_').next()?))
}
