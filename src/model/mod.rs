//! What release notes are made of. No parsing of markdown, no queries.

mod accents;
mod advisory;
mod component;
mod diagnostic;
mod kind;
mod note;
mod order;
mod release;
pub mod searchable;
mod source;
mod text;
mod version;

pub use advisory::{Advisory, Exposure, VersionRange};
pub use component::component_name;
pub use diagnostic::{Foreign, Nature, Reason, Refusal, SetAside};
pub use kind::{Kind, Kinds, Marks};
pub use note::{Dependency, Detail, Link, Note, Pr};
pub use order::{order_by, sorted};
pub use release::{Date, Release};
pub use source::{Entry, Extract, LabelKind, Origin, ProjectName, Source};
pub use text::{counted, grouped, head, tail};
pub use version::{Series, Version};

/// A hash that is the same in every release and on every platform: links and ticks store it.
pub fn stable_hash(bytes: &[u8], seed: u64) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes, seed)
}
