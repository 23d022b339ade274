//! One row of a list, with all that is shown in it.

use serde::{Deserialize, Serialize};

use super::assessment::Assessment;
use super::card::{Card, Emphasis};
use super::finding::FindingRow;
use super::package::{PackageRow, movement};
use super::section::{Heading, Item};
use crate::catalog::Catalog;

use crate::upgrade::{NameCount, Placed, Role};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Row {
    Heading {
        heading: Heading,
        is_open: bool,
    },
    Change(Box<Card>),
    Advisory {
        assessment: Box<Assessment>,
        card: Option<Box<Card>>,
    },
    Names(Vec<NameCount>),
    Finding(Box<FindingRow>),
    Package(Box<PackageRow>),
    Dependency {
        module: String,
        movement: String,
    },
}

impl Row {
    /// The same as [`Row::of`] for the list of notes, which holds only changes, but it calls no code for findings.
    pub fn of_change(catalog: &Catalog, item: &Item, emphasis: &Emphasis) -> Option<Self> {
        let Item::Change(placed) = item else {
            return None;
        };
        Some(Self::Change(Box::new(Card::of(catalog, *placed, emphasis))))
    }
    pub fn of(catalog: &Catalog, item: &Item, emphasis: &Emphasis) -> Self {
        let card = |placed: Placed| Box::new(Card::of(catalog, placed, emphasis));
        match item {
            Item::Change(placed) => Self::Change(card(*placed)),
            // The verdict names the fixed releases that matter here, so the card names none as its own.
            Item::Advisory(assessment) => Self::Advisory {
                card: assessment.change.map(|change| {
                    card(Placed {
                        change,
                        release: None,
                        role: Role::Plain,
                    })
                }),
                assessment: assessment.clone(),
            },
            Item::Finding(finding) => {
                Self::Finding(Box::new(FindingRow::of(catalog, finding, emphasis)))
            }
            Item::Package(package) => Self::Package(package.clone()),
            Item::Names(names) => Self::Names(names.clone()),
            Item::Dependency(net) => Self::Dependency {
                module: net.module.clone(),
                movement: movement(net.from.as_deref(), net.to.as_deref()),
            },
        }
    }
}
