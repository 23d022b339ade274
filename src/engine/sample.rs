//! What a first visitor can try: a made-up project's notes, a made-up cluster and a made-up dependency update.

pub const NOTES: &str = include_str!("sample.md");

pub const CLUSTER: [(&str, &str); 3] = [
    ("sample/kubeadm.yaml", include_str!("sample/cluster.yaml")),
    ("sample/shop.yaml", include_str!("sample/shop.yaml")),
    ("sample/budget.yaml", include_str!("sample/policy.yaml")),
];

pub const UPDATE: [(&str, &str); 4] = [
    ("old/Cargo.lock", include_str!("sample/old.lock")),
    ("new/Cargo.lock", include_str!("sample/new.lock")),
    ("compass/CHANGELOG.md", include_str!("sample/compass.md")),
    ("rope/CHANGELOG.md", include_str!("sample/rope.md")),
];
