//! Converts an object to a newer version of its kind. Kinds that need much restructuring have files of their own.
//!
//! A default that differs in the new version is written out, so that the object means what it meant.

use super::{autoscaler, custom_resource, ingress, workload};
use crate::kubernetes::advice;
use crate::kubernetes::facts::apis;
use crate::kubernetes::find::Site;
use crate::model::{NameKind, Remedy};
use crate::own::Fragment::{self, List, Literal, Move};
use crate::own::{Editor, Node};

/// Only a server writes these into an object's metadata.
const LIVE_KEYS: [&str; 4] = ["uid", "resourceVersion", "managedFields", "selfLink"];
/// For these, only the version changes, whatever the rest of the object says.
const UNCHANGED_KINDS: [&str; 6] = [
    "CronJob",
    "Role",
    "ClusterRole",
    "RoleBinding",
    "ClusterRoleBinding",
    "PriorityClass",
];

/// `version` is the entry that gives the object's `apiVersion`. `replacement` is `None` if that entry is new already.
pub fn convert<'d>(
    editor: &mut Editor<'d>,
    site: &Site<'d>,
    version: Node<'d>,
    replacement: Option<&str>,
) -> Remedy {
    let Some(object) = version.parent() else {
        return Remedy::None;
    };
    let kind = object.text_at("kind");
    let (mut earlier, mut later) = version.neighbours();
    let is_repeated = |entry: Node<'_>| entry.key() == version.key();
    let is_conditional = version.document.has_action(version.range(), true)
        || earlier.any(is_repeated)
        || later.any(is_repeated);
    if is_live(object) {
        return Remedy::Manual(advice::LIVE);
    } else if is_conditional && version.document.is_in_template() {
        return Remedy::Manual(advice::TEMPLATE);
    } else if is_conditional || !version.is_parsed() || kind.is_empty() {
        return Remedy::None;
    }
    let (old, Some(new)) = (version.text(), replacement) else {
        let is_half_migrated = site.name.kind == NameKind::Field && kind == "Ingress";
        return if is_half_migrated {
            ingress::convert(editor, object)
        } else {
            Remedy::None
        };
    };
    editor.set(version, new);
    if object.get("metadata").is_none() && object.get("name").is_some() {
        return Remedy::Decision(advice::REFERENCE);
    }
    let items = match kind.strip_suffix("List") {
        // An item that gives its own version is a use of its own.
        Some(kind) => (
            kind,
            object
                .all_at("items")
                .into_iter()
                .filter(|item| item.get("apiVersion").is_none())
                .collect(),
        ),
        None => (kind, vec![object]),
    };
    let remedies: Vec<Remedy> = items
        .1
        .into_iter()
        .map(|item| restructure(editor, item, items.0, [old, new]))
        .collect();
    remedies
        .into_iter()
        .max_by_key(|remedy| {
            (
                *remedy != Remedy::Safe,
                !matches!(remedy, Remedy::Safe | Remedy::Decision(_)),
            )
        })
        .unwrap_or(Remedy::Safe)
}

fn is_live(object: Node<'_>) -> bool {
    object.get("metadata").is_some_and(|metadata| {
        LIVE_KEYS.iter().any(|key| {
            !metadata.text_at(key).is_empty()
                || metadata
                    .get(key)
                    .is_some_and(|entry| entry.children().len() > 0)
        })
    })
}

fn restructure<'d>(
    editor: &mut Editor<'d>,
    object: Node<'d>,
    kind: &str,
    [old, new]: [&str; 2],
) -> Remedy {
    let body = object.get("spec").or(object.get("webhooks"));
    if !UNCHANGED_KINDS.contains(&kind)
        && old != "autoscaling/v2beta2"
        && body.is_some_and(Node::may_gain_entries)
    {
        return Remedy::Manual(advice::TEMPLATE);
    }
    match kind {
        "Deployment" | "DaemonSet" | "ReplicaSet" | "StatefulSet" => {
            workload::convert(editor, object, kind, old)
        }
        "Ingress" if new.ends_with("/v1") => ingress::convert(editor, object),
        "HorizontalPodAutoscaler" if old.ends_with("v2beta1") => {
            autoscaler::convert(editor, object)
        }
        "CustomResourceDefinition" => custom_resource::convert(editor, object),
        "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => {
            webhooks(editor, object)
        }
        "PodDisruptionBudget" => budget(object),
        "EndpointSlice" if old.contains("beta") => endpoint_slice(editor, object),
        "PriorityLevelConfiguration" => priority_level(editor, object, new),
        "CertificateSigningRequest" => signing_request(editor, object),
        "SubjectAccessReview" | "LocalSubjectAccessReview" => {
            body.into_iter()
                .for_each(|spec| editor.rename(spec, "group", "groups"));
            Remedy::Safe
        }
        "Event"
            if [
                "eventTime",
                "reportingController",
                "reportingInstance",
                "action",
            ]
            .iter()
            .any(|key| object.get(key).is_none()) =>
        {
            Remedy::Manual(advice::BY_HAND)
        }
        _ if old.starts_with("kubeadm") => Remedy::None,
        _ if old.starts_with("audit.") => Remedy::Safe,
        _ if old.contains(".config.")
            || apis::refused_fields(new, kind).any(|path| !object.all_at(path).is_empty()) =>
        {
            Remedy::Manual(advice::BY_HAND)
        }
        "RuntimeClass" if object.get("handler").is_none() => Remedy::Manual(advice::BY_HAND),
        _ if old.contains("alpha") => Remedy::Decision(advice::FROM_ALPHA),
        _ => Remedy::Safe,
    }
}

