//! Which kinds each API server serves, and which fields of an old version a newer one refuses.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::history::{ACCEPTED, GONE, OLDEST, Table, minor, rows};
use crate::programs::Release;

const APIS: &str = include_str!("reference/apis.tsv");
const DEEPEST_FIELD: usize = 7;

/// A kind and its `apiVersion`.
type Api = (String, String);

fn api_of(extension: &Value) -> Option<Api> {
    let part = |key: &str| extension[key].as_str().filter(|part| !part.is_empty());
    Some((
        part("kind")?.into(),
        format!("{}/{}", part("group")?, part("version")?),
    ))
}

fn served(specification: &Value) -> BTreeSet<Api> {
    let paths = specification["paths"].as_object().into_iter().flatten();
    let collections = paths.filter(|(path, _)| !path.contains("{name}"));
    collections
        .filter_map(|(_, path)| api_of(&path["post"]["x-kubernetes-group-version-kind"]))
        .collect()
}

fn is_stable(api_version: &str) -> bool {
    !api_version.contains("alpha") && !api_version.contains("beta")
}

fn major(api_version: &str) -> Option<char> {
    api_version.rsplit_once("/v")?.1.chars().next()
}

/// A stable version is in the table only as the replacement of another.
pub fn add_served(releases: &[Release], specifications: &[Value], table: &mut Table) {
    let lists: Vec<BTreeSet<Api>> = specifications.iter().map(served).collect();
    let all: BTreeSet<&Api> = lists.iter().flatten().collect();
    let has_unstable = |kind: &str| {
        all.iter().any(|api| api.0 == kind && !is_stable(&api.1))
            || rows(APIS).any(|row| row[1] == kind)
    };
    for api in all.iter().filter(|api| has_unstable(&api.0)) {
        for (release, list) in releases.iter().zip(&lists) {
            table.of("api", &api.0, &api.1).see(
                release.minor,
                if list.contains(api) { ACCEPTED } else { GONE },
                "program",
            );
        }
    }
}

/// `kubernetes/api` says when a version is deprecated, and when it is due to go.
pub fn add_reference(table: &mut Table) {
    for row in rows(APIS) {
        let (deprecated, Some(removed)) = (minor(row[2]), minor(row[3])) else {
            continue;
        };
        let history = table.of("api", row[1], row[0]);
        let is_unseen = history.0.values().all(|(state, _)| state == GONE);
        if is_unseen {
            history.0.clear();
            history.see(
                deprecated.unwrap_or(removed).saturating_sub(3),
                ACCEPTED,
                "reference",
            );
        }
        // A server can be told to serve a version for a while after it has stopped doing so by itself.
        history
            .0
            .retain(|at, (state, _)| *at < removed || state == GONE);
        if let Some(deprecated) = deprecated.filter(|&at| {
            at < removed
                && (at <= OLDEST
                    || history.before(at + 1) != Some(GONE)
                    || history.after(at) == Some(ACCEPTED))
        }) {
            history.deprecate(deprecated, "reference");
        }
        history.see_start(removed, GONE, "reference");
    }
    // A version is deprecated only once its replacement is there.
    for row in rows(APIS).filter(|row| !row[4].is_empty()) {
        let Some(at) = minor(row[2]) else { continue };
        let history = table.of("api", row[1], row[4]);
        if history.after(at).is_none_or(|state| state != GONE)
            && (is_stable(row[4]) || !history.0.is_empty())
            && (at <= OLDEST || row[0].contains("beta"))
        {
            history.see_start(at, ACCEPTED, "reference");
        }
    }
}

/// The paths of a schema's fields, apart from those that every kind has.
fn fields(specification: &Value, schema: &Value, path: &str, found: &mut BTreeSet<String>) {
    if let Some(name) = schema["$ref"]
        .as_str()
        .and_then(|name| name.rsplit('/').next())
    {
        let is_shared = name.starts_with("io.k8s.api.core.")
            || name.starts_with("io.k8s.apimachinery.")
            || name.ends_with("JSONSchemaProps");
        if !is_shared {
            fields(
                specification,
                &specification["definitions"][name],
                path,
                found,
            );
        }
    } else if !schema["items"].is_null() {
        fields(specification, &schema["items"], path, found);
    } else if path.matches('.').count() < DEEPEST_FIELD {
        for (key, field) in schema["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| *key != "status")
        {
            let path = format!("{path}.{key}");
            fields(specification, field, &path, found);
            found.insert(path);
        }
    }
}

/// For each version, the outermost fields that an earlier version of the kind had and it lacks.
pub fn refused_fields(specifications: &[Value]) -> String {
    let mut by_api: BTreeMap<Api, (usize, BTreeSet<String>)> = BTreeMap::new();
    for (age, specification) in specifications.iter().enumerate() {
        let served = served(specification);
        for schema in specification["definitions"]
            .as_object()
            .into_iter()
            .flat_map(|all| all.values())
        {
            if let Some(api) = api_of(&schema["x-kubernetes-group-version-kind"][0])
                .filter(|api| served.contains(api))
            {
                let (last_seen, found) = by_api.entry(api).or_default();
                *last_seen = age;
                fields(specification, schema, "", found);
            }
        }
    }
    let mut text = "# Written by ./run facts\nkind\tapiVersion\tfield\n".to_owned();
    // No server publishes the schema of a configuration file.
    for row in rows(include_str!("config-fields.tsv")) {
        text += &format!("{}\n", row[..3].join("\t"));
    }
    for ((kind, api_version), (last_seen, own)) in
        by_api.iter().filter(|(api, _)| !api.1.contains("alpha"))
    {
        let earlier = by_api.iter().filter(|(api, (seen, _))| {
            let is_older = seen < last_seen || (seen == last_seen && is_stable(api_version));
            api.0 == *kind
                && is_older
                && api.1.contains("beta")
                && major(&api.1) == major(api_version)
        });
        let lacking: BTreeSet<&String> = earlier
            .flat_map(|(_, (_, fields))| fields.difference(own))
            .collect();
        for path in lacking.iter().filter(|path| {
            path.rsplit_once('.')
                .is_some_and(|(outer, _)| outer.is_empty() || own.contains(outer))
        }) {
            text += &format!("{kind}\t{api_version}\t{}\n", &path[1..]);
        }
    }
    text
}
