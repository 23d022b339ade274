//! Finds what objects use: their API versions, fields, volume drivers and ports, and the groups that roles grant.

use super::site::{Finder, Site, Spelling, range_of};
use crate::kubernetes::facts::{self, Table, apis};
use crate::kubernetes::{programs, volumes};
use crate::model::{Cause, InputKind, Name, NameKind, Relation, Unread, Version, head, tail};
use crate::own::Node;

/// How far from an `apiVersion` its `kind` is sought: in entries, and in bytes of code.
const NEAR_ENTRIES: usize = 40;
const NEAR_BYTES: usize = 120;
/// A server writes these, and nobody applies them.
const SERVER_KEYS: [&str; 4] = [
    "ownerReferences",
    "involvedObject",
    "managedFields",
    "status",
];

pub fn read<'d>(finder: &mut Finder<'_, 'd>, node: Node<'d>) {
    match node.key() {
        "apiVersion" | "APIVersion" | "api_version" => api_version(finder, node),
        "kind" => fields(finder, node),
        "version" => split_api_version(finder, node),
        "apiGroups" => grant(finder, node),
        "provisioner" if volumes::of_provisioner(node.text()).is_some() => {
            finder.sites.push(Site::new(
                Name::new(node.text(), NameKind::Volume, None),
                node.range(),
                Spelling::Fixed,
            ));
        }
        "port" | "containerPort" | "targetPort"
            if facts::row(Table::Port, "", node.text()).is_some() =>
        {
            finder.sites.push(Site::new(
                Name::new(node.text(), NameKind::Port, None),
                node.range(),
                Spelling::Fixed,
            ));
        }
        "image" if programs::is_server(programs::executable(node.text())) => {
            running(finder, node.text().rsplit(':').next().unwrap_or_default())
        }
        "kubernetesVersion" | "kubeletVersion" | "kube_version" => running(finder, node.text()),
        key if node.is_mapping() && !key.is_empty() && is_volume(node) => {
            finder.sites.push(Site::new(
                Name::new(key, NameKind::Volume, None),
                node.key_range(),
                Spelling::Fixed,
            ));
        }
        _ => {}
    }
}

fn running(finder: &mut Finder<'_, '_>, written: &str) {
    let version = Version::parse(written).map(|version| version.upstream().unwrap_or(version));
    finder.scan.versions.extend(
        version.filter(|version| version.series().major == 1 && version.written_numbers() > 1),
    );
}

fn is_volume(entry: Node<'_>) -> bool {
    let is_in_volume =
        |outer: Node<'_>| outer.key() == "volumes" || outer.text_at("kind") == "PersistentVolume";
    facts::row(Table::Volume, "", entry.key()).is_some()
        && entry
            .parent()
            .and_then(Node::parent)
            .is_some_and(is_in_volume)
}

/// The `kind` that goes with an `apiVersion`. A template's branches, and manifests that were joined without `---`, give
/// one mapping several of each; all of them then stand in the same order.
fn kind_beside(entry: Node<'_>) -> Option<Node<'_>> {
    let is_kind = |node: &Node<'_>| node.key().eq_ignore_ascii_case("kind");
    let parent = entry.parent()?;
    let leads = parent
        .children()
        .take(NEAR_ENTRIES)
        .find(|node| is_kind(node) || node.key() == entry.key())
        .is_some_and(|first| is_kind(&first));
    let (earlier, later) = entry.neighbours();
    let (before, after) = (
        earlier.take(NEAR_ENTRIES).find(is_kind),
        later.take(NEAR_ENTRIES).find(is_kind),
    );
    if leads {
        before.or(after)
    } else {
        after.or(before)
    }
    .or_else(|| parent.get("kind"))
}

fn api_version<'d>(finder: &mut Finder<'_, 'd>, entry: Node<'d>) {
    let kind = || {
        kind_beside(entry)
            .filter(|kind| !kind.is_templated())
            .map(|kind| kind.text().trim())
            .filter(|kind| {
                !kind.is_empty() && kind.bytes().all(|byte| byte.is_ascii_alphanumeric())
            })
    };
    // A template can give the value in several branches on one line.
    for written in entry.text().split_whitespace() {
        let is_wanted = apis::is_eventful(written)
            || finder
                .claims
                .about(written)
                .iter()
                .any(|claim| claim.kind == NameKind::Api);
        if is_wanted
            && !entry
                .ancestors()
                .any(|outer| SERVER_KEYS.contains(&outer.key()))
        {
            let range = if entry.is_scalar() {
                range_of(entry, written)
            } else {
                entry.range()
            };
            finder.sites.push(Site::new(
                Name::new(written, NameKind::Api, kind()),
                range,
                Spelling::Object(entry),
            ));
        }
    }
    let is_decided_elsewhere = entry.text().starts_with(['_', '{']) && entry.is_templated();
    if is_decided_elsewhere && kind().is_none_or(apis::has_eventful_version) {
        finder.scan.unread.push(Unread::new(
            finder.path,
            InputKind::OwnFile,
            Cause::Templated,
        ));
    }
}

