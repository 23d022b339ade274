//! What an upgrade brings, fixes and leaves open.

mod dependencies;
mod gaps;
mod names;
mod path;
mod security;
mod wording;

pub use dependencies::{NetChange, net_changes};
pub use gaps::Gaps;
pub use names::{Name, history, names};
pub use path::{Obstacle, Path};
pub use security::{Outcome, Verdict, has_advisories, verdicts};
pub use wording::{denies_action, implied_kind, names_step};
