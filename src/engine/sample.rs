//! What a first visitor can try: a made-up project's notes, a made-up cluster and a made-up dependency update.

use super::protocol::FileLoad;
use crate::import::Admission;
use crate::model::LoadId;

pub const NOTES: &str = include_str!("sample.md");

pub fn notes_file(load: LoadId) -> FileLoad {
    FileLoad {
        load,
        name: "CHANGELOG-sample.md".into(),
        admission: Admission::NotesOnly,
    }
}

pub const CLUSTER: [(&str, &str); 3] = [
    ("sample/kubeadm.yaml", include_str!("sample/kubeadm.yaml")),
    ("sample/shop.yaml", include_str!("sample/shop.yaml")),
    ("sample/budget.yaml", include_str!("sample/budget.yaml")),
];

pub const UPDATE: [(&str, &str); 4] = [
    ("old/Cargo.lock", include_str!("sample/old.lock")),
    ("new/Cargo.lock", include_str!("sample/new.lock")),
    ("compass/CHANGELOG.md", include_str!("sample/compass.md")),
    ("rope/CHANGELOG.md", include_str!("sample/rope.md")),
];
