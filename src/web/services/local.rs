//! Local storage: the ticks, one key each so that two tabs never overwrite each other, and the last upgrade.

use gloo::utils::window;
use web_sys::Storage;

use crate::model::StableId;

const TICK_PREFIX: &str = "relsift.tick.1.";
const UPGRADE: &str = "relsift.upgrade.1";

pub fn ticks() -> Vec<StableId> {
    let Some(storage) = storage() else {
        return Vec::new();
    };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
    keys.filter_map(|key| StableId::parse(key.strip_prefix(TICK_PREFIX)?))
        .collect()
}

/// `None` if the browser would not keep them.
pub fn store_ticks(ids: &[StableId], ticked: bool) -> Option<()> {
    ids.iter().try_for_each(|id| {
        let key = format!("{TICK_PREFIX}{id}");
        if ticked {
            storage()?.set_item(&key, "1")
        } else {
            storage()?.remove_item(&key)
        }
        .ok()
    })
}

pub fn upgrade() -> String {
    storage()
        .and_then(|storage| storage.get_item(UPGRADE).ok()?)
        .unwrap_or_default()
}

pub fn store_upgrade(query: &str) {
    storage().map(|storage| {
        if query.is_empty() {
            storage.remove_item(UPGRADE)
        } else {
            storage.set_item(UPGRADE, query)
        }
    });
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
