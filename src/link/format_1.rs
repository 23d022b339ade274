//! Format 1 stored an upgrade's warnings as the sentences of its day. This reads them back into facts, and is frozen.
//!
//! The warnings that are not read here follow from the link's releases, and are worked out anew.

use super::packed::Notes;
use crate::model::Extract;

pub fn extract(notes: &Notes) -> Option<Extract> {
    let Notes::Extract(packed) = notes else {
        return None;
    };
    let mut extract = Extract {
        query: packed.query.clone(),
        had_advisories: packed.had_advisories,
        ..Extract::default()
    };
    for warning in &packed.warnings {
        if warning.starts_with("The rest of the query hides ")
            || warning.starts_with("The link leaves out ")
        {
            extract.left_out = extract.left_out.plus(crate::model::Hidden {
                tasks: count_before(warning, " action-required"),
                open_advisories: count_before(warning, " open or unknown"),
                fixed_advisories: count_before(warning, " fixed"),
            });
        } else if warning.starts_with("No release heading stands above ") {
            extract.unplaced_notes = count_before(warning, " note");
        } else if let Some((_, quoted)) =
            warning.split_once("the link is an extract of only what matched “")
        {
            extract.exceeded = Some(quoted.trim_end_matches("”.").into());
        }
    }
    Some(extract)
}

fn count_before(sentence: &str, noun: &str) -> usize {
    let number = sentence
        .split_once(noun)
        .and_then(|(before, _)| before.rsplit(' ').next());
    number
        .and_then(|number| number.replace(',', "").parse().ok())
        .unwrap_or(0)
}
