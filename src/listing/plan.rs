//! An upgrade's answer: its verdicts, gaps and dependencies, and the report made of them.

use serde::{Deserialize, Serialize};

use super::{Section, report};
use crate::catalog::{Catalog, Flag};
use crate::model::counted;
use crate::query::{Matches, Query};
use crate::upgrade::{self, Gaps, NetChange, Outcome, Path, Verdict};

/// Links store the warning that starts this way.
const HIDES: &str = "The rest of the query hides ";

/// One number of the summary, and the section that it leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub count: usize,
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
    /// Whether the rest of the query hides an action or an advisory.
    pub hides_danger: bool,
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
        let dependencies = upgrade::net_changes(catalog, path, &matches.filtered);
        let (sections, figures) = report::write(catalog, matches, path, &gaps, &verdicts, &dependencies);

        let title = format!("{} {} → {}", catalog.projects[path.project].title, path.from, path.to);
        let coverage = format!(
            "{} in {}. This answer covers {} only.",
            counted(matches.hits.count_ones(..), "change"),
            counted(path.gained.count_ones(..), "release"),
            if catalog.extract().is_some() { "a link’s extract" } else { "the loaded files" }
        );
        Self { title, coverage, gaps, hides_danger: hidden.is_some(), figures, verdicts, dependencies, sections }
    }
}

/// What the files lack, and what a link's extract lacks beyond that.
pub fn gaps(catalog: &Catalog, matches: &Matches, path: &Path) -> Gaps {
    let mut gaps = Gaps::of(catalog, path);
    let Some(extract) = catalog.extract() else { return gaps };
    if !matches.query.is_within(&Query::parse(&extract.query)) {
        gaps.warn(format!(
            "This answer is incomplete: the link is an extract of only what matched “{}”.",
            extract.query
        ));
    }
    for warning in &extract.warnings {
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
