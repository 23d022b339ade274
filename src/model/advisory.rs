//! A security advisory, and whether a given version is exposed to it.

use serde::{Deserialize, Serialize};

use super::text::head;
use super::version::{Series, Version};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Advisory {
    pub id: String,
    pub title: String,
    /// As written, such as "High (8.8)".
    pub severity: Option<String>,
    pub components: Vec<String>,
    pub affected: Vec<VersionRange>,
    pub fixed: Vec<Version>,
    /// Lines of the two version lists that could not be read.
    pub unreadable: Vec<String>,
}

/// Ends are inclusive, and an end written short (1.21) takes in its whole series.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VersionRange {
    Between(Version, Version),
    UpTo(Version),
    Below(Version),
    From(Version),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    Affected,
    Safe,
    Unknown,
}

impl Advisory {
    /// The first fixed release of a series.
    pub fn fix_on(&self, series: Series) -> Option<&Version> {
        self.fixed
            .iter()
            .filter(|fixed| fixed.series() == series)
            .min()
    }

    pub fn exposure(&self, version: &Version) -> Exposure {
        let fix = self.fix_on(version.series());
        if fix.is_some_and(|fix| fix <= version) {
            return Exposure::Safe;
        }
        let after_every_fix = self
            .fixed
            .iter()
            .max()
            .is_some_and(|newest| newest < version);
        let in_range = self.affected.iter().any(|range| match range {
            VersionRange::Between(first, last) => {
                first.core() <= version.core() && reaches(last, version)
            }
            VersionRange::UpTo(last) => reaches(last, version) && self.bound_applies(last, version),
            VersionRange::Below(bound) => version < bound && self.bound_applies(bound, version),
            VersionRange::From(first) => first.core() <= version.core() && !after_every_fix,
        });
        if in_range {
            Exposure::Affected
        } else if !self.unreadable.is_empty() || (self.affected.is_empty() && !after_every_fix) {
            Exposure::Unknown
        } else if fix.is_some() && !self.starts_after(version) {
            // Its branch gets a fix later, yet no range names it: the advisory does not say.
            Exposure::Unknown
        } else {
            Exposure::Safe
        }
    }

    /// In a list of upper bounds each speaks for its own series, and for older ones that have no bound of their own.
    fn bound_applies(&self, bound: &Version, version: &Version) -> bool {
        let has_own_bound = |range: &VersionRange| match range {
            VersionRange::UpTo(own) | VersionRange::Below(own) => own.series() == version.series(),
            _ => false,
        };
        bound.series() == version.series() || !self.affected.iter().any(has_own_bound)
    }

    /// Whether the fault came into this version's series only after it.
    fn starts_after(&self, version: &Version) -> bool {
        self.affected.iter().any(|range| match range {
            VersionRange::Between(first, _) | VersionRange::From(first) => {
                first.series() == version.series() && first > version
            }
            _ => false,
        })
    }
}

fn reaches(last: &Version, version: &Version) -> bool {
    version.core() <= last.core() || last.covers(version)
}

/// The CVE or GHSA id that starts `text`, in its usual case.
pub fn advisory_id_at(text: &str) -> Option<String> {
    let start = head(text, 24).to_ascii_lowercase();
    let mut parts = start.split('-');
    let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
    match (parts.next()?, parts.next()?, parts.next()?) {
        ("cve", year, number) if year.len() == 4 && digits(year) == 4 && digits(number) >= 4 => {
            Some(format!("CVE-{year}-{}", &number[..digits(number)]))
        }
        ("ghsa", first, second) => {
            let groups = [first, second, parts.next()?.get(..4)?];
            let is_group =
                |group: &&str| group.len() == 4 && group.bytes().all(|b| b.is_ascii_alphanumeric());
            groups
                .iter()
                .all(is_group)
                .then(|| format!("GHSA-{}", groups.join("-")))
        }
        _ => None,
    }
}

/// The CVSS score in tenths; where the rating is only a word, the lowest score that gets it.
pub fn score_of(severity: &str) -> u32 {
    let rating = severity.to_ascii_lowercase();
    let stated = rating
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .find_map(|number| {
            let (whole, tenths) = number.split_once('.')?;
            Some(u32::from(whole.parse::<u8>().ok()?) * 10 + u32::from(tenths.parse::<u8>().ok()?))
        });
    let words = [
        ("critical", 90),
        ("high", 70),
        ("medium", 40),
        ("moderate", 40),
        ("low", 1),
    ];
    let worded = words
        .iter()
        .find(|(word, _)| rating.contains(word))
        .map(|(_, score)| *score);
    stated.or(worded).unwrap_or(0)
}
