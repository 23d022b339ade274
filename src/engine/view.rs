//! Runs a view: its overview at once, and a layout from which its rows are drawn a screen at a time.

use super::overview::{Offer, Overview, Pickers, Plan, Remedies};
use super::protocol::Settings;
use super::rows::{Draw, Layout};
use super::{chart, facets, lookups};
use crate::catalog::Catalog;
use crate::model::{Order, Profile, ProjectId, Series, Version};
use crate::present::{Advice, Answer, Card, Emphasis, Item, Row, Section, Summary};
use crate::query::Matches;
use crate::upgrade::{Gaps, Role};

const MOST_VERSIONS: usize = 1_000;
const MOST_TASKS_COUNTED: usize = 2_000;

pub fn notes(catalog: &Catalog, settings: &Settings) -> (Overview, Layout) {
    let answer = answer(catalog, settings);
    let gaps = answer.gaps();
    let (mut overview, layout) = lay_out(&answer, answer.note_sections(), Row::of_change, settings);
    overview.advice.extend(Answer::advice_on(&gaps));
    overview.empty = (layout.row_count == 0).then(|| answer.why_no_notes(&gaps));
    overview.remedies = remedies(&answer, &gaps, lookups::offer_for_project(&answer));
    (overview, layout)
}

pub fn upgrade(catalog: &Catalog, settings: &Settings) -> (Overview, Layout) {
    let answer = answer(catalog, settings);
    let sections = answer.plan_sections().unwrap_or_default();
    let draw: Draw = |catalog, item, emphasis| Some(Row::of(catalog, item, emphasis));
    let (mut overview, layout) = lay_out(&answer, sections, draw, settings);
    overview.pickers = pickers(catalog, &answer.matches);
    overview.plan = answer
        .summary()
        .map(|summary| plan(catalog, summary, &layout));
    overview.empty = (layout.row_count == 0).then(|| answer.why_no_plan());
    let offer = match answer.shown_review() {
        Some(_) => lookups::offer_for_updates(&answer),
        None => lookups::offer_for_project(&answer),
    };
    overview.remedies = remedies(&answer, &answer.gaps(), offer);
    (overview, layout)
}

fn answer<'a>(catalog: &'a Catalog, settings: &Settings) -> Answer<'a> {
    Answer::of(catalog, &settings.query).with_findings(!settings.hides_findings)
}

/// What both views have.
fn lay_out(
    answer: &Answer<'_>,
    sections: Vec<Section>,
    draw: Draw,
    settings: &Settings,
) -> (Overview, Layout) {
    let (catalog, matches) = (answer.catalog, &answer.matches);
    let emphasis = Emphasis::on_screen(matches, answer.shows_findings());
    let layout = Layout::new(sections, draw, emphasis, settings);
    let presence = answer.presence().into_iter().map(Advice::plain);
    let overview = Overview {
        total: catalog.listed().len(),
        matching: matches.hits.len(),
        row_count: layout.row_count,
        advice: answer.advice().into_iter().chain(presence).collect(),
        facets: facets::lists(catalog, matches, settings),
        chart: if layout.row_count == 0 {
            Vec::new()
        } else {
            chart::bars(catalog, matches)
        },
        renamed: renamed(catalog),
        checked: catalog.own.as_ref().map(|own| own.used.checked),
        ..Overview::default()
    };
    (overview, layout)
}

fn renamed(catalog: &Catalog) -> Vec<(u64, String)> {
    let named = catalog.sources.iter().zip(&catalog.file_names);
    named
        .filter(|(source, name)| source.name != **name)
        .map(|(source, name)| (source.fingerprint, name.clone()))
        .collect()
}

fn pickers(catalog: &Catalog, matches: &Matches) -> Pickers {
    let has_facts =
        |project: &ProjectId| catalog.own.is_some() && catalog.projects[*project].profile.is_some();
    let has_releases = |project: &ProjectId| {
        !catalog.releases_of_project(*project).is_empty() || has_facts(project)
    };
    let title = |project: ProjectId| catalog.projects[project].title.clone();
    let all: Vec<ProjectId> = catalog.projects.indices().filter(has_releases).collect();
    let open: Vec<ProjectId> = matches.projects.iter().filter(has_releases).collect();
    let path = matches.path.as_ref();
    let project = path
        .map(|path| path.project)
        .or(open.first().copied().filter(|_| open.len() == 1));
    Pickers {
        projects: if all.len() > 1 {
            all.into_iter().map(title).collect()
        } else {
            Vec::new()
        },
        project: project.map(title),
        versions: project
            .map(|project| versions(catalog, project))
            .unwrap_or_default(),
        from: path.map(|path| path.from.to_string()),
        to: path.map(|path| path.to.to_string()),
        suggested: catalog
            .own
            .as_ref()
            .and_then(|own| own.running.as_ref())
            .filter(|_| path.is_none() && project.as_ref().is_some_and(has_facts))
            .map(|running| {
                let series = running.series();
                format!(
                    "from:{running} to:{}",
                    Series {
                        minor: series.minor.saturating_add(1),
                        ..series
                    }
                )
            }),
    }
}

fn versions(catalog: &Catalog, project: ProjectId) -> Vec<String> {
    let releases = catalog.releases_of_project(project);
    let has_final = releases.iter().any(|release| release.is_final());
    let offered = releases
        .iter()
        .filter(|release| !(has_final && release.version.is_prerelease()));
    let mut versions: Vec<Version> = offered
        .take(MOST_VERSIONS)
        .map(|release| release.version.clone())
        .collect();
    // With own files, a series that the facts know can be chosen before its notes are loaded.
    let known = catalog.projects[project]
        .profile
        .filter(|_| catalog.own.is_some())
        .into_iter()
        .flat_map(Profile::known_series);
    let unloaded = known.filter(|series| {
        releases
            .iter()
            .all(|release| release.version.series() != *series)
    });
    versions.extend(unloaded.filter_map(|series| Version::parse(&series.to_string())));
    versions.order_by(|a, b| b.cmp(a));
    versions.iter().map(Version::to_string).collect()
}

fn remedies(answer: &Answer<'_>, gaps: &Gaps, offer: Option<Offer>) -> Remedies {
    Remedies {
        nearest_versions: answer.nearest_versions(gaps),
        missing_notes: lookups::missing_notes(answer, gaps),
        missing_labels: lookups::missing_labels(answer, gaps),
        offer,
    }
}

fn plan(catalog: &Catalog, summary: Summary, layout: &Layout) -> Plan {
    let items = layout.sections.iter().flat_map(|section| &section.items);
    let findings = items.filter_map(|item| {
        if let Item::Finding(finding) = item {
            Some(vec![finding.tick, finding.id])
        } else {
            None
        }
    });
    let tasks = layout
        .sections
        .iter()
        .flat_map(Section::changes)
        .filter(|placed| placed.role == Role::Task);
    Plan {
        figure_rows: summary
            .figures
            .iter()
            .map(|figure| layout.row_of(&figure.section))
            .collect(),
        tasks: findings
            .chain(tasks.map(|placed| Card::ids(catalog, placed.change)))
            .take(MOST_TASKS_COUNTED)
            .collect(),
        summary,
    }
}
