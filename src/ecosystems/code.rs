//! Checks a source file against what notes claim of packages' names. It starts from the file's imports.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::claims::is_distinctive;
use super::description::{Description, Import};
use super::unsupported;
use super::uses::Occurrence;
use crate::model::{
    Cause, Ecosystem, Fate, InputKind, Name, NameKind, OwnFile, Package, Unread, Use, range_within,
};
use crate::own::{Claim, Claims, Form, Scan, source};

const DEFINING_WORDS: [&str; 9] = [
    "fn", "function", "def", "func", "let", "const", "var", "struct", "class",
];

/// The packages that code may import.
pub struct Checker<'a> {
    descriptions: &'a [&'static Description],
    /// Maps an ecosystem and an import name to the package's name in claims.
    importable: HashMap<(Ecosystem, String), &'a str>,
    ecosystems: HashMap<&'a str, Ecosystem>,
    claims: &'a Claims,
}

/// The word itself, and the patterns by which a note may mean it: `tow*` and `towFast*` for `towFastLoad`.
fn spellings(word: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let ends = word
        .match_indices(|c: char| c == '_' || c.is_uppercase())
        .map(|(at, mark)| if mark == "_" { at + 1 } else { at })
        .filter(|&end| end > 2)
        .take(2);
    ends.map(|end| format!("{}*", &word[..end]).into())
        .chain([word.into()])
}

pub fn language_of(
    descriptions: &[&'static Description],
    file: &OwnFile,
) -> Option<&'static Description> {
    let ending = file.path.rsplit('.').next()?;
    descriptions
        .iter()
        .copied()
        .find(|description| description.endings.contains(&ending))
}

fn range_in(file: &OwnFile, part: &str) -> Range<usize> {
    range_within(&file.text, part)
}

fn found(file: &OwnFile, claim: &Claim, word: &str) -> (Name, Use) {
    let name = Name::new(
        &claim.name,
        NameKind::Identifier,
        claim.owners.first().map(String::as_str),
    );
    (
        name,
        Use {
            range: range_in(file, word),
            ..Use::default()
        },
    )
}

impl<'a> Checker<'a> {
    /// A package whose ecosystem is not known may be imported in any language.
    pub fn new(
        descriptions: &'a [&'static Description],
        packages: &'a [(String, Package)],
        claims: &'a Claims,
    ) -> Self {
        let mut importable = HashMap::default();
        for (owner, package) in packages {
            for description in descriptions.iter().filter(|description| {
                [description.ecosystem, Ecosystem::Other].contains(&package.ecosystem)
            }) {
                importable.extend(
                    (description.import_names)(package)
                        .into_iter()
                        .map(|name| ((description.ecosystem, name), owner.as_str())),
                );
            }
        }
        let ecosystems = packages
            .iter()
            .map(|(owner, package)| (owner.as_str(), package.ecosystem))
            .collect();
        Self {
            descriptions,
            importable,
            ecosystems,
            claims,
        }
    }

    /// Each import of a package is among the uses, as a name of the kind [`NameKind::Import`].
    pub fn scan(&self, file: &OwnFile, scan: &mut Scan) {
        let Some(language) = language_of(self.descriptions, file) else {
            if self.may_hide_uses(file) {
                scan.unread.push(Unread::new(
                    &file.path,
                    InputKind::OwnFile,
                    Cause::UnknownLanguage,
                ));
            }
            return self.scan_configuration(file, scan);
        };
        let lexemes = source::lexemes(&file.text, &language.syntax);
        let mut imports: HashMap<&str, Vec<Import<'_>>> = HashMap::default();
        let mut imported = HashSet::default();
        for import in (language.imports)(&lexemes) {
            imported.extend(import.locals.iter().copied());
            let mut paths = std::iter::successors(Some(import.path.as_str()), |path| {
                Some(path.rsplit_once('/')?.0)
            });
            if let Some(&package) =
                paths.find_map(|path| self.importable.get(&(language.ecosystem, path.into())))
            {
                let first = (!imports.contains_key(package)).then(|| Use {
                    range: range_in(file, import.written),
                    ..Use::default()
                });
                scan.uses
                    .extend(first.map(|first| (Name::new(package, NameKind::Import, None), first)));
                let of_module = std::iter::once(import.path.as_str())
                    .chain(import.path.split('/').skip(1))
                    .flat_map(|name| self.claims.about(name))
                    .filter(|claim| claim.form == Form::Module && claim.owners == [package]);
                scan.uses
                    .extend(of_module.map(|claim| found(file, claim, import.written)));
                imports.entry(package).or_default().push(import);
            }
        }
        let defined: HashSet<&str> = lexemes
            .windows(2)
            .filter(|pair| DEFINING_WORDS.contains(&pair[0].text()))
            .filter_map(|pair| pair[1].word())
            .collect();
        for (at, word) in lexemes
            .iter()
            .enumerate()
            .filter_map(|(at, lexeme)| Some((at, lexeme.word()?)))
        {
            for claim in spellings(word)
                .flat_map(|spelling| self.claims.about(&spelling))
                .filter(|claim| claim.kind == NameKind::Identifier)
            {
                let package = claim.owners.first().map_or("", String::as_str);
                let is_in_language = self.ecosystems.get(package).is_some_and(|ecosystem| {
                    [language.ecosystem, Ecosystem::Other].contains(ecosystem)
                });
                let occurrence = Occurrence {
                    word,
                    before: &lexemes[..at],
                    after: &lexemes[at + 1..],
                    imports: imports.get(package).map_or(&[], Vec::as_slice),
                    imported: &imported,
                    is_defined_here: defined.contains(word),
                };
                if is_in_language && occurrence.is_use_of(claim) {
                    scan.uses.push(found(file, claim, word));
                }
            }
        }
    }

    /// A lock file's packages are for a language that relsift reads. Any other package may be for this file's.
    fn may_hide_uses(&self, file: &OwnFile) -> bool {
        unsupported::is_source(&file.path)
            && self
                .ecosystems
                .values()
                .any(|&ecosystem| ecosystem == Ecosystem::Other)
    }

    /// Scripts and settings have no imports. There, a distinctive name counts if the file or its path names the package.
    fn scan_configuration(&self, file: &OwnFile, scan: &mut Scan) {
        let is_lock = [".lock", "-lock.json", "-lock.yaml", ".sum", ".map", ".svg"]
            .iter()
            .any(|ending| file.path.ends_with(ending));
        let lines = file
            .text
            .lines()
            .filter(|line| !is_lock && !line.trim_start().starts_with(['#', '/']));
        let words =
            lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)));
        let mut is_named: HashMap<&str, bool> = HashMap::default();
        for word in words.filter(|word| is_distinctive(word)) {
            for claim in self.claims.about(word).iter().filter(|claim| {
                claim.kind == NameKind::Identifier
                    && claim.fate >= Fate::Changed
                    && claim.name == word
            }) {
                let package = claim.owners.first().map_or("", String::as_str);
                if *is_named
                    .entry(package)
                    .or_insert_with(|| file.path.contains(package) || file.text.contains(package))
                {
                    scan.uses.push(found(file, claim, word));
                }
            }
        }
    }
}
