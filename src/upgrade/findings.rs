//! What an upgrade does to the names in a user's files: one finding for each name, however many notes speak of it.
//!
//! Where a table of facts has the name, the table decides and the notes only explain. Otherwise the notes decide.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::placed::{Placed, Role};
use crate::catalog::{Catalog, Path};
use crate::known::platform;
use crate::model::{
    ChangeId, Event, Fate, IdSet, Impact, KnownFrom, Milestone, NameKind, Order, Remedy, Series,
    StableId, Standing, Use, UsedName, stable_hash,
};
use crate::own::Claim;

#[derive(Clone, Debug)]
pub struct Finding {
    /// The name's position among the catalog's used names.
    pub used: usize,
    /// This id rests on the name alone. It names the SARIF rule, and is the key of the ticks that older releases stored.
    pub id: StableId,
    /// The key of the user's "done" mark. It also rests on the files' paths and text, so another cluster starts unticked.
    pub tick: StableId,
    pub impact: Impact,
    /// Oldest first.
    pub notes: Vec<Placed>,
    target: Series,
}

/// A note's claim, at the release that brings the note.
type Dated<'a> = (&'a Claim, Placed);

/// Returns the findings, worst and earliest first. `obsolete` are the notes that are reverted on the way, and `shown` those that the query's
/// filters let through.
pub fn of(
    catalog: &Catalog,
    path: &Path,
    obsolete: &[ChangeId],
    shown: &IdSet<ChangeId>,
) -> Vec<Finding> {
    let has_facts = catalog.projects[path.project].profile.is_some();
    let mut claims: BTreeMap<usize, Vec<&Claim>> = (0..if has_facts {
        catalog.used_names().len()
    } else {
        0
    })
        .map(|at| (at, Vec::new()))
        .collect();
    let mut releases = path.had.clone();
    releases.add_all(&path.gained);
    for change in catalog
        .changes_in(&releases)
        .iter()
        .filter(|change| !obsolete.contains(change))
    {
        for (claim, at) in catalog
            .claims_of(change)
            .filter(|(claim, _)| claim.fate >= Fate::Changed)
        {
            claims.entry(*at).or_default().push(claim);
        }
    }
    let findings = claims
        .into_iter()
        .filter_map(|(at, claims)| Finding::of(catalog, path, at, &claims));
    // A filter is on notes, so it takes away only what notes alone have found.
    let is_by_facts = |finding: &Finding| {
        has_facts && platform::is_in_tables(&finding.used_name(catalog).name, path.to.series())
    };
    let is_shown = |finding: &Finding| {
        is_by_facts(finding) || finding.notes.iter().any(|note| shown.contains(note.change))
    };
    let mut findings: Vec<Finding> = findings.filter(is_shown).collect();
    findings.order_by_key(|finding| {
        (
            finding.impact.standing,
            finding.impact.milestones.last().map(|last| last.series),
        )
    });
    findings
}

