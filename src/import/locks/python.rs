//! `uv.lock` and `poetry.lock`.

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
    let direct: Vec<&Value> = lists.flat_map(items).collect();
    let packages = others.into_iter().map(|package| {
        let source = &package["source"];
        let provenance = match (source["registry"].as_str(), source["git"].as_str()) {
            (Some(registry), _) => Provenance::Registry(registry.into()),
            (_, Some(address)) => Provenance::git(address),
            _ => Provenance::Path,
        };
        let is_it = |wanted: &&Value| {
            wanted["name"] == package["name"]
                && wanted
                    .get("version")
                    .is_none_or(|version| *version == package["version"])
        };
        locked(package, provenance, Some(direct.iter().any(is_it)))
    });
    packages.collect()
}

/// It does not say what is direct.
pub fn read_poetry(file: &str) -> Option<Vec<Locked>> {
    let tree = tree::of_toml(file)?;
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
