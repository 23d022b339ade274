//! What is known of a project that people configure, beyond what its notes name.

use super::own::{Fate, Usage};
use super::version::Series;

#[derive(Debug, Default)]
pub struct Platform {
    pub programs: Vec<Program>,
    pub apis: Vec<ApiLifetime>,
    /// The newest series for which `apis` is certain.
    pub apis_known_to: Option<Series>,
    pub groups: &'static [Group],
    /// An API group, and the words by which notes name it beside a bare version.
    pub api_words: &'static [(&'static str, &'static [&'static str])],
}

#[derive(Clone, Debug)]
pub struct Program {
    pub name: String,
    /// As a part of a key, a variable or a file's name: in lower case, letters only.
    pub stem: String,
}

#[derive(Debug)]
pub struct ApiLifetime {
    pub api_version: &'static str,
    pub kind: &'static str,
    /// `None` for an alpha that went without notice.
    pub deprecated: Option<Series>,
    pub removed: Series,
    pub replacement: Option<&'static str>,
}

/// Names that notes speak of without naming them.
#[derive(Debug)]
pub struct Group {
    /// A note is about the group if it has all of these, in searchable form.
    pub cues: &'static [&'static str],
    pub usage: Usage,
    pub names: &'static [&'static str],
    /// `None` for whatever the sentence with the first cue says.
    pub fate: Option<Fate>,
}

impl Platform {
    /// Without a kind, the one that is served longest.
    pub fn lifetime(&self, api_version: &str, kind: Option<&str>) -> Option<&ApiLifetime> {
        let fitting = self.apis.iter().filter(|api| {
            api.api_version == api_version && kind.is_none_or(|kind| kind == api.kind)
        });
        fitting.max_by_key(|api| api.removed)
    }

    /// The first replacement that `target` still serves.
    pub fn replacement(&self, api: &ApiLifetime, target: Series) -> Option<&'static str> {
        let mut replacement = api.replacement?;
        for _ in &self.apis {
            match self
                .lifetime(replacement, Some(api.kind))
                .filter(|next| next.removed <= target)
            {
                Some(gone) => replacement = gone.replacement?,
                None => break,
            }
        }
        Some(replacement)
    }

    /// The program that a key, a variable or a file is named for. The longest name wins.
    pub fn program_in(&self, word: &str) -> Option<&Program> {
        let letters: String = word
            .chars()
            .filter(char::is_ascii_alphabetic)
            .map(|c| c.to_ascii_lowercase())
            .collect();
        self.programs
            .iter()
            .filter(|program| letters.contains(&program.stem))
            .max_by_key(|program| program.stem.len())
    }
}
