//! Asks OSV.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::exchange::{Ask, Replies, Stop, segment};
use crate::import::osv::{Page, Vulnerability};
use crate::model::{
    Database, Ecosystem, FetchError, Inquiry, Order, Package, Reach, Record, Update, Version,
};

const OSV: &str = "https://api.osv.dev/v1";
/// Stops a service that never runs out of pages.
const MOST_PAGES: usize = 50;

/// A project whose advisories are wanted.
#[derive(Clone, Debug)]
pub struct Subject {
    pub key: String,
    pub title: String,
    pub package: Option<Package>,
}

#[derive(Deserialize)]
struct Published {
    #[serde(default)]
    versions: Vec<PublishedVersion>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PublishedVersion {
    version_key: VersionKey,
}

#[derive(Deserialize)]
struct VersionKey {
    system: String,
    name: String,
}

/// `found` keeps the records that came before a failure, but then has no inquiry.
pub fn of_project(subject: &Subject, replies: &Replies, found: &mut Database) -> Result<(), Stop> {
    let packages = match &subject.package {
        Some(package) => vec![package.clone()],
        None => published_by(subject, replies)?,
    };
    for package in &packages {
        all_of(package, replies, found)?;
    }
    let inquiry = |package: Package| Inquiry {
        package,
        project: Some(subject.key.clone()),
        reach: Reach::AllVersions,
    };
    found.inquiries.extend(packages.into_iter().map(inquiry));
    Ok(())
}

/// One batch names the packages and gives ids; each record is then asked for once.
pub fn of_updates(updates: &[Update], replies: &Replies, found: &mut Database) -> Result<(), Stop> {
    let ends = |update: &Update| -> Vec<Version> {
        update.start().into_iter().chain(update.target()).collect()
    };
    let asked: Vec<(&Package, Version)> = updates
        .iter()
        .flat_map(|update| {
            ends(update)
                .into_iter()
                .map(|version| (&update.package, version))
        })
        .collect();
    let queries: Vec<Value> = asked
        .iter()
        .map(|(package, version)| json!({ "package": named(package), "version": version }))
        .collect();
    let ask = Ask {
        url: format!("{OSV}/querybatch"),
        body: Some(json!({ "queries": queries }).to_string()),
    };
    let batch: Value = replies.json(&ask)?;
    let results = batch["results"]
        .as_array()
        .filter(|results| results.len() == asked.len() && results.iter().all(is_result))
        .ok_or(Stop::Failed(ask.failure(FetchError::BadReply)))?;
    let ids = results
        .iter()
        .filter_map(|result| result["vulns"].as_array())
        .flatten()
        .filter_map(|vulnerability| vulnerability["id"].as_str());
    let asks: Vec<Ask> = BTreeSet::from_iter(ids)
        .into_iter()
        .map(|id| Ask::get(format!("{OSV}/vulns/{}", segment(id))))
        .collect();
    if !asks.iter().all(|ask| replies.has(ask)) {
        return Err(Stop::Needs(asks));
    }
    let records: Vec<Result<Vulnerability, Stop>> =
        asks.iter().map(|ask| replies.json(ask)).collect();
    let is_asked = |record: &Record| asked.iter().any(|(package, _)| **package == record.package);
    found.records.extend(
        records
            .iter()
            .flatten()
            .flat_map(Vulnerability::records)
            .filter(is_asked),
    );
    records
        .into_iter()
        .try_for_each(|record| record.map(drop))?;
    for ((package, _), _) in asked.iter().zip(results).filter(|(_, result)| {
        result["next_page_token"]
            .as_str()
            .is_some_and(|token| !token.is_empty())
    }) {
        all_of(package, replies, found)?;
    }
    found.inquiries.extend(updates.iter().map(|update| Inquiry {
        package: update.package.clone(),
        project: None,
        reach: Reach::Versions(ends(update)),
    }));
    Ok(())
}

/// An error object in a result's place has no list of records either, and must not pass for "none".
fn is_result(result: &Value) -> bool {
    result
        .as_object()
        .is_some_and(|fields| match fields.get("vulns") {
            Some(list) => list
                .as_array()
                .is_some_and(|list| list.iter().all(|record| record["id"].is_string())),
            None => fields.keys().all(|key| key == "next_page_token"),
        })
}

fn named(package: &Package) -> Value {
    json!({ "name": package.name, "ecosystem": package.ecosystem.osv_name() })
}

fn all_of(package: &Package, replies: &Replies, found: &mut Database) -> Result<(), Stop> {
    let mut query = json!({ "package": named(package) });
    let ask = |query: &Value| Ask {
        url: format!("{OSV}/query"),
        body: Some(query.to_string()),
    };
    for _ in 0..MOST_PAGES {
        let page: Page = replies.json(&ask(&query))?;
        if !page.is_answer() {
            break;
        }
        found.records.extend(
            page.vulns
                .iter()
                .flatten()
                .flat_map(Vulnerability::records)
                .filter(|record| record.package == *package),
        );
        match page.next_page_token.filter(|token| !token.is_empty()) {
            Some(token) => query["page_token"] = token.into(),
            None => return Ok(()),
        }
    }
    Err(Stop::Failed(ask(&query).failure(FetchError::BadReply)))
}

/// Anyone can publish a package that points to a repository, so only one that is named like the project counts.
fn published_by(subject: &Subject, replies: &Replies) -> Result<Vec<Package>, Stop> {
    let repository = subject.key.split(' ').next().unwrap_or_default();
    let ask = Ask::get(format!(
        "https://api.deps.dev/v3/projects/{}:packageversions",
        segment(repository)
    ));
    let published: Published = replies.json(&ask)?;
    let is_own = |package: &Package| match package.ecosystem {
        Ecosystem::Go => package
            .unversioned_name()
            .eq_ignore_ascii_case(&subject.key),
        Ecosystem::Other => false,
        _ => [
            Some(subject.title.as_str()),
            subject.title.rsplit('/').next(),
        ]
        .iter()
        .flatten()
        .any(|name| name.eq_ignore_ascii_case(&package.name)),
    };
    let keys = published
        .versions
        .into_iter()
        .map(|version| version.version_key);
    let mut packages: Vec<Package> = keys
        .map(|key| Package::new(Ecosystem::named(&key.system), &key.name))
        .filter(is_own)
        .collect();
    packages.order();
    packages.dedup();
    // Go's proxy takes any repository for a module.
    if packages
        .iter()
        .any(|package| package.ecosystem != Ecosystem::Go)
    {
        packages.retain(|package| package.ecosystem != Ecosystem::Go);
    }
    if packages.is_empty() {
        Err(Stop::Failed(ask.failure(FetchError::NotFound)))
    } else {
        Ok(packages)
    }
}
