//! What an upgrade brings, fixes and leaves open, as plain data. There is no sentence in it.

mod dependencies;
mod gaps;
mod names;
mod placed;
mod report;
mod security;

pub use gaps::{Gaps, Unloaded};
pub use names::{Name, history};
pub use placed::{KindGroup, Placed, Role};
pub use report::{Dependencies, Report, Step};
pub use security::{Fix, Outcome, Verdict};
