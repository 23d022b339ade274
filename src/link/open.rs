//! The one decoder: a link's `data` to the same typed inputs that files give.

use super::content::{Attachments, decode};
use super::packed::Notes;
use super::unpack;
use crate::import::{self, Admission, Input};
use crate::model::Refusal;

pub fn open(data: &str) -> Result<Vec<Input>, Refusal> {
    let content = decode(data).map_err(Refusal::Link)?;
    let Attachments {
        extract,
        advisories,
        findings,
        updates,
        unread,
    } = content.attachments;
    let mut inputs: Vec<Input> = match content.notes {
        Notes::Files(files) => files
            .into_iter()
            .map(|file| import::read(&file.name, file.text, Admission::Anything))
            .collect::<Result<_, _>>()?,
        Notes::Extract(packed) => {
            let sources =
                unpack::sources(packed, extract.unwrap_or_default()).map_err(Refusal::Link)?;
            sources
                .into_iter()
                .map(|source| Input::Notes(Box::new(source)))
                .collect()
        }
    };
    inputs.extend((!advisories.is_empty()).then_some(Input::Advisories(advisories)));
    inputs.extend(findings.map(Input::Findings));
    inputs.extend(updates.map(Input::Updates));
    inputs.extend((!unread.is_empty()).then_some(Input::Unread(unread)));
    Ok(inputs)
}
