//! What the headings above a note say about it.

use super::block::LABEL_LEVEL;
use super::release_heading;
use crate::classify::{self, vocabulary};
use crate::credits::teams;
use crate::model::{
    Conventions, Kind, Kinds, Marks, Note, PlainConventions, SkipReason, head, searchable,
};

/// A longer heading is a sentence about one change, not the name of a group.
const MOST_LABEL_WORDS: usize = 4;
const LONGEST_SHOWN: usize = 160;

/// Sections that hold no changes, by how their heading starts.
const NOT_CHANGES: &[(SkipReason, &[&str])] = &[
    (
        SkipReason::Downloads,
        &[
            "downloads",
            "client binaries",
            "server binaries",
            "node binaries",
            "checksums",
        ],
    ),
    (
        SkipReason::Contents,
        &["table of contents", "previous releases included"],
    ),
    (
        SkipReason::Contributors,
        &[
            "new contributors",
            "contributors",
            "committers",
            "special thanks",
            "thanks to",
            "thank you",
            "credits",
        ],
    ),
];
/// Headings of generated notes that name nothing, although some of their words are not in the vocabulary.
const STOCK_HEADINGS: &[&str] = &["no, really"];
/// They are set aside only under a heading of downloads.
const DOWNLOAD_LISTS: &[&str] = &["source code", "container images"];
const DEPENDENCY_LISTS: [&str; 3] = ["Added", "Changed", "Removed"];

/// What one heading says of all that stands below it.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub level: u8,
    /// Plain text, shortened.
    pub title: String,
    pub kinds: Kinds,
    pub marks: Marks,
    pub sigs: Vec<String>,
    pub component: Option<String>,
    pub not_changes: Option<SkipReason>,
    /// Whether the heading has words of its own, beyond naming a kind or a SIG.
    pub has_subject: bool,
    /// Whether the next heading follows it at once.
    pub is_bare: bool,
    pub lists_downloads: bool,
}

impl Scope {
    pub fn read(level: u8, text: &str, conventions: &dyn Conventions) -> Self {
        let words: Vec<&str> = head(text, LONGEST_SHOWN)
            .split_whitespace()
            .filter(|word| !vocabulary::is_shortcode(word))
            .collect();
        let title = words.join(" ").trim_end_matches(':').to_owned();
        let mut scope = Self {
            level,
            ..Self::default()
        };
        let searchable = searchable::form(title.trim_start_matches(|c: char| !c.is_alphanumeric()));
        let starts_with_any = |openings: &[&str]| {
            openings
                .iter()
                .any(|opening| searchable.starts_with(opening))
        };
        scope.not_changes = NOT_CHANGES
            .iter()
            .find(|(_, openings)| starts_with_any(openings))
            .map(|(reason, _)| *reason);
        scope.lists_downloads = starts_with_any(DOWNLOAD_LISTS);
        if scope.not_changes.is_some()
            || scope.lists_downloads
            || starts_with_any(STOCK_HEADINGS)
            || release_heading::stated_since(&title).is_some()
        {
            return scope;
        }
        scope.sigs = teams::of_heading(&searchable, conventions);
        if scope.sigs.is_empty() {
            scope.read_label(text, &title, words.len());
        }
        scope.title = title;
        scope
    }

    /// Labels have no levels, as in text copied from a page, so only their names show that one is part of another.
    fn holds_label(&self, inner: &Self) -> bool {
        let is_part = if self.not_changes == Some(SkipReason::Downloads) {
            inner.not_changes == self.not_changes || inner.lists_downloads
        } else {
            self.kinds == Kind::Dependency.into()
                && DEPENDENCY_LISTS.contains(&inner.title.as_str())
        };
        is_part && self.is_bare && self.level == LABEL_LEVEL && inner.level == LABEL_LEVEL
    }

