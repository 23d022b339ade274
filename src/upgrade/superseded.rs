//! Notes that a later one on the path undoes or makes obsolete. A wrong call hides a task, so each rule asks for proof.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, Flag, Path, Stems};
use crate::model::{ChangeId, IdSet, Kind, Order, ReleaseId, Statements, Version, head};

/// A final release that repeats this share of its pre-releases' notes, in percent, is a full account.
const FULL_ACCOUNT: usize = 60;
const FEWEST_SUBJECT_WORDS: usize = 4;
const LONGEST_BUMP: usize = 90;
const BUMP_WORDS: [&str; 5] = ["built with", "bump", "update", "upgrade", "build with"];
const FIX_WORDS: [&str; 5] = ["fix", "revert", "resolved", "patch", "addressed"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Reverted,
    PrereleaseOnly,
    BumpedAgain,
    Fixed,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Superseded {
    pub change: ChangeId,
    pub reason: Reason,
    /// The note that shows it.
    pub by: Option<ChangeId>,
}

/// A change may be found by several rules.
pub fn find(catalog: &Catalog, path: &Path) -> Vec<Superseded> {
    let mut notes: Vec<ChangeId> = path
        .brings
        .iter()
        .filter(|&change| catalog.wording(change).1.detail.is_none())
        .collect();
    notes.order_by_cached_key(|&change| {
        (
            Reverse(path.arrival(catalog, change)),
            prs(catalog, change).min(),
        )
    });
    let found = [reverted, prerelease_only, bumped_again, fixed_issues]
        .into_iter()
        .flat_map(|rule| rule(catalog, path, &notes));
    found.collect()
}

fn prs(catalog: &Catalog, change: ChangeId) -> impl Iterator<Item = u32> {
    catalog
        .entries(change)
        .flat_map(|(source, entry)| source.prs(entry))
        .map(|(number, _)| number)
}

/// The PRs that a note's sentences point to.
fn cited(markdown: &str) -> impl Iterator<Item = u32> {
    let after_marks = markdown
        .split("/pull/")
        .skip(1)
        .chain(markdown.split('#').skip(1));
    after_marks.filter_map(|rest| {
        rest.split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    })
}

fn markdown(catalog: &Catalog, change: ChangeId) -> &str {
    let (source, entry) = catalog.wording(change);
    source.markdown(entry)
}

/// What a note says "has been removed" or "has been restored".
fn subject(text: &str) -> Option<&str> {
    let (subject, _) = text
        .split_once(" have been re")
        .or_else(|| text.split_once(" has been re"))?;
    Some(subject).filter(|subject| subject.split(' ').count() >= FEWEST_SUBJECT_WORDS)
}

/// `notes`, here and below, are in the order in which the path brings them.
fn reverted(catalog: &Catalog, path: &Path, notes: &[ChangeId]) -> Vec<Superseded> {
    let mut by_pr: HashMap<u32, ChangeId> = HashMap::default();
    let mut by_subject: HashMap<&str, ChangeId> = HashMap::default();
    let mut found = Vec::new();
    for &change in notes {
        let text = catalog.searchable(change);
        if catalog.changes[change]
            .statements
            .contains(Statements::REVERSAL)
        {
            let is_whole = ["revert", "this revert"]
                .iter()
                .any(|opening| text.starts_with(opening))
                && !text.contains("part");
            let first_sentence = markdown(catalog, change)
                .split(" which ")
                .next()
                .unwrap_or_default();
            let named = cited(first_sentence)
                .filter(|_| is_whole)
                .filter_map(|number| by_pr.get(&number));
            let by_version = is_whole
                .then(|| reverted_in_named_release(catalog, path, notes, change))
                .flatten();
            let undone = named
                .chain(&by_version)
                .chain(subject(text).and_then(|subject| by_subject.get(subject)));
            found.extend(undone.map(|&undone| Superseded {
                change: undone,
                reason: Reason::Reverted,
                by: Some(change),
            }));
        } else if catalog.changes[change].kinds().has(Kind::Removal) {
            by_subject.extend(subject(text).map(|subject| (subject, change)));
        }
        by_pr.extend(prs(catalog, change).map(|number| (number, change)));
    }
    found
}

/// "Reverts the change in 0.22.0": the one note of that release that has all the code in that sentence.
fn reverted_in_named_release(
    catalog: &Catalog,
    path: &Path,
    notes: &[ChangeId],
    revert: ChangeId,
) -> Option<ChangeId> {
    let text = markdown(catalog, revert);
    let sentence = text
        .split(". ")
        .find(|sentence| sentence.contains("revert") && sentence.contains(" in "))?;
    let version = sentence
        .split(' ')
        .filter(|word| word.contains('.'))
        .find_map(|word| Version::parse(word.trim_end_matches([',', '.'])))?;
    let code: BTreeSet<&str> = sentence.split('`').skip(1).step_by(2).collect();
    let is_there = |note: &&ChangeId| {
        **note != revert
            && path
                .arrival(catalog, **note)
                .is_some_and(|release| *catalog.version(release) == version)
    };
    let has_all = |note: &&ChangeId| {
        code.iter()
            .all(|span| markdown(catalog, **note).contains(&format!("`{span}`")))
    };
    let mut candidates = notes.iter().filter(is_there).filter(has_all);
    candidates
        .next()
        .filter(|_| !code.is_empty() && candidates.next().is_none())
        .copied()
}

fn prerelease_only(catalog: &Catalog, path: &Path, notes: &[ChangeId]) -> Vec<Superseded> {
    let arrival = |change: ChangeId| path.arrival(catalog, change);
    let core = |change: ChangeId| arrival(change).map(|release| catalog.version(release).core());
    let is_early = |release: ReleaseId| catalog.version(release).is_prerelease();
    let mut found = Vec::new();
    for release in notes.chunk_by(|&a, &b| core(a) == core(b)) {
        let early = release
            .iter()
            .filter(|&&change| catalog.releases_of(change).any(is_early));
        let dropped: Vec<ChangeId> = early
            .clone()
            .copied()
            .filter(|&change| arrival(change).is_some_and(is_early))
            .collect();
        if 100 * dropped.len() <= (100 - FULL_ACCOUNT) * early.count() {
            let matters = |change: &ChangeId| {
                catalog.has_flag(*change, Flag::ActionRequired)
                    || catalog.changes[*change].kinds().has(Kind::Removal)
            };
            found.extend(
                dropped
                    .into_iter()
                    .filter(matters)
                    .map(|change| Superseded {
                        change,
                        reason: Reason::PrereleaseOnly,
                        by: None,
                    }),
            );
        }
    }
    found
}

/// "Now built with Go 1.20.4", and later with 1.20.5.
fn bumped_again(catalog: &Catalog, _: &Path, notes: &[ChangeId]) -> Vec<Superseded> {
    let mut latest: Vec<(Stems, ChangeId)> = Vec::new();
    let mut found = Vec::new();
    for &change in notes.iter().rev() {
        let Some((stems, _)) = bump(catalog, change) else {
            continue;
        };
        match latest
            .iter()
            .find(|(later, _)| later.likeness(&stems) == 100)
        {
            Some((_, later)) => found.push(Superseded {
                change,
                reason: Reason::BumpedAgain,
                by: Some(*later),
            }),
            None => latest.push((stems, change)),
        }
    }
    found
}

/// What a note moves to a new version, and that version.
fn bump(catalog: &Catalog, change: ChangeId) -> Option<(Stems, Version)> {
    let text = catalog.searchable(change).trim_end().trim_end_matches('.');
    if text.len() > LONGEST_BUMP
        || catalog.has_flag(change, Flag::Security)
        || !BUMP_WORDS.iter().any(|word| text.contains(word))
    {
        return None;
    }
    let version = text.rsplit(' ').next().filter(|word| word.contains('.'))?;
    let stems = Stems::of(&text.replace("golang", "go").replace(" go1", " go 1"));
    Some((stems, Version::parse(version.trim_start_matches("go"))?))
        .filter(|(stems, _)| stems.word_count() > 1)
}

/// Without the bumps on other branches that the target has gone past.
pub fn without_outdated_bumps(
    catalog: &Catalog,
    path: &Path,
    changes: &IdSet<ChangeId>,
) -> IdSet<ChangeId> {
    let reached: Vec<(Stems, Version)> = catalog
        .changes_in(&path.contained)
        .iter()
        .filter_map(|change| bump(catalog, change))
        .collect();
    let is_passed = |(stems, version): (Stems, Version)| {
        reached
            .iter()
            .any(|(other, newer)| *newer >= version && other.likeness(&stems) == 100)
    };
    IdSet::of(
        catalog.changes.len(),
        changes
            .iter()
            .filter(|&change| !bump(catalog, change).is_some_and(is_passed)),
    )
}

/// A known issue that points to its fix, where the target has that.
fn fixed_issues(catalog: &Catalog, path: &Path, notes: &[ChangeId]) -> Vec<Superseded> {
    let issues = notes
        .iter()
        .filter(|&&change| catalog.has_flag(change, Flag::KnownIssue));
    let in_target: IdSet<ChangeId> = catalog.changes_in(&path.contained);
    let fixed = |&issue: &ChangeId| {
        let announced = path.arrival(catalog, issue)?;
        let sentences = markdown(catalog, issue).split(". ").filter(|sentence| {
            FIX_WORDS
                .iter()
                .any(|word| head(sentence, 400).to_lowercase().contains(word))
        });
        let fixes: Vec<u32> = sentences.flat_map(cited).collect();
        let is_later = |change: ChangeId| {
            path.arrival(catalog, change)
                .is_some_and(|release| release < announced)
        };
        let fix = in_target.iter().find(|&change| {
            is_later(change) && prs(catalog, change).any(|number| fixes.contains(&number))
        })?;
        Some(Superseded {
            change: issue,
            reason: Reason::Fixed,
            by: Some(fix),
        })
    };
    issues.filter_map(fixed).collect()
}
