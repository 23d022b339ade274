//! Links for what a user types or pastes in place of files.

use super::fragment::{Link, View};
use crate::known;
use crate::model::SpanProblem;
use crate::query::{Field, Query};

/// Two exact versions also ask for that upgrade.
pub fn from_span(typed: &str) -> Result<Link, SpanProblem> {
    let span = known::span(typed)?;
    let mut link = Link {
        sources: span.addresses,
        ..Link::default()
    };
    if let Some((from, to)) = span.upgrade {
        link.query = format!("from:{from} to:{to}");
        link.view = View::Upgrade;
    }
    Ok(link)
}

/// The view for the query string of a project's own viewer, if it is one.
pub fn from_viewer(search: &str) -> Option<Link> {
    let viewer = known::read_viewer_link(search)?;
    let mut query = viewer
        .phrases
        .iter()
        .fold(Query::default(), |query, phrase| query.with_phrase(phrase));
    for (name, value) in &viewer.filters {
        if let Some(field) = Field::named(name).filter(|&field| !query.has(field, value)) {
            query = query.toggled(field, value);
        }
    }
    Some(Link {
        query: query.to_string(),
        sources: viewer.addresses,
        ..Link::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_to_the_official_viewer_becomes_a_query() {
        let search = "?markdown=cgroup%20v2&kinds=bug&kinds=feature&sigs=node&areas=apiserver&releaseVersions=1.27.0";
        let link = from_viewer(search).unwrap();
        assert_eq!(
            link.query,
            "\"cgroup v2\" kind:fix,feature sig:node component:kube-apiserver release:1.27.0"
        );
        assert_eq!(link.sources, from_span("1.27").unwrap().sources);
        assert_eq!(from_viewer("?utm_source=chat"), None);
    }
}
