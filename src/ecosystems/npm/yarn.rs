//! `yarn.lock`: Berry's, which is YAML, and the classic one, which nearly is.

use foldhash::{HashMap, HashSet};
use percent_encoding::percent_decode_str;

use super::package_lock::{locked, split_name};
use crate::ecosystems::tree::{self, dependencies, entries, text};
use crate::model::{Locked, Provenance};

const CATALOG: &str = "catalog:";

pub fn read_berry(file: &str) -> Option<Vec<Locked>> {
    let tree = tree::of_yaml(file)?;
    let resolved = || {
        entries(&tree).filter_map(|(key, package)| {
            Some((key, package, split_name(package["resolution"].as_str()?)?))
        })
    };
    let workspaces = resolved().filter(|(.., (_, source))| source.starts_with("workspace:"));
    let wanted = workspaces
        .flat_map(|(_, package, _)| dependencies(package))
        .filter_map(|(name, range)| Some(descriptor(name, range.as_str()?)));
    let direct: HashSet<String> = wanted.collect();
    // A catalog's ranges are in another file. Its copy of a package is the only one, or one that nothing else asks for.
    let dependents = resolved().filter(|(.., (_, source))| !source.starts_with("workspace:"));
    let transitive: HashSet<String> = dependents
        .flat_map(|(_, package, _)| dependencies(package))
        .filter_map(|(name, range)| Some(descriptor(name, range.as_str()?)))
        .collect();
    let mut copies: HashMap<&str, usize> = HashMap::default();
    resolved().for_each(|(.., (name, _))| *copies.entry(name).or_default() += 1);
    let is_wanted = |(name, range): (&str, &str)| {
        let is_from_catalog =
            copies.get(name) == Some(&1) || !transitive.contains(&descriptor(name, range));
        direct.contains(&descriptor(name, range))
            || (is_from_catalog && direct.contains(&descriptor(name, CATALOG)))
    };
    let names: HashSet<&str> = entries(&tree)
        .flat_map(|(key, _)| key.split(", "))
        .filter_map(|key| Some(split_name(key)?.0))
        .collect();
    let mut needed = resolved().flat_map(|(_, package, _)| dependencies(package));
    if direct.is_empty() && !file.contains("@workspace:")
        || needed.any(|(name, _)| !names.contains(name))
    {
        return None;
    }
    // A patched package has an entry of its own beside the original's.
    let others = resolved().filter(|(.., (_, source))| {
        !source.starts_with("workspace:") && !source.starts_with("patch:")
    });
    let packages = others.map(|(key, package, (name, source))| {
        let is_direct = key.split(", ").filter_map(split_name).any(is_wanted);
        let mut locked = locked(name, text(package, "version"), source, Some(is_direct));
        if source.starts_with("npm:") {
            let archive = source.split_once("__archiveUrl=").unwrap_or_default().1;
            locked.provenance =
                Provenance::of_download(name, &percent_decode_str(archive).decode_utf8_lossy());
        }
        locked
    });
    Some(packages.collect())
}

/// Version 8 of the format writes the protocol everywhere; earlier ones only in keys.
fn descriptor(name: &str, range: &str) -> String {
    // A patch names the range that it patches: "patch:rope@npm%3A2.0.0#file".
    let patched = range
        .strip_prefix("patch:")
        .and_then(|patch| split_name(patch.split('#').next()?));
    let range = percent_decode_str(patched.map_or(range, |(_, range)| range)).decode_utf8_lossy();
    format!(
        "{name}@{}",
        if range.starts_with(CATALOG) {
            CATALOG
        } else {
            range.trim_start_matches("npm:")
        }
    )
}

/// It does not say what is direct.
pub fn read_classic(file: &str) -> Option<Vec<Locked>> {
    let yaml: String = file.lines().filter_map(as_yaml).collect();
    let tree = if yaml.is_empty() {
        Default::default()
    } else {
        tree::of_yaml(&yaml)?
    };
    let names: HashSet<&str> = file
        .lines()
        .filter(|line| !line.starts_with(' '))
        .flat_map(|line| line.split(", "))
        .filter_map(|key| Some(split_name(key.trim_matches('"'))?.0))
        .collect();
    let mut needed = file
        .lines()
        .filter_map(|line| line.strip_prefix("    ")?.split_once(' '));
    // A workspace's own packages have no entry, and are asked for by "*" or by a path.
    if needed.any(|(name, range)| {
        range.contains(|c: char| c.is_ascii_digit())
            && !range.contains(':')
            && !names.contains(name.trim_matches('"'))
    }) {
        return None;
    }
    let packages = entries(&tree).map(|(key, package)| {
        let (name, range) = split_name(key)?;
        let name = range
            .strip_prefix("npm:")
            .and_then(split_name)
            .map_or(name, |(real, _)| real);
        Some(locked(
            name,
            package["version"].as_str()?,
            package["resolved"].as_str().unwrap_or("file:"),
            None,
        ))
    });
    packages.collect()
}

/// Only an entry's first descriptor, its version and its address matter.
fn as_yaml(line: &str) -> Option<String> {
    match line.strip_prefix("  ").map(|field| {
        field
            .split_once(' ')
            .map(|(key, value)| (key.trim_matches('"'), value))
    }) {
        Some(Some((key @ ("version" | "resolved"), value))) => Some(format!("  {key}: {value}\n")),
        None if !line.is_empty() && !line.starts_with('#') => Some(format!(
            "\"{}\":\n",
            line.split(", ").next()?.trim_matches([':', '"'])
        )),
        _ => None,
    }
}
