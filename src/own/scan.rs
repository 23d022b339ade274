//! Finds, in one pass over each file, the uses of the names that are looked for.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::claims::{Claim, metric_family};
use super::layout::{self, Layout};
use super::owner::{self, Owner};
use crate::classify::mentions;
use crate::model::{OwnFile, Place, Platform, Quote, Spot, Usage, head, tail};
use crate::richtext::lines;

const QUOTED_BEFORE: usize = 28;
const QUOTED_AFTER: usize = 60;

/// A name that is looked for. `package` is set for an identifier.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Wanted<'a> {
    name: &'a str,
    usage: Usage,
    package: Option<&'a str>,
}

type Spots<'a> = BTreeMap<(&'a str, Usage, Option<String>), Vec<Place>>;

pub fn scan<'a>(
    files: &[Arc<OwnFile>],
    claims: impl Iterator<Item = &'a Claim>,
    platform: &'a Platform,
) -> Vec<Spot> {
    let claimed = claims.map(|claim| Wanted {
        name: &claim.name,
        usage: claim.usage,
        package: claim
            .owners
            .first()
            .map(String::as_str)
            .filter(|_| claim.usage == Usage::Identifier),
    });
    let apis = platform.apis.iter().map(|api| Wanted {
        name: api.api_version,
        usage: Usage::Api,
        package: None,
    });
    let mut by_token: HashMap<&str, Vec<Wanted<'_>>> = HashMap::default();
    for wanted in claimed.chain(apis) {
        let known = by_token.entry(wanted.token()).or_default();
        known.extend((!known.contains(&wanted)).then_some(wanted));
    }
    let mut spots = Spots::new();
    for file in files {
        Scanner {
            file,
            platform,
            by_token: &by_token,
            layout: OnceCell::new(),
            named: HashMap::default(),
            spots: &mut spots,
        }
        .run();
    }
    let hashes: HashMap<&str, u64> = files
        .iter()
        .map(|file| {
            (
                &*file.path,
                crate::model::stable_hash(
                    file.text.as_bytes(),
                    crate::model::stable_hash(file.path.as_bytes(), 0),
                ),
            )
        })
        .collect();
    spots
        .into_iter()
        .map(|((name, usage, owner), places)| Spot {
            name: name.into(),
            usage,
            owner,
            files: places
                .iter()
                .fold(0, |sum: u64, place| sum.wrapping_add(hashes[&*place.file])),
            places,
        })
        .collect()
}

impl<'a> Wanted<'a> {
    /// The word by which it is found.
    fn token(&self) -> &'a str {
        let name = self
            .name
            .split('=')
            .next()
            .unwrap_or(self.name)
            .trim_start_matches('-');
        match self.usage {
            Usage::Field | Usage::Identifier => name
                .trim_end_matches('!')
                .rsplit(['.', ':', '#'])
                .next()
                .unwrap_or(name),
            _ => name,
        }
    }
}

struct Scanner<'a, 'w> {
    file: &'a OwnFile,
    platform: &'w Platform,
    by_token: &'a HashMap<&'w str, Vec<Wanted<'w>>>,
    layout: OnceCell<Layout<'a>>,
    /// Whether the file has a word anywhere.
    named: HashMap<&'w str, bool>,
    spots: &'a mut Spots<'w>,
}

/// A word at its place.
struct Hit<'a> {
    at: usize,
    before: &'a str,
    after: &'a str,
}

impl<'a, 'w> Scanner<'a, 'w> {
    fn run(mut self) {
        for (at, line) in lines::each(&self.file.text)
            .enumerate()
            .filter(|(_, line)| !layout::is_comment(line.text))
        {
            let code = without_comment(line.text);
            for word in code
                .split(|c: char| !c.is_ascii_alphanumeric() && !"_-./".contains(c))
                .filter(|word| word.len() > 2)
            {
                for token in tokens(word) {
                    let start = token.as_ptr().addr() - code.as_ptr().addr();
                    for &wanted in self.by_token.get(token).into_iter().flatten() {
                        self.check(
                            wanted,
                            token,
                            &Hit {
                                at,
                                before: &code[..start],
                                after: &code[start + token.len()..],
                            },
                        );
                    }
                }
            }
        }
    }

