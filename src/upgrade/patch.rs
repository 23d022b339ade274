//! The user's files as they are after the chosen edits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::findings::Finding;
use crate::catalog::Catalog;
use crate::known::platform::{self, Chosen};
use crate::model::{OwnFile, Remedy, StableId, Use};

/// Which of the edits that need a decision are made beside the safe ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decisions {
    #[default]
    None,
    /// Only the edits of the findings that have these ticks.
    Ticked(Vec<StableId>),
    All,
}

pub struct Patched<'a> {
    pub file: &'a OwnFile,
    /// `None` if the result did not read back as it should, so that the file must be left as it is.
    pub text: Option<String>,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only --fix counts its edits")
    )]
    pub edit_count: usize,
}

impl Decisions {
    fn include(&self, finding: &Finding) -> bool {
        match self {
            Self::None => false,
            Self::Ticked(ticks) => ticks.contains(&finding.tick) || ticks.contains(&finding.id),
            Self::All => true,
        }
    }
}

/// Returns the edited files in the order of their paths.
pub fn files<'a>(
    catalog: &'a Catalog,
    findings: impl Iterator<Item = &'a Finding>,
    decisions: &Decisions,
) -> impl Iterator<Item = Patched<'a>> {
    let mut by_file: BTreeMap<&str, Vec<Chosen<'a>>> = BTreeMap::new();
    for finding in findings {
        let (used, is_decided) = (finding.used_name(catalog), decisions.include(finding));
        let is_chosen = |found: &&Use| {
            matches!(
                (finding.remedy(found), is_decided),
                (Remedy::Safe, _) | (Remedy::Decision(_), true)
            )
        };
        for found in used.uses.iter().filter(is_chosen) {
            let chosen = Chosen {
                name: &used.name,
                found,
                replacement: finding.impact.replacement.as_deref(),
            };
            by_file.entry(&found.file).or_default().push(chosen);
        }
    }
    by_file.into_iter().filter_map(|(path, chosen)| {
        let file = catalog.own_file(path)?;
        Some(Patched {
            file,
            text: platform::edited(file, &chosen),
            edit_count: chosen.len(),
        })
    })
}
