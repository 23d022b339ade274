//! What notes say about names, in the form in which files are checked against it.

use crate::classify::mentions::{self, Mention};
use crate::classify::vocabulary;
use crate::model::{Fate, Platform, Spot, Usage};
use crate::richtext::Plain;

/// A flag of fewer words could be anybody's, so both sides must name its program.
const WORDS_OF_A_UNIQUE_FLAG: usize = 3;
const SHORTEST_IDENTIFIER: usize = 5;
const METRIC_ENDINGS: [&str; 3] = ["_bucket", "_sum", "_count"];

/// One note's word on one name.
#[derive(Debug)]
pub struct Claim {
    pub name: String,
    pub usage: Usage,
    pub fate: Fate,
    pub replacement: Option<String>,
    /// The programs, kinds or package that the note is about. Empty if it names none.
    pub owners: Vec<String>,
}

/// How a project is used.
pub enum Subject<'a> {
    Configured(&'a Platform),
    /// From code, under this package name.
    Called(&'a str),
}

/// Reads one note.
pub struct Claims<'a> {
    pub plain: &'a Plain,
    pub components: Vec<&'a str>,
    pub is_breaking: bool,
}

impl Claims<'_> {
    pub fn about(&self, subject: &Subject<'_>) -> Vec<Claim> {
        let lower = self.plain.text.to_ascii_lowercase();
        match subject {
            Subject::Configured(platform) => {
                let named = mentions::settings(self.plain, &lower)
                    .into_iter()
                    .flat_map(|mention| self.of_setting(platform, &mention, &lower));
                named.chain(of_groups(platform, &lower)).collect()
            }
            Subject::Called(package) => mentions::identifiers(self.plain, &lower)
                .iter()
                .filter_map(|mention| self.of_identifier(package, mention))
                .collect(),
        }
    }

    fn of_setting(&self, platform: &Platform, mention: &Mention<'_>, lower: &str) -> Vec<Claim> {
        let claim = |usage: Usage, owners: Vec<String>| Claim {
            name: mention.name.into(),
            usage,
            fate: mention.fate,
            replacement: mention.replacement.map(String::from),
            owners,
        };
        let is_about_gates = lower.contains("feature") || lower.contains("gate");
        match mention.usage {
            Usage::Gate if mention.fate >= Fate::Changed => {
                let is_plugin = mention.fate >= Fate::Deprecated
                    && mention.sentence.contains("admission")
                    && !mention.sentence.contains("gate");
                let gate = (is_about_gates || !is_plugin).then(|| claim(Usage::Gate, Vec::new()));
                gate.into_iter()
                    .chain(is_plugin.then(|| claim(Usage::Plugin, Vec::new())))
                    .chain(of_kind(platform, mention))
                    .collect()
            }
            _ if mention.fate < Fate::Deprecated => Vec::new(),
            Usage::Flag => vec![claim(
                Usage::Flag,
                self.programs(platform, mention.sentence),
            )],
            Usage::Api => Vec::from_iter(api_version(platform, mention.name, lower).map(|name| {
                let kinds = platform.apis.iter().filter(|api| {
                    api.api_version == name
                        && mention.sentence.contains(&api.kind.to_ascii_lowercase())
                });
                Claim {
                    owners: kinds.map(|api| api.kind.into()).collect(),
                    name,
                    ..claim(Usage::Api, Vec::new())
                }
            })),
            Usage::Field => {
                let configurations = self
                    .programs(platform, mention.sentence)
                    .into_iter()
                    .filter(|_| lower.contains("config"));
                let kinds = self
                    .plain
                    .text
                    .split(|c: char| !c.is_ascii_alphanumeric())
                    .filter(|word| word.starts_with(char::is_uppercase));
                let owners = configurations
                    .map(|program| format!("{}configuration", program.replace('-', "")))
                    .chain(kinds.map(String::from));
                vec![claim(Usage::Field, owners.collect())]
            }
            Usage::Metric if !lower.contains("metric") => Vec::new(),
            Usage::Metric => vec![Claim {
                name: metric_family(mention.name).into(),
                ..claim(Usage::Metric, Vec::new())
            }],
            usage => vec![claim(usage, Vec::new())],
        }
    }

    /// Those that the sentence names or, failing that, the note.
    fn programs(&self, platform: &Platform, sentence: &str) -> Vec<String> {
        let prose = sentence.split(' ').filter(|word| !word.contains("--"));
        let named: Vec<String> = prose
            .filter_map(|word| platform.program_in(word))
            .map(|program| program.name.clone())
            .collect();
        let labelled = platform
            .programs
            .iter()
            .map(|program| &program.name)
            .filter(|name| self.components.contains(&name.as_str()));
        let labelled: Vec<String> = labelled.cloned().collect();
        [named, labelled]
            .into_iter()
            .find(|programs| !programs.is_empty())
            .unwrap_or_else(|| addressee(platform, &self.plain.text))
    }

    /// A common word in a code span would be found in any program, so only a compound name counts.
    fn of_identifier(&self, package: &str, mention: &Mention<'_>) -> Option<Claim> {
        let fate = match mention.fate {
            Fate::Mentioned | Fate::Changed if self.is_breaking => Fate::Changed,
            fate => Some(fate).filter(|fate| *fate >= Fate::Deprecated)?,
        };
        let name = mention.name;
        let has_hump = name
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        let is_compound = has_hump
            || name.trim_matches('_').contains('_')
            || name.contains("::")
            || name.starts_with("--")
            || (name.contains('.') && name.starts_with(char::is_uppercase));
        (is_compound && name.len() >= SHORTEST_IDENTIFIER && name != package.replace('-', "_"))
            .then(|| Claim {
                name: name.into(),
                usage: Usage::Identifier,
                fate,
                replacement: mention.replacement.map(String::from),
                owners: vec![package.into()],
            })
    }
}

