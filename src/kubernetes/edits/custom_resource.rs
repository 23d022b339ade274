//! Custom resource definitions, to `apiextensions.k8s.io/v1`, where each version has its own schema and columns.

use crate::kubernetes::advice;
use crate::model::Remedy;
use crate::own::Fragment::{self, Copy, List, Literal, Mapping, Move};
use crate::own::{Editor, Node};

const KEEPS_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";
const COLUMN_KEYS: [&str; 6] = [
    "name",
    "type",
    "format",
    "description",
    "priority",
    "JSONPath",
];

type Entries<'d> = Vec<(&'d str, Fragment<'d>)>;

pub fn convert<'d>(editor: &mut Editor<'d>, object: Node<'d>) -> Remedy {
    let Some(spec) = object.get("spec") else {
        return Remedy::Decision(advice::PARTIAL);
    };
    let shared = [
        "version",
        "validation",
        "subresources",
        "additionalPrinterColumns",
        "preserveUnknownFields",
    ];
    let old: Vec<Node<'d>> = shared.iter().filter_map(|key| spec.get(key)).collect();
    let versions = spec.all_at("versions");
    let keeps_unknown = spec.text_at("preserveUnknownFields") != "false";
    let parts = || {
        version_parts(
            spec,
            keeps_unknown,
            if versions.len() > 1 { Copy } else { Move },
        )
    };
    match spec.get("version") {
        Some(name) if versions.is_empty() => {
            let identity = vec![
                ("name", Move(name)),
                ("served", Literal("true")),
                ("storage", Literal("true")),
            ];
            editor.replace(
                &old,
                vec![(
                    "versions",
                    List(vec![Mapping([identity, parts()].concat())]),
                )],
            );
        }
        _ if versions.is_empty() => return Remedy::Manual(advice::BY_HAND),
        _ => old.iter().for_each(|entry| editor.remove(*entry)),
    }
    for version in &versions {
        version
            .all_at("additionalPrinterColumns")
            .into_iter()
            .for_each(|column| editor.rename(column, "JSONPath", "jsonPath"));
        editor.fill(*version, "", parts());
    }
    if let Some((group, None)) = spec.get("group").map(|group| (group, spec.get("scope"))) {
        editor.insert_after(group, vec![("scope", Fragment::String("Namespaced"))]);
    }
    if let Some(client) = spec.at("conversion.webhookClientConfig") {
        let review = spec.at("conversion.conversionReviewVersions");
        let webhook = vec![
            ("clientConfig", Move(client)),
            (
                "conversionReviewVersions",
                review.map_or(List(vec![Fragment::String("v1beta1")]), Move),
            ),
        ];
        editor.replace(
            &Vec::from_iter([client].into_iter().chain(review)),
            vec![("webhook", Mapping(webhook))],
        );
    }
    Remedy::Decision(advice::SCHEMA)
}

/// What the old version gave once for all versions. `take` copies or moves a value.
fn version_parts<'d>(
    spec: Node<'d>,
    keeps_unknown: bool,
    take: fn(Node<'d>) -> Fragment<'d>,
) -> Entries<'d> {
    let root = spec.at("validation.openAPIV3Schema");
    let lacks = |key: &str| root.is_none_or(|root| root.get(key).is_none());
    let mut added = Entries::new();
    added.extend(lacks("type").then_some(("type", Fragment::String("object"))));
    added.extend(
        (keeps_unknown && lacks(KEEPS_UNKNOWN)).then_some((KEEPS_UNKNOWN, Literal("true"))),
    );
    let schema = match root {
        Some(root) => Mapping(
            added
                .into_iter()
                .chain(root.children().map(|entry| (entry.key(), take(entry))))
                .collect(),
        ),
        None => Mapping(added),
    };
    let column = |column: Node<'d>| {
        Mapping(
            COLUMN_KEYS
                .iter()
                .filter_map(|&key| {
                    Some((
                        if key == "JSONPath" { "jsonPath" } else { key },
                        take(column.get(key)?),
                    ))
                })
                .collect(),
        )
    };
    let columns: Vec<Fragment<'d>> = spec
        .all_at("additionalPrinterColumns")
        .into_iter()
        .map(column)
        .collect();
    let mut parts = vec![("schema", Mapping(vec![("openAPIV3Schema", schema)]))];
    parts.extend(
        spec.get("subresources")
            .map(|subresources| ("subresources", take(subresources))),
    );
    parts.extend((!columns.is_empty()).then_some(("additionalPrinterColumns", List(columns))));
    parts
}
