//! What the page says about the lock files that it has been given.

use super::numbers::{counted, listed};

pub fn ask_for_second_lock(name: &str) -> String {
    format!(
        "{name} is a lock file. Drop its older or newer version too, to review the update. Neither is saved."
    )
}

pub fn unlike_locks(names: &[String]) -> String {
    format!(
        "{} are lock files of different ecosystems, so they cannot be compared. Drop an older or newer version of one.",
        listed(names)
    )
}

/// Each file is its name and its count of packages.
pub fn lock_order(older: &(String, usize), newer: &(String, usize)) -> String {
    let named =
        |(name, packages): &(String, usize)| format!("{name} ({})", counted(*packages, "package"));
    format!("From {} to {}", named(older), named(newer))
}

pub fn lock_remark(is_by_versions: bool) -> String {
    let order = if is_by_versions {
        "The order is a guess: most versions go up this way."
    } else {
        "The versions do not show that this is the right order."
    };
    format!("{order} Lock files are not saved, so a reload forgets them.")
}
