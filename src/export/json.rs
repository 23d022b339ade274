//! JSON export, format 1. Fields may be added; none is ever renamed or removed.

use serde::Serialize;

use crate::catalog::{Catalog, Flag, Member};
use crate::listing::{Placed, Plan};
use crate::model::{Date, LabelKind, Marks};
use crate::query::Matches;
use crate::richtext;
use crate::upgrade::{Outcome, Path};

#[derive(Serialize)]
struct Export<'a> {
    format: u8,
    releases: Vec<Release<'a>>,
    changes: Vec<Change<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    upgrade: Option<Upgrade<'a>>,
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
    entries: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    release: Option<&'a str>,
    prs: Vec<u32>,
    authors: Vec<&'a str>,
    links: Vec<&'a str>,
    source: &'a str,
    line: u32,
}

#[derive(Serialize)]
struct Upgrade<'a> {
    from: &'a str,
    to: &'a str,
    complete: bool,
    advisory_database: bool,
    major: bool,
    narrowed: bool,
    fixed_cves: Vec<&'a str>,
    open_cves: Vec<&'a str>,
    reopened_cves: Vec<&'a str>,
    unknown_cves: Vec<&'a str>,
    missing: Vec<&'a str>,
    warnings: Vec<&'a str>,
    caveats: &'a [String],
    dependencies: Vec<Dependency<'a>>,
}

#[derive(Serialize)]
struct Dependency<'a> {
    module: &'a str,
    from: Option<&'a str>,
    to: Option<&'a str>,
}

pub fn write(catalog: &Catalog, listed: &[Placed], matches: &Matches, plan: Option<&Plan>) -> String {
    let releases = catalog.releases.iter().map(|release| Release {
        version: release.version.as_str(),
        date: release.day(),
        date_as_typed: release.date.as_ref().filter(|date| date.day().is_none()).map(Date::as_str),
        source: &catalog.sources[release.source as usize].name,
        project: &catalog.projects[release.project as usize].title,
        yanked: release.yanked,
    });
    let export = Export {
        format: 1,
        releases: releases.collect(),
        changes: listed.iter().map(|placed| change(catalog, placed.change)).collect(),
        upgrade: matches.path().zip(plan).map(|(path, plan)| upgrade(path, plan)),
    };
    // Serialising fails only for maps with odd keys, and these types have no maps.
    serde_json::to_string_pretty(&export).unwrap_or_default() + "\n"
}

fn change(catalog: &Catalog, change: usize) -> Change<'_> {
    let ((source, wording), members, facets) = (catalog.wording(change), catalog.members(change), &catalog.facets);
    Change {
        id: catalog.ids(change).next().map(|id| format!("{id:012x}")).unwrap_or_default(),
        text: richtext::plain(source.markdown(wording)).text.trim().into(),
        markdown: source.markdown(wording),
        project: &catalog.projects[members[0].project as usize].title,
        heading: source.heading(wording),
        kinds: facets.kinds.names(change).collect(),
        kind_inferred: catalog.changes[change].marks.contains(Marks::KIND_INFERRED),
        sigs: facets.sigs.sorted_names(change),
        components: facets.components.sorted_names(change),
        cves: facets.cves.sorted_names(change),
        action_required: catalog.has_flag(change, Flag::ActionRequired),
        entries: members.iter().map(|member| entry(catalog, member)).collect(),
    }
}

fn entry<'a>(catalog: &'a Catalog, member: &Member) -> Entry<'a> {
    let (source, entry) = catalog.entry(member);
    Entry {
        release: member.release.map(|release| catalog.release(release).version.as_str()),
        prs: source.prs(entry).map(|(number, _)| number).collect(),
        authors: source.values(entry, LabelKind::Author).collect(),
        links: source.links(entry).map(|(_, url)| url).filter(|url| !url.is_empty()).collect(),
        source: &source.name,
        line: entry.lines.0,
    }
}

fn upgrade<'a>(path: &'a Path, plan: &'a Plan) -> Upgrade<'a> {
    let ids = |fits: fn(Outcome) -> bool| {
        plan.verdicts.iter().filter(|verdict| fits(verdict.outcome)).map(|verdict| verdict.id.as_str()).collect()
    };
    let dependencies = plan.dependencies.iter().map(|change| Dependency {
        module: &change.net.module,
        from: change.net.from.as_deref(),
        to: change.net.to.as_deref(),
    });
    Upgrade {
        from: path.from.as_str(),
        to: path.to.as_str(),
        complete: plan.gaps.is_complete(),
        advisory_database: false,
        major: path.from.is_major_step_to(&path.to),
        narrowed: plan.is_narrowed,
        caveats: &plan.caveats,
        fixed_cves: ids(|outcome| outcome == Outcome::Fixed),
        open_cves: ids(Outcome::is_open),
        reopened_cves: ids(|outcome| outcome == Outcome::Reopened),
        unknown_cves: ids(|outcome| outcome == Outcome::Unknown),
        missing: plan.gaps.missing.iter().map(|version| version.as_str()).collect(),
        warnings: plan.gaps.warnings.iter().map(String::as_str).collect(),
        dependencies: dependencies.collect(),
    }
}
