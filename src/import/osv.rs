//! Imports records in the OSV format: one, a list, or a reply of the query API.

use serde::Deserialize;
use serde_json::Value;

use super::input::{File, Input};
use super::json;
use crate::model::{
    Database, Ecosystem, Exposure, Inquiry, Order, Package, Reach, Record, Refusal, Span, SpanEnd,
    Version, head,
};

const LONGEST_TITLE: usize = 200;
const MOST_REPOSITORIES: usize = 8;

#[derive(Deserialize)]
pub struct Vulnerability {
    id: String,
    aliases: Option<Vec<String>>,
    summary: Option<String>,
    details: Option<String>,
    withdrawn: Option<String>,
    severity: Option<Vec<Rating>>,
    affected: Option<Vec<Affected>>,
    references: Option<Vec<Reference>>,
    #[serde(default)]
    database_specific: Value,
}

/// No records is `{}`, so only an unknown field tells an error object from that answer.
#[derive(Deserialize)]
pub struct Page {
    pub vulns: Option<Vec<Vulnerability>>,
    pub next_page_token: Option<String>,
    #[serde(flatten)]
    others: serde_json::Map<String, Value>,
}

impl Page {
    pub fn is_answer(&self) -> bool {
        self.vulns.is_some() || self.others.is_empty()
    }
}

#[derive(Deserialize)]
struct Rating {
    score: String,
}

#[derive(Deserialize)]
struct Reference {
    url: String,
}

#[derive(Deserialize)]
struct Affected {
    package: Option<Named>,
    ranges: Option<Vec<Range>>,
    versions: Option<Vec<String>>,
    #[serde(default)]
    database_specific: Value,
}

#[derive(Deserialize)]
struct Named {
    name: String,
    ecosystem: String,
}

#[derive(Deserialize)]
struct Range {
    #[serde(rename = "type")]
    kind: String,
    repo: Option<String>,
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct Event {
    introduced: Option<String>,
    fixed: Option<String>,
    last_affected: Option<String>,
}

pub fn recognises(file: &File<'_>) -> bool {
    json::has_keys(file, &["id", "modified", "affected"])
}

pub fn read(file: File<'_>) -> Result<Input, Refusal> {
    let vulnerabilities = if file.text.trim_start().starts_with('[') {
        json::parse(&file.text)?
    } else if json::has_keys(&file, &["vulns"]) {
        json::parse::<Page>(&file.text)?.vulns.unwrap_or_default()
    } else {
        vec![json::parse(&file.text)?]
    };
    let records: Vec<Record> = vulnerabilities
        .iter()
        .flat_map(Vulnerability::records)
        .collect();
    let inquiry = |record: &Record| Inquiry {
        package: record.package.clone(),
        project: None,
        reach: Reach::GivenRecords,
    };
    let mut inquiries: Vec<Inquiry> = records.iter().map(inquiry).collect();
    inquiries.dedup();
    Ok(Input::Advisories(Database { records, inquiries }))
}

impl Vulnerability {
    /// One for each package; none if it was withdrawn.
    pub fn records(&self) -> Vec<Record> {
        let mut records: Vec<Record> = Vec::new();
        for record in self
            .affected
            .iter()
            .flatten()
            .filter(|_| self.withdrawn.is_none())
            .filter_map(|affected| self.record(affected))
        {
            // GitHub gives each branch of one package an entry of its own.
            match records
                .last_mut()
                .filter(|last| last.package == record.package)
            {
                Some(last) => {
                    last.spans.extend(record.spans);
                    last.versions.extend(record.versions);
                    last.is_exhaustive &= record.is_exhaustive;
                }
                None => records.push(record),
            }
        }
        records
    }

