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

use crate::model::{Refusal, Source, stable_hash};

/// `name` may be a file name, a path or an address; its last part names the source.
pub fn read(name: &str, text: String) -> Result<Source, Refusal> {
    let text = intake::normalise(text)?;
    let mut source = Source::named(project::display_name(name).as_str());
    source.fingerprint = stable_hash(text.trim_end().as_bytes(), 0);
    source.warnings.extend(intake::damage_warning(&text));
    source.kubernetes_format = kubernetes::is_kubernetes_format(&text);
    if kubernetes::publisher::looks_like_json(&text) {
        kubernetes::publisher::read(&text, &mut source)?;
    } else {
        reader::read(&text, &mut source);
    }
    project::identify(name, &text, &mut source);
    source.text = text;
    source.seal();
    Ok(source)
}
