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
    /// `None` if it is not known.
    pub introduced_by: Option<Series>,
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
    pub replacement: Option<&'static str>,
}

impl Platform {
    pub fn lifetime(&self, api_version: &str, kind: &str) -> Option<&ApiLifetime> {
        self.apis
            .iter()
            .find(|api| api.api_version == api_version && api.kind == kind)
    }

    /// What a whole API version means on a cluster at `start`. A version that has gone can come back for new kinds.
    pub fn lifetime_of_version(&self, api_version: &str, start: Series) -> Option<&ApiLifetime> {
        let all = self
            .apis
            .iter()
            .filter(|api| api.api_version == api_version);
        let introduced = all
            .clone()
            .filter(|api| api.introduced_by.is_none_or(|series| series <= start));
        introduced
            .max_by_key(|api| api.removed)
            .or_else(|| all.min_by_key(|api| api.removed))
    }

    /// The kind whose plural, in lower case, is `resource`.
    pub fn kind_of(&self, resource: &str) -> Option<&'static str> {
        let is_its_plural = |kind: &&str| {
            let singular = kind.to_ascii_lowercase();
            let ending = resource.strip_prefix(singular.trim_end_matches('y'));
            matches!(ending, Some("s" | "es" | "ies" | "ys"))
        };
        self.apis.iter().map(|api| api.kind).find(is_its_plural)
    }

    /// The first replacement that `target` still serves.
    pub fn replacement(&self, api: &ApiLifetime, target: Series) -> Option<&'static str> {
        let mut replacement = api.replacement?;
        for _ in &self.apis {
            match self
                .lifetime(replacement, api.kind)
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
