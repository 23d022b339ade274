//! Imports point one way, between folders and between the files of one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
        .collect()
}

/// The first name of each path that starts with `prefix`, also inside braces.
fn named_after(text: &str, prefix: &str) -> Vec<String> {
    let first_word = |text: &str| {
        text.trim()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap()
            .to_owned()
    };
    let names = text
        .split(prefix)
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => list
                .split('}')
                .next()
                .unwrap()
                .split(',')
                .map(first_word)
                .collect(),
            None => vec![first_word(rest)],
        });
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn no_circle_of_imports() {
    let mut imports: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
    for file in files(Path::new("src"))
        .into_iter()
        .filter(|file| !file.ends_with("lib.rs"))
    {
        let text = std::fs::read_to_string(&file).unwrap();
        let code: String = text
            .split("#[cfg(test)]")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim().starts_with("//"))
            .collect();
        let module = if file.ends_with("mod.rs") {
            file.parent().unwrap().into()
        } else {
            file.with_extension("")
        };
        let siblings = named_after(&code, "super::")
            .into_iter()
            .map(|name| module.with_file_name(&name));
        for sibling in siblings {
            assert!(
                sibling.is_dir() || sibling.with_extension("rs").is_file(),
                "{file:?} imports its parent's {sibling:?}"
            );
            imports.entry(module.clone()).or_default().insert(sibling);
        }
        let top: PathBuf = module.iter().take(2).collect();
        let others = named_after(&code, "crate::")
            .into_iter()
            .map(|name| Path::new("src").join(name));
        imports
            .entry(top.clone())
            .or_default()
            .extend(others.filter(|other| *other != top));
    }
    while let Some(leaf) = imports
        .iter()
        .find(|(_, used)| used.iter().all(|used| !imports.contains_key(used)))
        .map(|(leaf, _)| leaf.clone())
    {
        imports.remove(&leaf);
    }
    assert!(imports.is_empty(), "{imports:#?}");
}
