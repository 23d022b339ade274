//! Dates in their usual spellings. One that could be read two ways is kept as typed.

use std::ops::Range;

use crate::model::{Date, head};

const MONTHS: [&[&str]; 12] = [
    &["january", "januar", "janvier", "enero"],
    &["february", "februar", "février", "febrero"],
    &["march", "märz", "mars", "marzo"],
    &["april", "avril", "abril"],
    &["may", "mai", "mayo"],
    &["june", "juni", "juin", "junio"],
    &["july", "juli", "juillet", "julio"],
    &["august", "août", "agosto"],
    &["september", "septembre", "septiembre"],
    &["october", "oktober", "octobre", "octubre"],
    &["november", "novembre", "noviembre"],
    &["december", "dezember", "décembre", "diciembre"],
];
/// Words inside a date that carry nothing.
const FILLERS: [&str; 6] = ["st", "nd", "rd", "th", "of", "de"];

/// Words around a release's date, besides the days of the week.
const DATING_WORDS: [&str; 10] = [
    "release",
    "released",
    "date",
    "on",
    "published",
    "this",
    "was",
    "small",
    "sup",
    "sub",
];
const LONGEST_DATE_LINE: usize = 80;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Year(u32),
    Number(u32),
    Month(u32),
    Other,
}

/// The first date in `text`, and where it stands.
pub fn find(text: &str) -> Option<(Date, Range<usize>)> {
    use Part::{Month, Number, Year};
    let parts = parts(text);
    let whole = parts.windows(3).find_map(|three| {
        let range = three[0].1.start..three[2].1.end;
        let gaps = (
            &text[three[0].1.end..three[1].1.start],
            &text[three[1].1.end..three[2].1.start],
        );
        let joined = (gaps.0 == gaps.1 && matches!(gaps.0, "-" | "/" | "." | "–"))
            || gaps.0.trim().starts_with(['年', '년']);
        let (year, month, day) = match (three[0].0, three[1].0, three[2].0) {
            _ if continues_number(text, &range) => return None,
            // 2024.01.02 is a calendar version, unless another stands beside it.
            (Year(_), ..) if gaps.0 == "." && !is_beside_version(text, &range) => return None,
            // 1.0.2100 and 1.2.2024 are versions.
            (Number(first), Number(second), Year(_))
                if gaps.0 == "."
                    && (first == 0
                        || second == 0
                        || (range.len() < 10 && !is_beside_version(text, &range))) =>
            {
                return None;
            }
            (Year(year), Number(month), Number(day)) if joined => (year, month, day),
            (Year(year), Month(month), Number(day))
            | (Month(month), Number(day), Year(year))
            | (Number(day), Month(month), Year(year)) => (year, month, day),
            (Number(first), Number(second), Year(year)) if joined => match (first, second) {
                (13.., _) => (year, second, first),
                (_, 13..) => (year, first, second),
                _ if first == second => (year, first, second),
                _ => return Some((Date::AsTyped(text[range.clone()].into()), range)),
            },
            (Number(_), Number(_), Number(_)) if joined && gaps.0 == "/" => {
                return Some((Date::AsTyped(text[range.clone()].into()), range));
            }
            _ => return None,
        };
        let range = range.start
            ..range.end
                + text[range.end..]
                    .chars()
                    .next()
                    .filter(|c| "日일".contains(*c))
                    .map_or(0, char::len_utf8);
        let exists = (1..=12).contains(&month) && (1..=days_in(month, year)).contains(&day);
        Some((
            if exists {
                Date::Day(format!("{year:04}-{month:02}-{day:02}"))
            } else {
                Date::AsTyped(text[range.clone()].into())
            },
            range,
        ))
    });
    whole.or_else(|| {
        parts.windows(2).find_map(|two| {
            let range = two[0].1.start..two[1].1.end;
            let is_month = match (two[0].0, two[1].0) {
                (Month(_), Year(_)) => true,
                (Year(_), Number(1..=12)) => &text[two[0].1.end..two[1].1.start] == "-",
                _ => false,
            };
            (is_month && !continues_number(text, &range))
                .then(|| (Date::AsTyped(text[range.clone()].into()), range))
        })
    })
}

