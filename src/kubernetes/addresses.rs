//! Where Kubernetes keeps its notes.

use crate::model::{Series, SpanProblem, Version};

const RAW: &str = "https://raw.githubusercontent.com/kubernetes";
const DOWNLOADS: &str = "https://dl.k8s.io/release";
const FIRST_CHANGELOG: u32 = 2;
const FIRST_JSON: u32 = 20;
/// Stops a slip such as "1.3 to 1.330" from sending hundreds of requests.
const MOST_MINORS: u32 = 50;

/// The files for some series, newest first.
#[derive(Debug, PartialEq, Eq)]
pub struct Span {
    pub addresses: Vec<String>,
    /// Set if the versions were exact enough to mean an upgrade.
    pub upgrade: Option<(Version, Version)>,
}

/// The changelog of a series and, where one can exist, the publisher's JSON.
pub fn of_series(series: Series) -> Vec<String> {
    let changelog = has_changelog(series)
        .then(|| format!("{RAW}/kubernetes/master/CHANGELOG/CHANGELOG-{series}.md"));
    changelog
        .into_iter()
        .chain(publisher_json(series))
        .collect()
}

/// The files of a release's series and, for a patch, its own JSON.
pub fn of_release(version: &Version) -> Vec<String> {
    let has_own = version.is_patch() && !version.is_prerelease() && has_json(version.series());
    let own = has_own.then(|| format!("{DOWNLOADS}/v{version}/release-notes.json"));
    of_series(version.series()).into_iter().chain(own).collect()
}

pub fn publisher_json(series: Series) -> Option<String> {
    let folder = if series.minor == FIRST_JSON {
        ""
    } else {
        "release-notes/"
    };
    has_json(series).then(|| {
        format!(
            "{RAW}/sig-release/master/releases/release-{series}/{folder}release-notes-draft.json"
        )
    })
}

fn has_json(series: Series) -> bool {
    has_changelog(series) && series.minor >= FIRST_JSON
}

/// Whether an address may well be missing: not every release has its JSON.
pub fn is_optional(address: &str) -> bool {
    (address.starts_with(RAW) || address.starts_with(DOWNLOADS)) && address.ends_with(".json")
}

/// `typed` holds one version, or two in either order.
pub fn span(typed: &str) -> Result<Span, SpanProblem> {
    let spaced = typed
        .replace("..", " ")
        .replace("-1.", " 1.")
        .replace("-v1.", " 1.");
    let words = spaced
        .split([' ', '–', '→'])
        .filter(|word| !matches!(*word, "" | "to" | "-"));
    let first = parse(words.clone().next().unwrap_or_default())?;
    let last = parse(words.clone().next_back().unwrap_or_default())?;
    let (from, to) = if first.series() <= last.series() {
        (first, last)
    } else {
        (last, first)
    };
    let minors = from.series().minor..=to.series().minor;
    if minors.end() - minors.start() >= MOST_MINORS {
        return Err(SpanProblem::TooWide { most: MOST_MINORS });
    }
    Ok(Span {
        addresses: minors
            .rev()
            .flat_map(|minor| of_series(Series { major: 1, minor }))
            .collect(),
        // An exact version by itself is the start of an upgrade to the newest release of its series.
        upgrade: Some(to)
            .filter(|to| *to != from)
            .or_else(|| Version::parse(&from.series().to_string()))
            .filter(|_| !from.is_partial())
            .map(|to| (from, to)),
    })
}

fn parse(typed: &str) -> Result<Version, SpanProblem> {
    Version::parse(typed)
        .map(|version| version.upstream().unwrap_or(version))
        .filter(|version| has_changelog(version.series()))
        .ok_or_else(|| SpanProblem::NotAVersion {
            typed: typed.into(),
        })
}

fn has_changelog(series: Series) -> bool {
    series.major == 1 && series.minor >= FIRST_CHANGELOG
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_has_a_json_of_its_own() {
        let addresses = of_release(&Version::parse("1.27.4").unwrap());
        assert!(addresses[1].ends_with("release-1.27/release-notes/release-notes-draft.json"));
        assert_eq!(
            addresses[2],
            "https://dl.k8s.io/release/v1.27.4/release-notes.json"
        );
    }

    #[test]
    fn a_span_gives_its_files_newest_first() {
        let expected = [
            "CHANGELOG/CHANGELOG-1.20.md",
            "releases/release-1.20/release-notes-draft.json",
            "CHANGELOG/CHANGELOG-1.19.md",
        ];
        for typed in ["1.19 v1.20", "1.20 to 1.19 ", "1.19-1.20", "1.19..1.20"] {
            let Span { addresses, upgrade } = span(typed).unwrap();
            let names: Vec<_> = addresses
                .iter()
                .map(|url| url.rsplit_once("/master/").unwrap().1)
                .collect();
            assert_eq!((names, upgrade), (expected.to_vec(), None), "{typed}");
        }
        assert_eq!(
            span("1.19.3 1.20").unwrap().upgrade.unwrap().0.as_str(),
            "1.19.3"
        );
        assert_eq!(
            span("30"),
            Err(SpanProblem::NotAVersion { typed: "30".into() })
        );
        assert_eq!(span("1.3 1.330"), Err(SpanProblem::TooWide { most: 50 }));
    }
}
