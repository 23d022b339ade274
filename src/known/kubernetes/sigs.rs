//! Special interest groups, as the slugs that Kubernetes' labels use.

use crate::model::{Conventions, head};

/// Groups whose bare name, as a heading in hand-written notes, means the SIG.
const KNOWN: [&str; 22] = [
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
pub const COURTESY: &str = "courtesy of sig";

/// "SIG API Machinery, Node and Testing".
pub fn of_list(list: &str) -> Vec<String> {
    let mut slugs = vec![String::new()];
    for word in list.split_inclusive([' ', ',', '/']) {
        let bare = word.trim_matches([' ', ',', '/']);
        let is_name = !(bare.is_empty()
            || bare == "and"
            || bare == "&"
            || bare.eq_ignore_ascii_case("sig")
            || bare.eq_ignore_ascii_case("sigs"));
        if let Some(slug) = slugs.last_mut().filter(|_| is_name) {
            slug.extend([if slug.is_empty() { "" } else { "-" }, bare]);
            slug.make_ascii_lowercase();
        }
        if word.ends_with(',') || bare == "and" || bare == "&" {
            slugs.push(String::new());
        }
    }
    slugs.retain(|slug| !slug.is_empty());
    slugs
}

pub fn is_known(slug: &str) -> bool {
    KNOWN.contains(&slug)
}

/// The teams that a heading, in searchable form, names.
pub fn teams_of_heading(heading: &str, conventions: &dyn Conventions) -> Vec<String> {
    let introduced = heading
        .strip_prefix("sig ")
        .or(heading.strip_prefix("sig-"))
        .map(of_list);
    if let Some(slugs) = introduced.filter(|slugs| slugs.iter().all(|slug| is_short(slug))) {
        return slugs;
    }
    let slugs = of_list(heading);
    if slugs.iter().all(|slug| conventions.is_team(slug)) {
        slugs
    } else {
        Vec::new()
    }
}

fn is_short(slug: &str) -> bool {
    slug.matches('-').count() < 2
}

/// Hand-written notes may end in "Courtesy of SIG Node, and SIG Storage". `rest` is in searchable form.
pub fn add_courtesy(rest: &str, sigs: &mut Vec<String>) {
    if let Some(list) = rest.strip_prefix(COURTESY).filter(|_| sigs.is_empty()) {
        let names = head(list, 200)
            .split(['(', '.', ')', ':'])
            .next()
            .unwrap_or_default();
        sigs.extend(of_list(names).into_iter().filter(|slug| is_short(slug)));
    }
}
