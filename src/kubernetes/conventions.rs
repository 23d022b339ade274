//! The habits of the release-notes generator, which many projects around Kubernetes use too.

use std::sync::LazyLock;

use super::components;
use crate::classify::PhraseFinder;
use crate::credits::teams;
use crate::model::{Conventions, Note, head};

/// Groups whose bare name, as a heading in hand-written notes, means the SIG.
const SIGS: [&str; 22] = [
    "api-machinery",
    "apps",
    "architecture",
    "auth",
    "autoscaling",
    "aws",
    "azure",
    "cli",
    "cloud-provider",
    "cluster-lifecycle",
    "gcp",
    "instrumentation",
    "multicluster",
    "network",
    "node",
    "openstack",
    "scalability",
    "scheduling",
    "storage",
    "vmware",
    "vsphere",
    "windows",
];
/// Hand-written notes may end in "Courtesy of SIG Node, and SIG Storage".
const COURTESY: &str = "courtesy of sig";

static MENTIONS: LazyLock<PhraseFinder<()>> = LazyLock::new(|| {
    PhraseFinder::new(
        components::spellings()
            .chain([COURTESY])
            .map(|phrase| (phrase, ())),
    )
});

/// In its notes "Storage" is a SIG and "the scheduler" a component.
#[derive(Debug)]
pub struct Generator;

impl Conventions for Generator {
    fn is_team(&self, slug: &str) -> bool {
        SIGS.contains(&slug)
    }

    fn component_name<'a>(&self, written: &'a str) -> &'a str {
        components::usual_name(written)
    }

    fn read_mentions(&self, text: &str, note: &mut Note) {
        MENTIONS.find_each(text, |(), found| {
            components::add_mention(found.before, found.rest, &mut note.components);
            if let Some(list) = found
                .rest
                .strip_prefix(COURTESY)
                .filter(|_| note.sigs.is_empty())
            {
                let names = head(list, 200)
                    .split(['(', '.', ')', ':'])
                    .next()
                    .unwrap_or_default();
                note.sigs.extend(
                    teams::of_list(names)
                        .into_iter()
                        .filter(|slug| teams::is_short(slug)),
                );
            }
        });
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
