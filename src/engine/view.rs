//! Runs a view: its overview at once, and its rows a screen at a time.

use super::{Assessment, Overview, PlanSummary, Row, RowRange, Rows, Settings, chart, facets};
use crate::catalog::Catalog;
use crate::limits;
use crate::link::{View, kubernetes};
use crate::listing::{self, Card, Item, Placed, Plan, Role, Section};
use crate::query::{Field, Fix, Hint, Matches};
use crate::upgrade::{Gaps, Path};

const MOST_VERSIONS: usize = 1_000;
const MOST_TASKS_COUNTED: usize = 2_000;

#[derive(Default)]
pub struct Shown {
    sections: Vec<Section>,
    /// For each section that is not inside a closed one: its index, its heading's row, and whether it is open.
    visible: Vec<(usize, usize, bool)>,
    row_count: usize,
    needles: Vec<String>,
}

pub fn show(catalog: &Catalog, settings: &Settings) -> (Overview, Shown) {
    let matches = Matches::of(catalog, &settings.query);
    let is_upgrade = settings.view == View::Upgrade;
    let mut plan = matches.path().filter(|_| is_upgrade).map(|path| Plan::of(catalog, &matches, path));
    let sections = match &mut plan {
        Some(plan) => std::mem::take(&mut plan.sections),
        None if is_upgrade => Vec::new(),
        None => listing::notes(catalog, &matches),
    };
    let shown = Shown::new(sections, matches.needles.clone(), &settings.toggled);
    let mut hints = matches.hints.clone();
    let gaps = matches.path().map(|path| listing::gaps(catalog, &matches, path)).unwrap_or_default();
    if !is_upgrade {
        hints.extend(gaps.warnings.iter().cloned().map(Hint::plain));
    }
    let overview = Overview {
        total: catalog.changes.len(),
        matching: matches.hits.count_ones(..),
        row_count: shown.row_count,
        hints,
        empty: (shown.row_count == 0).then(|| explain_empty(catalog, &matches, &gaps, is_upgrade)),
        missing_addresses: matches.path().map(|path| missing_addresses(catalog, path, &gaps)).unwrap_or_default(),
        nearest_versions: matches.path().map(|path| nearest_versions(&matches, path, &gaps)).unwrap_or_default(),
        facets: facets::lists(catalog, &matches, settings),
        chart: if shown.row_count > 0 { chart::bars(catalog, &matches) } else { Vec::new() },
        versions: if is_upgrade { versions(catalog, &matches) } else { Vec::new() },
        plan: matches.path().zip(plan).map(|(path, plan)| summarise(catalog, path, plan, &shown)),
    };
    (overview, shown)
}

fn explain_empty(catalog: &Catalog, matches: &Matches, gaps: &Gaps, is_upgrade: bool) -> Hint {
    if is_upgrade {
        return Hint::plain("Choose the version that you run and the one that you want.".into());
    } else if !gaps.is_complete() {
        return Hint::plain("What this upgrade brings is not known.".into());
    } else if catalog.changes.is_empty() {
        return Hint::plain("The loaded sources hold no notes.".into());
    }
    let mut fixes = matches.ways_out();
    fixes.extend(fixes.is_empty().then(|| Fix { label: "Clear the search".into(), query: String::new() }));
    Hint { message: "No change matches.".into(), fixes }
}

fn versions(catalog: &Catalog, matches: &Matches) -> Vec<String> {
    let is_offered =
        |project: usize| matches.path().map_or(matches.projects.contains(project), |path| path.project == project);
    let offered = || catalog.releases.iter().filter(|release| is_offered(release.project as usize));
    let has_final = offered().any(|release| release.is_final());
    offered()
        .filter(|release| !(has_final && release.version.is_prerelease()))
        .take(MOST_VERSIONS)
        .map(|release| release.version.to_string())
        .collect()
}

fn missing_addresses(catalog: &Catalog, path: &Path, gaps: &Gaps) -> Vec<String> {
    if catalog.projects[path.project].key != kubernetes::PROJECT || gaps.unknown.iter().any(|end| end.is_slip) {
        return Vec::new();
    }
    let series = gaps.missing.iter().map(|version| version.series());
    let mut minors: Vec<u32> = series.filter(|series| series.major == 1).map(|series| series.minor).collect();
    minors.dedup();
    minors.into_iter().flat_map(kubernetes::addresses).collect()
}

