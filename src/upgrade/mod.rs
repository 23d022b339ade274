//! What an upgrade brings, fixes and leaves open, as plain data. There is no sentence in it.
//!
//! A [`Report`] is the answer for one project, and a [`Review`] is a list of them for two lock files. Both carry a
//! [`Coverage`], which alone decides whether a total is exact.

mod coverage;
mod dependencies;
mod findings;
mod flaws;
mod gaps;
#[cfg(feature = "cli")]
pub mod gate;
mod names;
pub mod patch;
mod placed;
mod presence;
mod report;
mod review;
mod security;
mod superseded;
mod verdict;

pub use coverage::{Coverage, Topic, Total};
pub use gaps::{Gaps, Unloaded};
pub use names::{NameCount, history};
pub use placed::{KindGroup, Placed, Role};
pub use presence::{Presence, Whereabouts};
pub use report::{Dependencies, Report, Step};
pub use security::Consulted;
pub use superseded::Reason;
pub use verdict::{Fix, Outcome, Verdict};

pub use findings::{Finding, is_excused};

pub use review::{NotesFound, Review, Reviewed};
