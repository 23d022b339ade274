//! JSON export, format 1. Fields may be added; none is ever renamed or removed.

use std::io::{self, Write};

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use super::json_own::{self, Api, Mine, Thing};
use super::options::ExportOptions;
use super::printable::JsonEscaper;
use crate::catalog::{Catalog, CatalogRelease, Flag, Member};
use crate::model::{Cause, ChangeId, Date, Dependency, LabelKind, Marks, Order, Version};
use crate::present::answer::Answer;
use crate::present::assessment::Assessment;
use crate::present::section::Section;
use crate::present::unread;
use crate::richtext;
use crate::upgrade::{
    Consulted, Dependencies, Fix, NotesFound, Outcome, Placed, Report, Reviewed, Verdict,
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
    /// Only where there is no `upgrade` to hold it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unread: Vec<Unread<'a>>,
}

#[derive(Serialize)]
struct Unread<'a> {
    name: &'a str,
    cause: &'static str,
    /// Whether it makes the answer incomplete.
    matters: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<usize>,
    /// For a chart, the file that points at it and the command that renders it.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<&'a str>,
}

#[derive(Serialize)]
struct Update<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    lock: Option<&'a str>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    imports: Option<Vec<super::json_own::FileLine<'a>>>,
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
    answer: &'a Answer<'a>,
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
    /// Both are `None` in a review, where each package has its own.
    from: Option<&'a Version>,
    to: Option<&'a Version>,
    complete: bool,
    unread: Vec<Unread<'a>>,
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
    things: Option<Vec<Thing<'a>>>,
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
    let upgrade = upgrade(answer, options);
    let export = Export {
        format: 1,
        unread: if upgrade.is_some() {
            Vec::new()
        } else {
            unread(answer)
        },
        answers: answer.presence(),
        updates: answer.review().map(|review| {
            review
                .shown()
                .map(|package| update(catalog, package, answer.shows_findings()))
                .collect()
        }),
        releases: catalog
            .releases
            .iter()
            .map(|own| release(catalog, own))
            .collect(),
        changes: Changes {
            answer,
            listed,
            tasks: tasks(answer, options),
            shows_findings: answer.shows_findings() && catalog.own.is_some(),
        },
        upgrade,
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
        .reports()
        .flat_map(Report::tasks)
        .map(|task| (task.change, is_done(task.change)))
        .collect()
}

impl Serialize for Changes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.listed.iter().map(|&id| Change {
            done: self.tasks.get(&id).copied(),
            mine: self.shows_findings.then(|| json_own::mine(self.answer, id)),
            ..change(self.answer.catalog, id)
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

fn unread<'a>(answer: &'a Answer<'_>) -> Vec<Unread<'a>> {
    let entries = answer.unread().map(|unread| Unread {
        name: &unread.name,
        cause: unread::code(&unread.cause),
        matters: unread.matters(),
        count: if let Cause::Ignored { count } = unread.cause {
            Some(count)
        } else {
            None
        },
        file: if let Cause::Chart { file, .. } = &unread.cause {
            Some(file)
        } else {
            None
        },
        command: if let Cause::Chart { command, .. } = &unread.cause {
            Some(command)
        } else {
            None
        },
    });
    entries.collect()
}

/// A review has one too if it has findings or unread inputs to list. It then sums up all its packages.
fn upgrade<'a>(answer: &'a Answer<'_>, options: &ExportOptions) -> Option<Upgrade<'a>> {
    let (catalog, coverage, summary) = (answer.catalog, answer.coverage()?, answer.summary()?);
    let (report, unread) = (answer.report(), unread(answer));
    let has_own = answer.shows_findings() && catalog.own.is_some();
    if report.is_none() && unread.is_empty() && !has_own {
        return None;
    }
    let changes = |section: fn(&Report) -> &[Placed]| {
        answer
            .reports()
            .flat_map(section)
            .map(|placed| change(catalog, placed.change))
            .collect()
    };
    let mut verdicts: Vec<&Verdict> = answer
        .reports()
        .flat_map(|report| &report.security.verdicts)
        .collect();
    verdicts.order_by_key(|verdict| (verdict.outcome, &verdict.id));
    let ids = |fits: fn(Outcome) -> bool| {
        verdicts
            .iter()
            .filter(|verdict| fits(verdict.outcome))
            .map(|verdict| verdict.id.as_str())
            .collect()
    };
    let superseded = answer.reports().flat_map(|report| &report.superseded);
    Some(Upgrade {
        from: report.map(|report| &report.from),
        to: report.map(|report| &report.to),
        complete: answer.is_complete() && coverage.has_releases(),
        unread,
        advisory_database: coverage.advisories > Consulted::Nothing,
        closes_all: report.and_then(|report| Some(&report.security.closing.as_ref()?.version)),
        superseded: superseded
            .filter_map(|placed| catalog.stable_ids(placed.change).next())
            .map(|id| id.to_string())
            .collect(),
        major: answer.reports().any(|report| report.is_major),
        apis: has_own.then(|| json_own::apis(answer)),
        things: has_own.then(|| json_own::things(answer, &options.ticks)),
        narrowed: coverage.is_narrowed,
        fixed_cves: ids(|outcome| outcome == Outcome::Fixed),
        open_cves: ids(Outcome::is_open),
        reopened_cves: ids(|outcome| outcome == Outcome::Reopened),
        unknown_cves: ids(|outcome| outcome == Outcome::Unknown),
        missing: report.map_or(&[], |report| &report.gaps.missing),
        warnings: summary
            .warnings
            .iter()
            .chain(&summary.unread)
            .cloned()
            .collect(),
        caveats: summary.remarks().cloned().collect(),
        advisories: answer.reports().flat_map(advisories).collect(),
        already_had: changes(|report| &report.already_had),
        not_in_target: changes(|report| &report.left_behind),
        dependencies: match report.map(|report| &report.dependencies) {
            Some(Dependencies::Net { changes, .. }) => &changes.modules,
            _ => &[],
        },
    })
}

fn update<'a>(catalog: &Catalog, package: &'a Reviewed, shows_paths: bool) -> Update<'a> {
    let update = &package.update;
    Update {
        lock: update.lock.as_deref().filter(|_| shows_paths),
        imports: (shows_paths && catalog.own.is_some()).then(|| {
            package
                .imports
                .iter()
                .map(|import| super::json_own::FileLine::of(import, false))
                .collect()
        }),
        ecosystem: update.package.ecosystem.name(),
        name: &update.package.name,
        from: update.from.as_deref(),
        to: update.to.as_deref(),
        direct: update.is_direct,
        major: update.is_major(),
        notes: package.notes().name(),
        missing: if let NotesFound::Partial { missing } = package.notes() {
            missing
        } else {
            &[]
        },
        breaking: package
            .tasks()
            .filter_map(|task| catalog.stable_ids(task.change).next())
            .map(|id| id.to_string())
            .collect(),
        advisory_database: package.consulted() > Consulted::Nothing,
        advisories: package
            .report
            .as_deref()
            .into_iter()
            .flat_map(advisories)
            .collect(),
    }
}

fn advisories(report: &Report) -> impl Iterator<Item = Advisory> {
    report
        .security
        .verdicts
        .iter()
        .map(|verdict| advisory(verdict, [&report.from, &report.to]))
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
        Outcome::Notice => "notice",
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
