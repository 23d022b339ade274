//! One release as one source describes it.

use serde::{Deserialize, Serialize};

use super::version::Version;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Date {
    /// `YYYY-MM-DD`.
    Day(String),
    /// Ambiguous (01/02/2024) or partial (June 2021): shown, never compared.
    AsTyped(String),
}

impl Date {
    pub fn day(&self) -> Option<&str> {
        match self {
            Self::Day(day) => Some(day),
            Self::AsTyped(_) => None,
        }
    }

    pub fn as_str(&self) -> &str {
        let (Self::Day(text) | Self::AsTyped(text)) = self;
        text
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Release {
    pub version: Version,
    /// In a monorepo, the package, unless it is the file's main one.
    pub package: Option<String>,
    pub date: Option<Date>,
    /// The release that these notes say they follow.
    pub since: Option<Version>,
    pub yanked: bool,
    /// Numbered, but marked as not out yet.
    pub pending: bool,
}

impl Release {
    pub fn new(version: Version) -> Self {
        Self {
            version,
            package: None,
            date: None,
            since: None,
            yanked: false,
            pending: false,
        }
    }

    pub fn is_final(&self) -> bool {
        !(self.version.is_prerelease() || self.version.is_unreleased() || self.pending)
    }

    pub fn day(&self) -> Option<&str> {
        self.date.as_ref().and_then(Date::day)
    }

    /// When it came out, as far as is known: `YYYY-MM-DD` or `YYYY-MM`. A calendar version is its own date.
    pub fn period(&self) -> Option<String> {
        let is_month = |month: u32| (1..=12).contains(&month);
        match (&self.date, self.version.core()) {
            (Some(Date::Day(day)), _) => Some(day.clone()),
            (Some(Date::AsTyped(text)), _) => month_in(text)
                .filter(|(_, month)| is_month(*month))
                .map(|(year, month)| format!("{year}-{month:02}")),
            // In 2024.3.1 the last number may count the releases of that month, but in 2024.03.01 it is a day.
            (None, [year, month, day, _])
                if self.version.is_calendar()
                    && !self.version.is_unreleased()
                    && is_month(month) =>
            {
                let full = format!("{year}-{month:02}-{day:02}");
                self.version
                    .as_str()
                    .replace('.', "-")
                    .starts_with(&full)
                    .then_some(full)
            }
            (None, _) => None,
        }
    }
}

/// The year and month of "2021-06" or "June 2021".
fn month_in(text: &str) -> Option<(u32, u32)> {
    const MONTHS: [&str; 12] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ];
    if let Some((year, month)) = text.split_once('-') {
        return year.parse().ok().zip(month.parse().ok());
    }
    let (_, month) = MONTHS
        .iter()
        .zip(1..)
        .find(|(name, _)| text.to_lowercase().starts_with(**name))?;
    Some((text.rsplit(' ').next()?.parse().ok()?, month))
}
