//! `uv.lock` and `poetry.lock`.

use foldhash::HashSet;
use serde_json::Value;

use super::tree::{self, entries, items, text};
use crate::model::{Ecosystem, Locked, Package, Provenance};

pub fn read_uv(file: &str) -> Option<Vec<Locked>> {
    let tree = tree::of_toml(file)?;
    let is_own = |package: &&Value| {
        ["editable", "virtual"]
            .iter()
            .any(|key| package["source"].get(key).is_some())
    };
    let (own, others): (Vec<&Value>, Vec<&Value>) =
        items(&tree["package"]).iter().partition(is_own);
    let lists = own.iter().flat_map(|package| {
        let groups = ["optional-dependencies", "dev-dependencies"]
            .into_iter()
            .flat_map(|key| entries(&package[key]));
        groups
            .map(|(_, list)| list)
            .chain([&package["dependencies"]])
    });
    let direct: HashSet<(&str, Option<&str>)> = lists
        .flat_map(items)
        .map(|wanted| (text(wanted, "name"), wanted["version"].as_str()))
        .collect();
    let all = items(&tree["package"]);
    let names: HashSet<&str> = all.iter().map(|package| text(package, "name")).collect();
    let mut needed = all
        .iter()
        .flat_map(|package| items(&package["dependencies"]));
    let has_root = !own.is_empty() || !tree["manifest"].is_null();
    if !has_root || needed.any(|wanted| !names.contains(text(wanted, "name"))) {
        return None;
    }
    let packages = others.into_iter().map(|package| {
        let source = &package["source"];
        let provenance = match (source["registry"].as_str(), source["git"].as_str()) {
            (Some(registry), _) => Provenance::Registry(registry.into()),
            (_, Some(address)) => Provenance::git(address),
            _ => Provenance::Path,
        };
        let is_direct = [None, package["version"].as_str()]
            .into_iter()
            .any(|version| direct.contains(&(text(package, "name"), version)));
        locked(package, provenance, Some(is_direct))
    });
    packages.collect()
}

/// It does not say what is direct.
pub fn read_poetry(file: &str) -> Option<Vec<Locked>> {
    // Poetry writes this table last, so a file without it is cut off.
    let tree = tree::of_toml(file).filter(|tree| !tree["metadata"].is_null())?;
    let packages = items(&tree["package"]).iter().map(|package| {
        let source = &package["source"];
        let provenance = match text(source, "type") {
            "" | "legacy" => Provenance::Registry(text(source, "url").into()),
            "git" => Provenance::git(text(source, "resolved_reference")),
            _ => Provenance::Path,
        };
        locked(package, provenance, None)
    });
    packages.collect()
}

fn locked(package: &Value, provenance: Provenance, is_direct: Option<bool>) -> Option<Locked> {
    let version = package["version"].as_str().unwrap_or("0").into();
    Some(Locked {
        package: Package::new(Ecosystem::PyPi, package["name"].as_str()?),
        version,
        provenance,
        is_direct,
    })
}
