//! Which package each release of a file belongs to. `None` is the project itself.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::heading::Heading;

const LONGEST_NAME: usize = 60;
/// One version under two headings may be a slip; this many show that each heading has a history of its own.
const FEWEST_REPEATS: usize = 2;

pub fn assign(headings: &mut [Heading]) {
    forget_main_package(headings);
    name_siblings(headings);
    name_by_parent(headings);
}

/// Where headings read `package@1.2.3`, the package with most releases is the project itself.
fn forget_main_package(headings: &mut [Heading]) {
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
