//! Package ecosystems: their lock files, where they install, and how their code imports a package.
//!
//! Each is one [`Description`] in a file of its own, and one row of [`ALL`].

mod actions;
mod cargo;
pub mod claims;
pub mod code;
mod description;
mod go;
mod npm;
mod python;
mod tree;
pub mod unsupported;
mod uses;

#[cfg(feature = "cli")]
pub use description::Installation;
pub use description::{Description, LockFormat};

use crate::model::Ecosystem;

/// Of the lock formats, the first that recognises a file reads it.
pub const ALL: [&Description; 5] = [
    &npm::NPM,
    &python::PYTHON,
    &go::GO,
    &cargo::CARGO,
    &actions::ACTIONS,
];

pub fn of(ecosystem: Ecosystem) -> Option<&'static Description> {
    ALL.into_iter()
        .find(|description| description.ecosystem == ecosystem)
}
