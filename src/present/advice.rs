//! Advice about a query, with edits that follow it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::numbers::{counted, grouped, listed};
use crate::catalog::Obstacle;
use crate::limits;
use crate::query::{Completion, Detail, Hint, Query, WayOut};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub message: String,
    pub shortcuts: Vec<Shortcut>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shortcut {
    pub label: String,
    /// The whole query, edited.
    pub query: String,
}

/// A completion in the search box.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    pub label: String,
    pub detail: String,
    /// The query up to the new caret.
    pub before: String,
    pub after: String,
}

impl Advice {
    pub fn plain(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            shortcuts: Vec::new(),
        }
    }

    pub fn of(hint: &Hint, query: &Query) -> Self {
        let shortcuts = match hint {
            Hint::UnknownValue {
                field,
                typed,
                nearest,
                ..
            } => nearest
                .iter()
                .map(|value| Shortcut {
                    label: value.clone(),
                    query: query.respelled(*field, typed, value).to_string(),
                })
                .collect(),
            Hint::UnknownField { typed, nearest } => {
                let label = format!(
                    "{}:{}",
                    nearest.row().name,
                    typed.split_once(':').unwrap_or_default().1
                );
                vec![Shortcut {
                    query: query.to_string().replace(typed, &label),
                    label,
                }]
            }
            _ => Vec::new(),
        };
        Self {
            message: message(hint),
            shortcuts,
        }
    }

    pub fn no_match(ways_out: Vec<WayOut>) -> Self {
        let drop = |way: WayOut| Shortcut {
            label: format!(
                "Drop {} to see {}",
                way.dropped,
                counted(way.hits, "change")
            ),
            query: way.remaining.to_string(),
        };
        let mut shortcuts: Vec<Shortcut> = ways_out.into_iter().map(drop).collect();
        if shortcuts.is_empty() {
            shortcuts.push(Shortcut {
                label: "Clear the search".into(),
                query: String::new(),
            });
        }
        Self {
            message: "No change matches.".into(),
            shortcuts,
        }
    }
}

/// For own files that were given without an upgrade to check them against.
#[cfg(feature = "cli")]
pub fn ask_for_versions(catalog: &crate::catalog::Catalog) -> String {
    let running = catalog
        .own
        .as_ref()
        .and_then(|own| own.running.as_ref())
        .map_or("1.30".into(), ToString::to_string);
    format!(
        "Which version do you run, and which do you want? Add, for example, -q 'from:{running} to:…'."
    )
}

fn message(hint: &Hint) -> String {
    match hint {
        Hint::TooLong => format!(
            "The query is longer than the limit of {} characters, so it was not applied.",
            grouped(limits::QUERY_CHARS)
        ),
        Hint::MisplacedEnd => {
            "from: and to: cannot be negated or joined by OR, so that term was left out.".into()
        }
        Hint::TargetWithoutStart => {
            "Add from: with the version that you run to see an upgrade.".into()
        }
        Hint::NoOwnFiles => {
            "is:mine needs your own files, and none is loaded, so it matches nothing.".into()
        }
        Hint::NoPath(obstacle) => no_path(obstacle),
        Hint::NotADate { typed } => {
            format!("“{typed}” is no date, so it was left out. Write 2024, 2024-06 or 2024-06-30.")
        }
        Hint::UndatedReleases { count } => {
            format!(
                "A date filter cannot match the {} without a clear date.",
                counted(*count, "release")
            )
        }
        Hint::UnknownValue {
            field,
            typed,
            shows_prefix,
            nearest,
        } => format!(
            "There is no {} “{typed}”{}.{}",
            field.row().noun,
            if *shows_prefix {
                "; showing those that start that way"
            } else {
                ""
            },
            if nearest.is_empty() { "" } else { " Nearest:" }
        ),
        Hint::UnknownField { typed, .. } => {
            format!("“{typed}” names no field, so it was searched as text. Nearest:")
        }
    }
}

fn no_path(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::NotAVersion { typed } => {
            format!("“{typed}” is not a version. Write it like 1.24.3.")
        }
        Obstacle::NoReleases => {
            "The loaded notes name no releases, so there is no upgrade to plan.".into()
        }
        Obstacle::Downgrade { from, to } => {
            format!("{from} to {to} is a downgrade. Swap the two to see what you would lose.")
        }
        Obstacle::MixedProjects { titles } => format!(
            "Several projects are loaded ({}), and an upgrade belongs to one. Add project:NAME to choose it.",
            listed(titles)
        ),
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels: Vec<&str> = self
            .shortcuts
            .iter()
            .map(|shortcut| shortcut.label.as_str())
            .collect();
        f.write_str(format!("{} {}", self.message, labels.join(", ")).trim_end())
    }
}

impl From<Completion> for Suggestion {
    fn from(
        Completion {
            label,
            detail,
            before,
            after,
        }: Completion,
    ) -> Self {
        let detail = match detail {
            Detail::Help(help) => help.into(),
            Detail::Count(count) => grouped(count),
            Detail::Nothing => String::new(),
        };
        Self {
            label,
            detail,
            before,
            after,
        }
    }
}
