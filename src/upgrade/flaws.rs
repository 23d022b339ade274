//! One flaw, with what each source says about it.

use foldhash::HashMap;

use crate::catalog::Catalog;
use crate::model::{
    Advisory, ChangeId, Exposure, Order, ProjectId, Record, ReleaseId, Series, Version,
};

pub struct Flaw<'a> {
    pub accounts: Vec<Account<'a>>,
}

pub enum Account<'a> {
    Notes {
        change: ChangeId,
        advisory: Advisory,
        /// Without a list of fixed versions, the releases that announce an advisory are the fixed ones.
        announcing: Vec<ReleaseId>,
    },
    Record(&'a Record),
}

/// A project's flaws. Accounts that share any id are of one.
pub fn of_project<'a>(catalog: &'a Catalog, project: ProjectId) -> Vec<Flaw<'a>> {
    let project = &catalog.projects[project];
    let notes = project
        .advisories
        .iter()
        .filter_map(|&change| Account::of_notes(catalog, change));
    let mut flaws: Vec<Flaw<'a>> = Vec::new();
    let mut by_id: HashMap<String, usize> = HashMap::default();
    for account in notes.chain(project.database.records.iter().map(Account::Record)) {
        let mut flaw = Flaw {
            accounts: Vec::new(),
        };
        for known in account.ids().into_iter().filter_map(|id| by_id.get(id)) {
            flaw.accounts.append(&mut flaws[*known].accounts);
        }
        flaw.accounts.push(account);
        flaw.accounts
            .order_by_key(|account| account.record().is_some());
        by_id.extend(flaw.ids().into_iter().map(|id| (id.into(), flaws.len())));
        flaws.push(flaw);
    }
    flaws.retain(|flaw| !flaw.accounts.is_empty());
    flaws
}

impl Flaw<'_> {
    /// CVE ids first.
    pub fn ids(&self) -> Vec<&str> {
        let mut ids: Vec<&str> = self.accounts.iter().flat_map(Account::ids).collect();
        ids.order_by_key(|id| (!id.starts_with("CVE-"), *id));
        ids.dedup();
        ids
    }

    /// Affected if any source says so. One that knows outweighs one that does not.
    pub fn exposure(&self, catalog: &Catalog, version: &Version) -> Exposure {
        let says = |exposure: &Exposure| {
            self.accounts
                .iter()
                .any(|account| account.exposure(catalog, version) == *exposure)
        };
        [Exposure::Affected, Exposure::Safe]
            .into_iter()
            .find(says)
            .unwrap_or(Exposure::Unknown)
    }

    /// The fixed releases that no source disputes, oldest first.
    pub fn fixes(&self, catalog: &Catalog) -> Vec<Version> {
        let mut fixes: Vec<Version> = self
            .accounts
            .iter()
            .flat_map(Account::fixes)
            .map(Version::released)
            .collect();
        fixes.retain(|fix| self.exposure(catalog, fix) != Exposure::Affected);
        fixes.order();
        fixes.dedup();
        fixes
    }

    pub fn fix_on(&self, catalog: &Catalog, series: Series) -> Option<Version> {
        self.fixes(catalog)
            .into_iter()
            .find(|fix| fix.series() == series)
    }

    pub fn notes(&self) -> Option<(ChangeId, &Advisory)> {
        self.accounts.iter().find_map(|account| match account {
            Account::Notes {
                change, advisory, ..
            } => Some((*change, advisory)),
            Account::Record(_) => None,
        })
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.accounts.iter().filter_map(Account::record)
    }
}

impl Account<'_> {
    fn of_notes(catalog: &Catalog, change: ChangeId) -> Option<Self> {
        let mut advisory = catalog.advisory(change)?.clone();
        let announcing: Vec<ReleaseId> = catalog
            .releases_of(change)
            .filter(|_| advisory.fixed.is_empty())
            .collect();
        advisory.fixed.extend(
            announcing
                .iter()
                .map(|&release| catalog.version(release).clone()),
        );
        Some(Self::Notes {
            change,
            advisory,
            announcing,
        })
    }

    pub fn record(&self) -> Option<&Record> {
        if let Self::Record(record) = self {
            Some(record)
        } else {
            None
        }
    }

    pub fn exposure(&self, catalog: &Catalog, version: &Version) -> Exposure {
        let is_inside = |&release: &ReleaseId| {
            catalog.projects[catalog.releases[release].project]
                .ancestry
                .contains(version, catalog.version(release))
        };
        match self {
            Self::Notes { announcing, .. } if announcing.iter().any(is_inside) => Exposure::Safe,
            Self::Notes { advisory, .. } => advisory.exposure(version),
            Self::Record(record) => record.exposure(version),
        }
    }

    fn ids(&self) -> Vec<&str> {
        match self {
            Self::Notes { advisory, .. } => vec![&advisory.id],
            Self::Record(record) => record.ids().collect(),
        }
    }

    fn fixes(&self) -> Vec<&Version> {
        match self {
            Self::Notes { advisory, .. } => advisory.fixed.iter().collect(),
            Self::Record(record) => record.fixes().collect(),
        }
    }
}
