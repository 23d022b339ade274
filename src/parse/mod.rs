//! Text to a [`Source`]: lines → blocks → outline → notes. Odd markdown never fails; it is read or set aside.

mod aside;
mod blocks;
mod credits;
mod date;
mod dependency;
mod intake;
mod item;
mod kubernetes;
mod lines;
mod mentions;
mod nature;
mod note;
mod outline;
mod packages;
mod prefix;
mod project;
mod reader;
mod references;
mod release_heading;
mod releases;
mod section;
mod sieve;
mod sphinx;
mod table;
mod vocabulary;

pub use note::restore;

use crate::model::{Nature, Refusal, Source, stable_hash};

/// Whether a file that is no release notes is taken all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Admission {
    NotesOnly,
    /// For what a user has stored or linked, which must open as it did.
    Anything,
}

/// `name` may be a file name, a path or an address; its last part names the source.
pub fn read(name: &str, text: String, admission: Admission) -> Result<Source, Refusal> {
    let text = intake::normalise(text)?;
    let mut source = Source::named(project::display_name(name).as_str());
    source.fingerprint = stable_hash(text.trim_end().as_bytes(), 0);
    source.warnings.extend(intake::damage_warning(&text));
    source.kubernetes_format = kubernetes::is_kubernetes_format(&text);
    if kubernetes::publisher::looks_like_json(&text) {
        kubernetes::publisher::read(&text, &mut source)?;
    } else {
        let evidence = nature::Evidence::of(&text);
        admit(evidence.foreign().map_or(Nature::Notes, Nature::Foreign), admission)?;
        reader::read(&text, &mut source);
        source.nature = admit(evidence.nature(&source), admission)?;
    }
    project::identify(name, &text, &mut source);
    source.text = text;
    source.seal();
    Ok(source)
}

fn admit(nature: Nature, admission: Admission) -> Result<Nature, Refusal> {
    match (nature, admission) {
        (Nature::Foreign(kind), Admission::NotesOnly) => Err(Refusal::NotNotes(kind)),
        _ => Ok(nature),
    }
}