    fn layout(&self) -> &Layout<'a> {
        self.layout.get_or_init(|| Layout::of(&self.file.text))
    }

    fn check(&mut self, wanted: Wanted<'w>, token: &str, hit: &Hit<'_>) {
        let owner = match wanted.usage {
            Usage::Flag => self.flag(wanted.name, hit),
            Usage::Api => self.api(hit),
            Usage::Gate => self.is_gate(hit).then_some(None),
            Usage::Plugin => self.stands_under(hit, "admissionplugins").then_some(None),
            Usage::Field => self.field(wanted.name, hit),
            Usage::Identifier => self.identifier(wanted, hit),
            Usage::Metric => (!hit.before.ends_with(['.', '/'])
                && !hit.after.starts_with(['.', '/', ':']))
            .then_some(None),
            Usage::Label => {
                (!hit.before.ends_with('.') && !hit.after.starts_with('.')).then_some(None)
            }
        };
        let Some(owner) = owner else { return };
        let place = Place {
            file: self.file.path.clone(),
            line: hit.at + 1,
            columns: {
                let start = self.layout().lines[hit.at].indent
                    + tail(hit.before, 4_000).encode_utf16().count()
                    + 1;
                start..start + token.len()
            },
            is_guarded: self.layout().is_guarded(hit.at),
            quote: quote(token, hit),
        };
        let places = self
            .spots
            .entry((wanted.name, wanted.usage, owner))
            .or_default();
        places.extend(
            (!places
                .last()
                .is_some_and(|last| last.line == place.line && last.file == place.file))
            .then_some(place),
        );
    }

    /// Here and below, `None` means that the word is no such use, and what is inside is the owner.
    fn flag(&self, name: &str, hit: &Hit<'_>) -> Option<Option<String>> {
        let layout = self.layout();
        let is_in_arguments = || {
            let key = layout
                .parent(hit.at)
                .map(|parent| layout.key(parent).to_ascii_lowercase())
                .unwrap_or_default();
            ["args", "arg", "flags"]
                .iter()
                .any(|ending| key.ends_with(ending))
                && matches!(hit.before.trim_matches(['-', ' ', '"', '\'']), "" | "name:")
        };
        let value = hit.after.trim_start_matches(['=', ':', ' ', '"', '\'']);
        let has_value = name
            .split_once('=')
            .is_none_or(|(_, wanted)| value.starts_with(wanted));
        let lead = hit
            .before
            .strip_suffix("--")
            .or_else(|| is_in_arguments().then_some(""))
            .filter(|_| has_value)?;
        match owner::of_flag(self.platform, layout, hit.at, lead, &self.file.path) {
            Owner::Program(program) => Some(Some(program.name.clone())),
            Owner::Unknown => Some(None),
            Owner::Other => None,
        }
    }

    fn api(&self, hit: &Hit<'_>) -> Option<Option<String>> {
        let layout = self.layout();
        if hit
            .before
            .trim_end_matches([' ', '"', '\'', ':', '='])
            .ends_with("apiVersion")
            || layout.key(hit.at) == "apiVersion"
        {
            let inline = || {
                hit.after
                    .split_once("kind")
                    .map(|(_, rest)| rest.trim_start_matches([' ', '"', ':', '=']))
            };
            let Some(kind) = layout.beside(hit.at, "kind").or_else(inline) else {
                // The server's record of who wrote a field is no use of that version.
                return layout
                    .parent(hit.at)
                    .is_none_or(|parent| layout.key(parent) != "managedFields")
                    .then_some(None);
            };
            let name = kind
                .split(|c: char| !c.is_ascii_alphanumeric())
                .next()
                .filter(|name| name.starts_with(char::is_uppercase));
            return Some(name.map(String::from));
        }
        self.switched_on_api(hit)
    }

    /// A whole version, or one resource of it, as in `--runtime-config=batch/v1beta1/cronjobs=true`.
    fn switched_on_api(&self, hit: &Hit<'_>) -> Option<Option<String>> {
        let value = hit
            .after
            .trim_start_matches(|c: char| c == '/' || c.is_ascii_lowercase());
        if value.starts_with("=false") || !self.stands_under(hit, "runtimeconfig") {
            return None;
        }
        match hit.after.strip_suffix(value)?.strip_prefix('/') {
            Some(resource) => Some(Some(self.platform.kind_of(resource)?.into())),
            None => Some(None),
        }
    }

    fn is_gate(&self, hit: &Hit<'_>) -> bool {
        let is_switched = ["=true", "=false", "={{"]
            .iter()
            .any(|value| hit.after.starts_with(value));
        is_switched
            || (self.stands_under(hit, "featuregates")
                && !self.stands_under(hit, "admissionplugins"))
    }

    /// Whether the flag or key that the word is a value of has this in its name.
    fn stands_under(&self, hit: &Hit<'_>, letters: &str) -> bool {
        let layout = self.layout();
        let own = tail(hit.before, 4_000)
            .rsplit(" --")
            .next()
            .unwrap_or_default();
        let parent = layout
            .parent(hit.at)
            .filter(|_| !own.contains("--"))
            .map_or("", |parent| layout.key(parent));
        let pair_name = layout.beside(hit.at, "name").unwrap_or_default();
        [own, parent, pair_name].iter().any(|text| {
            text.to_ascii_lowercase()
                .replace(['-', '_'], "")
                .contains(letters)
        })
    }

    fn field(&self, name: &str, hit: &Hit<'_>) -> Option<Option<String>> {
        let layout = self.layout();
        let is_key = hit.after.trim_start_matches('"').starts_with(':')
            && hit.before.trim_matches(['-', ' ', '"']).is_empty();
        let outer = name
            .rsplit('.')
            .nth(1)
            .filter(|outer| outer.starts_with(char::is_lowercase));
        let is_inside = outer.is_none_or(|outer| {
            layout
                .parent(hit.at)
                .is_some_and(|parent| layout.key(parent) == outer)
        });
        let kind = layout.upwards(hit.at).find_map(|line| {
            layout
                .beside(line, "apiVersion")
                .and(layout.beside(line, "kind"))
        })?;
        (is_key && is_inside && kind.bytes().all(|b| b.is_ascii_alphanumeric()))
            .then(|| Some(kind.into()))
    }

    /// It counts only in a file that names the package, and the type or module that the notes give it.
    fn identifier(&mut self, wanted: Wanted<'w>, hit: &Hit<'_>) -> Option<Option<String>> {
        let package = wanted.package?;
        let is_defined_here = [
            "fn ",
            "function ",
            "def ",
            "func ",
            "let ",
            "struct ",
            "class ",
        ]
        .iter()
        .any(|word| hit.before.ends_with(word));
        let qualifier = wanted
            .name
            .rsplit(['.', ':', '#'])
            .filter(|part| !part.is_empty())
            .nth(1);
        let is_flag = wanted.name.starts_with("--");
        let is_use = !is_defined_here
            && is_flag == hit.before.ends_with("--")
            && self.names(package)
            && qualifier.is_none_or(|qualifier| self.names(qualifier));
        is_use.then(|| Some(package.into()))
    }

    fn names(&mut self, word: &'w str) -> bool {
        let text = &self.file.text;
        let is_part = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        let has = |word: &str| {
            text.match_indices(word).any(|(at, _)| {
                !text[..at].ends_with(is_part) && !text[at + word.len()..].starts_with(is_part)
            })
        };
        *self
            .named
            .entry(word)
            .or_insert_with(|| has(word) || has(&word.replace('-', "_")))
    }
}

