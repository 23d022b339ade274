//! `package-lock.json`, versions 1 to 3.

use foldhash::HashSet;
use serde_json::Value;

use crate::ecosystems::tree::{dependencies, entries, text};
use crate::model::{Ecosystem, Locked, Package, Provenance};

const MODULES: &str = "node_modules/";

pub fn read(file: &str) -> Option<Vec<Locked>> {
    let tree: Value = serde_json::from_str(file).ok()?;
    let Some(packages) = tree.get("packages") else {
        return Some(nested(&tree));
    };
    let workspaces = entries(packages).filter(|(path, _)| !path.contains(MODULES));
    let direct: HashSet<String> = workspaces
        .flat_map(|(path, manifest)| {
            dependencies(manifest).filter_map(move |(name, _)| installed_at(packages, path, name))
        })
        .collect();
    let installed = entries(packages).filter_map(|(path, package)| {
        let (_, folder) = path.rsplit_once(MODULES)?;
        // An alias is installed under one name, and is the package of another.
        let name = package["name"].as_str().unwrap_or(folder);
        Some(locked(
            name,
            package["version"].as_str()?,
            text(package, "resolved"),
            Some(direct.contains(path)),
        ))
    });
    Some(installed.collect())
}

/// Node looks in a folder's own modules first, then in those of each folder above.
fn installed_at(packages: &Value, workspace: &str, name: &str) -> Option<String> {
    let folders = std::iter::successors(Some(workspace), |folder| Some(folder.rsplit_once('/')?.0));
    let mut paths = folders
        .map(|folder| format!("{folder}/{MODULES}{name}"))
        .chain([format!("{MODULES}{name}")]);
    paths.find(|path| packages.get(path).is_some())
}

/// Version 1 does not say what is direct.
fn nested(parent: &Value) -> Vec<Locked> {
    let with_children = |(folder, package): (&str, &Value)| {
        let written = text(package, "version");
        let (name, version) = written
            .strip_prefix("npm:")
            .and_then(|alias| alias.rsplit_once('@'))
            .unwrap_or((folder, written));
        let address = if version.contains(':') {
            version
        } else {
            text(package, "resolved")
        };
        // An address may hold a password.
        let version = if version.contains(':') { "0" } else { version };
        [locked(name, version, address, None)]
            .into_iter()
            .chain(nested(package))
    };
    entries(&parent["dependencies"])
        .flat_map(with_children)
        .collect()
}

pub fn locked(name: &str, version: &str, address: &str, is_direct: Option<bool>) -> Locked {
    Locked {
        package: Package::new(Ecosystem::Npm, name),
        version: version.into(),
        provenance: Provenance::of_download(name, address),
        is_direct,
    }
}

/// `@scope/name@rest` as its name and the rest.
pub fn split_name(descriptor: &str) -> Option<(&str, &str)> {
    let at = descriptor
        .match_indices('@')
        .map(|(at, _)| at)
        .find(|&at| at > 0)?;
    Some((&descriptor[..at], &descriptor[at + 1..]))
}
