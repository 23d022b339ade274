//! Links to Kubernetes' own viewer, relnotes.k8s.io.

use super::{addresses, components, publisher};
use crate::model::Version;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct ViewerLink {
    pub phrases: Vec<String>,
    /// Each value with the name of the query field that takes it.
    pub filters: Vec<(&'static str, String)>,
    pub addresses: Vec<String>,
}

/// The query string of an address, if it is the viewer's.
pub fn viewer_search(address: &str) -> Option<&str> {
    address
        .split_once("://relnotes.k8s.io/")
        .map(|(_, search)| search)
}

pub fn read_viewer_link(search: &str) -> Option<ViewerLink> {
    let mut link = ViewerLink::default();
    let pairs = form_urlencoded::parse(search.trim_start_matches('?').as_bytes());
    for (key, value) in pairs.filter(|(_, value)| !value.is_empty()) {
        match &*key {
            "markdown" => link.phrases.push(value.into()),
            "kinds" => link
                .filters
                .push(("kind", publisher::kind_of_label(&value).name().into())),
            "sigs" => link.filters.push(("sig", value.into())),
            "areas" => link
                .filters
                .push(("component", components::usual_name(&value).into())),
            "releaseVersions" => {
                let series = Version::parse(&value).map(|version| version.series());
                link.addresses
                    .extend(series.into_iter().flat_map(addresses::of_series));
                link.filters.push(("release", value.into()));
            }
            _ => {}
        }
    }
    (link != ViewerLink::default()).then_some(link)
}
