//! Hashes that are the same in every release and on every platform, since links and ticks store them.

use std::fmt;

use serde::{Deserialize, Serialize};

pub fn stable_hash(bytes: &[u8], seed: u64) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes, seed)
}

/// The name by which `id:` links and ticks know a change. It is written as 12 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StableId(u64);

impl StableId {
    pub fn from_hash(hash: u64) -> Self {
        Self(hash >> 16)
    }

    pub fn parse(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex, 16).ok().map(Self)
    }
}

impl fmt::Display for StableId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}
