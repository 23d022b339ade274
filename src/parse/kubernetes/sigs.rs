//! Special interest groups, as the slugs that Kubernetes' labels use.

use crate::model::head;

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

/// The groups that a heading, in searchable form, names.
pub fn of_heading(folded: &str, bare_names_count: bool) -> Vec<String> {
    match folded.strip_prefix("sig ").or(folded.strip_prefix("sig-")) {
        Some(names) if of_list(names).iter().all(|slug| slug.matches('-').count() < 2) => of_list(names),
        _ if bare_names_count => of_list(folded)
            .into_iter()
            .map(|slug| KNOWN.contains(&slug.as_str()).then_some(slug))
            .collect::<Option<_>>()
            .unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// Hand-written notes may end in "Courtesy of SIG Node, and SIG Storage". `rest` is in searchable form.
pub fn add_courtesy(rest: &str, sigs: &mut Vec<String>) {
    if let Some(list) = rest.strip_prefix(COURTESY).filter(|_| sigs.is_empty()) {
        let names = head(list, 200).split(['(', '.', ')', ':']).next().unwrap_or_default();
        sigs.extend(of_list(names).into_iter().filter(|slug| slug.matches('-').count() < 2));
    }
}
