//! Imports markdown, reStructuredText and plain text.

use super::content_kind::Evidence;
use super::input::{Admission, File, Input};
use super::{bot_body, identity, notes};
use crate::known;
use crate::model::{ContentKind, Refusal};

pub fn read(file: File<'_>) -> Result<Input, Refusal> {
    let quoted = bot_body::as_changelog(&file.text);
    let text = quoted.as_deref().unwrap_or(&file.text);
    let evidence = Evidence::of(text);
    admit(
        evidence
            .foreign()
            .map_or(ContentKind::Notes, ContentKind::Foreign),
        file.admission,
    )?;
    let mut source = identity::new_source(&file);
    source.conventions = known::conventions_of(&file.text);
    notes::read(text, &mut source);
    source.content_kind = admit(evidence.content_kind(&source), file.admission)?;
    Ok(identity::finish(source, file))
}

fn admit(content_kind: ContentKind, admission: Admission) -> Result<ContentKind, Refusal> {
    match (content_kind, admission) {
        (ContentKind::Foreign(kind), Admission::NotesOnly | Admission::NotesOrLock) => {
            Err(Refusal::NotNotes(kind))
        }
        _ => Ok(content_kind),
    }
}
