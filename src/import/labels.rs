//! Imports a publisher's JSON of labelled notes.

use super::input::{File, Input};
use super::{identity, json};
use crate::classify::{self, Surroundings};
use crate::known::{self, publisher};
use crate::model::{Medium, Refusal};

pub fn recognises(file: &File<'_>) -> bool {
    json::has_keys(file, publisher::KEYS)
}

pub fn read(file: File<'_>) -> Result<Input, Refusal> {
    let mut source = identity::new_source(&file);
    source.medium = Medium::Labels;
    source.conventions = known::GENERATED;
    for note in publisher::notes(&file.text, json::parse(&file.text)?).map_err(Refusal::Json)? {
        classify::store(&mut source, note, Surroundings::default());
    }
    Ok(identity::finish(source, file))
}
