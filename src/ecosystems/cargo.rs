//! Rust's crates. In `Cargo.lock`, a package without a source is the workspace's own, and what it depends on is direct.

use std::path::PathBuf;

use foldhash::HashSet;
use serde_json::Value;

use super::description::{Description, Import, Installation, LockFormat};
use super::tree::{self, items, text};
use crate::model::{Ecosystem, Locked, Package, Provenance};
use crate::own::source::{Lexeme, Syntax};

/// Other tools' lock files have `[[package]]` tables too, with more keys than these.
const KEYS: [&str; 6] = [
    "name",
    "version",
    "source",
    "checksum",
    "dependencies",
    "replace",
];

pub const CARGO: Description = Description {
    ecosystem: Ecosystem::Cargo,
    manifest: "Cargo.toml",
    lock_formats: &[LockFormat {
        file_name: "Cargo.lock",
        recognises,
        read,
    }],
    installed,
    endings: &["rs"],
    syntax: Syntax {
        line_comment: "//",
        has_block_comments: true,
        quotes: &[("\"", true)],
    },
    imports,
    import_names: |package| vec![package.name.replace('-', "_")],
};

fn installed(package: &Installation<'_>) -> Vec<PathBuf> {
    let home = (package.variable)("CARGO_HOME").unwrap_or(package.home.join(".cargo"));
    let vendor = package.project.join("vendor");
    let registries = (package.list)(&home.join("registry/src"));
    let versioned = registries
        .iter()
        .chain([&vendor])
        .map(|root| root.join(format!("{}-{}", package.name, package.version)));
    versioned.chain([vendor.join(package.name)]).collect()
}

/// A crate needs no `use`, so the start of any path counts.
fn imports<'t>(code: &[Lexeme<'t>]) -> Vec<Import<'t>> {
    let mut imports = Vec::new();
    for (at, lexeme) in code.iter().enumerate() {
        let (before, rest) = (
            at.checked_sub(1).map_or("", |at| code[at].text()),
            &code[at + 1..],
        );
        let starts_path = rest.first() == Some(&Lexeme::Mark("::")) && before != "::";
        let Some(name) = lexeme
            .word()
            .filter(|_| starts_path || matches!(before, "use" | "crate"))
        else {
            continue;
        };
        let mut import = Import {
            path: name.into(),
            written: name,
            locals: vec![name],
            ..Import::default()
        };
        if before == "use" {
            import.take(
                rest.split(|lexeme| *lexeme == Lexeme::Mark(";"))
                    .next()
                    .unwrap_or_default(),
                "as",
            );
        } else {
            let path = rest
                .chunks_exact(2)
                .map_while(|pair| pair[1].word().filter(|_| pair[0] == Lexeme::Mark("::")));
            import.taken.extend(path.take(2));
        }
        imports.push(import);
    }
    imports
}

fn recognises(opening: &str) -> bool {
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

fn read(file: &str) -> Option<Vec<Locked>> {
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
