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
mod gather;
mod index;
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

pub use contents::{Catalog, Member, Updated};
pub use facet::{Facet, Flag};
pub use packages::key as package_key;
pub use path::{Obstacle, Path};
pub use release::CatalogRelease;
pub use stems::Stems;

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
}

pub fn build(
    Ingredients {
        mut sources,
        database,
        own_files,
        used,
        has_own,
        updates,
    }: Ingredients,
) -> Catalog {
    // The order of loading must show nowhere.
    sources.order_by(|a, b| {
        (&a.name, &a.folder, a.fingerprint).cmp(&(&b.name, &b.folder, b.fingerprint))
    });
    let mut catalog = Catalog {
        sources: sources.into(),
        ..Catalog::default()
    };
    catalog.file_names = file_names::distinct(&catalog.sources);
    let mut members = arrange::arrange(&mut catalog).into();
    catalog.has_locks = updates.is_some();
    packages::bind(&mut catalog, updates.unwrap_or_default());
    let has_own = has_own || used.is_some();
    if has_own {
        own_files::add_platform(&mut catalog, &own_files, used.as_ref());
    }
    catalog.stray_records = records::distribute(&mut catalog, database).len();
    let groups = fold::groups(&catalog, &mut members);
    gather::gather(&mut catalog, &members, &groups);
    catalog.facets = index::facets(&catalog);
    catalog.own = has_own.then(|| own_files::check(&catalog, own_files, used));
    catalog.facets.flags = index::flags(&catalog);
    catalog
}
