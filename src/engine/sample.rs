//! The made-up project that a first visitor can try.

pub const NOTES: &str = include_str!("sample.md");

pub const CLUSTER: [(&str, &str); 3] = [
    (
        "harbour/dockhand.yaml",
        include_str!("sample/dockhand.yaml"),
    ),
    ("harbour/tides.yaml", include_str!("sample/tides.yaml")),
    ("harbour/alerts.yaml", include_str!("sample/alerts.yaml")),
];

pub const UPDATE: [(&str, &str); 4] = [
    ("old/Cargo.lock", include_str!("sample/old.lock")),
    ("new/Cargo.lock", include_str!("sample/new.lock")),
    ("compass/CHANGELOG.md", include_str!("sample/compass.md")),
    ("rope/CHANGELOG.md", include_str!("sample/rope.md")),
];