fn nearest_versions(matches: &Matches, path: &Path, gaps: &Gaps) -> Vec<Fix> {
    let fixes = gaps.unknown.iter().flat_map(|end| {
        let field = if end.version == path.from { Field::From } else { Field::To };
        end.nearest.iter().map(move |version| Fix {
            label: format!("{}:{version}", field.row().name),
            query: matches.query.clone().with(field, vec![version.to_string()]).to_string(),
        })
    });
    fixes.collect()
}

fn summarise(catalog: &Catalog, path: &Path, plan: Plan, shown: &Shown) -> PlanSummary {
    let is_kubernetes = catalog.projects[path.project].key == kubernetes::PROJECT;
    let tasks = shown.sections.iter().flat_map(|section| &section.items).filter_map(|item| match item {
        Item::Change(placed) if placed.role == Role::Task => Some(Card::ids(catalog, placed.change)),
        _ => None,
    });
    PlanSummary {
        title: plan.title,
        from: path.from.to_string(),
        to: path.to.to_string(),
        coverage: plan.coverage,
        json_addresses: plan
            .gaps
            .without_json
            .iter()
            .filter(|_| is_kubernetes)
            .filter_map(|series| kubernetes::json_address(series.minor))
            .collect(),
        warnings: plan.gaps.warnings,
        caveats: plan.caveats,
        figures: plan.figures.into_iter().map(|figure| (shown.row_of(&figure.section), figure)).collect(),
        tasks: tasks.take(MOST_TASKS_COUNTED).collect(),
    }
}

impl Shown {
    fn new(sections: Vec<Section>, needles: Vec<String>, toggled: &[String]) -> Self {
        let (mut visible, mut row_count, mut is_parent_open) = (Vec::with_capacity(sections.len()), 0, true);
        for (index, section) in sections.iter().enumerate() {
            let is_open = section.starts_closed == toggled.contains(&section.heading.key);
            if section.heading.level == 1 {
                is_parent_open = is_open;
            } else if !is_parent_open {
                continue;
            }
            visible.push((index, row_count, is_open));
            row_count += 1 + if is_open { section.items.len() } else { 0 };
        }
        Self { sections, visible, row_count, needles }
    }

    /// The row of a section's heading, or of the closed section that hides it.
    fn row_of(&self, key: &str) -> usize {
        let index = self.sections.iter().position(|section| section.heading.key == key).unwrap_or(0);
        self.visible.iter().take_while(|(own, ..)| *own <= index).last().map_or(0, |(_, row, _)| *row)
    }

    pub fn rows(&self, catalog: &Catalog, (first, end): RowRange) -> Rows {
        // A shorter list than before keeps a full screen in view.
        let (wanted, end) = (end.saturating_sub(first), end.min(self.row_count));
        let first = first.min(end.saturating_sub(wanted));
        let rows = (first..end).map(|row| {
            let (index, heading_row, is_open) =
                self.visible[self.visible.partition_point(|(_, start, _)| *start <= row) - 1];
            let section = &self.sections[index];
            match (row - heading_row).checked_sub(1) {
                Some(item) => self.row(catalog, &section.items[item]),
                None => Row::Heading(section.heading.clone(), is_open),
            }
        });
        Rows { first, rows: rows.collect() }
    }

    fn row(&self, catalog: &Catalog, item: &Item) -> Row {
        let card = |placed: Placed| Box::new(Card::of(catalog, placed, &self.needles, limits::SHOWN_NOTE_BYTES));
        match item {
            Item::Change(placed) => Row::Change(card(*placed)),
            Item::Names(names) => Row::Names(names.clone()),
            Item::Dependency(net) => Row::Dependency(net.module.clone(), net.describe()),
            Item::Verdict(verdict) => {
                let advisory = catalog.advisory(verdict.change).cloned().unwrap_or_default();
                // The verdict names the fixed releases that matter here, so the card names none as its own.
                let placed = Placed { change: verdict.change, release: None, role: Role::Plain };
                let (severity, explanation) = (advisory.severity.unwrap_or_default(), verdict.explanation.clone());
                Row::Advisory(
                    card(placed),
                    Assessment {
                        id: advisory.id,
                        title: advisory.title,
                        severity,
                        outcome: verdict.outcome,
                        explanation,
                    },
                )
            }
        }
    }
}
