//! Feature gates and flags that notes name, and the history of any such name.

use fixedbitset::FixedBitSet;

use crate::catalog::Catalog;
use crate::model::{order_by, searchable, sorted};
use crate::richtext;

/// Words between "feature gate" and its name.
const FILLERS: [&str; 10] = ["alpha", "beta", "ga", "the", "and", "or", "named", "called", "kubelet", "for"];

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Name {
    pub text: String,
    /// How many changes name it.
    pub count: usize,
}

/// The gates and flags that these changes name, in alphabetical order.
pub fn names(catalog: &Catalog, changes: &FixedBitSet) -> Vec<Name> {
    let mut found: Vec<String> = Vec::new();
    for (source, entry) in changes.ones().map(|change| catalog.wording(change)) {
        let folded = source.searchable(entry);
        if folded.contains("--") || folded.contains("feature") {
            let text = richtext::plain(source.markdown(entry)).text;
            let own = names_in(&text);
            found.extend(
                own.iter().enumerate().filter(|(at, name)| !own[..*at].contains(name)).map(|(_, name)| (*name).into()),
            );
        }
    }
    let order = order_by(found.len(), &|a, b| found[a].cmp(&found[b]));
    order
        .chunk_by(|&a, &b| found[a] == found[b])
        .map(|run| Name { text: found[run[0]].clone(), count: run.len() })
        .collect()
}

fn names_in(text: &str) -> Vec<&str> {
    let words: Vec<&str> = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .filter(|word| !word.is_empty())
        .take(2_000)
        .collect();
    let is_flag = |word: &&str| {
        word.strip_prefix("--")
            .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_lowercase()) && !name.starts_with("feature-gate"))
    };
    let mut names: Vec<&str> = words.iter().copied().filter(is_flag).map(|flag| flag.trim_end_matches('-')).collect();
    for at in 0..words.len() {
        let phrase = words[at..words.len().min(at + 2)].join(" ").to_ascii_lowercase();
        let phrase = phrase.trim_start_matches('-');
        let length = match phrase.strip_prefix("feature") {
            Some(" gate" | " gates" | " flag" | " flags") => 2,
            Some(rest) if rest.starts_with("gate") || rest.starts_with("-gate") => 1,
            _ => continue,
        };
        let (known, after) = (names.len(), &words[at + length..]);
        names.extend(gates_at(words[..at].iter().rev()));
        names.extend(gates_at(after.iter()));
        // "These feature gates were removed: A, B"
        if names.len() == known && words[at + length - 1].ends_with('s') {
            names.extend(gates_at(after.iter().take(80).skip_while(|word| !is_camel_case(word))));
        }
    }
    names.truncate(200);
    names
}

fn gates_at<'a: 'w, 'w>(words: impl Iterator<Item = &'w &'a str>) -> impl Iterator<Item = &'a str> {
    let is_filler =
        |word: &str| FILLERS.iter().chain(&["true", "false"]).any(|filler| filler.eq_ignore_ascii_case(word));
    words.copied().take_while(move |word| is_camel_case(word) || is_filler(word)).filter(|word| is_camel_case(word))
}

fn is_camel_case(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && word.bytes().skip(1).any(|b| b.is_ascii_uppercase())
        && word.bytes().filter(u8::is_ascii_lowercase).count() > 1
        && !word.contains('-')
}

/// The changes that use `name` as a whole word, oldest first, each with the release that first had it.
pub fn history(catalog: &Catalog, name: &str) -> Vec<(usize, Option<u32>)> {
    let needle = searchable::fold(name.trim());
    if needle.is_empty() {
        return Vec::new();
    }
    let continues = |c: char| c.is_alphanumeric() || c == '_' || (c == '-' && needle.starts_with("--"));
    let names_it = |change: &usize| {
        catalog.members(*change).iter().map(|member| catalog.entry(member)).any(|(source, entry)| {
            let text = source.searchable(entry);
            text.match_indices(&needle)
                .any(|(at, _)| !text[..at].ends_with(continues) && !text[at + needle.len()..].starts_with(continues))
        })
    };
    let first_release = |change: usize| catalog.first_release(change, &|_| true);
    let found = catalog.search(&needle);
    let by_age = found
        .ones()
        .filter(names_it)
        .map(|change| (first_release(change).map_or(u64::MAX, |release| u64::from(!release)), change as u32));
    sorted(by_age.collect()).into_iter().map(|(_, change)| (change as usize, first_release(change as usize))).collect()
}

#[cfg(test)]
mod tests {
    use super::names_in;

    #[test]
    fn gates_are_found_on_either_side_of_the_phrase_and_in_lists() {
        assert_eq!(names_in("The TidalDrift alpha feature gate makes a BerthSpec move"), ["TidalDrift"]);
        assert_eq!(
            names_in("Set --feature-gates=DryDock=true,WetDock=false and --max-berths=3"),
            ["--max-berths", "DryDock", "WetDock"]
        );
        assert_eq!(
            names_in("These feature gates are gone now: DryDock, WetDock and FogHorn."),
            ["DryDock", "WetDock", "FogHorn"]
        );
    }
}
