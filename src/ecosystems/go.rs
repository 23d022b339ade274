//! Go's modules.

use std::path::PathBuf;

use super::description::{Description, Import, Installation, LockFormat, has_lines};
use crate::own::source::{Lexeme, Syntax};

use crate::model::{Ecosystem, Locked, Package, Provenance};

pub const GO: Description = Description {
    ecosystem: Ecosystem::Go,
    manifest: "go.mod",
    lock_formats: &[LockFormat {
        file_name: "go.mod",
        recognises: |opening| {
            has_lines(opening, &["module ", "require"]) || has_lines(opening, &["module ", "go 1."])
        },
        read,
    }],
    installed,
    endings: &["go"],
    syntax: Syntax {
        line_comment: "//",
        has_block_comments: true,
        quotes: &[("`", true), ("\"", false), ("'", false)],
    },
    imports,
    import_names: |package| vec![package.family_name().into()],
};

fn installed(package: &Installation<'_>) -> Vec<PathBuf> {
    let go_path = (package.variable)("GOPATH").unwrap_or(package.home.join("go"));
    let cache = (package.variable)("GOMODCACHE").unwrap_or(go_path.join("pkg/mod"));
    // The cache writes a capital as "!" and the small letter.
    let escaped: String = package
        .name
        .chars()
        .flat_map(|c| {
            c.is_ascii_uppercase()
                .then_some('!')
                .into_iter()
                .chain([c.to_ascii_lowercase()])
        })
        .collect();
    vec![
        cache.join(format!("{escaped}@{}", package.version)),
        package.project.join("vendor").join(package.name),
    ]
}

fn imports<'t>(code: &[Lexeme<'t>]) -> Vec<Import<'t>> {
    let is_declaration =
        |lexeme: &Lexeme<'_>| matches!(lexeme.word(), Some("func" | "type" | "var" | "const"));
    let head = code.split(is_declaration).next().unwrap_or_default();
    let imports = head.windows(2).filter_map(|pair| {
        let Lexeme::Text(written) = pair[1] else {
            return None;
        };
        // The major version is no part of the package's name, and the file may have the old one or the new.
        let is_major = |part: &str| {
            part.strip_prefix('v')
                .is_some_and(|number| number.parse::<u32>().is_ok_and(|major| major > 1))
        };
        let parts: Vec<&str> = written
            .split('/')
            .filter(|part| !is_major(part))
            .map(|part| {
                part.rsplit_once(".v")
                    .filter(|(_, major)| major.parse::<u32>().is_ok())
                    .map_or(part, |(name, _)| name)
            })
            .collect();
        let name = parts
            .last()
            .map(|name| name.trim_start_matches("go-").trim_end_matches("-go"));
        let alias = pair[0].word().filter(|word| *word != "import");
        Some(Import {
            path: parts.join("/"),
            written,
            locals: Vec::from_iter(alias.or(name)),
            ..Import::default()
        })
    });
    imports.collect()
}

fn read(file: &str) -> Option<Vec<Locked>> {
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
