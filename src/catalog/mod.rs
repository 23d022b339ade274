//! Many sources as one: projects, their releases, and entries folded into changes.
//!
//! The [`Catalog`] is built from all that is loaded, and never changed. Entries that say the same in several releases become
//! one change, facets index the changes, and a [`Path`] is what lies between two versions of a project.

mod ancestry;
mod arrange;
pub mod compare;
mod contents;
mod facet;
mod file_names;
mod fold;
mod folds;
mod gather;
mod index;
mod near_copies;
mod own_files;
mod packages;
mod path;
mod project;
mod records;
mod release;
mod reworded;
mod stems;
mod stock_words;

use std::sync::Arc;

pub use contents::{Catalog, Folds, Member, Updated};
pub use facet::{Facet, Flag};
pub use packages::key as package_key;
pub use path::{Obstacle, Path};
pub use release::CatalogRelease;
pub use stems::Stems;

use self::contents::Members;
use crate::model::{Database, Order, OwnFile, Source, Update, UsedNames};

/// All that a catalog is built from.
#[derive(Default)]
pub struct Ingredients {
    pub sources: Vec<Arc<Source>>,
    pub database: Database,
    pub own_files: Vec<Arc<OwnFile>>,
    /// Names that a link carried, without their files.
    pub used: Option<UsedNames>,
    /// Whether own files were given, even if none of them could be read.
    pub has_own: bool,
    pub updates: Option<Vec<Update>>,
    /// Those of an earlier catalog, which spare the projects that have not changed.
    pub folds: Folds,
}

pub fn build(ingredients: Ingredients) -> Catalog {
    let Ingredients {
        sources,
        database,
        own_files,
        used,
        has_own,
        updates,
        folds,
    } = ingredients;
    let (mut catalog, members) = arranged(sources);
    catalog.has_locks = updates.is_some();
    packages::bind(&mut catalog, updates.unwrap_or_default());
    let has_own = has_own || used.is_some();
    if has_own {
        own_files::add_platform(&mut catalog, &own_files, used.as_ref());
    }
    catalog.stray_records = records::distribute(&mut catalog, database).len();
    fold_and_index(&mut catalog, members, folds);
    catalog.own = has_own.then(|| own_files::check(&catalog, own_files, used));
    catalog.facets.flags = index::flags(&catalog);
    catalog
}

/// The same as [`build`] where there are only sources, but it calls no code for the other ingredients.
pub fn of_notes(ingredients: Ingredients) -> Catalog {
    let (mut catalog, members) = arranged(ingredients.sources);
    fold_and_index(&mut catalog, members, ingredients.folds);
    catalog.facets.flags = index::flags(&catalog);
    catalog
}

fn arranged(mut sources: Vec<Arc<Source>>) -> (Catalog, Members) {
    // The order of loading must show nowhere.
    sources.order_by(|a, b| {
        (&a.name, &a.folder, a.fingerprint).cmp(&(&b.name, &b.folder, b.fingerprint))
    });
    let mut catalog = Catalog {
        first_extract: sources
            .iter()
            .find(|source| source.extract.is_some())
            .cloned(),
        sources: sources.into(),
        ..Catalog::default()
    };
    catalog.file_names = file_names::distinct(&catalog.sources);
    let members = arrange::arrange(&mut catalog).into();
    (catalog, members)
}

fn fold_and_index(catalog: &mut Catalog, mut members: Members, mut folds: Folds) {
    let groups = folds.update(catalog, &mut members);
    catalog.folds = folds;
    gather::gather(catalog, &members, &groups);
    catalog.facets = index::facets(catalog);
}
