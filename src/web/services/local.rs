//! Local storage: the ticks, one key each so that two tabs never overwrite each other, and the last upgrade.

use gloo::utils::window;
use web_sys::Storage;

use crate::model::StableId;
use crate::state::Visit;

const TICK_PREFIX: &str = "relsift.tick.1.";
const UPGRADE: &str = "relsift.upgrade.1";
const SOURCES: &str = "relsift.upgrade-sources.1";
const HAD_SEARCH: &str = "relsift.upgrade-searched.1";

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

pub fn visit() -> Visit {
    let read = |key: &str| {
        storage()
            .and_then(|storage| storage.get_item(key).ok()?)
            .unwrap_or_default()
    };
    Visit {
        query: read(UPGRADE),
        sources: read(SOURCES).lines().map(String::from).collect(),
        had_search: !read(HAD_SEARCH).is_empty(),
    }
}

pub fn store_visit(visit: Visit) {
    let had_search = if visit.had_search { "1" } else { "" };
    for (key, value) in [
        (UPGRADE, visit.query.as_str()),
        (SOURCES, &visit.sources.join("\n")),
        (HAD_SEARCH, had_search),
    ] {
        storage().map(|storage| {
            if value.is_empty() {
                storage.remove_item(key)
            } else {
                storage.set_item(key, value)
            }
        });
    }
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
