//! Names the charts that a file only points at. What they install is not in the user's files, and so is not checked.

use super::site::Finder;
use crate::model::{Cause, InputKind, Unread};
use crate::own::Node;

struct Chart<'d> {
    name: &'d str,
    version: &'d str,
    /// An address, or the name under which the file knows a repository.
    repository: &'d str,
}

pub fn read<'d>(finder: &mut Finder<'_, 'd>, node: Node<'d>) {
    let listed = |item: Node<'d>, repository: &str| Chart {
        name: item.text_at("name"),
        version: item.text_at("version"),
        repository: item.text_at(repository),
    };
    let charts: Vec<Chart<'d>> = match node.key() {
        "chart" | "chartRef" => Vec::from_iter(referenced(node)),
        "helmCharts" => node.children().map(|item| listed(item, "repo")).collect(),
        "dependencies"
            if ["Chart.yaml", "requirements.yaml"]
                .iter()
                .any(|name| finder.path.ends_with(name)) =>
        {
            node.children()
                .map(|item| listed(item, "repository"))
                .collect()
        }
        _ => return,
    };
    let is_remote = |chart: &&Chart<'_>| {
        !chart.name.is_empty()
            && !chart.name.starts_with(['.', '/'])
            && !chart.repository.starts_with("file:")
    };
    for chart in charts.iter().filter(is_remote) {
        let cause = Cause::Chart {
            file: finder.path.into(),
            command: chart.command(),
        };
        finder
            .scan
            .unread
            .push(Unread::new(safe(chart.name), InputKind::OwnFile, cause));
    }
}

/// The chart of a Flux release, an Argo CD application, a k3s `HelmChart` or a Helmfile release.
fn referenced(entry: Node<'_>) -> Option<Chart<'_>> {
    let outer = entry.parent()?;
    let first = |node: Node<'_>, paths: &[&'static str]| {
        paths
            .iter()
            .copied()
            .find(|path| !node.text_at(path).is_empty())
            .unwrap_or("")
    };
    let is_release = outer.parent().is_some_and(|object| {
        matches!(object.text_at("kind"), "HelmRelease" | "HelmChart") || object.key() == "releases"
    });
    if !is_release && outer.get("repoURL").is_none() {
        return None;
    }
    let (name, source) = if entry.is_mapping() {
        let source = entry.get("spec").unwrap_or(entry);
        (source.text_at(first(source, &["chart", "name"])), source)
    } else {
        (entry.text(), outer)
    };
    Some(Chart {
        name,
        version: source.text_at(first(source, &["version", "targetRevision"])),
        repository: source.text_at(first(
            source,
            &["repoURL", "repository", "repo", "sourceRef.name"],
        )),
    })
}

/// The text, if a shell takes it as one plain word and it holds no credentials.
fn safe(text: &str) -> &str {
    let is_plain = text
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-_./:+".contains(&byte));
    if is_plain && !text.starts_with(['-', '_']) {
        text
    } else {
        "…"
    }
}

impl Chart<'_> {
    fn command(&self) -> String {
        let (name, repository) = (safe(self.name), safe(self.repository).trim_end_matches('/'));
        let chart = match repository {
            "" => name.into(),
            _ if repository.starts_with("http") => format!("{name} --repo {repository}"),
            _ => format!("{repository}/{name}"),
        };
        let version = Some(safe(self.version))
            .filter(|version| version.starts_with(|c: char| c.is_ascii_alphanumeric()));
        format!(
            "helm template {chart}{}",
            version
                .map(|version| format!(" --version {version}"))
                .unwrap_or_default()
        )
    }
}