impl Claim {
    /// Of a spot with the same name and usage.
    pub fn concerns(&self, spot: &Spot) -> bool {
        let is_named = |owner: &String| {
            self.owners
                .iter()
                .any(|own| own.eq_ignore_ascii_case(owner))
        };
        let words = self
            .name
            .split(['-', '='])
            .filter(|word| !word.is_empty())
            .count();
        match (self.usage, &spot.owner) {
            (Usage::Flag, Some(program)) => {
                is_named(program) || (self.owners.is_empty() && self.name.len() > "--address".len())
            }
            (Usage::Flag, None) => words >= WORDS_OF_A_UNIQUE_FLAG,
            (Usage::Api, kind) => self.owners.is_empty() || kind.as_ref().is_some_and(is_named),
            (Usage::Field | Usage::Identifier, owner) => owner.as_ref().is_some_and(is_named),
            _ => true,
        }
    }
}

/// The program in the "Name:" that opens a note, known or not.
fn addressee(platform: &Platform, text: &str) -> Vec<String> {
    let prefix = text
        .split(' ')
        .next()
        .and_then(|word| word.strip_suffix(':'))
        .filter(|word| !vocabulary::read(word).is_pure);
    Vec::from_iter(prefix.map(|word| {
        platform
            .program_in(word)
            .map_or(word, |program| &program.name)
            .into()
    }))
}

pub fn metric_family(name: &str) -> &str {
    METRIC_ENDINGS
        .iter()
        .find_map(|ending| name.strip_suffix(ending))
        .unwrap_or(name)
}

/// Stable APIs are never taken away.
fn api_version(platform: &Platform, written: &str, lower: &str) -> Option<String> {
    match written.split_once('/') {
        Some((_, version)) => {
            mentions::is_unstable_version(version).then(|| written.to_ascii_lowercase())
        }
        None => {
            let (group, _) = platform
                .api_words
                .iter()
                .find(|(_, words)| words.iter().all(|word| lower.contains(word)))?;
            Some(format!("{group}/{written}"))
        }
    }
}

/// "PodSecurityPolicy is removed" speaks of a kind that has no successor, and so of all its versions.
fn of_kind(platform: &Platform, mention: &Mention<'_>) -> Vec<Claim> {
    let is_subject = mention.fate >= Fate::Deprecated && !mention.sentence.contains("/v");
    let apis = platform
        .apis
        .iter()
        .filter(|api| is_subject && api.kind == mention.name && api.replacement.is_none());
    apis.map(|api| Claim {
        name: api.api_version.into(),
        usage: Usage::Api,
        fate: mention.fate,
        replacement: None,
        owners: vec![api.kind.into()],
    })
    .collect()
}

fn of_groups(platform: &Platform, lower: &str) -> Vec<Claim> {
    let mut claims = Vec::new();
    for group in platform
        .groups
        .iter()
        .filter(|group| group.cues.iter().all(|cue| lower.contains(cue)))
    {
        let said = mentions::fate_of_phrase(lower, group.cues[0]);
        if said >= Fate::Deprecated
            || (group.fate.is_some() && !matches!(said, Fate::Mentioned | Fate::Added))
        {
            let claim = |name: &&str| Claim {
                name: (*name).into(),
                usage: group.usage,
                fate: group.fate.unwrap_or(said),
                replacement: group.replacement.map(String::from),
                owners: addressee(platform, lower),
            };
            claims.extend(group.names.iter().map(claim));
        }
    }
    claims
}
