//! Finds the uses of Kubernetes' names in a file.
//!
//! [`walk`] goes once through the file's document and the documents inside its strings, and shows each value to the
//! finders in this folder. They keep a name only if a table of facts or a note has it.

mod charts;
mod objects;
mod records;
mod settings;
mod site;
mod words;

pub use site::{Site, Spelling};

use self::site::Finder;
use crate::own::{Claims, Document, Scan};

/// Gives `visit` each document that has sites, with them. All else that is found goes to `scan`.
pub fn walk(
    document: &Document<'_>,
    path: &str,
    claims: &Claims,
    scan: &mut Scan,
    visit: &mut dyn for<'d> FnMut(&'d Document<'d>, Vec<Site<'d>>),
) {
    let mut finder = Finder {
        path,
        claims,
        scan,
        sites: Vec::new(),
    };
    for node in document.nodes() {
        if records::read(&mut finder, node) {
            continue;
        }
        objects::read(&mut finder, node);
        charts::read(&mut finder, node);
        settings::read_entry(&mut finder, node);
        words::read_key(&mut finder, node);
        match node.embedded() {
            Some(inner) => walk(&inner, path, claims, finder.scan, visit),
            None if node.is_scalar() => {
                settings::read_text(&mut finder, node);
                objects::read_code(&mut finder, node);
                words::read_text(&mut finder, node);
            }
            None => {}
        }
    }
    if !finder.sites.is_empty() {
        visit(document, finder.sites);
    }
}
