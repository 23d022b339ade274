//! Python's packages, as uv, Poetry, PDM and pip lock them.

mod requirements;

use foldhash::HashSet;
use serde_json::Value;

use crate::ecosystems::description::{Description, Import, LockFormat, has_lines};
use crate::ecosystems::tree::{self, entries, items, text};
use crate::model::{Ecosystem, Locked, Package, Provenance};
use crate::own::source::{Lexeme, Syntax};

pub const PYTHON: Description = Description {
    ecosystem: Ecosystem::PyPi,
    manifest: "pyproject.toml",
    lock_formats: &[
        LockFormat {
            file_name: "uv.lock",
            recognises: |opening| has_lines(opening, &["[[package]]", "source = {"]),
            read: read_uv,
        },
        LockFormat {
            file_name: "poetry.lock",
            recognises: |opening| has_lines(opening, &["[[package]]", "python-versions = "]),
            read: read_poetry,
        },
        LockFormat {
            file_name: "pdm.lock",
            recognises: |opening| has_lines(opening, &["[metadata]", "lock_version = "]),
            read: read_pdm,
        },
        LockFormat {
            file_name: "*requirements*.txt",
            recognises: requirements::recognises,
            read: requirements::read,
        },
    ],
    // Wheels do not carry their changelogs.
    installed: |_| Vec::new(),
    endings: &["py", "pyi"],
    syntax: Syntax {
        line_comment: "#",
        has_block_comments: false,
        quotes: &[("\"\"\"", true), ("'''", true), ("\"", false), ("'", false)],
    },
    imports,
    import_names,
};

/// Lock files do not record import names. These common packages have one that no rule gives.
const IMPORT_NAMES: [(&str, &str); 9] = [
    ("attrs", "attr"),
    ("beautifulsoup4", "bs4"),
    ("djangorestframework", "rest_framework"),
    ("grpcio", "grpc"),
    ("opencv-python", "cv2"),
    ("pillow", "pil"),
    ("protobuf", "google/protobuf"),
    ("scikit-image", "skimage"),
    ("scikit-learn", "sklearn"),
];

fn import_names(package: &Package) -> Vec<String> {
    let name = package.name.to_lowercase();
    let bare = name
        .strip_prefix("python-")
        .or(name.strip_prefix("py"))
        .or(name.strip_suffix("-python"))
        .or(name.strip_suffix("-binary"));
    let listed = IMPORT_NAMES
        .iter()
        .find(|(own, _)| *own == name)
        .map(|(_, import)| *import);
    let others = [
        listed,
        bare.filter(|bare| !matches!(*bare, "test" | "json" | "re" | "os" | "math" | "io")),
    ];
    let names = others.into_iter().flatten().chain([name.as_str()]);
    names
        .flat_map(|name| [name.replace('-', "_"), name.replace('-', "/")])
        .collect()
}

fn imports<'t>(code: &[Lexeme<'t>]) -> Vec<Import<'t>> {
    let mut depth = 0usize;
    let statements = code.split(|lexeme| {
        depth = (depth + usize::from(*lexeme == Lexeme::Mark("(")))
            .saturating_sub(usize::from(*lexeme == Lexeme::Mark(")")));
        depth == 0 && matches!(lexeme, Lexeme::Mark("\n" | ";"))
    });
    let module = |path: &[Lexeme<'t>]| {
        let words: Vec<&str> = path
            .iter()
            .filter_map(|lexeme| lexeme.word())
            .take_while(|word| *word != "as")
            .collect();
        let alias = path
            .iter()
            .skip_while(|lexeme| lexeme.text() != "as")
            .nth(1)
            .and_then(|lexeme| lexeme.word());
        let locals = alias.map_or(words.clone(), |alias| vec![alias]);
        Some(Import {
            path: words.join("/").to_lowercase(),
            written: path.first()?.word()?,
            taken: Vec::new(),
            locals,
        })
    };
    let mut imports = Vec::new();
    for statement in statements {
        match statement {
            [Lexeme::Word("import"), list @ ..] => imports.extend(
                list.split(|lexeme| *lexeme == Lexeme::Mark(","))
                    .filter_map(module),
            ),
            [Lexeme::Word("from"), rest @ ..] => {
                let (path, list) = rest.split_at(
                    rest.iter()
                        .position(|lexeme| lexeme.text() == "import")
                        .unwrap_or(0),
                );
                if let Some(mut import) = module(path) {
                    import.locals.clear();
                    import.take(&list[1..], "as");
                    // "from google.cloud import storage" takes a package from its namespace.
                    import
                        .path
                        .extend(import.taken.first().map(|name| format!("/{name}")));
                    imports.push(import);
                }
            }
            _ => {}
        }
    }
    imports
}

