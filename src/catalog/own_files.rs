//! Checks the user's own files against the loaded notes: reads the notes' claims, scans the files, and joins the two.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::contents::{Catalog, OwnFiles};
use super::project::Project;
use crate::ecosystems::{self, code};
use crate::known::platform;
use crate::model::{
    Cause, ChangeId, Ecosystem, Fate, IdSet, Kind, Marks, NameKind, Order, OwnFile, Package,
    ProjectId, Use, UsedName, UsedNames,
};
use crate::own::{self, Claim, Claims, NoteText, Scan};
use crate::richtext;

/// A changelog that is called so says nothing of its package's name.
const STOCK_FILE_NAMES: [&str; 5] = ["changelog", "changes", "history", "news", "releases"];

/// Manifests need no notes, since the platform's facts are built in. It gets a project even if no source describes it.
pub fn add_platform(catalog: &mut Catalog, files: &[Arc<OwnFile>], linked: Option<&UsedNames>) {
    let is_linked = linked.is_some_and(|linked| linked.is_about_platform);
    let is_configured = is_linked
        || catalog.sources.is_empty()
        || files.iter().any(|file| platform::is_configured_by(file));
    if is_configured
        && !catalog.has_locks
        && catalog
            .projects
            .iter()
            .all(|project| project.profile.is_none())
    {
        catalog.projects.push(Project::named(
            platform::PROJECT_KEY.into(),
            platform::TITLE.into(),
        ));
    }
}

/// `linked` are names that came in a link, without their files.
pub fn check(catalog: &Catalog, files: Vec<Arc<OwnFile>>, linked: Option<UsedNames>) -> OwnFiles {
    let claims = claims(catalog);
    let mut scans = scans(catalog, &files, &claims);
    let used = linked
        .filter(|_| files.is_empty())
        .unwrap_or_else(|| used_names(catalog, &files, &mut scans));
    let mut unread: Vec<_> = scans
        .iter_mut()
        .flat_map(|scan| scan.unread.drain(..))
        .collect();
    unread.dedup();
    let naming = claims
        .all()
        .filter(|claim| claim.fate >= Fate::Deprecated && claim.kind != NameKind::Field);
    OwnFiles {
        claims: join(catalog, &claims, &used.names),
        imports: used
            .names
            .iter()
            .enumerate()
            .filter(|(_, used)| used.name.kind == NameKind::Import)
            .map(|(at, used)| (used.name.text.clone(), at))
            .collect(),
        naming: IdSet::of(catalog.changes.len(), naming.map(|claim| claim.change)),
        running: scans.into_iter().flat_map(|scan| scan.versions).min(),
        used,
        unread,
        files,
    }
}

fn used_names(catalog: &Catalog, files: &[Arc<OwnFile>], scans: &mut [Scan]) -> UsedNames {
    let is_checked = |scan: &&Scan| {
        let mut causes = scan.unread.iter().map(|unread| &unread.cause);
        !causes.any(|cause| *cause == Cause::UnknownLanguage)
    };
    let checked = scans.iter().filter(is_checked).count();
    let names = own::collect(files.iter().map(Arc::as_ref).zip(scans));
    let is_code = |file: &Arc<OwnFile>| code::language_of(&ecosystems::ALL, file).is_some();
    UsedNames {
        checked,
        is_about_platform: catalog
            .projects
            .iter()
            .any(|project| project.profile.is_some()),
        unimported: if files.iter().any(is_code) {
            unimported(catalog, &names)
        } else {
            BTreeMap::new()
        },
        names,
    }
}

/// A package's name is a guess where no lock file gives it, and a wrong guess would hide every use.
fn unimported(catalog: &Catalog, names: &[UsedName]) -> BTreeMap<String, Vec<String>> {
    let is_imported = |project: &Project| {
        names.iter().any(|used| {
            used.name.kind == NameKind::Import && used.name.text == project.package_name()
        })
    };
    let is_stock_name = |name: &str| {
        let stem = name.split('.').next().unwrap_or(name);
        STOCK_FILE_NAMES.contains(&stem.to_lowercase().as_str())
    };
    catalog
        .projects
        .iter()
        .filter(|project| project.package.is_none() && !is_configured(catalog, project))
        .filter(|project| !is_imported(project))
        .map(|project| {
            let guesses = candidates(project).into_iter().map(|package| package.name);
            (
                project.package_name().into(),
                guesses.filter(|name| !is_stock_name(name)).collect(),
            )
        })
        .collect()
}

