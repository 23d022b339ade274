//! The programs of a cluster. Most notes name theirs in passing, so a mention counts as a label.

/// Each spelling, and the component that it names.
const MENTIONS: [(&str, &str); 15] = [
    ("kubelet", "kubelet"),
    ("kubeadm", "kubeadm"),
    ("kubectl", "kubectl"),
    ("kube-proxy", "kube-proxy"),
    ("kubeproxy", "kube-proxy"),
    ("kube-dns", "kube-dns"),
    ("apiserver", "kube-apiserver"),
    ("api server", "kube-apiserver"),
    ("api-server", "kube-apiserver"),
    ("scheduler", "kube-scheduler"),
    ("controller-manager", "kube-controller-manager"),
    ("controller manager", "kube-controller-manager"),
    ("client-go", "client-go"),
    ("coredns", "coredns"),
    ("etcd", "etcd"),
];

/// Prefixes and publishers' areas that are another name for a program.
const ALIASES: [(&str, &str); 6] = [
    ("apiserver", "kube-apiserver"),
    ("api-server", "kube-apiserver"),
    ("scheduler", "kube-scheduler"),
    ("controller-manager", "kube-controller-manager"),
    ("kcm", "kube-controller-manager"),
    ("ccm", "cloud-controller-manager"),
];

pub fn usual_name(written: &str) -> &str {
    ALIASES
        .iter()
        .find(|(alias, _)| *alias == written)
        .map_or(written, |(_, name)| name)
}

pub fn spellings() -> impl Iterator<Item = &'static str> {
    MENTIONS.iter().map(|(spelling, _)| *spelling)
}

/// Adds the component that `rest` starts with, if any. Both texts are in searchable form.
pub fn add_mention(before: &str, rest: &str, components: &mut Vec<String>) {
    let Some((_, name)) = MENTIONS
        .iter()
        .find(|(spelling, _)| rest.starts_with(spelling))
    else {
        return;
    };
    let is_cloud =
        name.ends_with("manager") && before.trim_end_matches([' ', '-']).ends_with("cloud");
    let name = if is_cloud {
        "cloud-controller-manager"
    } else {
        name
    };
    let starts_word =
        !before.ends_with(|c: char| c.is_ascii_alphabetic()) || before.ends_with("kube");
    if starts_word && !components.iter().any(|known| known == name) {
        components.push(name.into());
    }
}
