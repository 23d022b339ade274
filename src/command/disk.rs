//! Notes that package managers have already put on this machine.

use std::env;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::{files, terminal, walk};
use crate::engine::Library;
use crate::import::Input;
use crate::locate::{self, Unnamed, Wanted};
use crate::model::{Ecosystem, LoadId, Looked, Source};

const NOTES_NAMES: [&str; 7] = [
    "changelog",
    "changes",
    "releases",
    "release-notes",
    "release_notes",
    "history",
    "news",
];
const NOTES_ENDINGS: [&str; 6] = ["", "md", "markdown", "rst", "txt", "adoc"];

/// `project` is the folder of the new lock file.
pub fn load(library: &mut Library, project: &Path) {
    let catalog = library.catalog();
    let lacking = catalog
        .updates
        .iter()
        .filter(|updated| catalog.releases_of_project(updated.project).is_empty());
    let wanted = Wanted::of(lacking.map(|updated| &updated.update));
    let places = Places::of(project);
    let bar = terminal::progress("Looking for notes on disk", wanted.len());
    for wanted in bar.wrap_iter(wanted.iter()) {
        let notes = places
            .folders(wanted)
            .iter()
            .find_map(|folder| notes_in(folder, wanted));
        let input = notes.map_or(
            Input::Looked(wanted.package.clone(), Looked::OnDisk),
            |source| Input::Notes(Box::new(source)),
        );
        library.add(LoadId::new(0), input).ok();
    }
    bar.finish_and_clear();
}

struct Places<'a> {
    project: &'a Path,
    cargo_registries: Vec<PathBuf>,
    pnpm_store: Vec<PathBuf>,
    go_modules: PathBuf,
}

impl<'a> Places<'a> {
    fn of(project: &'a Path) -> Self {
        let variable = |name: &str| {
            env::var_os(name)
                .filter(|value| !value.is_empty())
                .map(PathBuf::from)
        };
        let home = env::home_dir().unwrap_or_default();
        Self {
            project,
            cargo_registries: children(
                &variable("CARGO_HOME")
                    .unwrap_or(home.join(".cargo"))
                    .join("registry/src"),
            ),
            pnpm_store: children(&project.join("node_modules/.pnpm")),
            go_modules: variable("GOMODCACHE").unwrap_or(
                variable("GOPATH")
                    .unwrap_or(home.join("go"))
                    .join("pkg/mod"),
            ),
        }
    }

    fn folders(&self, wanted: &Wanted) -> Vec<PathBuf> {
        let (name, version) = (&wanted.package.name, &wanted.locked_target);
        // A lock file's text must not lead out of these folders.
        if ![name, version].iter().all(|text| {
            Path::new(text)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
        }) {
            return Vec::new();
        }
        let vendor = self.project.join("vendor");
        match wanted.package.ecosystem {
            Ecosystem::Cargo => self
                .cargo_registries
                .iter()
                .chain([&vendor])
                .map(|root| root.join(format!("{name}-{version}")))
                .chain([vendor.join(name)])
                .collect(),
            Ecosystem::Npm => {
                let stored = format!("{}@{version}", name.replace('/', "+"));
                let in_store = self.pnpm_store.iter().filter(|folder| {
                    folder
                        .file_name()
                        .is_some_and(|own| own.to_string_lossy().starts_with(&stored))
                });
                in_store
                    .map(PathBuf::as_path)
                    .chain([self.project])
                    .map(|root| root.join("node_modules").join(name))
                    .collect()
            }
            Ecosystem::Go => {
                // Go's cache writes a capital as "!" and the small letter.
                let escaped: String = name
                    .chars()
                    .flat_map(|c| {
                        c.is_ascii_uppercase()
                            .then_some('!')
                            .into_iter()
                            .chain([c.to_ascii_lowercase()])
                    })
                    .collect();
                vec![
                    self.go_modules.join(format!("{escaped}@{version}")),
                    vendor.join(name),
                ]
            }
            Ecosystem::PyPi | Ecosystem::Other => Vec::new(),
        }
    }
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

fn notes_in(folder: &Path, wanted: &Wanted) -> Option<Source> {
    let lower =
        |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().to_lowercase();
    let is_notes = |path: &PathBuf| {
        NOTES_NAMES.contains(&lower(path.file_stem()).as_str())
            && NOTES_ENDINGS.contains(&lower(path.extension()).as_str())
    };
    let adopt = |path: PathBuf| {
        wanted.adopt(
            locate::read_notes(&walk::name_of(&path), files::read_text(&path).ok()?)?,
            Unnamed::ThePackages,
        )
    };
    children(folder)
        .into_iter()
        .filter(is_notes)
        .find_map(adopt)
}
