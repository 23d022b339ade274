//! Imports markdown, reStructuredText and plain text.

use super::content_kind::Evidence;
use super::input::{Admission, File, Input};
use super::{bot_body, identity, notes, respell};
use crate::known;
use crate::model::{ContentKind, Refusal, Source};

pub fn read(file: File<'_>) -> Result<Input, Refusal> {
    let as_written = parse(&file, &file.text);
    let found = as_written
        .as_ref()
        .ok()
        .map(|source| source.releases.as_raw_slice());
    let respelled =
        bot_body::as_changelog(&file.text).or_else(|| respell::as_markdown(&file.text, found));
    let Some(respelled) = respelled else {
        return Ok(identity::finish(as_written?, file));
    };
    let mut source = parse(&file, &respelled)?;
    let copy = File {
        text: file.text.clone(),
        ..file
    };
    if let Ok(Input::Notes(earlier)) = as_written.map(|earlier| identity::finish(earlier, copy)) {
        source.as_written = Some(earlier);
    }
    Ok(identity::finish(source, file))
}

/// `text` is the file's own, or a rewriting of it with the same lines.
fn parse(file: &File<'_>, text: &str) -> Result<Source, Refusal> {
    let evidence = Evidence::of(text);
    admit(
        evidence
            .foreign()
            .map_or(ContentKind::Notes, ContentKind::Foreign),
        file.admission,
    )?;
    let mut source = identity::new_source(file);
    source.conventions = known::conventions_of(text);
    notes::read(text, &mut source);
    source.content_kind = admit(evidence.content_kind(&source), file.admission)?;
    Ok(source)
}

fn admit(content_kind: ContentKind, admission: Admission) -> Result<ContentKind, Refusal> {
    match (content_kind, admission) {
        (ContentKind::Foreign(kind), Admission::NotesOnly | Admission::NotesOrLock) => {
            Err(Refusal::NotNotes(kind))
        }
        _ => Ok(content_kind),
    }
}
