//! Notes that only move a dependency: `module: v1 → v2`, `Bump module from 1 to 2`.

use crate::model::Dependency;

const LONGEST_LINE: usize = 400;

/// A generated list says "added" or "removed" in its heading only; this is the word to put before each line.
pub fn verb_for(heading: &str) -> Option<&'static str> {
    ["Added", "Removed"]
        .into_iter()
        .find(|verb| verb.eq_ignore_ascii_case(heading))
}

/// `module: version` or `module: old → new`, after that word if there is one.
pub fn read_listed(text: &str) -> Option<Dependency> {
    let (module, versions) = Some(text)
        .filter(|text| text.len() <= LONGEST_LINE)?
        .split_once(": ")?;
    let (module, from, to) = match (
        module.split_once(' '),
        versions
            .split_once(" → ")
            .or_else(|| versions.split_once(" -> ")),
    ) {
        (None, Some((from, to))) => (module, Some(from), Some(to)),
        (Some(("Added", module)), None) => (module, None, Some(versions)),
        (Some(("Removed", module)), None) => (module, Some(versions), None),
        _ => return None,
    };
    dependency(module, from, to)
}

/// The wording of update bots.
pub fn read_bump(text: &str) -> Option<Dependency> {
    let mut words = text.split(' ');
    let verb = words.next()?;
    [
        "bump", "bumps", "bumped", "update", "updated", "upgrade", "upgraded",
    ]
    .iter()
    .find(|known| known.eq_ignore_ascii_case(verb))?;
    match words.take(5).collect::<Vec<_>>()[..] {
        [module, "from", from, "to", to] => {
            dependency(module, Some(from), Some(to.trim_end_matches(['.', ','])))
        }
        _ => None,
    }
}

fn dependency(module: &str, from: Option<&str>, to: Option<&str>) -> Option<Dependency> {
    let is_version = |text: &str| {
        let is_hash = text.len() >= 7 && text.bytes().all(|b| b.is_ascii_hexdigit());
        !text.contains([' ', '\n'])
            && (is_hash
                || text
                    .trim_start_matches('v')
                    .starts_with(|c: char| c.is_ascii_digit()))
    };
    (!module.contains(' ') && from.is_none_or(is_version) && to.is_none_or(is_version)).then(|| {
        Dependency {
            module: module.into(),
            from: from.map(Into::into),
            to: to.map(Into::into),
        }
    })
}
