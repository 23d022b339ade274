//! What an upgrade does to a name, by the tables of facts.

use super::facts::{self, Fact, Support, Table, Transition, apis};
use super::{advice, equivalents, programs, volumes};
use crate::model::{
    EditTime, Event, Impact, KnownFrom, Milestone, Name, NameKind, Relation, Series, Standing,
};

/// A flag of fewer words could be any program's, so the file must show whose it is.
pub const WORDS_OF_A_UNIQUE_FLAG: usize = 3;
/// A flag that more programs than this share comes from a library, so any other program may have it too.
const MOST_OWNERS_OF_A_UNIQUE_FLAG: usize = 2;

/// Most releases of the programs take `_` for `-` in a flag's name.
pub fn usual_spelling(flag: &str) -> String {
    flag.replace('_', "-")
}

/// Whether the tables have the last word on this name. Notes then only explain it.
pub fn is_in_tables(name: &Name, target: Series) -> bool {
    let is_flag_of_unknown_program = name.kind == NameKind::Flag
        && name.owner.is_none()
        && facts::rows(Table::Flag, &usual_spelling(&name.text))
            .next()
            .is_some();
    (target >= facts::OLDEST && (row(name, target).is_some() || is_flag_of_unknown_program))
        || refusing_version(name).is_some()
}

fn row(name: &Name, start: Series) -> Option<&'static Fact> {
    let (text, owner) = (name.text.as_str(), name.owner.as_deref());
    match name.kind {
        NameKind::Api => owner.map_or_else(
            || apis::of_version(text, start),
            |kind| apis::of_kind(text, kind),
        ),
        NameKind::Flag => match (text.strip_prefix("--cloud-provider="), owner) {
            (Some(provider), _) => facts::row(Table::Provider, "", provider),
            (None, Some(program)) => facts::row(Table::Flag, program, text)
                .or_else(|| facts::row(Table::Flag, program, &usual_spelling(text))),
            (None, None) => row_of_unique_flag(&usual_spelling(text)),
        },
        NameKind::Gate if owner.is_none_or(programs::is_server) => {
            facts::row(Table::Gate, "", text)
        }
        NameKind::Plugin => facts::row(Table::Plugin, "", text),
        NameKind::Volume => facts::row(
            Table::Volume,
            "",
            volumes::of_provisioner(text).unwrap_or(text),
        ),
        NameKind::Port => facts::row(Table::Port, "", text),
        NameKind::Field => facts::row(Table::Field, owner?, text),
        _ => None,
    }
}

/// If several programs have the flag, returns the row of the one that keeps it longest.
fn row_of_unique_flag(flag: &str) -> Option<&'static Fact> {
    let rows = facts::rows(Table::Flag, flag);
    let is_unique = flag.trim_start_matches('-').split('-').count() >= WORDS_OF_A_UNIQUE_FLAG
        && rows.clone().count() <= MOST_OWNERS_OF_A_UNIQUE_FLAG;
    rows.filter(|_| is_unique).max_by_key(|row| {
        row.steps
            .last()
            .map(|step| (step.state != Support::Gone, step.series))
    })
}

/// Returns the `apiVersion` in which this field is invalid, if it is such a field. Such a field's owner is "apiVersion Kind".
fn refusing_version(name: &Name) -> Option<&str> {
    Some(
        name.owner
            .as_deref()
            .filter(|_| name.kind == NameKind::Field)?
            .split_once(' ')?
            .0,
    )
}

/// `None` if the upgrade leaves the name as it is.
pub fn of(name: &Name, from: Series, to: Series) -> Option<Impact> {
    if let Some(api_version) = refusing_version(name) {
        let is_from_a_server =
            !api_version.contains(".config.") && !api_version.starts_with("kubeadm");
        return Some(Impact {
            standing: Standing::Breaks,
            milestones: Vec::new(),
            known_from: if is_from_a_server {
                KnownFrom::Program
            } else {
                KnownFrom::Note
            },
            replacement: None,
            advice: Some(advice::OLD_FIELD),
            edit_time: Some(EditTime::Now),
        });
    }
    let row = row(name, from)?;
    let (standing, step) = standing(row, name.value, from, to)?;
    let standing = match (name.relation, standing) {
        (Relation::LastWritten, Standing::Breaks) => Standing::LastWritten,
        (Relation::Grants, Standing::Breaks) if step.series > from => Standing::Changes,
        (Relation::Grants, Standing::Breaks) => Standing::AlreadyGone,
        (Relation::Grants, _) => return None,
        // Nothing shows whose port it is.
        (_, Standing::Breaks) if row.table == Table::Port => {
            Some(Standing::Changes).filter(|_| step.series > from)?
        }
        (_, standing) => standing,
    };
    let successor = successor(name, row, to);
    let is_editable = standing == Standing::Breaks
        && (successor.is_some() || !matches!(row.table, Table::Api | Table::Config));
    let is_same_at_start = match (successor, row.table) {
        (Some(successor), _) => successor.is_accepted_at(from),
        (None, Table::Gate) => row
            .state_at(from)
            .is_none_or(|state| state == Support::Gone || state.default_value() == name.value),
        (None, _) => !row.is_accepted_at(from) || equivalents::is_default_at(row.name, from),
    };
    Some(Impact {
        standing,
        milestones: milestones(row, from, to),
        known_from: step.known_from,
        replacement: successor.map(|row| row.name.into()),
        advice: advice_on(name, row, step, successor.is_some()),
        edit_time: is_editable.then_some(if is_same_at_start {
            EditTime::Now
        } else {
            EditTime::WithUpgrade
        }),
    })
}

