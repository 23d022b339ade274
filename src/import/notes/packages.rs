//! Which package each release of a file belongs to. `None` is the project itself.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::heading::Heading;
use crate::model::Version;

const LONGEST_NAME: usize = 60;
/// One version under two headings may be a slip; this many show that each heading has a history of its own.
const FEWEST_REPEATS: usize = 2;

/// Returns the name of the package that is the project itself, if every release's heading names its package.
pub fn assign(headings: &mut [Heading]) -> Option<String> {
    let all_are_named = headings
        .iter()
        .filter_map(|heading| heading.release.as_ref())
        .all(|release| release.package.is_some() || release.version.is_unreleased());
    let main = forget_main_package(headings);
    name_interleaved(headings);
    name_siblings(headings);
    name_by_parent(headings);
    main.filter(|_| all_are_named)
}

/// Where headings read `package@1.2.3`, the package with most releases is the project itself.
fn forget_main_package(headings: &mut [Heading]) -> Option<String> {
    let mut counts: HashMap<String, (usize, Reverse<usize>)> = HashMap::default();
    for (at, package) in headings
        .iter()
        .filter_map(|heading| heading.release.as_ref()?.package.clone())
        .enumerate()
    {
        counts.entry(package).or_insert((0, Reverse(at))).0 += 1;
    }
    let main = counts
        .into_iter()
        .max_by_key(|(_, count)| *count)
        .map(|(package, _)| package);
    for release in headings
        .iter_mut()
        .filter_map(|heading| heading.release.as_mut())
    {
        release
            .package
            .take_if(|package| Some(&*package) == main.as_ref());
    }
    main
}

/// Among releases of "harbour", "harbour-core 1.2.3" is another package's. Any other name could be "Hotfix".
fn name_siblings(headings: &mut [Heading]) {
    let names: HashSet<String> = headings
        .iter()
        .map(|heading| heading.name.clone())
        .collect();
    for Heading { name, release, .. } in headings {
        let extends_another = name
            .match_indices(['-', '_'])
            .any(|(at, _)| at > 0 && names.contains(&name[..at]));
        if let Some(release) = release.as_mut().filter(|_| extends_another) {
            release.package = Some(name.clone());
        }
    }
}

/// Names that take turns, each with a falling line of versions while the whole list has none, are packages.
fn name_interleaved(headings: &mut [Heading]) {
    let named = || {
        headings
            .iter()
            .filter_map(|heading| Some((heading.name.as_str(), &heading.release.as_ref()?.version)))
            .filter(|(name, _)| !name.is_empty())
    };
    let mut lines: HashMap<&str, Vec<&Version>> = HashMap::default();
    named().for_each(|(name, version)| lines.entry(name).or_default().push(version));
    lines.retain(|_, versions| {
        versions.len() >= FEWEST_REPEATS && versions.iter().rev().is_sorted()
    });
    let (names, versions): (Vec<&str>, Vec<&Version>) =
        named().filter(|(name, _)| lines.contains_key(name)).unzip();
    if names.chunk_by(|a, b| a == b).count() <= lines.len() || versions.iter().rev().is_sorted() {
        return;
    }
    let packages: HashSet<String> = names
        .iter()
        .filter(|name| **name != names[0])
        .map(|name| name.to_string())
        .collect();
    for Heading { name, release, .. } in headings
        .iter_mut()
        .filter(|heading| packages.contains(&heading.name))
    {
        release
            .iter_mut()
            .for_each(|release| release.package = Some(name.clone()));
    }
}

/// Where the versions start again under each of several headings, those headings name packages.
fn name_by_parent(headings: &mut [Heading]) {
    let (mut parents, mut parent) = (Vec::new(), None::<usize>);
    let (mut first_parents, mut repeats) = (HashMap::<Box<str>, usize>::default(), 0);
    for (at, heading) in headings.iter().enumerate() {
        parent = parent.filter(|&parent| headings[parent].level < heading.level);
        let Some(release) = &heading.release else {
            let opens_releases = headings
                .get(at + 1)
                .is_some_and(|next| next.release.is_some() && next.level > heading.level);
            parent = if opens_releases && heading.plain.text.len() <= LONGEST_NAME {
                Some(at)
            } else {
                parent
            };
            continue;
        };
        if let Some(parent) = parent.filter(|_| release.package.is_none()) {
            let first = *first_parents
                .entry(release.version.as_str().into())
                .or_insert(parent);
            repeats += usize::from(headings[first].plain.text != headings[parent].plain.text);
            parents.push((at, parent));
        }
    }
    for (at, parent) in parents.into_iter().filter(|_| repeats >= FEWEST_REPEATS) {
        let package = headings[parent].plain.text.clone();
        headings[at]
            .release
            .iter_mut()
            .for_each(|release| release.package = Some(package.clone()));
    }
}
