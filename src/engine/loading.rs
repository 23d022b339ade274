//! Puts a file or a link's content on the shelf, and says what was read.

use super::{Added, LoadId, Loaded, Shelf, Summary};
use crate::link::{self, Content};
use crate::model::{Reason, Source, counted};
use crate::parse::Admission;

const MOST_RANGES_LISTED: usize = 12;
const MOST_FILES_IN_LINK: usize = 500;

pub fn from_text(
    shelf: &mut Shelf,
    id: LoadId,
    name: &str,
    text: String,
    admission: Admission,
) -> Result<Loaded, String> {
    Ok(match shelf.read(id, name, text, admission).map_err(|refusal| refusal.to_string())? {
        Added::New(source) => Loaded::Sources(vec![summarise(source)]),
        Added::Duplicate(known) => Loaded::Duplicate(known.name.clone()),
    })
}

/// A link opens whole or not at all.
pub fn from_link(shelf: &mut Shelf, id: LoadId, data: &str) -> Result<Loaded, String> {
    let added = match link::decode(data).map_err(|error| error.to_string())? {
        Content::Files(files) if files.len() > MOST_FILES_IN_LINK => return Err(link::LinkError::TooLarge.to_string()),
        Content::Files(files) => {
            files.into_iter().try_for_each(|file| shelf.read(id, &file.name, file.text, Admission::Anything).map(drop))
        }
        Content::Extract(extract) => {
            let sources = link::restore(extract).map_err(|error| error.to_string())?;
            sources.into_iter().try_for_each(|source| shelf.add(id, source).map(drop))
        }
    };
    if let Err(refusal) = added {
        shelf.remove(id);
        return Err(format!("A file in this link {refusal}."));
    }
    Ok(Loaded::Sources(shelf.loaded_as(id).map(summarise).collect()))
}

fn summarise(source: &Source) -> Summary {
    let mut reasons: Vec<Reason> = Vec::new();
    for aside in &source.set_aside {
        if !reasons.contains(&aside.reason) {
            reasons.push(aside.reason);
        }
    }
    let describe = |reason: Reason| {
        let all = source.set_aside.iter().filter(|aside| aside.reason == reason).map(|aside| aside.lines);
        let range =
            |(first, last): (u32, u32)| if first == last { first.to_string() } else { format!("{first}–{last}") };
        let mut listed: Vec<String> = all.clone().take(MOST_RANGES_LISTED).map(range).collect();
        listed.extend(
            all.count().checked_sub(MOST_RANGES_LISTED).filter(|&more| more > 0).map(|more| format!("and {more} more")),
        );
        let lines = if listed.len() == 1 && !listed[0].contains('–') { "line" } else { "lines" };
        format!("{}: {lines} {}", reason.describe(), listed.join(", "))
    };
    Summary {
        name: source.name.clone(),
        nature: source.nature,
        fingerprint: format!("{:016x}", source.fingerprint),
        contents: format!("{}, {}", counted(source.releases.len(), "release"), counted(source.entries.len(), "entry")),
        set_aside: reasons.into_iter().map(describe).collect(),
        warnings: source.warnings.clone(),
        extract_of: source.extract.as_ref().map(|extract| extract.query.clone()),
    }
}
