//! The core, tested natively through its exports.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod advisories;
mod all_clear;
mod architecture;
mod command;
mod dialects;
mod edits;
mod export;
mod facts;
mod folding;
mod kubernetes;
mod limits;
mod links;
mod locks;
mod mock;
mod own;
mod privacy;
mod properties;
mod query;
mod released;
mod releases;
mod report;
mod returning;
mod review;
mod saving;
mod spellings;
mod state;
mod superseded;
mod support;
mod trust;
mod unread;
mod updates;
mod upgrade;
mod view;
mod wild;
