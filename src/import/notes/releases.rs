//! Decides which headings of a file are releases. A version in a heading is evidence; the file's habits settle it.

use foldhash::HashMap;

use super::block::LABEL_LEVEL;
use super::release_heading::{Candidate, Form};

/// A bare, undated version this many levels below the file's releases is a sub-topic.
const SUBTOPIC_DEPTH: u8 = 3;

/// For each heading, given with its level, its candidate if that is a release.
pub fn choose(headings: Vec<(u8, Option<Candidate>)>) -> Vec<Option<Candidate>> {
    let habits = Habits::of(&headings);
    let mut chosen: Vec<Option<Candidate>> = Vec::with_capacity(headings.len());
    let mut current: Option<(u8, Candidate)> = None;
    let mut date_above = None;
    for (level, mut candidate) in headings {
        // A copied page has each release's date on a line above it.
        let is_date_line = level == LABEL_LEVEL
            && habits.has_versions
            && candidate
                .as_ref()
                .is_some_and(|found| found.form == Form::DateOnly);
        let date = std::mem::replace(
            &mut date_above,
            candidate
                .take_if(|_| is_date_line)
                .and_then(|found| found.release.date),
        );
        if let Some(Candidate { release, .. }) = candidate
            .as_mut()
            .filter(|found| found.release.date.is_none())
        {
            release.date = date.filter(|_| habits.dates_come_first);
        }
        let accepted =
            candidate.filter(|candidate| habits.accepts(level, candidate, current.as_ref()));
        current = accepted
            .as_ref()
            .map(|found| (level, found.clone()))
            .or(current);
        chosen.push(accepted);
    }
    chosen
}

struct Habits {
    /// The level that most releases use.
    usual_level: u8,
    has_bare: bool,
    has_versions: bool,
    /// Whether the first date stands above the first version.
    dates_come_first: bool,
    /// How often each name stands before a version at each level.
    names: HashMap<(u8, String), usize>,
}

impl Habits {
    fn of(headings: &[(u8, Option<Candidate>)]) -> Self {
        let mut counts = [[0usize; LABEL_LEVEL as usize + 1]; 2];
        let mut names: HashMap<(u8, String), usize> = HashMap::default();
        for (level, candidate) in headings {
            let Some(candidate) = candidate
                .as_ref()
                .filter(|found| !found.release.version.is_unreleased())
            else {
                continue;
            };
            let is_sure = matches!(candidate.form, Form::Bare | Form::DateOnly)
                || (candidate.form == Form::Titled && candidate.release.date.is_some());
            counts[usize::from(!is_sure)][usize::from(*level)] += 1;
            *names.entry((*level, candidate.name.clone())).or_default() += 1;
        }
        let total = |counts: &[usize]| counts.iter().sum::<usize>();
        // One "1.0.0" at the foot of a file of "Harbour 1.x.y" headings does not make bare the habit.
        let has_bare = total(&counts[0]) > 0 && total(&counts[0]) * 4 >= total(&counts[1]);
        let counts = counts[usize::from(!has_bare)];
        let usual_level = (1..=LABEL_LEVEL)
            .rev()
            .max_by_key(|&level| counts[usize::from(level)])
            .unwrap_or(1);
        let mut is_date = headings
            .iter()
            .filter_map(|(_, candidate)| Some(candidate.as_ref()?.form == Form::DateOnly));
        let dates_come_first = is_date.clone().next() == Some(true);
        Self {
            usual_level,
            has_bare,
            has_versions: is_date.any(|is_date| !is_date),
            dates_come_first,
            names,
        }
    }

    fn accepts(&self, level: u8, candidate: &Candidate, current: Option<&(u8, Candidate)>) -> bool {
        let Candidate {
            release,
            form,
            explicit,
            introduced,
            name,
        } = candidate;
        // In a list that runs newest first, "2.9" beside "2.9.1" is the release before it, not its series.
        let restates_current = current.is_some_and(
            |(
                current_level,
                Candidate {
                    release: current, ..
                },
            )| {
                let precedes = level <= *current_level
                    && current.version.is_patch()
                    && release.version.is_partial();
                release.version.covers(&current.version)
                    && release.package == current.package
                    && !precedes
            },
        );
        let is_nested = current.is_some_and(|(current_level, _)| level > *current_level)
            && level > self.usual_level;
        let is_habit = self
            .names
            .get(&(level, name.clone()))
            .is_some_and(|&count| count > 1);
        // Authors lose track of levels; a heading that reads like the last one, and is older, goes on with the list.
        let continues_list = current.is_some_and(|(_, current)| {
            let is_alike = (current.form == *form && current.name == *name)
                || (*introduced && level == LABEL_LEVEL);
            is_alike
                && (*explicit || *introduced)
                && release.version < current.release.version
                && !current.release.version.is_unreleased()
        });
        match form {
            Form::Bare => {
                release.date.is_some()
                    || !is_nested
                    || (*explicit && level < self.usual_level + SUBTOPIC_DEPTH)
            }
            Form::DateOnly => !is_nested,
            Form::MaybeUnreleased => {
                current.is_none() && level <= self.usual_level && !self.names.is_empty()
            }
            _ if restates_current => false,
            _ if release.day().is_some() || continues_list => true,
            Form::Titled => !is_nested && (*explicit || self.has_bare),
            Form::Named if self.has_bare => !is_nested && is_habit && *explicit,
            Form::Named => {
                !is_nested && (is_habit || (current.is_none() && (*explicit || *introduced)))
            }
        }
    }
}
