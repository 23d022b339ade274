//! Which changes touch which things in the user's own files.

use std::sync::Arc;

use foldhash::HashMap;

use super::contents::{Catalog, Touch, Touches};
use crate::model::{ChangeId, Fate, Findings, Marks, Order, OwnFile, Platform, Program, Usage};
use crate::own::{self, Claim, Claims, Subject};
use crate::richtext;

/// `linked` are findings that came in a link, without their files.
pub fn find(catalog: &Catalog, files: &[Arc<OwnFile>], linked: Option<Findings>) -> Touches {
    let improvised = improvised_platform(catalog);
    let platform = catalog
        .projects
        .iter()
        .find_map(|project| project.profile)
        .map_or(&improvised, |profile| profile.platform());
    let claims: Vec<(ChangeId, Claim)> = catalog
        .listed()
        .iter()
        .flat_map(|change| {
            claims(catalog, platform, change)
                .into_iter()
                .map(move |claim| (change, claim))
        })
        .collect();
    let findings = match linked.filter(|_| files.is_empty()) {
        Some(findings) => findings,
        None => Findings {
            checked: files.len(),
            spots: own::scan(files, claims.iter().map(|(_, claim)| claim), platform),
        },
    };
    let mut by_name: HashMap<(&str, Usage), Vec<usize>> = HashMap::default();
    for (at, spot) in findings.spots.iter().enumerate() {
        by_name
            .entry((&spot.name, spot.usage))
            .or_default()
            .push(at);
    }
    let mut touches = unnamed_removals(catalog, platform, &findings);
    for (change, claim) in &claims {
        let spots = by_name
            .get(&(claim.name.as_str(), claim.usage))
            .into_iter()
            .flatten()
            .filter(|&&spot| claim.concerns(&findings.spots[spot]));
        touches.extend(spots.map(|&spot| Touch {
            change: *change,
            spot,
            fate: claim.fate,
            replacement: claim.replacement.clone(),
        }));
    }
    touches.order_by_key(|touch| (touch.change, touch.spot, std::cmp::Reverse(touch.fate)));
    touches.dedup_by_key(|touch| (touch.change, touch.spot));
    Touches { findings, touches }
}

/// For a project of which nothing is known, its components stand for its programs.
fn improvised_platform(catalog: &Catalog) -> Platform {
    let program = |name: &str| Program {
        name: name.into(),
        stem: name.replace(|c: char| !c.is_ascii_alphabetic(), ""),
    };
    let programs = catalog
        .facets
        .components
        .values
        .iter()
        .map(|value| program(&value.searchable));
    Platform {
        programs: programs.filter(|program| program.stem.len() > 3).collect(),
        ..Platform::default()
    }
}

fn claims(catalog: &Catalog, platform: &Platform, change: ChangeId) -> Vec<Claim> {
    let (source, entry) = catalog.wording(change);
    if entry.detail.is_some() {
        return Vec::new();
    }
    let project = &catalog.projects[catalog.project_of(change)];
    let is_configured = project.profile.is_some() || source.conventions.is_configured();
    let subject = if is_configured {
        Subject::Configured(platform)
    } else {
        Subject::Called(project.package_name())
    };
    let note = Claims {
        plain: &richtext::plain(source.markdown(entry)),
        components: catalog.facets.components.names(change).collect(),
        is_breaking: catalog.changes[change]
            .marks
            .contains(Marks::ACTION_REQUIRED),
    };
    note.about(&subject)
}

/// "Beta APIs that were due to go are no longer served" names none; the table says which.
fn unnamed_removals(catalog: &Catalog, platform: &Platform, findings: &Findings) -> Vec<Touch> {
    let mut touches = Vec::new();
    for change in catalog.search("beta ").iter() {
        let opening = catalog
            .searchable(change)
            .split(['.', '\n'])
            .next()
            .unwrap_or_default();
        let is_general =
            opening.contains("beta") && opening.contains(" apis") && !opening.contains('/');
        if !(is_general
            && ["removal", "no longer served"]
                .iter()
                .any(|words| opening.contains(words)))
        {
            continue;
        }
        let series = catalog
            .first_release(change, |_| true)
            .map(|release| catalog.version(release).series());
        let spots = findings.spots.iter().enumerate().filter(|(_, spot)| {
            spot.name.contains("beta")
                && platform.apis.iter().any(|api| {
                    api.api_version == spot.name
                        && spot.owner.as_ref().is_none_or(|kind| kind == api.kind)
                        && Some(api.removed) == series
                })
        });
        touches.extend(spots.map(|(spot, _)| Touch {
            change,
            spot,
            fate: Fate::Removed,
            replacement: None,
        }));
    }
    touches
}