/// The date that a line under a release's heading gives it, and whether the line says nothing else.
pub fn of_release(line: &str) -> Option<(Date, bool)> {
    let (date, range) = find(head(line, LONGEST_DATE_LINE))?;
    let rest = format!(
        "{} {}",
        &line[..range.start],
        head(&line[range.end..], LONGEST_DATE_LINE)
    )
    .to_lowercase();
    let is_about_date =
        |word: &str| word.is_empty() || word.ends_with("day") || DATING_WORDS.contains(&word);
    let is_only_date = rest.split(|c: char| !c.is_alphabetic()).all(is_about_date);
    (is_only_date || rest.contains("released")).then_some((date, is_only_date))
}

/// Whether a line says "Release date: …" and nothing else.
pub fn is_labelled(line: &str) -> bool {
    let label = line.trim_start_matches(['*', '_', '>', ' ']);
    ["Release", "release", "Date", "Published"]
        .iter()
        .any(|word| label.starts_with(word))
        && of_release(line).is_some_and(|(_, is_only_date)| is_only_date)
}

fn is_beside_version(text: &str, range: &Range<usize>) -> bool {
    let mut after = text[range.end..]
        .split([' ', ',', ':'])
        .filter(|word| word.contains(char::is_alphanumeric));
    let opens_version = |word: &str| {
        word.eq_ignore_ascii_case("version")
            || word
                .strip_prefix('v')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    text[..range.start].contains(|c: char| c.is_ascii_digit())
        || after.next().is_some_and(opens_version)
}

/// Whether the range is only a part of a longer version, such as 1.2.2024.3 or 1.0.0-2024-01-02.
fn continues_number(text: &str, range: &Range<usize>) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let before = &text[..range.start];
    before
        .strip_suffix('.')
        .is_some_and(|before| before.ends_with(is_digit))
        || before.ends_with(['v', 'V', '@'])
        || text[range.end..]
            .strip_prefix('.')
            .is_some_and(|after| after.starts_with(is_digit))
}

fn days_in(month: u32, year: u32) -> u32 {
    match month {
        2 => 28 + u32::from(year.is_multiple_of(4)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Runs of digits and of letters.
fn parts(text: &str) -> Vec<(Part, Range<usize>)> {
    let is_letter = |c: char| c.is_lowercase() || c.is_uppercase();
    let (mut parts, mut at) = (Vec::new(), 0);
    while let Some(offset) = text[at..].find(|c: char| c.is_ascii_digit() || is_letter(c)) {
        let start = at + offset;
        let digits = text.as_bytes()[start].is_ascii_digit();
        at = text[start..]
            .find(|c: char| {
                if digits {
                    !c.is_ascii_digit()
                } else {
                    !is_letter(c)
                }
            })
            .map_or(text.len(), |length| start + length);
        let word = text[start..at].to_lowercase();
        let names_month = |names: &&[&str]| {
            names.contains(&word.as_str())
                || (word.len() >= 3 && word.len() <= 4 && names[0].starts_with(&word))
        };
        let part = match word.parse::<u32>() {
            Ok(year @ 1970..=2199) => Part::Year(year),
            Ok(number) if word.len() <= 2 => Part::Number(number),
            _ if FILLERS.contains(&word.as_str()) => continue,
            _ => MONTHS
                .iter()
                .zip(1..)
                .find(|(names, _)| names_month(names))
                .map_or(Part::Other, |(_, month)| Part::Month(month)),
        };
        parts.push((part, start..at));
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_give_one_day() {
        let spellings = [
            "1.2.3 - 2024-03-21",
            "1.2.3 (2024/3/21)",
            "1.2.3 2024.03.21",
            "1.2.3 (March 21st, 2024)",
            "1.2.3 Mar 21 2024",
            "21 March 2024",
            "21st of Mar. 2024",
            "21.03.2024",
            "3/21/2024",
            "2024年3月21日",
            "21. März 2024",
            "2024-03-21T10:00:00Z",
        ];
        for text in spellings {
            assert_eq!(
                find(text).unwrap().0,
                Date::Day("2024-03-21".into()),
                "{text}"
            );
        }
    }

    #[test]
    fn an_ambiguous_partial_or_impossible_date_is_kept_as_typed() {
        for typed in [
            "01/02/2024",
            "1.2.2024",
            "June 2021",
            "2021-06",
            "3/4/21",
            "2023-02-30",
        ] {
            assert_eq!(
                find(&format!("1.2.3 ({typed})")).unwrap().0,
                Date::AsTyped(typed.into())
            );
        }
    }

    #[test]
    fn versions_are_no_dates() {
        for text in ["2024.03.21", "v1.2.3", "1.2.3.2024", "10.11.12"] {
            assert!(find(text).is_none(), "{text}");
        }
    }
}