fn budget(object: Node<'_>) -> Remedy {
    let chooses_nothing = |selector: Node<'_>| {
        selector.is_mapping() && selector.children().all(|part| part.children().len() == 0)
    };
    if object.at("spec.selector").is_some_and(chooses_nothing) {
        Remedy::Decision(advice::EMPTY_SELECTOR)
    } else {
        Remedy::Safe
    }
}

fn webhooks<'d>(editor: &mut Editor<'d>, object: Node<'d>) -> Remedy {
    let hooks = object.all_at("webhooks");
    let mut remedy = Remedy::Safe;
    for (at, &hook) in hooks.iter().enumerate() {
        if hooks[..at]
            .iter()
            .any(|other| other.text_at("name") == hook.text_at("name"))
        {
            return Remedy::Manual(advice::BY_HAND);
        }
        if !matches!(hook.text_at("sideEffects"), "None" | "NoneOnDryRun") {
            hook.get("sideEffects")
                .into_iter()
                .for_each(|declared| editor.set(declared, "None"));
            remedy = Remedy::Decision(advice::SIDE_EFFECTS);
        }
        let defaults = vec![
            (
                "admissionReviewVersions",
                List(vec![Fragment::String("v1beta1")]),
            ),
            ("sideEffects", Fragment::String("None")),
            ("failurePolicy", Fragment::String("Ignore")),
            ("matchPolicy", Fragment::String("Exact")),
            ("timeoutSeconds", Literal("30")),
        ];
        editor.fill(hook, "", defaults);
    }
    remedy
}

fn endpoint_slice<'d>(editor: &mut Editor<'d>, object: Node<'d>) -> Remedy {
    let mut remedy = if object.text_at("addressType") == "IP" {
        Remedy::Manual(advice::BY_HAND)
    } else {
        Remedy::Safe
    };
    for endpoint in object.all_at("endpoints") {
        let Some(topology) = endpoint.get("topology") else {
            continue;
        };
        let mut entries = Vec::new();
        for label in topology.children() {
            match (label.key(), endpoint.get("nodeName")) {
                ("kubernetes.io/hostname", None) => entries.push(("nodeName", Move(label))),
                ("kubernetes.io/hostname", Some(node)) if node.text() == label.text() => {}
                ("topology.kubernetes.io/zone", _) => entries.push(("zone", Move(label))),
                _ if remedy == Remedy::Safe => remedy = Remedy::Decision(advice::TOPOLOGY),
                _ => {}
            }
        }
        if entries.is_empty() {
            editor.remove(topology)
        } else {
            editor.replace(&[topology], entries)
        }
    }
    remedy
}

/// Before `v1`, no shares meant the default. In `v1` it means none.
fn priority_level<'d>(editor: &mut Editor<'d>, object: Node<'d>, new: &str) -> Remedy {
    let Some(limited) = object
        .at("spec.limited")
        .filter(|_| !new.ends_with("v1beta1") && !new.ends_with("v1beta2"))
    else {
        return Remedy::Safe;
    };
    editor.rename(
        limited,
        "assuredConcurrencyShares",
        "nominalConcurrencyShares",
    );
    let shares = limited
        .get("assuredConcurrencyShares")
        .or(limited.get("nominalConcurrencyShares"));
    let keeps_zero = object.at("metadata.annotations").is_some_and(|all| {
        all.children()
            .any(|entry| entry.key().ends_with("preserve-zero-concurrency-shares"))
    });
    shares
        .filter(|shares| shares.text() == "0" && !keeps_zero)
        .into_iter()
        .for_each(|shares| editor.set(shares, "30"));
    Remedy::Safe
}

fn signing_request<'d>(editor: &mut Editor<'d>, object: Node<'d>) -> Remedy {
    let Some(spec) = object
        .get("spec")
        .filter(|spec| !spec.text_at("signerName").ends_with("legacy-unknown"))
    else {
        return Remedy::Manual(advice::BY_HAND);
    };
    let usages = List(
        ["digital signature", "key encipherment"]
            .map(Fragment::String)
            .into(),
    );
    editor.fill(
        spec,
        "",
        vec![
            (
                "signerName",
                Fragment::String("kubernetes.io/kube-apiserver-client"),
            ),
            ("usages", usages),
        ],
    );
    if spec.get("signerName").is_some() {
        Remedy::Safe
    } else {
        Remedy::Decision(advice::SIGNER)
    }
}