/// Returns the standing and the step of the row's history that decides it. `value` is what a gate is set to.
fn standing(
    row: &Fact,
    value: Option<bool>,
    from: Series,
    to: Series,
) -> Option<(Standing, &Transition)> {
    let refuses = |step: &&Transition| {
        step.state == Support::Gone
            || value.is_some_and(|value| step.state == Support::Locked(!value))
    };
    let step = row.step_at(to)?;
    if refuses(&step) {
        return Some((Standing::Breaks, step));
    }
    if let Some(pending) = row.pending_at(to).filter(refuses) {
        return Some((Standing::MayBreak, pending));
    }
    let is_new = step.series > from && row.step_at(from).is_some();
    let flips = row
        .state_at(from)
        .and_then(Support::default_value)
        .is_some_and(|old| step.state.default_value() == Some(!old));
    let standing = match step.state {
        Support::Deprecated if is_new || !matches!(row.table, Table::Flag | Table::Plugin) => {
            Standing::Deprecated
        }
        Support::Locked(_) if is_new && value.is_some() => Standing::Deprecated,
        Support::Locked(_) | Support::Migrated if is_new => Standing::Changes,
        Support::Settable(_) if flips => Standing::Changes,
        _ => return None,
    };
    Some((standing, step))
}

/// The steps that matter to this upgrade, and the removal even if it comes after the target.
fn milestones(row: &Fact, from: Series, to: Series) -> Vec<Milestone> {
    let mut milestones: Vec<Milestone> = Vec::new();
    for pair in row.steps.windows(2) {
        let (earlier, step) = (pair[0], pair[1]);
        let is_reached = step.earliest <= to;
        let event = match step.state {
            Support::Gone => Event::Removed,
            _ if earlier.state == Support::Gone && is_reached => {
                milestones.clear();
                continue;
            }
            Support::Deprecated if is_reached => Event::Deprecated,
            Support::Migrated if is_reached => Event::Migrated,
            Support::Locked(value) if is_reached => Event::LockedTo(value),
            Support::Settable(value)
                if is_reached
                    && step.series > from
                    && earlier.state.default_value() != Some(value) =>
            {
                Event::DefaultBecomes(value)
            }
            _ => continue,
        };
        if milestones
            .last()
            .is_none_or(|last| last.event != Event::Removed)
        {
            milestones.push(Milestone {
                event,
                earliest: step.earliest,
                series: step.series,
            });
        }
    }
    milestones
}

/// Finds the replacement, but only one that the target itself accepts.
fn successor(name: &Name, row: &Fact, to: Series) -> Option<&'static Fact> {
    match row.table {
        Table::Api if name.owner.is_none() => None,
        Table::Api | Table::Config => apis::successor(row, to),
        Table::Flag => {
            let usual = usual_spelling(row.name);
            facts::row(
                Table::Flag,
                row.owner,
                equivalents::new_name(&usual).unwrap_or(&usual),
            )
            .filter(|new| new.name != row.name && new.is_accepted_at(to))
        }
        _ => None,
    }
}

fn advice_on(
    name: &Name,
    row: &Fact,
    step: &Transition,
    has_successor: bool,
) -> Option<&'static str> {
    Some(match row.table {
        Table::Api if name.owner.is_none() && name.relation != Relation::LastWritten => {
            return None;
        }
        _ if name.relation == Relation::LastWritten => advice::LAST_WRITTEN,
        _ if name.relation == Relation::Grants => advice::ROLE,
        _ if [row.name, row.owner].contains(&"PodSecurityPolicy") && !has_successor => {
            advice::POD_SECURITY
        }
        Table::Config if row.name.starts_with("kubeadm") => advice::KUBEADM,
        Table::Volume if step.state == Support::Migrated => advice::VOLUME_MIGRATED,
        Table::Volume => advice::VOLUME_GONE,
        Table::Provider => advice::PROVIDER,
        Table::Port => advice::PORT,
        _ => return None,
    })
}
