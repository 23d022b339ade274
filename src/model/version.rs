//! Version numbers as changelogs spell them: semantic, calendar, loose, a date, or "Unreleased".

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const UNRELEASED: &str = "Unreleased";
const LONGEST: usize = 64;
const FIRST_CALENDAR_YEAR: u32 = 1900;
/// In release order. Other words after a hyphen are pre-releases too, and sort before these.
const PRERELEASE_WORDS: &[&[&str]] = &[
    &["dev", "snapshot"],
    &["alpha", "a"],
    &["beta", "b"],
    &["m", "milestone"],
    &["pre", "preview"],
    &["rc", "cr"],
];
const FINAL_WORDS: &[&str] = &["final", "release", "ga", "stable", "lts"];
const POST_WORDS: &[&str] = &["post", "p", "patch", "hotfix", "sp", "r", "rev"];

/// Pre-releases that are built on a schedule, or for trial.
const CHANNEL_WORDS: &[&str] = &["next", "canary", "nightly", "experimental", "insiders"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Before,
    Final,
    After,
}

/// Equality and order ignore spelling: 1.2 is 1.2.0.
#[derive(Clone, Debug)]
pub struct Version {
    text: Box<str>,
    /// A distribution's way to start the numbers anew.
    epoch: u32,
    numbers: [u32; 4],
    written_numbers: u8,
    stage: Stage,
    /// The suffix, rewritten so that it sorts as text.
    suffix_key: Box<str>,
}

