//! Reads what a live cluster records about its clients.
//!
//! A server shows every object in its newest version, so a dump's own `apiVersion` says little. The version that an
//! object was written as is in its last-applied annotation, in its managed fields, in Helm's release, and in a metric.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::site::{Finder, Site, Spelling, range_of};
use crate::kubernetes::facts::{Fact, apis};
use crate::limits;
use crate::model::{Cause, InputKind, Name, NameKind, Relation, Unread};
use crate::own::{Document, Node};

pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const METRIC: &str = "apiserver_requested_deprecated_apis{";
const GZIP_HEADER: [u8; 4] = [0x1f, 0x8b, 8, 0];
const GZIP_HEADER_BYTES: usize = 10;
const LONGEST_WRITER: usize = 64;

/// Returns whether the value is such a record, which no other finder is to read.
pub fn read<'d>(finder: &mut Finder<'_, 'd>, node: Node<'d>) -> bool {
    match node.key() {
        LAST_APPLIED => objects_in(finder, node.text(), node.key_range(), "kubectl apply"),
        "release" if is_helm_release(node) => helm_release(finder, node),
        "managedFields" => {
            managed_fields(finder, node);
            return false;
        }
        "kind" if node.text() == "Secret" => {
            finder.scan.secrets.extend(
                node.parent()
                    .map(|secret| node.document.range_in_file(secret.range())),
            );
            return false;
        }
        _ if node.text().contains(METRIC) => {
            requests(finder, node);
            return false;
        }
        _ => return false,
    }
    true
}

fn add<'d>(
    finder: &mut Finder<'_, 'd>,
    row: Option<&'static Fact>,
    range: Range<usize>,
    writer: &'d str,
) {
    let Some(row) = row.filter(|row| row.is_eventful() && !row.owner.is_empty()) else {
        return;
    };
    let name = Name {
        relation: Relation::LastWritten,
        ..Name::new(row.name, NameKind::Api, Some(row.owner))
    };
    let writer = Some(writer).filter(|writer| (1..=LONGEST_WRITER).contains(&writer.len()));
    finder.sites.push(Site {
        writer,
        ..Site::new(name, range, Spelling::Fixed)
    });
}

fn objects_in(
    finder: &mut Finder<'_, '_>,
    manifests: &str,
    range: Range<usize>,
    writer: &'static str,
) {
    let document = Document::read(manifests);
    let is_object = |node: &Node<'_>| node.parent().is_none_or(|list| list.key() == "items");
    for object in document.nodes().filter(is_object) {
        add(
            finder,
            apis::of_kind(object.text_at("apiVersion"), object.text_at("kind")),
            range.clone(),
            writer,
        );
    }
}

fn managed_fields<'d>(finder: &mut Finder<'_, 'd>, list: Node<'d>) {
    let kind = list
        .parent()
        .and_then(Node::parent)
        .map_or("", |object| object.text_at("kind"));
    // What writes only the status is the cluster's own controller, which is upgraded with the cluster.
    for entry in list.children().filter(|entry| {
        entry.get("subresource").is_none() && entry.text_at("manager") != "kube-controller-manager"
    }) {
        if let Some(version) = entry.get("apiVersion") {
            add(
                finder,
                apis::of_kind(version.text(), kind),
                version.range(),
                entry.text_at("manager"),
            );
        }
    }
}

fn is_helm_release(entry: Node<'_>) -> bool {
    let is_helms = |object: Node<'_>| {
        object.text_at("type").starts_with("helm.sh/release")
            || object.text_at("metadata.labels.owner") == "helm"
    };
    entry
        .parent()
        .filter(|data| data.key() == "data")
        .and_then(Node::parent)
        .is_some_and(is_helms)
}

/// Helm keeps its earlier releases too, and reads only the one that is deployed.
fn helm_release<'d>(finder: &mut Finder<'_, 'd>, entry: Node<'d>) {
    let status = entry
        .parent()
        .and_then(Node::parent)
        .map_or("", |secret| secret.text_at("metadata.labels.status"));
    match manifest_of_release(entry.text()) {
        _ if matches!(status, "superseded" | "uninstalled") => {}
        Some(manifest) => objects_in(finder, &manifest, entry.key_range(), "Helm"),
        None => finder.scan.unread.push(Unread::new(
            finder.path,
            InputKind::OwnFile,
            Cause::Undecodable,
        )),
    }
}

/// Helm writes JSON, compressed and in base64. A Secret encodes that once more.
fn manifest_of_release(text: &str) -> Option<String> {
    let mut bytes = STANDARD
        .decode(text.split_whitespace().collect::<String>())
        .ok()?;
    if !bytes.starts_with(&GZIP_HEADER) {
        bytes = STANDARD.decode(&bytes).ok()?;
    }
    let json =
        decompress_to_vec_with_limit(bytes.get(GZIP_HEADER_BYTES..)?, limits::FILE_BYTES).ok()?;
    Some(
        serde_json::from_slice::<serde_json::Value>(&json).ok()?["manifest"]
            .as_str()?
            .into(),
    )
}

fn requests<'d>(finder: &mut Finder<'_, 'd>, string: Node<'d>) {
    for line in string
        .text()
        .lines()
        .filter(|line| line.trim_start().starts_with(METRIC))
    {
        let label = |name: &str| {
            line.split(['{', ','])
                .find_map(|pair| {
                    pair.trim()
                        .strip_prefix(name)?
                        .strip_prefix("=\"")?
                        .split('"')
                        .next()
                })
                .unwrap_or_default()
        };
        let row = apis::of_resource(
            &format!("{}/{}", label("group"), label("version")),
            label("resource"),
        );
        add(
            finder,
            row,
            range_of(string, line),
            "a client that the server's metric counts",
        );
    }
}
