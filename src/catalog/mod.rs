//! Many sources as one: projects, their releases, and entries folded into changes.

mod ancestry;
mod arrange;
mod contents;
mod facet;
mod file_names;
mod fold;
mod gather;
mod index;
mod path;
mod project;
mod release;
mod stock_words;

use std::sync::Arc;

pub use contents::{Catalog, Member};
pub use facet::{Facet, Flag};
pub use path::{Obstacle, Path};
pub use release::CatalogRelease;

use crate::model::Source;

pub fn build(mut sources: Vec<Arc<Source>>) -> Catalog {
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
    let groups = fold::groups(&catalog, &mut members);
    gather::gather(&mut catalog, &members, &groups);
    catalog.facets = index::facets(&catalog);
    catalog
}
