//! Changes at their places in a list.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::superseded::Reason;
use crate::catalog::{Catalog, Flag, Path};
use crate::model::{ChangeId, IdSet, Kind, Marks, Order, ReleaseId};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Placed {
    pub change: ChangeId,
    pub release: Option<ReleaseId>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Under its release's heading.
    UnderRelease,
    Plain,
    /// An item of the checklist.
    Task,
    /// In its section because of its wording, not a label.
    Inferred,
    /// The start has it and the target does not.
    Lost,
    Superseded(Reason),
}

#[derive(Debug, Serialize)]
pub struct KindGroup {
    pub kind: Kind,
    pub changes: Vec<Placed>,
}

/// The changes that a report has not listed yet. Each is listed once, in the first section that it fits.
pub struct Unlisted<'a> {
    pub catalog: &'a Catalog,
    pub path: &'a Path,
    pub changes: IdSet<ChangeId>,
}

impl Unlisted<'_> {
    /// Takes the changes that `role` gives one, oldest first.
    pub fn take(&mut self, role: impl Fn(ChangeId) -> Option<Role>) -> Vec<Placed> {
        let mut taken = Vec::new();
        for change in self.changes.iter() {
            if let Some(role) = role(change) {
                taken.push(Placed {
                    change,
                    role,
                    release: self.path.arrival(self.catalog, change),
                });
            }
        }
        self.remove_oldest_first(taken)
    }

    pub fn take_flagged(&mut self, flag: Flag, role: Role) -> Vec<Placed> {
        let catalog = self.catalog;
        self.take(|change| catalog.has_flag(change, flag).then_some(role))
    }

    /// Tells the changes that are labelled so from those whose wording says so.
    pub fn take_kind(&mut self, kind: Kind) -> KindGroup {
        let catalog = self.catalog;
        let changes = self.take(|change| {
            let change = &catalog.changes[change];
            let is_labelled =
                change.labelled_kinds.has(kind) && !change.marks.contains(Marks::KIND_INFERRED);
            change.kinds().has(kind).then_some(if is_labelled {
                Role::Plain
            } else {
                Role::Inferred
            })
        });
        KindGroup { kind, changes }
    }

    pub fn take_rest(&mut self, kind: Kind) -> KindGroup {
        let catalog = self.catalog;
        let changes = self.take(|change| {
            catalog.changes[change]
                .kinds()
                .has(kind)
                .then_some(Role::Plain)
        });
        KindGroup { kind, changes }
    }

    fn remove_oldest_first(&mut self, mut taken: Vec<Placed>) -> Vec<Placed> {
        taken
            .iter()
            .for_each(|placed| self.changes.remove(placed.change));
        taken.order_by_key(|placed| Reverse(placed.release));
        taken
    }
}
