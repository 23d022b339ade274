//! What was not read, in words.

use super::numbers::{counted, listed_up_to};
use super::problems::refused;
use crate::model::{BinaryKind, Cause, InputKind, JsonFault, Refusal, Unread};
use crate::upgrade::{Consulted, Coverage};

/// For each cause. The JSON export has every name.
const MOST_NAMED: usize = 100;

/// One sentence for each cause, those that leave a gap first.
pub fn sentences<'a>(unread: impl Iterator<Item = &'a Unread>) -> Vec<String> {
    let mut groups: Vec<(&Unread, Vec<&str>)> = Vec::new();
    for one in unread {
        // Each chart has a command of its own.
        let is_alone = matches!(one.cause, Cause::Chart { .. });
        match groups
            .iter_mut()
            .take(if is_alone { 0 } else { usize::MAX })
            .find(|(first, _)| first.cause == one.cause && first.input == one.input)
        {
            Some((_, names)) => names.push(&one.name),
            None => groups.push((one, vec![&one.name])),
        }
    }
    let (gaps, others): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|(first, _)| first.matters());
    gaps.into_iter()
        .chain(others)
        .map(|(first, names)| sentence(first, &names))
        .collect()
}

/// "Read 24 files. Not checked: 2 charts, the release notes, CVEs."
pub fn extent<'a>(
    checked: usize,
    unread: impl Iterator<Item = &'a Unread>,
    coverage: Coverage,
) -> String {
    let (charts, files): (Vec<&Unread>, Vec<&Unread>) = unread
        .filter(|unread| unread.matters())
        .partition(|unread| matches!(unread.cause, Cause::Chart { .. }));
    let gaps = [
        (!files.is_empty()).then(|| counted(files.len(), "file")),
        (!charts.is_empty()).then(|| counted(charts.len(), "chart")),
        (!coverage.has_releases()).then(|| {
            if coverage.is_by_facts_alone {
                "the release notes"
            } else {
                "some release notes"
            }
            .into()
        }),
        (coverage.advisories == Consulted::Nothing).then(|| "CVEs".into()),
    ];
    match gaps
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join(", ")
    {
        gaps if gaps.is_empty() => format!(
            "Read {}, the release notes and OSV’s records.",
            counted(checked, "file")
        ),
        gaps => format!("Read {}. Not checked: {gaps}.", counted(checked, "file")),
    }
}

fn sentence(first: &Unread, names: &[&str]) -> String {
    let list = listed_up_to(names, MOST_NAMED).replace('\n', "\u{fffd}");
    match &first.cause {
        Cause::Refused(refusal) if first.input != InputKind::OwnFile && names.len() == 1 => {
            refused(&list, refusal)
        }
        Cause::Refused(refusal) if first.input != InputKind::OwnFile => {
            format!("Each of these {refusal}: {list}.")
        }
        Cause::Ignored { count } => {
            format!("Ignore rules hide {} in {list}.", counted(*count, "file"))
        }
        Cause::Chart { file, command } if command.is_empty() => {
            format!("Not checked: the chart {list}, which {file} points at.")
        }
        Cause::Chart { file, command } => format!(
            "Not checked: the chart {list}, which {file} points at. Check the output of: {command}"
        ),
        Cause::CutOff => {
            format!("Cut off before the last release in its table of contents: {list}.")
        }
        Cause::PartlyRead { line } => format!("Not read in full, from line {line}: {list}."),
        cause => format!("Not checked ({}): {list}.", explanation(cause)),
    }
}

fn explanation(cause: &Cause) -> String {
    match cause {
        Cause::Refused(Refusal::Document(BinaryKind::Archive | BinaryKind::Zip)) => {
            "an archive; unpack it".into()
        }
        Cause::Refused(Refusal::Document(kind)) => kind.to_string(),
        Cause::Refused(Refusal::Empty) => "empty, as the output of a failed command is".into(),
        Cause::Refused(refusal) => format!("it {refusal}"),
        Cause::NotFetched => "it was not fetched".into(),
        Cause::Templated => "a template works out its apiVersion; check the rendered output".into(),
        Cause::UnknownLanguage => "relsift does not read its language".into(),
        Cause::Undecodable => "its Helm release does not decode".into(),
        Cause::Unpaired => "only the last two lock files of a kind are compared".into(),
        Cause::Asset => "pictures, fonts and empty markers".into(),
        Cause::ToolFolder => "history and installed packages".into(),
        other => code(other).into(),
    }
}

/// The cause as the JSON export spells it.
pub fn code(cause: &Cause) -> &'static str {
    match cause {
        Cause::Refused(refusal) => match refusal {
            Refusal::Empty | Refusal::EmptyFolder => "empty",
            Refusal::Document(BinaryKind::Archive | BinaryKind::Zip) => "archive",
            Refusal::Document(_) | Refusal::Binary => "not-text",
            Refusal::TooLarge | Refusal::TooManyLines | Refusal::NoRoom | Refusal::NoRoomForOwn => {
                "too-large"
            }
            Refusal::Json(JsonFault::CutOff) => "cut-off",
            Refusal::Json(JsonFault::Malformed { .. } | JsonFault::BadRecord { .. })
            | Refusal::DamagedLock
            | Refusal::Link(_) => "damaged",
            Refusal::Unreadable | Refusal::Io(_) | Refusal::StopsWorker => "unreadable",
            _ => "unknown-kind",
        },
        Cause::NotFetched => "not-fetched",
        Cause::CutOff => "cut-off",
        Cause::PartlyRead { .. } | Cause::Undecodable => "damaged",
        Cause::Templated => "template",
        Cause::UnknownLanguage => "language",
        Cause::Chart { .. } => "chart",
        Cause::Unpaired => "unpaired",
        Cause::Documentation => "documentation",
        Cause::Asset => "asset",
        Cause::ToolFolder => "tool-folder",
        Cause::Ignored { .. } => "ignored",
    }
}
