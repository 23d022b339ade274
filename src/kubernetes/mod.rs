//! All that is particular to Kubernetes.
//!
//! Its notes have conventions, which other projects that use its generator share. Its releases have [`facts`]. In a
//! user's files, [`find`] finds the names that the facts or the notes' [`claims`] have, [`impact`] says what an upgrade
//! does to each, and [`edits`] changes them. The rest of relsift comes here through `known`.

pub mod addresses;
mod advice;
pub mod check;
pub mod claims;
mod components;
pub mod conventions;
mod edits;
mod equivalents;
pub mod facts;
mod find;
mod guards;
pub mod impact;
pub mod mentions;
pub mod profile;
mod programs;
pub mod publisher;
pub mod viewer;
mod volumes;
