//! An upgrade's answer: its verdicts, gaps and dependencies, and the report made of them.

use serde::{Deserialize, Serialize};

use super::{Section, report};
use crate::catalog::{Catalog, Flag};
use crate::model::counted;
use crate::query::Matches;
use crate::upgrade::{self, Gaps, NetChange, Outcome, Path, Verdict};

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
    pub figures: Vec<Figure>,
    pub verdicts: Vec<Verdict>,
    pub dependencies: Vec<NetChange>,
    pub sections: Vec<Section>,
}

impl Plan {
    pub fn of(catalog: &Catalog, matches: &Matches, path: &Path) -> Self {
        let (verdicts, hidden): (Vec<_>, Vec<_>) =
            upgrade::verdicts(catalog, path).into_iter().partition(|verdict| matches.filtered.contains(verdict.change));
        let mut gaps = Gaps::of(catalog, path);
        let hidden_tasks = path
            .brings
            .difference(&matches.hits)
            .filter(|&change| catalog.has_flag(change, Flag::ActionRequired))
            .count();
        let hidden_open = hidden.iter().filter(|verdict| verdict.outcome != Outcome::Fixed).count();
        let hidden: Vec<String> = [
            (hidden_tasks, "action-required change"),
            (hidden_open, "open or unknown advisory"),
            (hidden.len() - hidden_open, "fixed advisory"),
        ]
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(*count, noun))
        .collect();
        if !hidden.is_empty() {
            gaps.warn(format!("The rest of the query hides {}.", hidden.join(" and ")));
        }
        let dependencies = upgrade::net_changes(catalog, path, &matches.filtered);

        let (sections, figures) = report::write(catalog, matches, path, &gaps, &verdicts, &dependencies);

        let project = &catalog.projects[path.project];
        let title = format!("{} {} → {}", project.title, path.from, path.to);
        let coverage = format!(
            "{} in {}. This answer covers the loaded files only.",
            counted(matches.hits.count_ones(..), "change"),
            counted(path.gained.count_ones(..), "release")
        );
        Self { title, coverage, gaps, figures, verdicts, dependencies, sections }
    }
}
