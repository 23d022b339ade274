//! Which advisory records are about which project.

use foldhash::HashMap;

use super::contents::Catalog;
use super::project::Project;
use crate::model::{Database, Ecosystem, Order, Package, Record};

/// Gives each project its part of the database. Returns the records that fit none.
pub fn distribute(catalog: &mut Catalog, database: Database) -> Vec<Record> {
    let mut by_package: HashMap<Package, Database> = HashMap::default();
    for record in database.records {
        by_package
            .entry(record.package.clone())
            .or_default()
            .records
            .push(record);
    }
    for inquiry in database.inquiries {
        let inquiries = &mut by_package
            .entry(inquiry.package.clone())
            .or_default()
            .inquiries;
        inquiries.extend((!inquiries.contains(&inquiry)).then_some(inquiry));
    }
    let mut unused = by_package.clone();
    for project in &mut catalog.projects {
        let mut packages: Vec<&Package> = match &project.package {
            Some(package) => vec![package],
            None => by_package
                .iter()
                .filter(|(package, part)| could_be(project, package, part))
                .map(|(package, _)| package)
                .collect(),
        };
        packages.order();
        for package in packages {
            unused.remove(package);
            project
                .database
                .absorb(by_package.get(package).cloned().unwrap_or_default());
        }
    }
    unused.into_values().flat_map(|part| part.records).collect()
}

/// A name alone is enough only where no link speaks against it.
fn could_be(project: &Project, package: &Package, part: &Database) -> bool {
    let repository = project
        .key
        .split(' ')
        .next()
        .filter(|key| key.contains('/'));
    let linked = || part.records.iter().flat_map(|record| &record.repositories);
    let is_elsewhere = repository
        .is_some_and(|own| linked().next().is_some() && linked().all(|other| other != own));
    let has_name = package.ecosystem != Ecosystem::Go && project.is_called(&package.name);
    part.inquiries
        .iter()
        .any(|inquiry| inquiry.project.as_ref() == Some(&project.key))
        || package
            .unversioned_name()
            .eq_ignore_ascii_case(&project.key)
        || (has_name && !is_elsewhere)
}