fn read_uv(file: &str) -> Option<Vec<Locked>> {
    let tree = tree::of_toml(file)?;
    let is_own = |package: &&Value| {
        ["editable", "virtual"]
            .iter()
            .any(|key| package["source"].get(key).is_some())
    };
    let (own, others): (Vec<&Value>, Vec<&Value>) =
        items(&tree["package"]).iter().partition(is_own);
    let lists = own.iter().flat_map(|package| {
        let groups = ["optional-dependencies", "dev-dependencies"]
            .into_iter()
            .flat_map(|key| entries(&package[key]));
        groups
            .map(|(_, list)| list)
            .chain([&package["dependencies"]])
    });
    // A script has no package of its own, and its requirements stand in the manifest.
    let of_script = Some(&tree["manifest"]["requirements"]).filter(|_| own.is_empty());
    let direct: HashSet<(&str, Option<&str>)> = lists
        .chain(of_script)
        .flat_map(items)
        .map(|wanted| (text(wanted, "name"), wanted["version"].as_str()))
        .collect();
    let all = items(&tree["package"]);
    let names: HashSet<&str> = all.iter().map(|package| text(package, "name")).collect();
    let mut needed = all
        .iter()
        .flat_map(|package| items(&package["dependencies"]));
    let has_root = !own.is_empty() || !tree["manifest"].is_null();
    if !has_root || needed.any(|wanted| !names.contains(text(wanted, "name"))) {
        return None;
    }
    let packages = others.into_iter().map(|package| {
        let source = &package["source"];
        let provenance = match (source["registry"].as_str(), source["git"].as_str()) {
            (Some(registry), _) => Provenance::Registry(registry.into()),
            (_, Some(address)) => Provenance::git(address),
            _ => Provenance::Path,
        };
        let is_direct = [None, package["version"].as_str()]
            .into_iter()
            .any(|version| direct.contains(&(text(package, "name"), version)));
        locked(package, provenance, Some(is_direct))
    });
    packages.collect()
}

/// It does not say what is direct.
fn read_poetry(file: &str) -> Option<Vec<Locked>> {
    // Poetry writes this table last, so a file without it is cut off.
    let tree = tree::of_toml(file).filter(|tree| !tree["metadata"].is_null())?;
    let packages = items(&tree["package"]).iter().map(|package| {
        let source = &package["source"];
        let provenance = match text(source, "type") {
            "" | "legacy" => Provenance::Registry(text(source, "url").into()),
            "git" => Provenance::git(text(source, "resolved_reference")),
            _ => Provenance::Path,
        };
        locked(package, provenance, None)
    });
    packages.collect()
}

/// It does not say what is direct.
fn read_pdm(file: &str) -> Option<Vec<Locked>> {
    let tree = tree::of_toml(file)?;
    let packages = items(&tree["package"]).iter().map(|package| {
        let provenance = match () {
            () if package["git"].is_string() => Provenance::git(text(package, "revision")),
            () if package["path"].is_string() || package["url"].is_string() => Provenance::Path,
            () => Provenance::Registry(String::new()),
        };
        locked(package, provenance, None)
    });
    packages.collect()
}

fn locked(package: &Value, provenance: Provenance, is_direct: Option<bool>) -> Option<Locked> {
    let version = package["version"].as_str().unwrap_or("0").into();
    Some(Locked {
        package: Package::new(Ecosystem::PyPi, package["name"].as_str()?),
        version,
        provenance,
        is_direct,
    })
}
