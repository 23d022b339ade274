//! The content that a link to the current view could carry.

use foldhash::HashSet;

use super::library::{Added, Library};
use super::protocol::{Candidate, Offers, Sharing};
use crate::catalog::Catalog;
use crate::limits;
use crate::link::{self, Attachments, Content, File, Notes};
use crate::model::{ContentKind, Source};
use crate::present::{Answer, Heading, Summary};

/// Text beyond this does not compress into a link that a browser opens, and trying takes seconds.
const MOST_TEXT_BYTES: usize = 6 * limits::LINK_CHARS;

pub fn offers(library: &Library, asked: &Sharing) -> Offers {
    let query = asked.link_query();
    let files = candidates(library, asked);
    let is_left_out = |source: &Source| {
        files
            .iter()
            .any(|file| file.fingerprint == source.fingerprint && !file.is_included)
    };
    // The link is made from the chosen files alone, so nothing of the others can reach it.
    let narrowed = files
        .iter()
        .any(|file| !file.is_included)
        .then(|| library.catalog_of(|source| !is_left_out(source)));
    let answer = Answer::of(narrowed.as_ref().unwrap_or(library.catalog()), &query)
        .with_findings(asked.with_findings);
    let attachments = link::attachments(&answer);
    let encode = |notes: Notes| {
        link::encode(&Content {
            attachments: attachments.clone(),
            notes,
        })
        .ok()
    };
    Offers {
        whole: whole_files(answer.catalog, &files).and_then(encode),
        extras: (attachments != Attachments::default())
            .then(|| encode(Notes::Files(Vec::new())))
            .flatten(),
        extract: extract(&answer).and_then(|content| link::encode(&content).ok()),
        matching: answer.matches.hits.len(),
        files,
    }
}

fn whole_files(catalog: &Catalog, candidates: &[Candidate]) -> Option<Notes> {
    let is_local = |source: &Source| {
        candidates
            .iter()
            .any(|file| file.fingerprint == source.fingerprint)
    };
    let sources = || {
        catalog
            .sources
            .iter()
            .zip(&catalog.file_names)
            .filter(|(source, _)| is_local(source))
    };
    let bytes: usize = sources().map(|(source, _)| source.text.len()).sum();
    if bytes == 0
        || bytes > 2 * limits::LINK_CHARS
        || catalog.extract().is_some()
        || catalog.has_locks
    {
        return None;
    }
    let files = sources().map(|(source, name)| {
        // The recipient works out the same longer names, but must be told a folder that is part of one.
        let folder = source.folder.as_ref().filter(|_| *name != source.name);
        File {
            name: folder.map_or(source.name.clone(), |folder| {
                format!("{folder}/{}", source.name)
            }),
            text: source.text.clone(),
        }
    });
    Some(Notes::Files(files.collect()))
}

fn extract(answer: &Answer<'_>) -> Option<Content> {
    let wordings = answer
        .matches
        .hits
        .iter()
        .map(|change| answer.catalog.wording(change));
    let bytes: usize = wordings
        .map(|(source, entry)| source.markdown(entry).len())
        .sum();
    (bytes <= MOST_TEXT_BYTES).then(|| link::extract(answer))
}

fn candidates(library: &Library, asked: &Sharing) -> Vec<Candidate> {
    let catalog = library.catalog();
    let needed = needed_sources(library, &asked.link_query());
    let mut candidates = Vec::new();
    for (source, name) in catalog.sources.iter().zip(&catalog.file_names) {
        let fingerprint = source.fingerprint;
        let holds_it = |load: &_| {
            library
                .loaded_as(*load)
                .iter()
                .filter_map(Added::source)
                .any(|own| own.fingerprint == fingerprint)
        };
        if !asked.local.iter().any(holds_it) || source.package.is_some() {
            continue;
        }
        let is_suspect =
            source.content_kind != ContentKind::Notes && !asked.vouched.iter().any(holds_it);
        let is_needed = needed
            .as_ref()
            .is_none_or(|needed| needed.contains(&fingerprint));
        let chosen = asked.chosen.iter().find(|(own, _)| *own == fingerprint);
        let is_included = chosen.map_or(is_needed && !is_suspect, |(_, is_included)| *is_included);
        candidates.push(Candidate {
            name: name.clone(),
            fingerprint,
            is_included,
            is_needed,
            is_suspect,
        });
    }
    candidates
}

/// The fingerprints of the sources without which the view would differ; `None` for all.
fn needed_sources(library: &Library, query: &str) -> Option<HashSet<u64>> {
    let catalog = library.catalog();
    let answer = Answer::of(catalog, query);
    let shown = link::shown_changes(&answer);
    // An upgrade also rests on those of its project's files that show no row, such as the labels of an earlier release.
    let project = answer.matches.path.as_ref().map(|path| path.project);
    let releases = project
        .into_iter()
        .flat_map(|project| catalog.releases_of_project(project));
    let of_project = catalog
        .changes
        .indices()
        .filter(|&change| Some(catalog.project_of(change)) == project);
    let members = shown
        .iter()
        .chain(of_project)
        .flat_map(|change| catalog.members(change));
    let needed: HashSet<u64> = members
        .map(|member| member.source)
        .chain(releases.map(|release| release.source))
        .map(|source| catalog.sources[source].fingerprint)
        .collect();
    if needed.is_empty() || needed.len() == catalog.sources.len() {
        return None;
    }
    // A file can also keep a change out of the view, by giving it a label that the query excludes.
    let fewer = library.catalog_of(|source| needed.contains(&source.fingerprint));
    (Outline::of(&Answer::of(&fewer, query)) == Outline::of(&answer)).then_some(needed)
}

/// Enough of a view to tell whether two are the same.
#[derive(PartialEq)]
struct Outline {
    mistakes: usize,
    summary: Option<Summary>,
    headings: Vec<(String, usize)>,
}

impl Outline {
    fn of(answer: &Answer<'_>) -> Self {
        let headings = answer
            .note_sections()
            .into_iter()
            .map(|section| section.heading);
        Self {
            mistakes: answer
                .matches
                .hints
                .iter()
                .filter(|hint| hint.is_mistake())
                .count(),
            // The warning that other projects are loaded is no part of what the sender wants to show.
            summary: answer.summary().map(|summary| Summary {
                warnings: Vec::new(),
                ..summary
            }),
            headings: headings
                .map(|Heading { title, count, .. }| (title, count))
                .collect(),
        }
    }
}
