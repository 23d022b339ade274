//! Checks one file, and edits it.

use std::collections::{BTreeMap, BTreeSet};

use super::find::{self, Site};
use super::{edits, guards};
use crate::model::{Cause, InputKind, Name, OwnFile, Unread, Use};
use crate::own::{self, Claims, Document, Editor, Scan};

/// A file with one of these endings that no parser takes is damaged. Other files need not be YAML.
const STRICT_ENDINGS: [&str; 3] = [".yaml", ".yml", ".json"];

/// One use that is to be edited.
pub struct Chosen<'a> {
    pub name: &'a Name,
    pub found: &'a Use,
    pub replacement: Option<&'a str>,
}

pub fn scan(file: &OwnFile, claims: &Claims) -> Scan {
    let (document, mut scan, mut uses) = (Document::read(&file.text), Scan::default(), Vec::new());
    find::walk(
        &document,
        &file.path,
        claims,
        &mut scan,
        &mut |document, sites| {
            let remedies = edits::remedies(document, &sites);
            for (site, remedy) in sites.into_iter().zip(remedies) {
                let guard = guards::of(document.tests_around(site.range.clone()));
                let range = document.range_in_file(site.range);
                uses.push((
                    site.name,
                    Use {
                        range,
                        guard,
                        remedy,
                        writer: site.writer.map(String::from),
                        ..Use::default()
                    },
                ));
            }
        },
    );
    if let Some(offset) = document
        .error
        .filter(|_| must_parse(file) && !document.is_in_template())
    {
        let line = 1 + file
            .text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count();
        scan.unread.push(Unread::new(
            &file.path,
            InputKind::OwnFile,
            Cause::PartlyRead { line },
        ));
    }
    Scan { uses, ..scan }
}

/// Editors keep their settings as JSON with comments, which is not damage.
fn must_parse(file: &OwnFile) -> bool {
    let has_comments = || {
        file.text.lines().any(|line| {
            ["//", "/*"]
                .iter()
                .any(|mark| line.trim_start().starts_with(mark))
        })
    };
    (STRICT_ENDINGS
        .iter()
        .any(|ending| file.path.ends_with(ending))
        || file.text.starts_with("{\""))
        && !has_comments()
}

/// The file's text with these uses edited. The result is read again, and is `None` unless it parses as well as the
/// file did and the uses are gone from it.
pub fn edited(file: &OwnFile, chosen: &[Chosen<'_>]) -> Option<String> {
    let by_place: BTreeMap<(usize, &Name), &Chosen<'_>> = chosen
        .iter()
        .map(|own| ((own.found.range.start, own.name), own))
        .collect();
    let (document, mut all_edits, mut left) = (
        Document::read(&file.text),
        Some(Vec::new()),
        BTreeMap::<Name, usize>::new(),
    );
    find::walk(
        &document,
        &file.path,
        &Claims::default(),
        &mut Scan::default(),
        &mut |document, sites| {
            let choice = |site: &Site<'_>| {
                by_place
                    .get(&(document.range_in_file(site.range.clone()).start, &site.name))
                    .map(|own| own.replacement)
            };
            for site in sites.iter().filter(|site| choice(site).is_none()) {
                *left.entry(site.name.clone()).or_default() += 1;
            }
            let mut editor = Editor::new(document);
            edits::write(
                &mut editor,
                sites.iter().filter_map(|site| Some((site, choice(site)?))),
            );
            all_edits = all_edits
                .take()
                .zip(editor.finish())
                .map(|(mut earlier, own)| {
                    earlier.extend(own);
                    earlier
                });
        },
    );
    let text = own::apply(&file.text, all_edits?)?;
    let names: BTreeSet<&Name> = chosen.iter().map(|own| own.name).collect();
    let result = Document::read(&text);
    let mut has_settled = result.error.is_none() || document.error.is_some();
    find::walk(
        &result,
        &file.path,
        &Claims::default(),
        &mut Scan::default(),
        &mut |_, sites| {
            for site in sites.iter().filter(|site| names.contains(&site.name)) {
                let allowed = left.entry(site.name.clone()).or_default();
                has_settled &= *allowed > 0;
                *allowed = allowed.saturating_sub(1);
            }
        },
    );
    drop(result);
    has_settled.then_some(text)
}
