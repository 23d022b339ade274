//! JSON export, format 1. Fields may be added; none is ever renamed or removed.

use std::io::{self, Write};

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use super::json_own::{self, Api, Mine, OwnThing};
use super::options::ExportOptions;
use super::printable::JsonEscaper;
use crate::catalog::{Catalog, CatalogRelease, Flag, Member};
use crate::model::{ChangeId, Date, Dependency, LabelKind, Marks, Order, Version};
use crate::present::answer::Answer;
use crate::present::assessment::Assessment;
use crate::present::section::Section;
use crate::present::summary::Summary;
use crate::richtext;
use crate::upgrade::{
    Consulted, Coverage, Dependencies, Fix, Outcome, Placed, Report, Reviewed, Verdict,
};

#[derive(Serialize)]
struct Export<'a> {
    format: u8,
    releases: Vec<Release<'a>>,
    changes: Changes<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    upgrade: Option<Upgrade<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    answers: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    updates: Option<Vec<Update<'a>>>,
}

#[derive(Serialize)]
struct Update<'a> {
    ecosystem: &'static str,
    name: &'a str,
    from: Option<&'a str>,
    to: Option<&'a str>,
    direct: Option<bool>,
    major: bool,
    notes: &'static str,
    missing: &'a [Version],
    breaking: Vec<String>,
    advisory_database: bool,
    advisories: Vec<Advisory>,
}

#[derive(Serialize)]
struct Release<'a> {
    version: &'a str,
    date: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date_as_typed: Option<&'a str>,
    source: &'a str,
    project: &'a str,
    yanked: bool,
}

/// Each is made as it is written.
struct Changes<'a> {
    catalog: &'a Catalog,
    listed: Vec<ChangeId>,
    /// Whether each task is done.
    tasks: HashMap<ChangeId, bool>,
    shows_findings: bool,
}

#[derive(Serialize)]
struct Change<'a> {
    id: String,
    text: String,
    markdown: &'a str,
    project: &'a str,
    heading: &'a str,
    kinds: Vec<&'a str>,
    kind_inferred: bool,
    sigs: Vec<&'a str>,
    components: Vec<&'a str>,
    cves: Vec<&'a str>,
    action_required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    done: Option<bool>,
    entries: Vec<Entry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mine: Option<Vec<Mine<'a>>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    release: Option<&'a str>,
    prs: Vec<u32>,
    authors: Vec<&'a str>,
    links: Vec<&'a str>,
    source: &'a str,
    line: usize,
}

#[derive(Serialize)]
struct Upgrade<'a> {
    from: &'a Version,
    to: &'a Version,
    complete: bool,
    advisory_database: bool,
    major: bool,
    narrowed: bool,
    fixed_cves: Vec<&'a str>,
    open_cves: Vec<&'a str>,
    reopened_cves: Vec<&'a str>,
    unknown_cves: Vec<&'a str>,
    missing: &'a [Version],
    warnings: Vec<String>,
    caveats: Vec<String>,
    dependencies: &'a [Dependency],
    advisories: Vec<Advisory>,
    already_had: Vec<Change<'a>>,
    not_in_target: Vec<Change<'a>>,
    closes_all: Option<&'a Version>,
    superseded: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apis: Option<Vec<Api<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    things: Option<Vec<OwnThing<'a>>>,
}

#[derive(Serialize)]
struct Advisory {
    id: String,
    title: String,
    severity: Option<String>,
    outcome: &'static str,
    explanation: String,
    aliases: Vec<String>,
    url: String,
    fixed_in: Option<Version>,
}

pub fn write(answer: &Answer<'_>, options: &ExportOptions, out: &mut dyn Write) -> io::Result<()> {
    let catalog = answer.catalog;
    let listed = answer
        .note_sections()
        .iter()
        .flat_map(Section::changes)
        .map(|placed| placed.change)
        .collect();
    let export = Export {
        format: 1,
        answers: answer.presence(),
        updates: answer.review().map(|review| {
            review
                .packages
                .iter()
                .map(|package| update(catalog, package))
                .collect()
        }),
        releases: catalog
            .releases
            .iter()
            .map(|own| release(catalog, own))
            .collect(),
        changes: Changes {
            catalog,
            listed,
            tasks: tasks(answer, options),
            shows_findings: answer.shows_findings() && catalog.own.is_some(),
        },
        upgrade: answer
            .report()
            .zip(answer.summary())
            .map(|(report, summary)| upgrade(answer, report, summary)),
    };
    serde_json::to_writer_pretty(JsonEscaper(&mut *out), &export)?;
    writeln!(out)
}

fn tasks(answer: &Answer<'_>, options: &ExportOptions) -> HashMap<ChangeId, bool> {
    let is_done = |change: ChangeId| {
        answer
            .catalog
            .stable_ids(change)
            .any(|id| options.ticks.contains(&id))
    };
    answer
        .report()
        .into_iter()
        .flat_map(Report::tasks)
        .chain(
            answer
                .shown_review()
                .into_iter()
                .flat_map(|review| &review.packages)
                .flat_map(|package| &package.tasks),
        )
        .map(|task| (task.change, is_done(task.change)))
        .collect()
}

impl Serialize for Changes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.listed.iter().map(|&id| {
            Change {
                done: self.tasks.get(&id).copied(),
                mine: self
                    .shows_findings
                    .then(|| json_own::mine(self.catalog, id)),
                ..change(self.catalog, id)
            }
        }))
    }
}

fn release<'a>(catalog: &'a Catalog, release: &'a CatalogRelease) -> Release<'a> {
    Release {
        version: release.version.as_str(),
        date: release.day(),
        date_as_typed: release
            .date
            .as_ref()
            .filter(|date| date.day().is_none())
            .map(Date::as_str),
        source: &catalog.file_names[release.source],
        project: &catalog.projects[release.project].title,
        yanked: release.yanked,
    }
}

