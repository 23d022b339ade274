//! Wording that says too little to identify a change, such as "Minor bug fixes and improvements".

use crate::model::{Entry, Source};

const WORDS_READ: usize = 24;
const STOCK_WORDS: &[&str] = &[
    "a",
    "all",
    "and",
    "bug",
    "bugfixes",
    "bugs",
    "bump",
    "bumped",
    "changes",
    "ci",
    "cleanup",
    "code",
    "dependencies",
    "dependency",
    "deps",
    "dev",
    "development",
    "docs",
    "documentation",
    "fix",
    "fixed",
    "fixes",
    "general",
    "improve",
    "improved",
    "improvements",
    "in",
    "internal",
    "latest",
    "maintenance",
    "major",
    "minor",
    "misc",
    "miscellaneous",
    "non",
    "of",
    "other",
    "performance",
    "readme",
    "release",
    "security",
    "several",
    "small",
    "some",
    "stability",
    "tests",
    "the",
    "to",
    "translations",
    "typo",
    "typos",
    "update",
    "updated",
    "updates",
    "upgrade",
    "various",
    "version",
];

pub fn is_distinctive(source: &Source, entry: &Entry) -> bool {
    let mut words = source
        .searchable(entry)
        .split(|c: char| !c.is_alphanumeric())
        .take(WORDS_READ);
    entry.has_long_wording
        && words.any(|word| !word.is_empty() && STOCK_WORDS.binary_search(&word).is_err())
}

#[cfg(test)]
mod tests {
    #[test]
    fn stock_words_are_sorted_for_binary_search() {
        assert!(super::STOCK_WORDS.is_sorted());
    }
}
