//! The project itself: how its notes and its users' files are recognised, and where more about it is found.

use super::{addresses, facts};
use crate::model::{Ecosystem, OwnFile, Package, Profile, Series, Version};

pub const PROJECT_KEY: &str = "github.com/kubernetes/kubernetes";
pub const TITLE: &str = "kubernetes/kubernetes";

#[derive(Debug)]
pub struct Kubernetes;

impl Profile for Kubernetes {
    fn notes_addresses(&self, version: &Version) -> Vec<String> {
        addresses::of_release(version)
    }

    fn labels_address(&self, series: Series) -> Option<String> {
        addresses::publisher_json(series)
    }

    fn package(&self) -> Package {
        Package::new(Ecosystem::Go, "k8s.io/kubernetes")
    }

    fn known_series(&self) -> Vec<Series> {
        (facts::OLDEST.minor..=facts::apis::REACH.minor)
            .rev()
            .map(|minor| Series {
                minor,
                ..facts::OLDEST
            })
            .collect()
    }

    fn facts_reach(&self) -> Series {
        facts::REACH
    }
}

/// The repository of notes that have lost their links, as copied text has.
pub fn repository_of(text: &str) -> Option<&'static str> {
    let signs = [
        "kubernetes-src.tar.gz",
        "Kubernetes is now built with",
        "registry.k8s.io/kube-apiserver",
    ];
    signs
        .iter()
        .any(|sign| holds(text, sign))
        .then_some("https://github.com/kubernetes/kubernetes")
}

/// Whether a file may be part of a cluster's configuration.
pub fn is_configured_by(file: &OwnFile) -> bool {
    ["apiVersion", "kube", "KUBE", "apiserver_"]
        .iter()
        .any(|sign| holds(&file.text, sign))
}

fn holds(text: &str, sign: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_some()
}
