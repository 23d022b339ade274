//! JavaScript's packages, as npm, pnpm and Yarn lock them.

mod bun;
mod imports;
mod package_lock;
mod pnpm;
mod yarn;

use std::path::PathBuf;

use super::description::{Description, Installation, LockFormat, has_lines};
use crate::model::Ecosystem;
use crate::own::source::Syntax;

pub const NPM: Description = Description {
    ecosystem: Ecosystem::Npm,
    manifest: "package.json",
    lock_formats: &[
        LockFormat {
            file_name: "bun.lock",
            recognises: |opening| {
                has_lines(opening, &["  \"lockfileVersion\":", "  \"workspaces\": {"])
            },
            read: bun::read,
        },
        LockFormat {
            file_name: "package-lock.json",
            recognises: |opening| {
                opening.trim_start().starts_with('{') && opening.contains("\"lockfileVersion\"")
            },
            read: package_lock::read,
        },
        LockFormat {
            file_name: "pnpm-lock.yaml",
            recognises: |opening| has_lines(opening, &["lockfileVersion:"]),
            read: pnpm::read,
        },
        LockFormat {
            file_name: "yarn.lock",
            recognises: |opening| has_lines(opening, &["__metadata:"]),
            read: yarn::read_berry,
        },
        LockFormat {
            file_name: "yarn.lock",
            recognises: |opening| has_lines(opening, &["# yarn lockfile v1"]),
            read: yarn::read_classic,
        },
    ],
    installed,
    endings: &[
        "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "astro",
    ],
    syntax: Syntax {
        line_comment: "//",
        has_block_comments: true,
        quotes: &[("`", true), ("\"", false), ("'", false)],
    },
    imports: imports::read,
    import_names: |package| vec![package.name.clone()],
};

fn installed(package: &Installation<'_>) -> Vec<PathBuf> {
    // pnpm's folder for a package starts with its name and version, and goes on with those of its peers.
    let stored = format!("{}@{}", package.name.replace('/', "+"), package.version);
    let store = (package.list)(&package.project.join("node_modules/.pnpm"));
    let name_of = |folder: &PathBuf| {
        folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let from_here = &store[store.partition_point(|folder| name_of(folder) < stored)..];
    let in_store = from_here
        .iter()
        .take_while(|folder| name_of(folder).starts_with(&stored))
        .map(PathBuf::as_path);
    in_store
        .chain([package.project])
        .map(|root| root.join("node_modules").join(package.name))
        .collect()
}
