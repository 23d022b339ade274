//! Debian's changelog format: `name (1.2-3) stable; urgency=low`, items, and a sign-off with the date.

use super::block::{Block, BlockKind};
use super::date;
use super::scanner::{self, Markup};
use crate::model::{Release, SkipReason, Version};
use crate::richtext::lines::Line;

pub fn recognises(lines: &[Line<'_>]) -> bool {
    let first = lines
        .iter()
        .find(|line| !line.is_blank() && !line.text.starts_with('#'));
    first.is_some_and(|line| version(line).is_some())
}

/// The blocks, and the release of each heading among them.
pub fn scan<'a>(lines: &'a [Line<'a>]) -> (Vec<Block<'a>>, Vec<Release>) {
    let mut blocks = Vec::new();
    let mut releases: Vec<Release> = Vec::new();
    for run in lines.chunk_by(|a, b| !stands_alone(a) && !stands_alone(b)) {
        let line = &run[0];
        let kind = if let Some(version) = version(line) {
            let pending = line.text.contains(" UNRELEASED;");
            releases.push(Release {
                pending,
                ..Release::new(version)
            });
            BlockKind::Heading {
                level: 1,
                markdown: String::new(),
            }
        } else if let Some(signature) = sign_off(line) {
            if let Some(release) = releases.last_mut().filter(|release| release.date.is_none()) {
                release.date = date::find(signature).map(|(date, _)| date);
            }
            BlockKind::Skipped(SkipReason::SignOff)
        } else if stands_alone(line) {
            BlockKind::Skipped(if line.text.starts_with('#') {
                SkipReason::Comment
            } else {
                SkipReason::Contributors
            })
        } else {
            blocks.extend(scanner::scan(run, Markup::NoHeadings));
            continue;
        };
        blocks.push(Block { kind, lines: run });
    }
    (blocks, releases)
}

fn stands_alone(line: &Line<'_>) -> bool {
    let names_author = line.indent <= 2 && line.text.starts_with("[ ") && line.text.ends_with(']');
    let is_comment = line.indent == 0 && line.text.starts_with('#');
    names_author || is_comment || version(line).is_some() || sign_off(line).is_some()
}

fn version(line: &Line<'_>) -> Option<Version> {
    let (name, rest) = line.text.split_once(" (").filter(|_| line.indent == 0)?;
    let (version, targets) = rest.split_once(") ")?;
    Version::parse_any(version).filter(|_| !name.contains(' ') && targets.contains(';'))
}

/// What follows the address.
fn sign_off<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (_, after) = line
        .text
        .strip_prefix("-- ")
        .filter(|_| line.indent <= 1)?
        .rsplit_once('>')?;
    Some(after)
}