    fn record(&self, affected: &Affected) -> Option<Record> {
        let ranges = affected.ranges.as_deref().unwrap_or_default();
        let package = match &affected.package {
            Some(named) => Package::new(Ecosystem::named(&named.ecosystem), &named.name),
            None => Package::new(
                Ecosystem::Other,
                &ranges
                    .iter()
                    .find_map(|range| repository_key(range.repo.as_deref()?))?,
            ),
        };
        let parse = match package.ecosystem {
            Ecosystem::Other => Version::parse_any,
            _ => Version::parse_without_build,
        };
        let spans: Vec<Option<Vec<Span>>> = ranges
            .iter()
            .filter(|range| range.kind != "GIT")
            .map(|range| spans(&range.events, parse))
            .collect();
        let is_in_spans = !spans.is_empty() && spans.iter().all(Option::is_some);
        let listed = affected
            .versions
            .iter()
            .flatten()
            .filter_map(|version| parse(version));
        let mut record = Record {
            id: self.id.clone(),
            aliases: self.aliases.clone().unwrap_or_default(),
            title: self.title(),
            severity: self.severity(),
            repositories: self.repositories(),
            is_exhaustive: is_in_spans || (ranges.is_empty() && listed.clone().next().is_some()),
            is_notice: [&self.database_specific, &affected.database_specific]
                .iter()
                .any(|specific| specific["informational"].is_string())
                && !self
                    .aliases
                    .iter()
                    .flatten()
                    .any(|id| id.starts_with("CVE-")),
            spans: spans.into_iter().flatten().flatten().collect(),
            versions: Vec::new(),
            package,
        };
        record.versions = listed
            .filter(|version| record.exposure(version) != Exposure::Affected)
            .collect();
        Some(record)
    }

    fn title(&self) -> String {
        let text = self
            .summary
            .as_deref()
            .or(self.details.as_deref())
            .unwrap_or_default();
        head(text.lines().next().unwrap_or_default(), LONGEST_TITLE).into()
    }

    fn severity(&self) -> Option<String> {
        let scored = self
            .severity
            .iter()
            .flatten()
            .find_map(|rating| rating.score.parse::<cvss::v3::Vector>().ok());
        match scored.map(|base| base.score()) {
            Some(score) => {
                let tenths = (score.value() * 10.0).round() as u32;
                Some(format!(
                    "{} ({}.{})",
                    capitalised(score.severity().as_str()),
                    tenths / 10,
                    tenths % 10
                ))
            }
            None => self
                .database_specific
                .get("severity")?
                .as_str()
                .map(capitalised),
        }
    }

    fn repositories(&self) -> Vec<String> {
        let mut keys: Vec<String> = self
            .references
            .iter()
            .flatten()
            .filter_map(|reference| repository_key(&reference.url))
            .collect();
        keys.order();
        keys.dedup();
        keys.truncate(MOST_REPOSITORIES);
        keys
    }
}

/// Events may come in any order. `None` if one of their versions cannot be read.
fn spans(events: &[Event], parse: fn(&str) -> Option<Version>) -> Option<Vec<Span>> {
    let mut starts: Vec<Option<Version>> = Vec::new();
    let mut ends = Vec::new();
    for event in events {
        match (
            event.introduced.as_deref(),
            &event.fixed,
            &event.last_affected,
        ) {
            (Some("0"), ..) => starts.push(None),
            (Some(first), ..) => starts.push(Some(parse(first)?)),
            (_, Some(fix), _) => ends.push((parse(fix)?, true)),
            (_, _, Some(last)) => ends.push((parse(last)?, false)),
            _ => {}
        }
    }
    ends.order();
    let span = |introduced: Option<Version>| {
        let after = ends.partition_point(|(end, is_fix)| {
            introduced
                .as_ref()
                .is_some_and(|first| end < first || (end == first && *is_fix))
        });
        let end = match ends.get(after).cloned() {
            Some((fix, true)) => SpanEnd::Fixed(fix),
            Some((last, false)) => SpanEnd::LastAffected(last),
            None => SpanEnd::Open,
        };
        Span { introduced, end }
    };
    Some(starts.into_iter().map(span).collect())
}

fn repository_key(url: &str) -> Option<String> {
    let mut parts = url
        .strip_prefix("https://github.com/")?
        .split(['/', '#', '?']);
    let owner = parts
        .next()
        .filter(|owner| !matches!(*owner, "advisories" | "rustsec" | "RustSec" | "pypa"))?;
    Some(
        format!(
            "github.com/{owner}/{}",
            parts.next()?.trim_end_matches(".git")
        )
        .to_lowercase(),
    )
}

fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at_checked(1).unwrap_or_default();
    first.to_uppercase() + &head(rest, 40).to_lowercase()
}
