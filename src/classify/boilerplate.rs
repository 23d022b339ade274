//! Notes that stand where tasks do, and ask for nothing.

/// A longer note has more to say than this.
const LONGEST_DENIAL: usize = 120;
const LONGEST_POLICY: usize = 600;

const DENIALS: [&str; 8] = [
    "no urgent",
    "no breaking change",
    "no known breaking",
    "no backward",
    "no incompatib",
    "no action required for this",
    "no upgrade notes",
    "nothing to report",
];

/// General advice on version numbers, which some projects repeat in every release.
const POLICIES: [&str; 5] = [
    "versioning strategy",
    "versioning policy",
    "pinning the exact version",
    "follows semantic versioning",
    "adheres to semantic versioning",
];

/// `text` is in searchable form.
pub fn asks_for_nothing(text: &str) -> bool {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let has_exception = says(&[" but ", " except ", " unless ", " other than "]);
    // Advice on version numbers does not take back what the same note says of this release.
    let is_only_policy = says(&POLICIES) && !says(&["contains backward", "contains breaking"]);
    let only_introduces = text.trim_end().ends_with(':')
        && says(&["list of "])
        && !says(&["breaking", "incompatib", "remov"]);
    (text.len() <= LONGEST_DENIAL && (only_introduces || (says(&DENIALS) && !has_exception)))
        || (text.len() <= LONGEST_POLICY && is_only_policy)
}
