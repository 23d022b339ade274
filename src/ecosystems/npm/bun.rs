//! `bun.lock`. It is JSON with trailing commas, which the YAML parser reads.

use foldhash::HashSet;
use serde_json::Value;

use super::package_lock::{locked, split_name};
use crate::ecosystems::tree::{self, dependencies, entries, text};
use crate::model::{Locked, Provenance};

pub fn read(file: &str) -> Option<Vec<Locked>> {
    let tree = tree::of_yaml(file).filter(|tree| tree["packages"].is_object())?;
    // A workspace's own copy of a package is listed as "workspace/name", and a shared one under its name alone.
    let key_of = |workspace: &Value, name: &str| {
        let own = format!("{}/{name}", text(workspace, "name"));
        if tree["packages"].get(&own).is_some() {
            own
        } else {
            name.to_owned()
        }
    };
    let workspaces = entries(&tree["workspaces"]).map(|(_, workspace)| workspace);
    let direct: HashSet<String> = workspaces
        .flat_map(|workspace| dependencies(workspace).map(move |(name, _)| key_of(workspace, name)))
        .collect();
    let mut packages = Vec::new();
    for (key, entry) in entries(&tree["packages"]) {
        let (name, resolved) = split_name(entry[0].as_str()?)?;
        let is_direct = Some(direct.contains(key));
        if resolved.starts_with(|c: char| c.is_ascii_digit()) {
            packages.push(locked(
                name,
                resolved,
                entry[1].as_str().unwrap_or_default(),
                is_direct,
            ));
        } else if !resolved.starts_with("workspace:") {
            let provenance = if resolved.starts_with("git") {
                Provenance::git(resolved)
            } else {
                Provenance::Path
            };
            packages.push(Locked {
                provenance,
                ..locked(name, "0", "", is_direct)
            });
        }
    }
    Some(packages)
}
