//! Horizontal pod autoscalers, from `autoscaling/v2beta1` to the shape that later versions share.

use crate::kubernetes::advice;
use crate::model::Remedy;
use crate::own::Fragment::{self, Mapping, Move};
use crate::own::{Editor, Node};

/// Each old key of a target, with its new key and the type of target that it makes. The first that is there sets the type.
const TARGETS: [(&str, &str, &str); 4] = [
    (
        "targetAverageUtilization",
        "averageUtilization",
        "Utilization",
    ),
    ("targetAverageValue", "averageValue", "AverageValue"),
    ("averageValue", "averageValue", "AverageValue"),
    ("targetValue", "value", "Value"),
];
const METRIC_KEYS: [(&str, &str); 3] = [
    ("metricName", "name"),
    ("selector", "selector"),
    ("metricSelector", "selector"),
];
const SOURCES: [&str; 5] = [
    "resource",
    "containerResource",
    "pods",
    "object",
    "external",
];

pub fn convert<'d>(editor: &mut Editor<'d>, object: Node<'d>) -> Remedy {
    // A server ignores the status that it is sent, and this one has the old shape.
    object
        .get("status")
        .into_iter()
        .for_each(|status| editor.remove(status));
    for source in object
        .all_at("spec.metrics")
        .into_iter()
        .flat_map(|metric| SOURCES.iter().filter_map(move |key| metric.get(key)))
    {
        if source.key() == "object" {
            editor.rename(source, "target", "describedObject");
        }
        let metric: Vec<(&str, Node<'d>)> = METRIC_KEYS
            .iter()
            .filter_map(|(old, new)| Some((*new, source.get(old)?)))
            .collect();
        group(editor, "metric", None, &metric);
        let target: Vec<(&str, Node<'d>)> = TARGETS
            .iter()
            .filter_map(|(old, new, _)| Some((*new, source.get(old)?)))
            .collect();
        match TARGETS.iter().find(|(old, ..)| source.get(old).is_some()) {
            Some((.., kind)) => group(
                editor,
                "target",
                Some(("type", Fragment::String(kind))),
                &target,
            ),
            None => return Remedy::Manual(advice::BY_HAND),
        }
    }
    Remedy::Safe
}

/// Moves the entries, under their new keys, into one mapping.
fn group<'d>(
    editor: &mut Editor<'d>,
    key: &'static str,
    first: Option<(&'static str, Fragment<'d>)>,
    entries: &[(&'static str, Node<'d>)],
) {
    let moved = entries.iter().map(|&(key, node)| (key, Move(node)));
    let old: Vec<Node<'d>> = entries.iter().map(|(_, node)| *node).collect();
    editor.replace(
        &old,
        vec![(key, Mapping(first.into_iter().chain(moved).collect()))],
    );
}