    fn read_label(&mut self, text: &str, title: &str, words: usize) {
        let meaning = vocabulary::read(title);
        let is_short = words <= MOST_LABEL_WORDS;
        self.marks = meaning.marks;
        self.has_subject = !meaning.is_pure;
        if meaning.is_pure || (is_short && !meaning.is_weak) {
            self.kinds = meaning.kinds;
        }
        if self.kinds.is_empty() && self.marks.is_empty() {
            let emoji = vocabulary::leading_emoji(text).map(|(meaning, _)| meaning);
            match emoji.filter(|_| !meaning.is_pure || !title.contains(char::is_alphanumeric)) {
                Some(emoji) => (self.kinds, self.marks) = (emoji.kinds, emoji.marks),
                None if self.has_subject => self.component = classify::component(title),
                None => {}
            }
        }
    }
}

/// Whether a short line is a section's name. `set_apart` says that it is dressed as one and stands above a list.
pub fn is_label(text: &str, set_apart: bool) -> bool {
    let words = text.split_whitespace().count();
    if words > MOST_LABEL_WORDS + 1 || !text.contains(char::is_alphabetic) {
        return false;
    }
    let scope = Scope::read(0, text, &PlainConventions);
    // "Thanks to" heads a list of people; "Thanks to Demo Heron" is a sentence.
    if scope.not_changes == Some(SkipReason::Contributors)
        && (words > 3 || text.starts_with('(') || (words == 3 && !set_apart))
    {
        return false;
    }
    let is_known = !scope.has_subject && scope.sigs.is_empty() && !vocabulary::is_filler(text);
    is_known || (set_apart && words < MOST_LABEL_WORDS && !text.contains("]("))
}

/// The headings above the current line, outermost first.
#[derive(Default)]
pub struct Scopes(Vec<Scope>);

impl Scopes {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn enter(&mut self, scope: Scope) {
        // Nothing nests under a list of contributors: the changes simply go on after it.
        self.0.retain(|outer| {
            (outer.level < scope.level || outer.holds_label(&scope))
                && outer.not_changes != Some(SkipReason::Contributors)
        });
        self.0.push(scope);
    }

    pub fn leave(&mut self, level: u8) {
        self.0.retain(|outer| outer.level < level);
    }

    /// A label has no end of its own, as a heading has. Its title stays, since it is part of each note's id.
    pub fn end_label(&mut self) {
        if let Some(label) = self.0.last_mut().filter(|scope| scope.level == LABEL_LEVEL) {
            label.marks = Marks::empty();
            label
                .not_changes
                .take_if(|reason| *reason == SkipReason::Contributors);
        }
    }

    pub fn marks(&self) -> Marks {
        self.0.iter().map(|scope| scope.marks).collect()
    }

    pub fn innermost(&self) -> Option<&Scope> {
        self.0.last()
    }

    pub fn not_changes(&self) -> Option<SkipReason> {
        let downloads = self
            .0
            .iter()
            .filter_map(|scope| scope.not_changes)
            .find(|reason| *reason == SkipReason::Downloads);
        self.innermost()
            .and_then(|scope| scope.not_changes)
            .or(downloads)
    }

    pub fn is_about_dependencies(&self) -> bool {
        self.0
            .iter()
            .any(|scope| scope.kinds == Kind::Dependency.into())
    }

    /// Gives a note the labels of its headings. A heading that is the note's own title names no component.
    pub fn apply(&self, note: &mut Note, titled: bool) {
        let mut has_kind = false;
        for (depth, scope) in self.0.iter().rev().enumerate() {
            // The nearest heading that is only a kind decides; "Features graduated to beta" below it adds to that.
            if !has_kind && (note.kinds.is_empty() || !scope.has_subject) {
                note.kinds.add(scope.kinds);
                has_kind = !scope.kinds.is_empty() && !scope.has_subject;
            }
            note.marks |= scope.marks;
            note.sigs.extend(scope.sigs.iter().cloned());
            if titled && depth == 0 {
                continue;
            }
            note.components.extend(scope.component.clone());
            if note.heading.is_empty() {
                note.heading.clone_from(&scope.title);
            }
        }
        if self.is_about_dependencies() {
            note.kinds = Kind::Dependency.into();
        }
    }
}
