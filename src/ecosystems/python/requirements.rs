//! A `requirements.txt` in which every package is pinned, as `pip freeze`, pip-compile and uv write it.

use crate::model::{Ecosystem, Locked, Package, Provenance};

/// Whether it is a list of requirements at all. One that is not pinned says nothing of what is installed.
pub fn recognises(opening: &str) -> bool {
    // The opening may end in the middle of a line.
    let whole_lines = opening
        .rsplit_once('\n')
        .map_or(opening, |(lines, _)| lines);
    read(whole_lines).is_some_and(|packages| {
        packages
            .iter()
            .any(|locked| matches!(locked.provenance, Provenance::Registry(_)))
    })
}

pub fn read(file: &str) -> Option<Vec<Locked>> {
    let has_reasons = file.contains("# via");
    let mut packages: Vec<Locked> = Vec::new();
    for line in file.lines() {
        let (code, comment) = line
            .split_once(" #")
            .or(line.starts_with('#').then_some(("", line)))
            .unwrap_or((line, ""));
        let code = code.split([';', '\\']).next().unwrap_or_default().trim();
        let is_option = code.starts_with("--")
            || ["-r ", "-c ", "-i ", "-f ", "-e "]
                .iter()
                .any(|option| code.starts_with(option));
        if !code.is_empty() && !is_option {
            packages.push(Locked {
                is_direct: has_reasons.then_some(false),
                ..requirement(code)?
            });
        }
        // A compiled file says what asked for each package: another package, or one of the project's own files.
        let is_asked_for = comment.contains(" -r ")
            || comment.contains("(pyproject.toml")
            || comment.contains("(setup.");
        if let Some(last) = packages
            .last_mut()
            .filter(|_| has_reasons && is_asked_for && !line.starts_with('#'))
        {
            last.is_direct = Some(true);
        }
    }
    Some(packages)
}

fn requirement(code: &str) -> Option<Locked> {
    let (name, version, provenance) = match code.split_once(" @ ") {
        Some((name, address)) if address.starts_with("git+") => {
            (name, "0", Provenance::git(address.rsplit('@').next()?))
        }
        Some((name, _)) => (name, "0", Provenance::Path),
        None => {
            let (name, version) = code.split_once("==")?;
            (
                name,
                version.trim_start_matches('=').split_whitespace().next()?,
                Provenance::Registry(String::new()),
            )
        }
    };
    let name = name.split('[').next()?.trim();
    let is_name = name.starts_with(char::is_alphanumeric)
        && name
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b));
    let is_pinned = version.starts_with(|c: char| c.is_ascii_digit()) && !version.contains('*');
    (is_name && is_pinned).then(|| Locked {
        package: Package::new(Ecosystem::PyPi, name),
        version: version.into(),
        provenance,
        is_direct: None,
    })
}