/// A minor version and its patches; for calendar versions, a year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Series {
    pub major: u32,
    pub minor: u32,
}

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case(UNRELEASED) {
            return Some(Self::unreleased());
        }
        let text = text.strip_prefix(['v', 'V']).unwrap_or(text);
        let separator = if is_iso_date(text) { '-' } else { '.' };
        let (mut numbers, mut written_numbers, mut rest) = ([0; 4], 0, text);
        while written_numbers < 4 {
            let Some(part) = (if written_numbers == 0 {
                Some(rest)
            } else {
                rest.strip_prefix(separator)
            }) else {
                break;
            };
            let digits = part.bytes().take_while(u8::is_ascii_digit).count();
            if digits == 0 {
                break;
            }
            numbers[usize::from(written_numbers)] = part[..digits].parse().ok()?;
            written_numbers += 1;
            rest = &part[digits..];
        }
        if written_numbers == 0 || text.len() > LONGEST {
            return None;
        }
        let (stage, suffix_key) = read_suffix(rest, numbers[0] >= FIRST_CALENDAR_YEAR)?;
        Some(Self {
            text: text.into(),
            epoch: 0,
            numbers,
            written_numbers,
            stage,
            suffix_key: suffix_key.into(),
        })
    }

    /// Also reads what distributions write, such as `1:2.4.dfsg-3`. For text that is known to be a version.
    pub fn parse_any(text: &str) -> Option<Self> {
        let (epoch, rest) = match text.split_once(':') {
            Some((epoch, rest)) => (epoch.parse().ok()?, rest),
            None => return Self::parse(text).or_else(|| Self::with_odd_suffix(text)),
        };
        let version = Self::parse(rest).or_else(|| Self::with_odd_suffix(rest))?;
        Some(Self {
            text: text.into(),
            epoch,
            ..version
        })
    }

    fn with_odd_suffix(text: &str) -> Option<Self> {
        let numbers = text
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .next()?
            .trim_end_matches('.');
        let suffix = Some(&text[numbers.len()..])
            .filter(|suffix| suffix.contains(|c: char| c.is_ascii_digit()))?;
        let version = Self::parse(&format!(
            "{numbers}+{}",
            suffix.trim_end_matches(['~', '+', '.'])
        ))?;
        Some(Self {
            text: text.into(),
            ..version
        })
    }

    /// The same versions with their second numbers read as decimal places, if each has just two numbers.
    pub fn as_decimals(versions: &[Self]) -> Option<Vec<Self>> {
        let places = |version: &Self| {
            let (_, fraction) = version
                .text
                .split_once('.')
                .filter(|_| version.written_numbers == 2)?;
            u32::try_from(fraction.bytes().take_while(u8::is_ascii_digit).count()).ok()
        };
        let most = versions.iter().filter_map(places).max()?;
        let scaled = |version: &Self| {
            let mut decimal = version.clone();
            decimal.numbers[1] =
                version.numbers[1].checked_mul(10u32.checked_pow(most - places(version)?)?)?;
            Some(decimal)
        };
        versions.iter().map(scaled).collect()
    }

    /// The release that a vendor's build, such as `1.27.3-eks-a5565ad` or `1.27.4+k3s1`, is made from.
    pub fn upstream(&self) -> Option<Self> {
        let (numbers, suffix) = self.text.split_once(['-', '+'])?;
        let word = suffix
            .split(|c: char| !c.is_ascii_alphabetic())
            .next()?
            .to_ascii_lowercase();
        let is_stage = PRERELEASE_WORDS
            .iter()
            .chain(&[CHANNEL_WORDS])
            .any(|words| words.contains(&word.as_str()));
        let is_build = self.text[numbers.len()..].starts_with('+');
        Self::parse(numbers).filter(|_| is_build || !(word.is_empty() || is_stage))
    }

    pub fn unreleased() -> Self {
        let numbers = [u32::MAX; 4];
        Self {
            text: UNRELEASED.into(),
            epoch: u32::MAX,
            numbers,
            written_numbers: 4,
            stage: Stage::Final,
            suffix_key: "".into(),
        }
    }

    /// Semantic versioning ignores what follows a `+`, such as Go's `+incompatible`.
    pub fn parse_without_build(text: &str) -> Option<Self> {
        Self::parse_any(text.split('+').next()?)
    }

    /// The final release that this is, or leads to.
    pub fn released(&self) -> Self {
        let numbers = self
            .text
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .next()
            .filter(|_| self.is_prerelease());
        numbers
            .and_then(|numbers| Self::parse(numbers.trim_end_matches('.')))
            .unwrap_or_else(|| self.clone())
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The numbers without any suffix: a pre-release has those of the release that it precedes.
    pub fn core(&self) -> [u32; 4] {
        self.numbers
    }

    pub fn written_numbers(&self) -> usize {
        self.written_numbers.into()
    }

    pub fn series(&self) -> Series {
        Series {
            major: self.numbers[0],
            minor: if self.is_calendar() {
                0
            } else {
                self.numbers[1]
            },
        }
    }

    pub fn is_calendar(&self) -> bool {
        self.numbers[0] >= FIRST_CALENDAR_YEAR
    }

    pub fn is_unreleased(&self) -> bool {
        self.numbers[0] == u32::MAX
    }

    pub fn is_prerelease(&self) -> bool {
        self.stage == Stage::Before
    }

    pub fn is_patch(&self) -> bool {
        !self.is_calendar() && (self.numbers[2..] != [0, 0] || self.stage == Stage::After)
    }

    /// Whether the step to `newer` may break things, as Cargo and npm see it: the first number that is not 0 changes.
    pub fn is_major_step_to(&self, newer: &Self) -> bool {
        let leading = self
            .numbers
            .iter()
            .position(|&number| number > 0)
            .unwrap_or(2)
            .min(2);
        !self.is_calendar()
            && !newer.is_calendar()
            && self.numbers[..=leading] != newer.numbers[..=leading]
    }

    /// Whether this is written short, like 1.27, and so can stand for a whole series.
    pub fn is_partial(&self) -> bool {
        self.written_numbers < 3 && self.stage == Stage::Final
    }

    /// Whether `other` is this release or, when this is written short, any release of it.
    pub fn covers(&self, other: &Self) -> bool {
        let written = self.written_numbers();
        if self.is_partial() {
            self.numbers[..written] == other.numbers[..written]
        } else {
            self == other
        }
    }
}

fn is_iso_date(text: &str) -> bool {
    text.len() == 10
        && text.bytes().enumerate().all(|(at, b)| {
            if at == 4 || at == 7 {
                b == b'-'
            } else {
                b.is_ascii_digit()
            }
        })
}

