//! Imports markdown, reStructuredText and plain text.

use super::input::{Admission, File, Input};
use super::nature::Evidence;
use super::{identity, notes};
use crate::known;
use crate::model::{Nature, Refusal};

pub fn read(file: File<'_>) -> Result<Input, Refusal> {
    let evidence = Evidence::of(&file.text);
    admit(
        evidence.foreign().map_or(Nature::Notes, Nature::Foreign),
        file.admission,
    )?;
    let mut source = identity::new_source(&file);
    source.conventions = known::conventions_of(&file.text);
    notes::read(&file.text, &mut source);
    source.nature = admit(evidence.nature(&source), file.admission)?;
    Ok(identity::finish(source, file))
}

fn admit(nature: Nature, admission: Admission) -> Result<Nature, Refusal> {
    match (nature, admission) {
        (Nature::Foreign(kind), Admission::NotesOnly | Admission::NotesOrLock) => {
            Err(Refusal::NotNotes(kind))
        }
        _ => Ok(nature),
    }
}
