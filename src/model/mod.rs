//! What release notes are made of. No parsing of markdown, no queries, no sentences.
//!
//! These types are shared by every other module, and depend on none of them. They also describe packages, own files and
//! the causes for which an input is refused.

mod accents;
mod advisory;
mod conventions;
mod database;
mod diagnostic;
mod extract;
mod hash;
mod ids;
mod kind;
mod note;
mod order;
mod own;
mod package;

mod release;
pub mod searchable;
mod source;
mod text;
mod unread;
mod update;
mod version;

pub use advisory::{Advisory, Exposure, VersionRange, advisory_id_at, score_of};
pub use conventions::{Conventions, PlainConventions, Profile};
pub use database::{Database, Inquiry, Reach, Record, Span, SpanEnd};
pub use diagnostic::{
    AddressProblem, BinaryKind, ContentKind, FetchError, Foreign, IoFault, JsonFault, LinkError,
    Refusal, SkipReason, Skipped, SpanProblem, Warning,
};
pub use extract::{Extract, Hidden};
pub use hash::{StableId, stable_hash};
pub use ids::{
    ChangeId, EntryId, GroupId, IdSet, LoadId, LocalReleaseId, ProjectId, ReleaseId, SourceId,
    SymbolId, ValueId,
};
pub use kind::{Kind, Kinds, Marks, Statements};
pub use note::{Citation, Dependency, Detail, Former, LineSpan, Note, Pr};
pub use order::Order;
pub use own::{
    EditTime, Encoding, Event, Fate, Guard, Impact, KnownFrom, Milestone, Name, NameKind, OwnFile,
    Quote, Relation, Remedy, Standing, Use, UsedName, UsedNames,
};
pub use package::{Ecosystem, Package};

pub use release::{Date, Release};
pub use source::{Entry, LabelKind, Medium, ProjectName, Source, wording_of};
pub use text::{head, range_within, tail};
pub use unread::{Cause, InputKind, Unread};
pub use update::{Lock, Locked, Looked, Provenance, Sought, Update};
pub use version::{Series, Version};
