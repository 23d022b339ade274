//! Many sources as one: projects, their releases, and entries folded into changes.

mod ancestry;
mod arrange;
mod contents;
mod facet;
mod file_names;
mod fold;
mod gather;
mod gist;
mod index;
mod path;
mod project;
mod records;
mod release;
mod stock_words;
mod twins;

use std::sync::Arc;

pub use contents::{Catalog, Member};
pub use facet::{Facet, Flag};
pub use gist::Gist;
pub use path::{Obstacle, Path};
pub use release::CatalogRelease;

use crate::model::{Database, Source};

/// All that a catalog is built from.
#[derive(Default)]
pub struct Ingredients {
    pub sources: Vec<Arc<Source>>,
    pub database: Database,
}

pub fn build(
    Ingredients {
        mut sources,
        database,
    }: Ingredients,
) -> Catalog {
    // The order of loading must show nowhere.
    sources.sort_by(|a, b| {
        (&a.name, &a.folder, a.fingerprint).cmp(&(&b.name, &b.folder, b.fingerprint))
    });
    let mut catalog = Catalog {
        sources: sources.into(),
        ..Catalog::default()
    };
    catalog.file_names = file_names::distinct(&catalog.sources);
    let mut members = arrange::arrange(&mut catalog).into();
    catalog.stray_records = records::distribute(&mut catalog, database).len();
    let groups = fold::groups(&catalog, &mut members);
    gather::gather(&mut catalog, &members, &groups);
    catalog.facets = index::facets(&catalog);
    catalog
}