/// The word without a flag's dashes, and those of its parts that can be names by themselves.
fn tokens(word: &str) -> impl Iterator<Item = &str> {
    let whole = word.trim_start_matches('-').trim_end_matches('.');
    let domain = whole.split_once('/').map(|(domain, _)| domain);
    let parts = whole.split('.').filter(move |_| domain.is_none());
    // In "group/v1beta1/resource".
    let api_version = whole
        .rsplit_once('/')
        .map(|(start, _)| start)
        .filter(|start| {
            start
                .split_once('/')
                .is_some_and(|(_, version)| mentions::is_unstable_version(version))
        });
    let smaller = parts
        .chain(domain)
        .chain(api_version)
        .chain([metric_family(whole)]);
    [whole]
        .into_iter()
        .chain(smaller.filter(move |part| part.len() < whole.len()))
}

fn without_comment(line: &str) -> &str {
    let marks = memchr::memchr2_iter(b'#', b'/', line.as_bytes());
    let start = marks.into_iter().find(|&at| {
        line[..at].ends_with(' ') && (line[at..].starts_with("# ") || line[at..].starts_with("// "))
    });
    &line[..start.unwrap_or(line.len())]
}

/// A long line is cut between its words or values.
fn quote(token: &str, hit: &Hit<'_>) -> Quote {
    const GAPS: [char; 2] = [' ', ','];
    let before = match tail(hit.before, QUOTED_BEFORE) {
        whole if whole == hit.before => whole.into(),
        end => format!("…{}", &end[end.find(GAPS).unwrap_or(0)..]),
    };
    let after = match head(hit.after, QUOTED_AFTER) {
        whole if whole == hit.after => whole.into(),
        start => format!(
            "{}…",
            &start[..start.rfind(GAPS).map_or(start.len(), |at| at + 1)]
        ),
    };
    Quote {
        before,
        name: token.into(),
        after,
    }
}
