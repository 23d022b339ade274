//! The feature gates and flags that a note names.

const MOST_WORDS: usize = 2_000;
const MOST_NAMES: usize = 200;
const LONGEST_INTRODUCTION: usize = 80;
/// Words beside which a name in camel case is a gate. The first that fits counts.
const GATE_CUES: &[&[&str]] = &[
    &["feature", "gates"],
    &["feature", "gate"],
    &["feature", "flags"],
    &["feature", "flag"],
    &["feature-gates"],
    &["feature-gate"],
    &["featuregates"],
    &["featuregate"],
    &["feature"],
    &["graduate"],
    &["graduated"],
    &["graduates"],
    &["promote"],
    &["promoted"],
    &["upgraded", "to", "ga"],
    &["to", "ga"],
    &["to", "beta"],
    &["to", "stable"],
];
/// Words between a cue and its name.
const FILLERS: [&str; 13] = [
    "alpha", "beta", "ga", "the", "and", "or", "named", "called", "kubelet", "for", "is", "has",
    "been",
];

pub fn is_flag(name: &str) -> bool {
    name.starts_with("--")
}

/// A quick test on a note in searchable form, which spares most notes the full reading.
pub fn could_name_gate_or_flag(searchable: &str) -> bool {
    [
        "--",
        "feature",
        "graduat",
        "promot",
        " to ga",
        " to beta",
        " to stable",
    ]
    .iter()
    .any(|cue| searchable.contains(cue))
}

pub fn gates_and_flags(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let words: Vec<&str> = words
        .filter(|word| !word.is_empty())
        .take(MOST_WORDS)
        .collect();
    let flags = words
        .iter()
        .filter(|word| is_ordinary_flag(word))
        .map(|flag| flag.trim_end_matches('-'));
    let gates = (0..words.len()).flat_map(|at| gates_around(&words[..at], &words[at..]));
    flags.chain(gates).take(MOST_NAMES).collect()
}

fn is_ordinary_flag(word: &str) -> bool {
    word.strip_prefix("--").is_some_and(|name| {
        name.starts_with(|c: char| c.is_ascii_lowercase()) && !name.starts_with("feature-gate")
    })
}

/// The gates on either side of the cue, if one starts `rest`.
fn gates_around<'a>(before: &[&'a str], rest: &[&'a str]) -> Vec<&'a str> {
    let starts_rest = |cue: &&&[&str]| {
        cue.len() <= rest.len()
            && cue
                .iter()
                .zip(rest)
                .all(|(known, word)| word.trim_start_matches('-').eq_ignore_ascii_case(known))
    };
    let Some(cue) = GATE_CUES.iter().find(starts_rest) else {
        return Vec::new();
    };
    let after = &rest[cue.len()..];
    let mut gates: Vec<&str> = gates_at(before.iter().rev())
        .chain(gates_at(after.iter()))
        .collect();
    // "These feature gates were removed: A, B"
    if gates.is_empty() && cue.last().is_some_and(|word| word.ends_with("gates")) {
        gates.extend(gates_at(
            after
                .iter()
                .take(LONGEST_INTRODUCTION)
                .skip_while(|word| !is_camel_case(word)),
        ));
    }
    gates
}

fn gates_at<'a: 'w, 'w>(words: impl Iterator<Item = &'w &'a str>) -> impl Iterator<Item = &'a str> {
    let is_filler = |word: &str| {
        FILLERS
            .iter()
            .chain(&["true", "false"])
            .any(|filler| filler.eq_ignore_ascii_case(word))
    };
    words
        .copied()
        .take_while(move |word| is_camel_case(word) || is_filler(word))
        .filter(|word| is_camel_case(word))
}

fn is_camel_case(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && word.bytes().skip(1).any(|b| b.is_ascii_uppercase())
        && word.bytes().filter(u8::is_ascii_lowercase).count() > 1
        && !word.contains('-')
}

#[cfg(test)]
mod tests {
    use super::gates_and_flags;

    #[test]
    fn a_name_that_graduates_is_a_gate() {
        for text in [
            "Graduate DryDock to stable",
            "DryDock upgraded to GA",
            "Changed feature DryDock to on by default",
        ] {
            assert_eq!(gates_and_flags(text).first(), Some(&"DryDock"), "{text}");
        }
        assert!(gates_and_flags("A BerthSpec is now validated").is_empty());
    }

    #[test]
    fn gates_are_found_on_either_side_of_the_phrase_and_in_lists() {
        assert_eq!(
            gates_and_flags("The TidalDrift alpha feature gate makes a BerthSpec move"),
            ["TidalDrift"]
        );
        assert_eq!(
            gates_and_flags("Set --feature-gates=DryDock=true,WetDock=false and --max-berths=3"),
            ["--max-berths", "DryDock", "WetDock"]
        );
        assert_eq!(
            gates_and_flags("These feature gates are gone now: DryDock, WetDock and FogHorn."),
            ["DryDock", "WetDock", "FogHorn"]
        );
    }
}
