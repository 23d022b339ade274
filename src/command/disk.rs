//! Notes that package managers have already put on this machine.

use std::cell::RefCell;
use std::env;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use foldhash::HashMap;

use super::{files, terminal, walk};
use crate::ecosystems::{self, Installation};
use crate::engine::Library;
use crate::import::Input;
use crate::locate::{self, Unnamed, Wanted};
use crate::model::{LoadId, Looked, Source};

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
    // A store can hold thousands of folders, so each is listed once.
    let listings: RefCell<HashMap<PathBuf, Rc<[PathBuf]>>> = RefCell::default();
    let list = |folder: &Path| {
        listings
            .borrow_mut()
            .entry(folder.into())
            .or_insert_with(|| children(folder).into())
            .clone()
    };
    let bar = terminal::progress("Looking for notes on disk", wanted.len());
    for wanted in bar.wrap_iter(wanted.iter()) {
        let notes = folders(wanted, project, &list)
            .iter()
            .find_map(|folder| notes_in(folder, wanted));
        let input = notes.map_or(Input::Looked(wanted.span(), Looked::OnDisk), |source| {
            Input::Notes(Box::new(source))
        });
        library.add(LoadId::new(0), input).ok();
    }
    bar.finish_and_clear();
}

fn folders(wanted: &Wanted, project: &Path, list: &dyn Fn(&Path) -> Rc<[PathBuf]>) -> Vec<PathBuf> {
    let (name, version) = (&wanted.package.name, &wanted.locked_target);
    // A lock file's text must not lead out of the package manager's folders.
    let is_plain = [name, version].iter().all(|text| {
        Path::new(text)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
    });
    let variable = |name: &str| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let installation = Installation {
        name,
        version,
        project,
        home: &env::home_dir().unwrap_or_default(),
        variable: &variable,
        list,
    };
    ecosystems::of(wanted.package.ecosystem)
        .filter(|_| is_plain)
        .map(|own| (own.installed)(&installation))
        .unwrap_or_default()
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