fn read_suffix(suffix: &str, calendar: bool) -> Option<(Stage, String)> {
    if suffix.is_empty() {
        return Some((Stage::Final, String::new()));
    }
    let well_formed = suffix
        .bytes()
        .all(|b| b.is_ascii_alphanumeric() || b".-+_~".contains(&b));
    if !well_formed || !suffix.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let lower = suffix.to_ascii_lowercase();
    let runs = lower.as_bytes().chunk_by(|a, b| {
        a.is_ascii_digit() == b.is_ascii_digit()
            && a.is_ascii_alphabetic() == b.is_ascii_alphabetic()
    });
    let parts: Vec<&str> = runs
        .filter(|run| run[0].is_ascii_alphanumeric())
        .filter_map(|run| str::from_utf8(run).ok())
        .collect();
    let rank = |word: &str| {
        PRERELEASE_WORDS
            .iter()
            .position(|words| words.contains(&word))
    };
    let first = *parts.first()?;
    let is_number = first.starts_with(|c: char| c.is_ascii_digit());
    let stage = match suffix.as_bytes()[0] {
        _ if first == "x" => return None,
        _ if parts.len() == 1 && FINAL_WORDS.contains(&first) => {
            return Some((Stage::Final, String::new()));
        }
        b'+' => Stage::After,
        // 1.1.1a follows 1.1.1; 1.1.1a2 precedes it.
        _ if suffix.len() == 1 => Stage::After,
        _ if rank(first).is_some() => Stage::Before,
        _ if POST_WORDS.contains(&first) => Stage::After,
        b'-' | b'~' if !(calendar && is_number) => Stage::Before,
        _ if is_number => Stage::After,
        _ => return None,
    };
    let key = parts.iter().map(|part| match rank(part) {
        Some(rank) if suffix.len() > 1 => format!("~{rank}."),
        _ if part.starts_with(|c: char| c.is_ascii_digit()) => format!("{part:0>20}."),
        _ => format!("{part}."),
    });
    Some((stage, key.collect()))
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.epoch, self.numbers, self.stage, &self.suffix_key).cmp(&(
            other.epoch,
            other.numbers,
            other.stage,
            &other.suffix_key,
        ))
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Version {}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse_any(&String::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("not a version"))
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.major {
            u32::MAX => f.write_str(UNRELEASED),
            FIRST_CALENDAR_YEAR.. => write!(f, "{}", self.major),
            _ => write!(f, "{}.{}", self.major, self.minor),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(text: &str) -> Version {
        Version::parse(text).unwrap()
    }

    #[test]
    fn versions_sort_in_release_order() {
        let ascending = "0.9 1.0.0.dev1 1.0.0a2 1.0.0-alpha.10 1.0.0-beta 1.0.0-rc.1 1.0.0 1.0.0.post1 1.1.1 1.1.1a \
                         1.1.1b 1.9.0 1.10.0 2021.01.05 2021.01.05-1 2021-02-01 Unreleased";
        let versions: Vec<_> = ascending.split_whitespace().map(version).collect();
        for pair in versions.windows(2) {
            assert!(pair[0] < pair[1], "{} < {}", pair[0], pair[1]);
        }
    }

    #[test]
    fn a_short_version_covers_its_series_and_a_full_one_only_itself() {
        assert!(version("1.2").covers(&version("v1.2.7-rc.1")));
        assert!(!version("1.2").covers(&version("1.27.0")));
        assert!(!version("1.2.0").covers(&version("1.2.0-rc.1")));
    }

    #[test]
    fn a_step_is_major_if_the_first_number_that_is_not_zero_changes() {
        let is_major = |(from, to)| version(from).is_major_step_to(&version(to));
        assert!(
            [
                ("0.3.6", "1.0.0"),
                ("0.26.4", "0.29"),
                ("0.0.3", "0.0.4"),
                ("1.9", "2")
            ]
            .into_iter()
            .all(is_major)
        );
        assert!(
            ![
                ("1.24.3", "1.27.4"),
                ("0.3.1", "0.3.6"),
                ("2023.1", "2024.1")
            ]
            .into_iter()
            .any(is_major)
        );
    }

    #[test]
    fn near_misses_are_no_versions() {
        for text in [
            "",
            "v",
            "1.",
            "5.x",
            "1.2.x",
            "3rd",
            "1.5mb",
            "1.2.3-",
            "99999999999.1",
        ] {
            assert!(Version::parse(text).is_none(), "{text}");
        }
    }
}
