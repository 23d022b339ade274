//! Which program a flag or a feature gate is given to.
//!
//! The command that it stands in says so best. Failing that, the container around it does, then a key or a file name.

use crate::own::Node;

const SERVERS: [&str; 5] = [
    "kubelet",
    "kube-apiserver",
    "kube-controller-manager",
    "kube-scheduler",
    "kube-proxy",
];
const TOOLS: [&str; 3] = ["cloud-controller-manager", "kubeadm", "kubectl"];

/// The letters by which a key, a variable or a file names each program. The first that fits counts.
const STEMS: [(&str, &str); 8] = [
    ("kubelet", "kubelet"),
    ("kubeadmflags", "kubelet"),
    ("kubeapi", "kube-apiserver"),
    ("cloudcontroller", "cloud-controller-manager"),
    ("kubecontroller", "kube-controller-manager"),
    ("kubescheduler", "kube-scheduler"),
    ("kubeproxy", "kube-proxy"),
    ("kubectl", "kubectl"),
];
/// Many other projects have these words too, so they count only where the file is about a cluster.
const BARE_STEMS: [(&str, &str); 3] = [
    ("apiserver", "kube-apiserver"),
    ("controllermanager", "kube-controller-manager"),
    ("scheduler", "kube-scheduler"),
];
/// These words are not the program itself: they run the command that follows, or hold its arguments.
const WRAPPERS: [&str; 15] = [
    "sudo",
    "exec",
    "env",
    "nohup",
    "time",
    "export",
    "echo",
    "sh",
    "bash",
    "hyperkube",
    "go-runner",
    "kube-log-runner",
    "if",
    "then",
    "do",
];
/// Of a container's command and arguments, the program is among the first few.
const LEADING_WORDS: usize = 6;

pub fn is_server(name: &str) -> bool {
    SERVERS.contains(&name)
}

pub fn is_known(name: &str) -> bool {
    is_server(name) || TOOLS.contains(&name)
}

/// The program that a key, a variable, a file or a word of a note is named for.
pub fn named_by(word: &str, is_about_cluster: bool) -> Option<&'static str> {
    let letters: String = word
        .chars()
        .filter(char::is_ascii_alphabetic)
        .map(|c| c.to_ascii_lowercase())
        .collect();
    let bare = BARE_STEMS
        .iter()
        .filter(|_| is_about_cluster || letters.contains("kube"));
    // A key such as "kubeadm_scheduler_args" is for the program that kubeadm sets up.
    let mut stems = STEMS.iter().chain(bare).chain(&[("kubeadm", "kubeadm")]);
    stems
        .find(|(stem, _)| letters.contains(stem))
        .map(|(_, program)| *program)
}

/// The last part of a path or an image, without its tag or architecture.
pub fn executable(word: &str) -> &str {
    let name = word
        .rsplit('/')
        .next()
        .unwrap_or(word)
        .split([':', '@'])
        .next()
        .unwrap_or_default();
    name.trim_start_matches(['-', '+', '!'])
        .trim_end_matches(".exe")
        .trim_end_matches("-amd64")
        .trim_end_matches("-arm64")
}

/// Follows the words of one shell command.
#[derive(Default)]
pub struct Command<'t> {
    pub program: Option<&'t str>,
    has_flags: bool,
    follows_hyperkube: bool,
}

impl<'t> Command<'t> {
    pub fn take_word(&mut self, word: &'t str) {
        let (variable, value) = word.split_once('=').unwrap_or(("", word));
        let name = executable(value);
        let is_command = variable.is_empty() || variable.starts_with("Exec");
        let is_plain =
            name.starts_with(|c: char| c.is_ascii_alphabetic()) && !WRAPPERS.contains(&name);
        self.program = match () {
            () if is_command && is_known(name) => Some(name),
            () if self.follows_hyperkube && is_plain => named_by(&format!("kube{name}"), true),
            () if !is_command => named_by(variable, false).or(self.program),
            () if value.starts_with('$') && !self.has_flags => {
                self.program.or(named_by(value, false))
            }
            () if is_plain && !self.has_flags => self.program.or(Some(name)),
            () => self.program,
        };
        self.follows_hyperkube = name == "hyperkube";
    }

    /// A flag such as `--kubelet-extra-args` hands the flags after it to another program.
    pub fn take_flag(&mut self, name: &str) {
        self.has_flags = true;
        if name.ends_with("-args") {
            self.program = named_by(name, false).or(self.program);
        }
    }
}

/// Finds the program from what stands around `node`, or else from the file's path.
pub fn around<'d>(node: Node<'d>, path: &str) -> Option<&'d str> {
    let is_cluster_key = |outer: Node<'_>| {
        matches!(outer.key(), "clusterConfiguration" | "cluster" | "services")
            || outer.text_at("kind") == "ClusterConfiguration"
    };
    let is_about_cluster = node.ancestors().any(is_cluster_key);
    let by_place = node
        .ancestors()
        .find_map(|outer| of_container(outer).or_else(|| of_entry(outer, is_about_cluster)));
    by_place.or_else(|| {
        path.rsplit(['/', '\\'])
            .take(2)
            .find_map(|part| named_by(part, false))
    })
}

fn of_container(container: Node<'_>) -> Option<&str> {
    let is_listed = container
        .parent()
        .is_some_and(|list| list.key().ends_with("ontainers"));
    let (image, name) = (container.text_at("image"), container.text_at("name"));
    let has_command = container.get("command").is_some();
    let is_container = is_listed || (!image.is_empty() && (has_command || !name.is_empty()));
    if !is_container && !has_command {
        return None;
    }
    let mut command = Command::default();
    for (key, can_be_other) in [("command", true), ("args", false)] {
        let words = container
            .all_at(key)
            .into_iter()
            .take(LEADING_WORDS)
            .filter_map(|item| item.text().split_whitespace().next());
        for word in words.filter(|word| !word.starts_with('-')) {
            command.has_flags = !can_be_other;
            command.take_word(word);
        }
    }
    if !is_container {
        return command.program.filter(|program| is_known(program));
    }
    let is_telling = !image.is_empty()
        && !image.contains("hyperkube")
        && !container.get("image").is_some_and(Node::is_templated);
    let candidates = [
        command.program,
        Some(executable(image)),
        Some(name).filter(|_| !is_telling),
    ];
    let known = candidates.into_iter().flatten().find(|name| is_known(name));
    known
        .or(command.program)
        .or(Some(if is_telling { executable(image) } else { name }))
}

fn of_entry(entry: Node<'_>, is_about_cluster: bool) -> Option<&'static str> {
    let is_file_or_variable = |value: &&str| value.contains(['/', '.', '_']);
    let files = ["path", "dest", "name"]
        .into_iter()
        .map(|key| entry.text_at(key))
        .filter(is_file_or_variable);
    let kind = Some(entry.text_at("kind")).filter(|kind| kind.ends_with("Configuration"));
    let own_name =
        Some(entry.text_at("metadata.name")).filter(|_| entry.text_at("kind") == "ConfigMap");
    let words = files.chain(kind).chain(own_name);
    let of_kubeadm = (kind == Some("ClusterConfiguration")
        || entry.key() == "clusterConfiguration")
        .then_some("kubeadm");
    of_kubeadm
        .or(named_by(entry.key(), is_about_cluster))
        .or_else(|| words.into_iter().find_map(|word| named_by(word, false)))
}
