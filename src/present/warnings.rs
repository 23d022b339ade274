//! What makes an upgrade's answer less sure, most serious first.

use super::numbers::{counted, listed};
use crate::model::Hidden;
use crate::upgrade::{Gaps, Report, Unloaded};

pub fn of_report(report: &Report) -> Vec<String> {
    let mut warnings = of_gaps(&report.gaps);
    warnings.extend(
        describe(report.hidden).map(|hidden| format!("The rest of the query hides {hidden}.")),
    );
    warnings
}

pub fn of_gaps(gaps: &Gaps) -> Vec<String> {
    let unknown = gaps.unknown_ends.iter().map(|end| {
        format!(
            "Cannot answer: {} is unknown. It does not exist, or the loaded files do not reach it. Nearest: {}.",
            end.version,
            listed(&end.nearest)
        )
    });
    let others = [
        not_loaded(&gaps.unloaded).filter(|_| !gaps.has_no_notes),
        gaps.exceeded_extract
            .as_ref()
            .map(|query| format!("This answer is incomplete: the link is an extract of only what matched “{query}”.")),
        (!gaps.only_in_labels.is_empty()).then(|| {
            format!(
                "Only the publisher’s JSON describes {}; it has no advisories, known issues or dependencies.",
                listed(&gaps.only_in_labels)
            )
        }),
        gaps.yanked_target.as_ref().map(|target| format!("The target, {target}, was yanked.")),
        gaps.chosen_project.as_ref().map(|title| {
            format!("Several projects are loaded. This is the upgrade of {title}, which these versions fit best.")
        }),
        (gaps.unplaced_notes > 0).then(|| {
            format!(
                "No release heading stands above {}, so no upgrade counts them. Without from:, they are last in Notes.",
                counted(gaps.unplaced_notes, "note")
            )
        }),
        describe(gaps.left_out_of_extract).map(|hidden| format!("The link leaves out {hidden}.")),
    ];
    unknown.chain(others.into_iter().flatten()).collect()
}

fn not_loaded(unloaded: &[Unloaded]) -> Option<String> {
    let name = |unloaded: &Unloaded| match unloaded {
        Unloaded::Series(series) => series.to_string(),
        Unloaded::Release(version) => version.to_string(),
    };
    let names: Vec<String> = unloaded.iter().map(name).collect();
    let verb = if names.len() == 1 { "is" } else { "are" };
    (!names.is_empty()).then(|| format!("Cannot answer: {} {verb} not loaded.", listed(&names)))
}

fn describe(hidden: Hidden) -> Option<String> {
    let counts = [
        (hidden.tasks, "action-required change"),
        (hidden.open_advisories, "open or unknown advisory"),
        (hidden.fixed_advisories, "fixed advisory"),
    ];
    let parts: Vec<String> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(*count, noun))
        .collect();
    (!hidden.is_empty()).then(|| parts.join(" and "))
}