impl Finding {
    fn of(catalog: &Catalog, path: &Path, at: usize, claims: &[&Claim]) -> Option<Self> {
        let (used, project, target) = (
            &catalog.used_names()[at],
            &catalog.projects[path.project],
            path.to.series(),
        );
        let name = &used.name;
        let mut dated = dated(catalog, path, claims, true);
        // Older notes count only if the upgrade's own say nothing of the name. They never count for an identifier:
        // working code that calls a long-removed name is calling something else of that name.
        let is_earlier = dated.is_empty() && name.kind != NameKind::Identifier;
        if is_earlier {
            dated = self::dated(catalog, path, claims, false);
            dated.retain(|(claim, _)| claim.fate == Fate::Removed);
        }
        let by_notes = |dated: &[Dated<'_>]| impact_by_notes(catalog, dated, is_earlier);
        let mut impact = match project
            .profile
            .filter(|_| platform::is_in_tables(name, target))
        {
            Some(profile) => {
                let by_facts = platform::impact(name, path.from.series(), target);
                // A note may say what the table leaves open: a version inside its range, or one past its reach.
                let is_open = by_facts
                    .as_ref()
                    .is_some_and(|impact| impact.standing == Standing::MayBreak);
                let is_beyond = |placed: &Placed| {
                    placed.release.is_some_and(|release| {
                        catalog.version(release).series() > profile.facts_reach()
                    })
                };
                let telling: Vec<Dated<'_>> = dated
                    .iter()
                    .filter(|(_, placed)| {
                        name.kind != NameKind::Api && (is_open || is_beyond(placed))
                    })
                    .copied()
                    .collect();
                by_notes(&telling)
                    .into_iter()
                    .chain(by_facts)
                    .rev()
                    .min_by_key(|impact| impact.standing)?
            }
            None => by_notes(&dated)?,
        };
        if impact.replacement.is_none()
            && impact.edit_time.is_none()
            && !(name.kind == NameKind::Api && project.profile.is_some())
        {
            impact.replacement = dated
                .iter()
                .rev()
                .find_map(|(claim, _)| claim.replacement.clone());
        }
        let identity = format!(
            "{} {} {}",
            project.key,
            name.owner.as_deref().unwrap_or_default(),
            name.text
        );
        let variant = format!(
            "{identity} {:?} {:?} {:?}",
            name.kind, name.value, name.relation
        );
        let mut finding = Self {
            used: at,
            id: StableId::from_hash(stable_hash(identity.as_bytes(), 0)),
            tick: StableId::from_hash(stable_hash(variant.as_bytes(), used.files)),
            impact,
            notes: dated.into_iter().map(|(_, placed)| placed).collect(),
            target,
        };
        if used.uses.iter().all(|found| finding.is_excused(found)) {
            finding.impact.standing = Standing::Guarded;
        }
        Some(finding)
    }

    pub fn used_name<'a>(&self, catalog: &'a Catalog) -> &'a UsedName {
        &catalog.used_names()[self.used]
    }

    /// Whether a template is certain not to write this use for the target.
    pub fn is_excused(&self, found: &Use) -> bool {
        is_excused(found, self.target)
    }

    /// What can be done about one of its uses in this upgrade.
    pub fn remedy(&self, found: &Use) -> Remedy {
        if self.impact.edit_time.is_some() && !self.is_excused(found) {
            found.remedy
        } else {
            Remedy::None
        }
    }

    /// Whether it is a reason to stop a pipeline.
    pub fn needs_attention(&self) -> bool {
        self.impact.standing <= Standing::Changes
    }
}

pub fn is_excused(found: &Use, target: Series) -> bool {
    found.is_guarded
        || found.guard.as_ref().is_some_and(|guard| {
            guard.holds(target, &|api| platform::serves(api, target)) == Some(false)
        })
}

/// The claims that the path brings, or those that the start has, oldest first.
fn dated<'a>(
    catalog: &Catalog,
    path: &Path,
    claims: &[&'a Claim],
    is_on_path: bool,
) -> Vec<Dated<'a>> {
    let releases = if is_on_path { &path.gained } else { &path.had };
    let place = |&claim: &&'a Claim| {
        let release = catalog.first_release(claim.change, |release| releases.contains(release))?;
        (path.brings.contains(claim.change) == is_on_path).then_some((
            claim,
            Placed {
                change: claim.change,
                release: Some(release),
                role: Role::Plain,
            },
        ))
    };
    let mut dated: Vec<Dated<'a>> = claims.iter().filter_map(place).collect();
    dated.order_by_key(|(claim, placed)| (Reverse(placed.release), claim.fate));
    dated
}

/// Each milestone is worse than the one before it.
fn impact_by_notes(
    catalog: &Catalog,
    dated: &[Dated<'_>],
    is_before_start: bool,
) -> Option<Impact> {
    let (mut milestones, mut worst) = (Vec::<Milestone>::new(), None);
    for (claim, placed) in dated {
        let series = catalog.version(placed.release?).series();
        if Some(claim.fate) > worst {
            let event = match claim.fate {
                Fate::Removed => Event::Removed,
                Fate::Deprecated => Event::Deprecated,
                _ => Event::Changed,
            };
            milestones.pop_if(|last| last.series == series);
            milestones.push(Milestone::exact(event, series));
            worst = Some(claim.fate);
        }
    }
    let standing = match worst? {
        _ if is_before_start => Standing::AlreadyGone,
        Fate::Removed => Standing::Breaks,
        Fate::Deprecated => Standing::Deprecated,
        _ => Standing::Changes,
    };
    Some(Impact {
        standing,
        milestones,
        known_from: KnownFrom::Note,
        replacement: None,
        advice: None,
        edit_time: None,
    })
}