/// A Kustomize patch names its target by `group`, `version` and `kind`.
fn split_api_version<'d>(finder: &mut Finder<'_, 'd>, version: Node<'d>) {
    let Some(target) = version.parent().filter(|_| version.text().starts_with('v')) else {
        return;
    };
    let (api_version, kind) = (
        format!("{}/{}", target.text_at("group"), version.text()),
        target.text_at("kind"),
    );
    if apis::of_kind(&api_version, kind).is_some_and(facts::Fact::is_eventful) {
        finder.sites.push(Site::new(
            Name::new(&api_version, NameKind::Api, Some(kind)),
            version.range(),
            Spelling::Fixed,
        ));
    }
}

/// Code gives a version and a kind as arguments: `object("policy/v1beta1", "PodDisruptionBudget")`.
pub fn read_code<'d>(finder: &mut Finder<'_, 'd>, string: Node<'d>) {
    let text = string.text();
    if string.is_parsed() || !text.contains("/v") {
        return;
    }
    for written in text
        .split(['"', '\'', '\\'])
        .filter(|part| part.len() < NEAR_BYTES && apis::is_eventful(part))
    {
        let part = super::site::part_of(string, written);
        let not_in_name = |c: char| !c.is_ascii_alphanumeric();
        let near = head(&text[part.end..], NEAR_BYTES)
            .split(not_in_name)
            .chain(tail(&text[..part.start], NEAR_BYTES).rsplit(not_in_name));
        let kind = near.into_iter().find(|word| {
            word.starts_with(char::is_uppercase) && apis::of_kind(written, word).is_some()
        });
        finder.sites.extend(kind.map(|kind| {
            Site::new(
                Name::new(written, NameKind::Api, Some(kind)),
                string.range_of(part),
                Spelling::Fixed,
            )
        }));
    }
}

/// Fields that the object's own version refuses, and those that a configuration file loses in some release.
fn fields<'d>(finder: &mut Finder<'_, 'd>, kind: Node<'d>) {
    let Some(object) = kind.parent() else { return };
    let entries = |path: &str| match path.rsplit_once('.') {
        Some((outer, key)) => object
            .all_at(outer)
            .into_iter()
            .filter_map(|outer| outer.get(key))
            .collect(),
        None => Vec::from_iter(object.get(path)),
    };
    // In a template, or in manifests that were joined, the fields may be those of another version.
    let mut versions = object
        .children()
        .take(NEAR_ENTRIES)
        .filter(|entry| entry.key() == "apiVersion");
    if let (Some(version), None) = (versions.next(), versions.next()) {
        for path in apis::refused_fields(version.text(), kind.text()) {
            let name = Name::new(
                path,
                NameKind::Field,
                Some(&format!("{} {}", version.text(), kind.text())),
            );
            finder
                .sites
                .extend(entries(path).into_iter().map(|entry: Node<'d>| {
                    Site::new(name.clone(), entry.key_range(), Spelling::Object(version))
                }));
        }
    }
    if kind.text().ends_with("Configuration") {
        for row in facts::all(Table::Field).filter(|row| row.owner == kind.text()) {
            let name = Name::new(row.name, NameKind::Field, Some(row.owner));
            finder
                .sites
                .extend(entries(row.name).into_iter().map(|entry| {
                    Site::new(
                        name.clone(),
                        entry.key_range(),
                        Spelling::Entry(entry, None),
                    )
                }));
        }
    }
}

/// A rule that grants a resource in the dissolved group, in a role that grants it in no group that follows.
fn grant<'d>(finder: &mut Finder<'_, 'd>, groups: Node<'d>) {
    let old = groups
        .children()
        .find(|group| group.text() == apis::DISSOLVED_GROUP);
    let Some((old, rule)) = old.zip(groups.parent()) else {
        return;
    };
    let api_version = format!("{}/v1beta1", apis::DISSOLVED_GROUP);
    let lists = |rule: Node<'_>, key: &str, wanted: &str| {
        rule.all_at(key)
            .iter()
            .any(|item| [wanted, "*"].contains(&item.text()))
    };
    for resource in rule.all_at("resources").into_iter().map(Node::text) {
        let Some(row) = apis::of_resource(&api_version, resource) else {
            continue;
        };
        let Some(successor) = apis::successor(row, apis::REACH) else {
            continue;
        };
        let mut rules = rule.parent().into_iter().flat_map(Node::children);
        if !rules.any(|rule| {
            lists(rule, "apiGroups", apis::group(successor.name))
                && lists(rule, "resources", resource)
        }) {
            let name = Name {
                relation: Relation::Grants,
                ..Name::new(&api_version, NameKind::Api, Some(row.owner))
            };
            finder
                .sites
                .push(Site::new(name, old.range(), Spelling::Fixed));
        }
    }
}
