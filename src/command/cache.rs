//! Replies that are kept on disk, so that a second run does not spend GitHub's limit again.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;

use crate::locate::{Ask, GITHUB_RAW, Reply};
use crate::model::{FetchError, stable_hash};

/// Longer than GitHub takes to reset its limit, and short enough for a new release to show.
const LIFETIME: Duration = Duration::from_secs(3 * 60 * 60);

/// A cache that cannot be read or written only costs a request.
pub fn through(
    ask: &Ask,
    send: impl FnOnce() -> Result<Reply, FetchError>,
) -> Result<Reply, FetchError> {
    let Some(path) = path(ask) else { return send() };
    let is_fresh = fs::metadata(&path)
        .and_then(|file| file.modified())
        .is_ok_and(|at| at.elapsed().is_ok_and(|age| age < LIFETIME));
    if let Some(reply) = is_fresh
        .then(|| postcard::from_bytes(&fs::read(&path).ok()?).ok())
        .flatten()
    {
        return Ok(reply);
    }
    let reply = send()?;
    // Most guesses at a changelog's path find nothing, and that is worth remembering too.
    let is_whole = if ask.takes_token() {
        reply.status == 200 && reply.body.trim_end().ends_with(']')
    } else {
        [200, 404].contains(&reply.status)
    };
    if is_whole && let Ok(bytes) = postcard::to_allocvec(&reply) {
        path.parent().map(fs::create_dir_all);
        fs::write(&path, bytes).ok();
    }
    Ok(reply)
}

/// Only GitHub counts requests, for its API and for raw files. Advisories are always asked for anew.
fn path(ask: &Ask) -> Option<PathBuf> {
    let folder = etcetera::choose_base_strategy()
        .ok()
        .filter(|_| ask.takes_token() || ask.host() == GITHUB_RAW)?
        .cache_dir();
    Some(folder.join(format!(
        "relsift/replies-1/{:016x}",
        stable_hash(ask.url.as_bytes(), 0)
    )))
}