fn claims(catalog: &Catalog) -> Claims {
    let mut claims = Claims::default();
    for change in catalog
        .listed()
        .iter()
        .filter(|&change| catalog.wording(change).1.detail.is_none())
    {
        let ((source, entry), own) = (catalog.wording(change), &catalog.changes[change]);
        let is_labelled =
            |kind: Kind| own.labelled_kinds.has(kind) && !own.marks.contains(Marks::KIND_INFERRED);
        let labelled = [
            (Kind::Removal, Fate::Removed),
            (Kind::Deprecation, Fate::Deprecated),
        ]
        .into_iter()
        .find(|(kind, _)| is_labelled(*kind));
        let note = NoteText {
            change,
            plain: richtext::plain(source.markdown(entry)),
            components: catalog.facets.components.names(change).collect(),
            is_breaking: own.marks.contains(Marks::ACTION_REQUIRED),
            labelled_fate: labelled.map_or(Fate::Mentioned, |(_, fate)| fate),
        };
        match &catalog.projects[catalog.project_of(change)] {
            project if is_configured(catalog, project) => platform::read_claims(&note, &mut claims),
            project => ecosystems::claims::read(&note, project.package_name(), &mut claims),
        }
    }
    claims
}

/// A package in a lock file is called from code, whatever tool wrote its notes.
fn is_configured(catalog: &Catalog, project: &Project) -> bool {
    !catalog.has_locks && (project.profile.is_some() || project.is_configured)
}

fn scans(catalog: &Catalog, files: &[Arc<OwnFile>], claims: &Claims) -> Vec<Scan> {
    let (configured, called): (Vec<&Project>, Vec<&Project>) = catalog
        .projects
        .iter()
        .partition(|project| is_configured(catalog, project));
    let packages: Vec<(String, Package)> = called
        .iter()
        .flat_map(|project| {
            let owner = project.package_name();
            candidates(project)
                .into_iter()
                .map(|package| (owner.into(), package))
        })
        .collect();
    let checker = code::Checker::new(&ecosystems::ALL, &packages, claims);
    let scan = |file: &Arc<OwnFile>| {
        let mut scan = if configured.is_empty() {
            Scan::default()
        } else {
            platform::scan(file, claims)
        };
        if !packages.is_empty() {
            checker.scan(file, &mut scan);
        }
        scan
    };
    files.iter().map(scan).collect()
}

/// The packages that a project may be. Without a lock file, only the names of its notes and their folder tell.
fn candidates(project: &Project) -> Vec<Package> {
    let name = project.package_name();
    match &project.package {
        Some(package) => vec![package.clone()],
        None => [
            Some(name),
            project.folder.as_deref().filter(|&folder| folder != name),
        ]
        .into_iter()
        .flatten()
        .map(|name| Package::new(Ecosystem::Other, name))
        .collect(),
    }
}

/// Each claim that is about a used name, with that name's position. A note keeps only its worst claim on a name.
fn join(catalog: &Catalog, claims: &Claims, names: &[UsedName]) -> Vec<(Claim, usize)> {
    let mut by_name: HashMap<(&str, NameKind), Vec<usize>> = HashMap::default();
    for (at, used) in names.iter().enumerate() {
        by_name
            .entry((&used.name.text, used.name.kind))
            .or_default()
            .push(at);
    }
    let programs: HashSet<&str> = catalog
        .facets
        .components
        .values
        .iter()
        .map(|value| value.searchable.as_str())
        .collect();
    let mut joined = Vec::new();
    for claim in claims.all() {
        let concerns = |at: &&usize| match &names[**at].name {
            name if name.kind == NameKind::Identifier => {
                name.owner.as_ref() == claim.owners.first()
            }
            name => platform::concerns(claim, name, |owner| programs.contains(owner)),
        };
        let about = by_name
            .get(&(claim.name.as_str(), claim.kind))
            .into_iter()
            .flatten()
            .filter(concerns);
        joined.extend(about.map(|&at| (claim.clone(), at)));
    }
    joined.order_by_key(|(claim, at): &(Claim, usize)| (claim.change, *at, Reverse(claim.fate)));
    joined.dedup_by_key(|(claim, at)| -> (ChangeId, usize) { (claim.change, *at) });
    joined
}

impl Catalog {
    /// The guesses at the project's name, if the own code imports none of them.
    pub fn unimported_names(&self, project: ProjectId) -> Option<&Vec<String>> {
        let OwnFiles { files, used, .. } = self.own.as_ref()?;
        // A link holds only those of its own upgrade, and the recipient's copy of the notes may have another name.
        if files.is_empty() {
            return used.unimported.values().next();
        }
        used.unimported.get(self.projects[project].package_name())
    }

    /// Whether a link names uses of a package that no loaded changelog is called after. Those match no note.
    pub fn has_unplaced_uses(&self) -> bool {
        let is_linked =
            !self.has_locks && self.own.as_ref().is_some_and(|own| own.files.is_empty());
        let is_unplaced = |used: &UsedName| {
            let is_owner =
                |project: &Project| used.name.owner.as_deref() == Some(project.package_name());
            used.name.kind == NameKind::Identifier && !self.projects.iter().any(is_owner)
        };
        is_linked && self.used_names().iter().any(is_unplaced)
    }

    /// The first import of the project's package in each own file.
    pub fn imports_of(&self, project: ProjectId) -> &[Use] {
        let at = self
            .own
            .as_ref()
            .and_then(|own| own.imports.get(self.projects[project].package_name()));
        at.map_or(&[], |&at| &self.used_names()[at].uses)
    }
}
