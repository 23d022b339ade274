//! The edit for each kind of use.
//!
//! The same code makes an edit and says whether it is safe: [`remedies`] tries each edit and throws the result away.

mod autoscaler;
mod custom_resource;
mod ingress;
mod objects;
mod settings;
mod workload;

use super::advice;
use super::facts::apis;
use super::find::{Site, Spelling};
use crate::model::{NameKind, Remedy};
use crate::own::{Document, Editor};

/// What could be done about each site, if a target refused it.
pub fn remedies<'d>(document: &'d Document<'d>, sites: &[Site<'d>]) -> Vec<Remedy> {
    let remedy = |site: &Site<'d>| {
        let mut editor = Editor::new(document);
        let remedy = write(&mut editor, [(site, last_successor(site))].into_iter());
        match (remedy, editor.finish()) {
            (Remedy::Safe | Remedy::Decision(_), None) if document.is_in_template() => {
                Remedy::Manual(advice::TEMPLATE)
            }
            (Remedy::Safe | Remedy::Decision(_), None) => Remedy::None,
            _ => remedy,
        }
    };
    sites.iter().map(remedy).collect()
}

fn last_successor(site: &Site<'_>) -> Option<&'static str> {
    let kind = site
        .name
        .owner
        .as_deref()
        .filter(|_| site.name.kind == NameKind::Api)?;
    Some(apis::last_successor(apis::of_kind(&site.name.text, kind)?)?.name)
}

/// Edits the `chosen` of a document's sites, each with its replacement. Returns the remedy for the last of them.
pub fn write<'s, 'd: 's>(
    editor: &mut Editor<'d>,
    chosen: impl Iterator<Item = (&'s Site<'d>, Option<&'s str>)>,
) -> Remedy {
    let mut dropped = Vec::new();
    let mut remedy = Remedy::None;
    for (site, replacement) in chosen {
        remedy = match site.spelling {
            Spelling::Fixed => Remedy::None,
            Spelling::Object(version) => objects::convert(editor, site, version, replacement),
            _ => settings::rename_or_drop(editor, site, &mut dropped),
        };
    }
    settings::drop_all(editor, &dropped);
    remedy
}
