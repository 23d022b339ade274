//! `go.mod`.

use crate::model::{Ecosystem, Locked, Package, Provenance};

pub fn read(file: &str) -> Option<Vec<Locked>> {
    let mut packages: Vec<Locked> = Vec::new();
    let mut replacements = Vec::new();
    let mut block = None;
    for line in file.lines() {
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let words: Vec<&str> = block
            .into_iter()
            .chain(code.split_whitespace().map(|word| word.trim_matches('"')))
            .collect();
        match words[..] {
            [directive, "("] => block = Some(directive),
            [_, ")"] => block = None,
            ["require", module, version]
                if version.matches('.').count() >= 2 && !version.ends_with('.') =>
            {
                packages.push(Locked {
                    package: Package::new(Ecosystem::Go, module),
                    version: version.into(),
                    provenance: Provenance::Registry(String::new()),
                    is_direct: Some(!comment.trim_start().starts_with("indirect")),
                })
            }
            ["require", _, ..] => return None,
            ["replace", ..] => replacements.push(words),
            _ => {}
        }
    }
    for words in replacements {
        let (old, new) = words.split_at(words.iter().position(|word| *word == "=>")?);
        let replaced = packages.iter_mut().filter(|locked| {
            [locked.package.name.as_str(), &locked.version].starts_with(&old[1..])
        });
        for locked in replaced {
            match new[1..] {
                [module, version] if module == locked.package.name => {
                    locked.version = version.into()
                }
                [_, version] => {
                    (locked.version, locked.provenance) = (version.into(), Provenance::git(""))
                }
                _ => locked.provenance = Provenance::Path,
            }
        }
    }
    block.is_none().then_some(packages)
}
