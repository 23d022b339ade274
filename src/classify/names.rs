//! The feature gates and flags that a note names.

/// Words between "feature gate" and its name.
const FILLERS: [&str; 10] = [
    "alpha", "beta", "ga", "the", "and", "or", "named", "called", "kubelet", "for",
];

pub fn is_flag(name: &str) -> bool {
    name.starts_with("--")
}

pub fn gates_and_flags(text: &str) -> Vec<&str> {
    let words: Vec<&str> = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .filter(|word| !word.is_empty())
        .take(2_000)
        .collect();
    let names_flag = |word: &&str| {
        word.strip_prefix("--").is_some_and(|name| {
            name.starts_with(|c: char| c.is_ascii_lowercase()) && !name.starts_with("feature-gate")
        })
    };
    let mut names: Vec<&str> = words
        .iter()
        .copied()
        .filter(names_flag)
        .map(|flag| flag.trim_end_matches('-'))
        .collect();
    for at in 0..words.len() {
        let phrase = words[at..words.len().min(at + 2)]
            .join(" ")
            .to_ascii_lowercase();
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
            names.extend(gates_at(
                after
                    .iter()
                    .take(80)
                    .skip_while(|word| !is_camel_case(word)),
            ));
        }
    }
    names.truncate(200);
    names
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
