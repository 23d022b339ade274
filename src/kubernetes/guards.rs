//! Reads the tests by which Helm and Jinja templates ask for the cluster's version.
//!
//! Any other test is unknown. A line is excused only if its tests are certain to be false for the target.

use crate::limits;
use crate::model::{Guard, Series, Version};

const VERSION_NAMES: [&str; 4] = [
    "kubeversion",
    "kube_version",
    "kubernetes_version",
    "kubetargetversion",
];

/// `None` if no test is about the version.
pub fn of<'t>(tests: impl Iterator<Item = (&'t str, bool)>) -> Option<Guard> {
    let guards = tests
        .map(|(test, holds)| (parse(test, 0), holds))
        .filter(|(guard, _)| *guard != Guard::Unknown);
    let guards: Vec<Guard> = guards
        .map(|(guard, holds)| if holds { guard } else { not(guard) })
        .collect();
    (!guards.is_empty()).then_some(Guard::All(guards))
}

fn not(guard: Guard) -> Guard {
    Guard::Not(Box::new(guard))
}

fn parse(test: &str, depth: usize) -> Guard {
    let words = if depth < limits::NESTING {
        words(test)
    } else {
        Vec::new()
    };
    let each = |parts: &[&str]| parts.iter().map(|part| parse(part, depth + 1)).collect();
    let infix = |operator: &str| {
        words
            .split(|word| *word == operator)
            .map(|part| parse(&part.join(" "), depth + 1))
            .collect()
    };
    match words[..] {
        [only] if only.starts_with('(') && only.ends_with(')') => {
            parse(&only[1..only.len() - 1], depth + 1)
        }
        ["and", ref parts @ ..] => Guard::All(each(parts)),
        ["or", ref parts @ ..] => Guard::Any(each(parts)),
        _ if words.contains(&"or") => Guard::Any(infix("or")),
        _ if words.contains(&"and") => Guard::All(infix("and")),
        ["not", ref rest @ ..] => not(parse(&rest.join(" "), depth + 1)),
        [function, api] if function.ends_with("APIVersions.Has") => {
            Guard::Serves(unquoted(api).into())
        }
        ["semverCompare", constraint, version] if is_version(version) => {
            of_constraint(unquoted(constraint))
        }
        [operator, minor, number] if is_version(minor) && minor.contains("Minor") => {
            compare(operator, &format!("1.{}", unquoted(number)))
        }
        [version, "is", "version" | "version_compare", arguments] if is_version(version) => {
            let (bound, operator) = arguments
                .trim_matches(['(', ')'])
                .split_once(',')
                .unwrap_or_default();
            compare(unquoted(operator), unquoted(bound))
        }
        _ => Guard::Unknown,
    }
}

/// A string in quotes and a group in brackets are each one word.
fn words(test: &str) -> Vec<&str> {
    let (mut words, mut start, mut depth, mut quote) = (Vec::new(), 0, 0usize, None);
    for (at, c) in test.char_indices() {
        let was_outside = depth == 0 && quote.is_none();
        match c {
            '"' | '\'' if quote.is_none() => quote = Some(c),
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if was_outside && (c.is_whitespace() || c == '(') {
            words.push(test[std::mem::replace(&mut start, at)..at].trim());
        }
    }
    words.push(test[start..].trim());
    words.retain(|word| !word.is_empty());
    words
}

fn unquoted(word: &str) -> &str {
    word.trim().trim_matches(['"', '\''])
}

fn is_version(expression: &str) -> bool {
    VERSION_NAMES
        .iter()
        .any(|name| expression.to_ascii_lowercase().contains(name))
}

/// Such as `>=1.14-0, <1.19-0 || >=1.22-0`.
fn of_constraint(constraint: &str) -> Guard {
    let all_of = |part: &str| {
        let joined = part
            .replace("= ", "=")
            .replace("> ", ">")
            .replace("< ", "<");
        let comparisons = joined
            .split([',', ' '])
            .filter(|text| !text.is_empty())
            .map(|text| {
                let (operator, version) =
                    text.split_at(text.find(|c: char| c.is_ascii_alphanumeric()).unwrap_or(0));
                compare(operator, version)
            });
        Guard::All(comparisons.collect())
    };
    Guard::Any(constraint.split("||").map(all_of).collect())
}

fn compare(operator: &str, written: &str) -> Guard {
    let numbers = written
        .split('-')
        .next()
        .unwrap_or_default()
        .trim_end_matches(['.', 'x', '*']);
    // A bound inside a series cannot be told from the series alone.
    let Some(version) = Version::parse(numbers).filter(|version| !version.is_patch()) else {
        return Guard::Unknown;
    };
    let series = version.series();
    let (here, next) = (
        Guard::AtLeast(series),
        Guard::AtLeast(Series {
            minor: series.minor.saturating_add(1),
            ..series
        }),
    );
    match operator {
        ">=" | "ge" | "^" => here,
        ">" if !version.is_partial() => here,
        ">" | "gt" => next,
        "<" | "lt" => not(here),
        "<=" | "le" => not(next),
        "" | "=" | "==" | "eq" | "~" => Guard::All(vec![here, not(next)]),
        _ => Guard::Unknown,
    }
}
