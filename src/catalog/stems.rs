//! What is left of a note when tense, order and small words do not count.

use crate::model::{head, stable_hash};

const LONGEST_COMPARED: usize = 600;
const ENDINGS: [&str; 6] = ["ing", "ies", "ied", "es", "ed", "s"];
/// A backport often adds which release brought the fault.
const VERSION_CONTEXT: [&str; 4] = ["regression", "added in", "since", "introduced"];

/// Two sorted sets of hashes.
#[derive(Debug)]
pub struct Stems {
    stems: Vec<u64>,
    /// Versions, counts and the like: notes that differ in these say different things.
    numbers: Vec<u64>,
}

impl Stems {
    /// `text` is in searchable form; only its first line counts.
    pub fn of(text: &str) -> Self {
        let text = head(text, LONGEST_COMPARED)
            .lines()
            .next()
            .unwrap_or_default();
        let words = text
            .split(|c: char| !c.is_alphanumeric() && c != '.' && c != '_')
            .map(|word| word.trim_matches('.'));
        let mut stems = Self {
            stems: Vec::with_capacity(text.len() / 4),
            numbers: Vec::new(),
        };
        for word in words.filter(|word| !is_small(word)) {
            match number_in(word) {
                Some(number) => stems.numbers.push(stable_hash(number.as_bytes(), 0)),
                None => stems.stems.push(stable_hash(stem(word).as_bytes(), 0)),
            }
        }
        if !stems.numbers.is_empty() && VERSION_CONTEXT.iter().any(|word| text.contains(word)) {
            stems.numbers.clear();
        }
        for set in [&mut stems.stems, &mut stems.numbers] {
            set.sort_unstable();
            set.dedup();
        }
        stems
    }

    pub fn word_count(&self) -> usize {
        self.stems.len()
    }

    pub fn has_same_numbers(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }

    /// Whether one has all the other's numbers, and perhaps more.
    pub fn has_no_clashing_numbers(&self, other: &Self) -> bool {
        let holds = |a: &Self, b: &Self| b.numbers.iter().all(|number| a.numbers.contains(number));
        holds(self, other) || holds(other, self)
    }

    /// Whether they differ in one word on each side, as notes about two sibling things do.
    pub fn swaps_a_word(&self, other: &Self) -> bool {
        self.stems.len() == other.stems.len() && self.shared(other) + 1 == self.stems.len()
    }

    fn shared(&self, other: &Self) -> usize {
        self.stems
            .iter()
            .filter(|stem| other.stems.binary_search(stem).is_ok())
            .count()
    }

    /// The share of the shorter one's words that the other has too, in percent.
    pub fn overlap(&self, other: &Self) -> usize {
        100 * self.shared(other) / self.stems.len().min(other.stems.len()).max(1)
    }

    /// The share of all their words that both have, in percent.
    pub fn likeness(&self, other: &Self) -> usize {
        let shared = self.shared(other);
        100 * shared / (self.stems.len() + other.stems.len() - shared).max(1)
    }
}

#[rustfmt::skip]
fn is_small(word: &str) -> bool {
    matches!(
        word,
        "" | "a" | "an" | "the" | "of" | "to" | "in" | "on" | "for" | "and" | "that" | "which"
            | "where" | "when" | "is" | "are" | "was" | "were" | "be" | "been" | "has" | "have"
            | "it" | "with" | "this" | "now" | "will"
    )
}

/// Returns the version in a word such as v2 or go1.20, without the letters before it.
fn number_in(word: &str) -> Option<&str> {
    let is_version = word.ends_with(|c: char| c.is_ascii_digit()) && word.contains('.');
    Some(word.trim_start_matches(|c: char| c == 'v' || (is_version && c.is_alphabetic())))
        .filter(|number| number.starts_with(|c: char| c.is_ascii_digit()))
}

fn stem(word: &str) -> &str {
    let stem = ENDINGS
        .iter()
        .find_map(|ending| word.strip_suffix(ending))
        .filter(|stem| stem.len() > 2);
    let stem = stem.unwrap_or(word).trim_end_matches(['e', 'y']);
    match stem.as_bytes() {
        [.., before, last] if before == last && last.is_ascii() => &stem[..stem.len() - 1],
        _ => stem,
    }
}