fn change(catalog: &Catalog, change: ChangeId) -> Change<'_> {
    let (source, wording) = catalog.wording(change);
    let facets = &catalog.facets;
    Change {
        id: catalog
            .stable_ids(change)
            .next()
            .map(|id| id.to_string())
            .unwrap_or_default(),
        text: richtext::plain(source.markdown(wording)).text.trim().into(),
        markdown: source.markdown(wording),
        project: &catalog.projects[catalog.project_of(change)].title,
        heading: source.heading(wording),
        kinds: facets.kinds.names(change).collect(),
        kind_inferred: catalog.changes[change].marks.contains(Marks::KIND_INFERRED),
        sigs: facets.sigs.sorted_names(change),
        components: facets.components.sorted_names(change),
        cves: facets.cves.sorted_names(change),
        action_required: catalog.has_flag(change, Flag::ActionRequired),
        done: None,
        mine: None,
        entries: catalog
            .members(change)
            .iter()
            .map(|member| entry(catalog, member))
            .collect(),
    }
}

fn entry<'a>(catalog: &'a Catalog, member: &Member) -> Entry<'a> {
    let (source, entry) = catalog.entry(member);
    Entry {
        release: member
            .release
            .map(|release| catalog.version(release).as_str()),
        prs: source.prs(entry).map(|(number, _)| number).collect(),
        authors: source.values(entry, LabelKind::Author).collect(),
        links: source
            .citations(entry)
            .map(|(_, url)| url)
            .filter(|url| !url.is_empty())
            .collect(),
        source: &catalog.file_names[member.source],
        line: entry.lines.first,
    }
}

fn upgrade<'a>(answer: &'a Answer<'_>, report: &'a Report, summary: Summary) -> Upgrade<'a> {
    let catalog = answer.catalog;
    let changes = |placed: &[Placed]| {
        placed
            .iter()
            .map(|placed| change(catalog, placed.change))
            .collect()
    };
    let mut verdicts: Vec<&Verdict> = report.security.verdicts.iter().collect();
    verdicts.order_by_key(|verdict| (verdict.outcome, &verdict.id));
    let ids = |fits: fn(Outcome) -> bool| {
        verdicts
            .iter()
            .filter(|verdict| fits(verdict.outcome))
            .map(|verdict| verdict.id.as_str())
            .collect()
    };
    Upgrade {
        from: &report.from,
        to: &report.to,
        complete: report.gaps.is_complete(),
        advisory_database: report.security.consulted > Consulted::Nothing,
        closes_all: report
            .security
            .closing
            .as_ref()
            .map(|closing| &closing.version),
        superseded: report
            .superseded
            .iter()
            .filter_map(|placed| catalog.stable_ids(placed.change).next())
            .map(|id| id.to_string())
            .collect(),
        major: report.is_major,
        apis: report.things.as_ref().map(|_| json_own::apis(answer)),
        things: report.things.as_ref().map(|_| json_own::things(answer)),
        narrowed: report.is_narrowed,
        fixed_cves: ids(|outcome| outcome == Outcome::Fixed),
        open_cves: ids(Outcome::is_open),
        reopened_cves: ids(|outcome| outcome == Outcome::Reopened),
        unknown_cves: ids(|outcome| outcome == Outcome::Unknown),
        missing: &report.gaps.missing,
        warnings: summary.warnings,
        caveats: summary.caveats,
        advisories: report
            .security
            .verdicts
            .iter()
            .map(|verdict| advisory(verdict, [&report.from, &report.to]))
            .collect(),
        already_had: changes(&report.already_had),
        not_in_target: changes(&report.left_behind),
        dependencies: match &report.dependencies {
            Dependencies::Net { changes, .. } => &changes.modules,
            Dependencies::Single(_) => &[],
        },
    }
}

fn update<'a>(catalog: &Catalog, package: &'a Reviewed) -> Update<'a> {
    let update = &package.update;
    let target = update.target();
    let start = update.start().or(target.clone());
    let ends = start
        .as_ref()
        .zip(target.as_ref())
        .map(<[&Version; 2]>::from);
    Update {
        ecosystem: update.package.ecosystem.name(),
        name: &update.package.name,
        from: update.from.as_deref(),
        to: update.to.as_deref(),
        direct: update.is_direct,
        major: update.is_major(),
        notes: package.coverage.name(),
        missing: if let Coverage::Partial { missing } = &package.coverage {
            missing
        } else {
            &[]
        },
        breaking: package
            .tasks
            .iter()
            .filter_map(|task| catalog.stable_ids(task.change).next())
            .map(|id| id.to_string())
            .collect(),
        advisory_database: package.consulted > Consulted::Nothing,
        advisories: package
            .verdicts
            .iter()
            .filter_map(|verdict| Some(advisory(verdict, ends?)))
            .collect(),
    }
}

fn advisory(verdict: &Verdict, ends: [&Version; 2]) -> Advisory {
    let Assessment {
        id,
        title,
        severity,
        explanation,
        aliases,
        url,
        ..
    } = Assessment::of(verdict, ends);
    let outcome = match verdict.outcome {
        Outcome::Reopened => "reopened",
        Outcome::Open => "open",
        Outcome::Unknown => "unknown",
        Outcome::Fixed => "fixed",
    };
    Advisory {
        id,
        title,
        severity,
        outcome,
        explanation,
        aliases,
        url,
        fixed_in: match &verdict.fix {
            Fix::OnBranch(fix) | Fix::Later(fix) => Some(fix.clone()),
            Fix::Unlisted => None,
        },
    }
}
