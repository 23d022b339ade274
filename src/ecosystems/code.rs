//! Checks source code against what notes say of a package's names. It starts from each file's imports.
//!
//! A name counts where the file takes it from the package or calls it on the package. In a file that imports the
//! package, a distinctive name counts too. A call that a note changes and spells out counts even without the import.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::description::{Description, Import};
use crate::classify::{is_bystander, mentions};
use crate::model::{Ecosystem, Fate, Name, NameKind, OwnFile, Package, Use, range_within};
use crate::own::source::{self, Lexeme};
use crate::own::{Claim, Claims, NoteText, Scan};

const SHORTEST_DISTINCTIVE: usize = 5;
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

/// Reads what a note of `package` claims about the names that code can use.
pub fn read_claims(note: &NoteText<'_>, package: &str, claims: &mut Claims) {
    let lower = note.plain.text.to_ascii_lowercase();
    for (at, mention) in mentions::identifiers(&note.plain, &lower)
        .into_iter()
        .enumerate()
    {
        let before = range_within(&lower, mention.sentence).start
            ..range_within(&note.plain.text, mention.name).start;
        let fate = match mention.fate {
            Fate::Replacement | Fate::Added => continue,
            _ if is_bystander(lower.get(before).unwrap_or_default(), mention.after) => {
                Fate::Mentioned
            }
            Fate::Mentioned | Fate::Changed
                if at == 0 && note.labelled_fate >= Fate::Deprecated =>
            {
                note.labelled_fate
            }
            Fate::Mentioned | Fate::Changed if note.is_breaking => Fate::Changed,
            Fate::Changed => Fate::Mentioned,
            fate => fate,
        };
        let arguments = mention.after.strip_prefix('(');
        let argument =
            arguments.and_then(|text| text.strip_prefix(['\'', '"'])?.split(['\'', '"']).next());
        let arity = arguments.and_then(signature_arity);
        // The function itself stays, and only one way to call it goes.
        let fate = if arity.is_some() {
            fate.min(Fate::Changed)
        } else {
            fate
        };
        let claim = Claim {
            arity,
            change: note.change,
            name: mention.name.into(),
            kind: NameKind::Identifier,
            fate,
            replacement: mention
                .replacement
                .filter(|_| arity.is_none())
                .map(String::from),
            owners: vec![package.into()],
            call: arguments.map(|_| argument.unwrap_or_default().into()),
        };
        if !package.replace('-', "_").eq_ignore_ascii_case(mention.name) {
            claims.add(parts(mention.name).0, claim);
        }
    }
}

/// `text` follows a call's opening bracket, as in "status, body) signature".
fn signature_arity(text: &str) -> Option<usize> {
    let (arguments, rest) = text.split_once(')')?;
    [" signature", " overload", " form"]
        .iter()
        .any(|word| rest.starts_with(word))
        .then(|| arguments.split(',').count())
}

/// `after` starts with a call's opening bracket.
fn call_arity(after: &[Lexeme<'_>]) -> usize {
    let (mut depth, mut commas) = (0usize, 0);
    for lexeme in after {
        match lexeme {
            Lexeme::Mark("(" | "[" | "{") => depth += 1,
            Lexeme::Mark(")" | "]" | "}") if depth <= 1 => break,
            Lexeme::Mark(")" | "]" | "}") => depth -= 1,
            Lexeme::Mark(",") if depth == 1 => commas += 1,
            _ => {}
        }
    }
    commas + 1
}

/// The last part of a name such as `Line.tie` or `rope::Line`, and the part before it.
fn parts(name: &str) -> (&str, Option<&str>) {
    let mut parts = name
        .trim_end_matches('!')
        .rsplit(['.', ':', '#'])
        .filter(|part| !matches!(*part, "" | "prototype"));
    (parts.next().unwrap_or(name), parts.next())
}

/// A common word would be found in any program, so it takes more than the word to count.
fn is_distinctive(word: &str) -> bool {
    word.len() >= SHORTEST_DISTINCTIVE && (mentions::is_compound(word) || word.starts_with("--"))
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
        let ending = file.path.rsplit('.').next().unwrap_or_default();
        let Some(language) = self
            .descriptions
            .iter()
            .find(|description| description.endings.contains(&ending))
        else {
            return self.scan_configuration(file, scan);
        };
        let lexemes = source::lexemes(&file.text, &language.syntax);
        let mut imports: HashMap<&str, Vec<Import<'_>>> = HashMap::default();
        for import in (language.imports)(&lexemes) {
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
            for claim in self
                .claims
                .about(word)
                .iter()
                .filter(|claim| claim.kind == NameKind::Identifier)
            {
                let package = claim.owners.first().map_or("", String::as_str);
                let is_in_language = self.ecosystems.get(package).is_some_and(|ecosystem| {
                    [language.ecosystem, Ecosystem::Other].contains(ecosystem)
                });
                let of_package = imports.get(package).map_or(&[][..], Vec::as_slice);
                if is_in_language
                    && is_use(
                        claim,
                        of_package,
                        &lexemes[..at],
                        &lexemes[at + 1..],
                        defined.contains(word),
                    )
                {
                    scan.uses.push(found(file, claim, word));
                }
            }
        }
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

/// `before` and `after` are the code around the last word of the claim's name.
fn is_use(
    claim: &Claim,
    imports: &[Import<'_>],
    before: &[Lexeme<'_>],
    after: &[Lexeme<'_>],
    is_defined_here: bool,
) -> bool {
    let (word, qualifier) = parts(&claim.name);
    let is_member = matches!(before, [.., Lexeme::Mark("." | "::")]);
    let receiver = before
        .iter()
        .rev()
        .skip(1)
        .find(|lexeme| **lexeme != Lexeme::Mark("\n"))
        .and_then(|lexeme| lexeme.word())
        .filter(|_| is_member);
    let is_call = matches!(after, [Lexeme::Mark("("), ..]);
    let argument = claim
        .call
        .as_deref()
        .filter(|argument| !argument.is_empty());
    if is_call
        && argument.is_some_and(
            |argument| !matches!(after, [_, Lexeme::Text(given), ..] if *given == argument),
        )
    {
        return false;
    }
    if is_call && claim.arity.is_some_and(|arity| arity != call_arity(after)) {
        return false;
    }
    let is_taken = |name: &str| imports.iter().any(|import| import.taken.contains(&name));
    let is_local = |name: &str| imports.iter().any(|import| import.locals.contains(&name));
    let is_of_type = qualifier.is_some_and(|name| name.starts_with(char::is_uppercase));
    let is_direct = match receiver {
        Some(receiver) if is_local(receiver) => {
            qualifier == Some(receiver) || !(is_of_type || is_taken(receiver))
        }
        _ => {
            is_taken(word)
                && !is_of_type
                && (!is_member || before.last() == Some(&Lexeme::Mark("::")))
        }
    };
    let is_spelled_out = is_call
        && is_member
        && (argument.is_some() || (qualifier.is_some() && qualifier == receiver));
    let is_likely = match qualifier {
        _ if imports.is_empty() || is_defined_here => false,
        Some(qualifier) if is_of_type => {
            is_member
                && (is_distinctive(word)
                    || (is_call
                        && is_taken(qualifier)
                        && receiver.is_some_and(|name| !name.starts_with(char::is_uppercase))))
        }
        Some(_) => is_member && is_distinctive(word),
        None => is_distinctive(word) || (is_member && is_call && claim.call.is_some()),
    };
    is_direct || (claim.fate >= Fate::Changed && (is_spelled_out || is_likely))
}
