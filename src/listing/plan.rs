//! An upgrade's answer: its verdicts, gaps and dependencies, and the report made of them.

use serde::{Deserialize, Serialize};

use super::{Section, report};
use crate::catalog::{Catalog, Flag};
use crate::model::counted;
use crate::query::{Matches, Query};
use crate::upgrade::{self, Gaps, NetChange, Outcome, Path, Verdict};

/// Links store the warning that starts this way.
const HIDES: &str = "The rest of the query hides ";

/// Warnings in links that the recipient works out anew from the link's releases.
const RECOMPUTED: [&str; 3] =
    ["This answer is incomplete: no loaded", "is unknown: it does not exist", "Cannot answer: "];

/// One number of the summary, and the section that it leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub count: usize,
    /// Whether there may be more than the loaded files show.
    pub at_least: bool,
    pub label: String,
    pub tone: Tone,
    pub section: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Action,
    Danger,
    Good,
    Neutral,
}

pub struct Plan {
    pub title: String,
    /// What the answer rests on.
    pub coverage: String,
    pub gaps: Gaps,
    /// What the figures cannot say.
    pub caveats: Vec<String>,
    /// Whether a filter has taken notes away.
    pub is_narrowed: bool,
    pub figures: Vec<Figure>,
    pub verdicts: Vec<Verdict>,
    pub dependencies: Vec<NetChange>,
    pub sections: Vec<Section>,
}

impl Plan {
    pub fn of(catalog: &Catalog, matches: &Matches, path: &Path) -> Self {
        let (verdicts, hidden): (Vec<_>, Vec<_>) =
            upgrade::verdicts(catalog, path).into_iter().partition(|verdict| matches.filtered.contains(verdict.change));
        let (mut gaps, hidden) = (gaps(catalog, matches, path), describe_hidden(catalog, matches, path, &hidden));
        gaps.warnings.extend(hidden.iter().map(|hidden| format!("{HIDES}{hidden}.")));
        let knows_dependencies = gaps.is_complete() && !gaps.lacks_markdown;
        let dependencies = knows_dependencies.then(|| upgrade::net_changes(catalog, path, &matches.filtered));
        let is_filtered = |query: &Query| query.whole_upgrade() != *query;
        let is_narrowed = is_filtered(&matches.query)
            || catalog.extract().is_some_and(|extract| is_filtered(&Query::parse(&extract.query)));
        let report::Written { sections, figures, caveats } =
            report::write(catalog, matches, path, &gaps, is_narrowed, &verdicts, dependencies.as_deref());

        let title = format!("{} {} → {}", catalog.projects[path.project].title, path.from, path.to);
        let (changes, releases) = (matches.hits.count_ones(..), path.gained.count_ones(..));
        let extent = format!("{} in {}. ", counted(changes, "change"), counted(releases, "release"));
        let coverage = format!(
            "{}This answer covers {} only.",
            match (gaps.is_complete(), changes) {
                (true, 1..) => extent,
                (true, 0) if !is_narrowed => extent,
                (false, 1..) => format!("At least {extent}"),
                (_, 0) => String::new(),
            },
            if catalog.extract().is_some() { "a link’s extract" } else { "the loaded files" }
        );
        let dependencies = dependencies.unwrap_or_default();
        Self { title, coverage, gaps, caveats, is_narrowed, figures, verdicts, dependencies, sections }
    }
}

/// What the files lack, and what a link's extract lacks beyond that.
pub fn gaps(catalog: &Catalog, matches: &Matches, path: &Path) -> Gaps {
    let mut gaps = Gaps::of(catalog, path);
    let Some(extract) = catalog.extract() else { return gaps };
    if !matches.query.is_within(&Query::parse(&extract.query)) {
        gaps.exceeds_extract = true;
        gaps.warn(format!(
            "This answer is incomplete: the link is an extract of only what matched “{}”.",
            extract.query
        ));
    }
    for warning in extract.warnings.iter().filter(|warning| !RECOMPUTED.iter().any(|words| warning.contains(words))) {
        gaps.exceeds_extract |= warning.contains("the link is an extract");
        gaps.warn(
            warning.strip_prefix(HIDES).map_or(warning.clone(), |hidden| format!("The link leaves out {hidden}")),
        );
    }
    gaps
}

fn describe_hidden(catalog: &Catalog, matches: &Matches, path: &Path, verdicts: &[Verdict]) -> Option<String> {
    let tasks = path.brings.difference(&matches.hits).filter(|&change| catalog.has_flag(change, Flag::ActionRequired));
    let open = verdicts.iter().filter(|verdict| verdict.outcome != Outcome::Fixed).count();
    let counts = [
        (tasks.count(), "action-required change"),
        (open, "open or unknown advisory"),
        (verdicts.len() - open, "fixed advisory"),
    ];
    let parts: Vec<String> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(*count, noun)).collect();
    (!parts.is_empty()).then(|| parts.join(" and "))
}
