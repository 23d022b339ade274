//! Kubernetes, and the release-notes generator that many projects around it use too.

pub mod addresses;
mod components;
mod platform;
pub mod publisher;
pub mod sigs;
pub mod trailer;
pub mod viewer;

use crate::model::{Conventions, Ecosystem, Note, Package, Platform, Profile, Series, Version};

pub const PROJECT_KEY: &str = "github.com/kubernetes/kubernetes";

#[derive(Debug)]
pub struct Kubernetes;

impl Profile for Kubernetes {
    fn notes_addresses(&self, version: &Version) -> Vec<String> {
        addresses::of_release(version)
    }

    fn labels_address(&self, series: Series) -> Option<String> {
        addresses::publisher_json(series)
    }

    fn platform(&self) -> &'static Platform {
        &platform::PLATFORM
    }

    fn package(&self) -> Package {
        Package::new(Ecosystem::Go, "k8s.io/kubernetes")
    }
}

/// In its notes "Storage" is a SIG and "the scheduler" a component.
#[derive(Debug)]
pub struct Generator;

impl Conventions for Generator {
    fn is_team(&self, slug: &str) -> bool {
        sigs::is_known(slug)
    }

    fn component_name<'a>(&self, written: &'a str) -> &'a str {
        components::usual_name(written)
    }

    fn read_mention(&self, before: &str, rest: &str, note: &mut Note) {
        components::add_mention(before, rest, &mut note.components);
        sigs::add_courtesy(rest, &mut note.sigs);
    }

    fn is_configured(&self) -> bool {
        true
    }

    fn branches_each_series(&self) -> bool {
        true
    }

    fn publishes_labels_apart(&self) -> bool {
        true
    }
}

pub fn is_generated(text: &str) -> bool {
    let count = |needle: &str| {
        memchr::memmem::find_iter(text.as_bytes(), needle)
            .take(20)
            .count()
    };
    count("[SIG ") > 0
        || count("kubernetes/kubernetes/pull/") * 2 > count("/pull/").max(count("/issues/"))
}

pub fn mention_openings() -> impl Iterator<Item = &'static str> {
    components::spellings().chain([sigs::COURTESY])
}

pub fn repository_of(text: &str) -> Option<&'static str> {
    let signs = [
        "kubernetes-src.tar.gz",
        "Kubernetes is now built with",
        "registry.k8s.io/kube-apiserver",
    ];
    let shows = |sign: &&str| memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_some();
    signs
        .iter()
        .any(shows)
        .then_some("https://github.com/kubernetes/kubernetes")
}
