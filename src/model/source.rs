//! One loaded file. Notes live in a few shared buffers, so an entry is a handful of ranges.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use index_vec::IndexVec;
use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};

use super::conventions::Conventions;
use super::diagnostic::{ContentKind, Skipped, Warning};
use super::extract::Extract;
use super::hash::StableId;
use super::hash::stable_hash;
use super::ids::{EntryId, GroupId, LocalReleaseId, SymbolId};
use super::kind::{Kinds, Marks, Statements};
use super::note::{Detail, Former, LineSpan, Note};
use super::package::Package;
use super::release::Release;
use super::searchable;
use super::version::Version;

/// Wording shorter than this, in letters and digits, is too common to identify a change.
const DISTINCTIVE_LETTERS: usize = 20;

/// In the order in which their wordings are preferred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Medium {
    #[default]
    Changelog,
    /// The publisher's file of notes with all their labels.
    Labels,
}

/// Sources with the same `key` describe one project.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectName {
    pub key: String,
    /// `None` where only the file's name can stand for the project.
    pub title: Option<String>,
    /// The key in the first release, if that was another. It is part of stored ids.
    pub former_key: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LabelKind {
    Author,
    Sig,
    Component,
    Cve,
    /// The symbol is a label and its address, with a line end between them.
    Citation,
    /// The symbol is its address up to this number.
    Pr(u32),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Label {
    pub kind: LabelKind,
    pub symbol: SymbolId,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub release: Option<LocalReleaseId>,
    pub lines: LineSpan,
    pub kinds: Kinds,
    pub marks: Marks,
    pub statements: Statements,
    /// A hash of the text's letters and digits.
    pub wording: u64,
    pub has_long_wording: bool,
    pub detail: Option<Box<Detail>>,
    pub group: Option<GroupId>,
    pub former: Option<Box<Former>>,
    heading: SymbolId,
    markdown: Range<usize>,
    searchable: Range<usize>,
    labels: Range<usize>,
}

impl Entry {
    pub fn is_dependency_bump(&self) -> bool {
        matches!(self.detail.as_deref(), Some(Detail::Dependency(_)))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    /// The folder that holds the file, where that is known.
    pub folder: Option<String>,
    /// All the folders above the file, joined by `/`. A package's name can have several parts.
    pub folder_path: String,
    pub medium: Medium,
    pub content_kind: ContentKind,
    /// The file with its line ends normalised; empty for an extract.
    pub text: String,
    pub fingerprint: u64,
    pub project: ProjectName,
    /// Such as `https://github.com/owner/name`.
    pub repository: Option<String>,
    /// Whether the file holds one series only, as when each release branch keeps its own.
    pub one_series: bool,
    /// Set if the notes were found for this package.
    pub package: Option<Package>,
    /// What its tags call the releases that have no `package` of their own.
    pub main_package: Option<String>,
    /// `owner/name`, if the file sends its reader to that repository's releases.
    pub points_to_releases: Option<String>,
    #[serde(skip)]
    pub conventions: &'static dyn Conventions,
    /// Set if this is only a part of a file.
    #[serde(skip)]
    pub extract: Option<Arc<Extract>>,
    pub releases: IndexVec<LocalReleaseId, Release>,
    pub entries: IndexVec<EntryId, Entry>,
    /// The file as the reader takes it without any rewriting, until its ids have become `earlier_ids`.
    #[serde(skip)]
    pub as_written: Option<Box<Source>>,
    /// Ids that ticks and links may still hold, sorted by the entry that each now finds.
    pub earlier_ids: Vec<(EntryId, StableId)>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<Warning>,
    markdown: String,
    /// Every entry's searchable text, each ended by a line end so that no match spans two.
    searchable: String,
    labels: Vec<Label>,
    symbols: IndexVec<SymbolId, Box<str>>,
    #[serde(skip)]
    symbol_ids: HashMap<Box<str>, SymbolId>,
}

impl Source {
    pub fn earlier_ids_of(&self, entry: EntryId) -> impl Iterator<Item = StableId> {
        let from_here =
            &self.earlier_ids[self.earlier_ids.partition_point(|(own, _)| *own < entry)..];
        from_here
            .iter()
            .take_while(move |(own, _)| *own == entry)
            .map(|(_, id)| *id)
    }

    /// The same notes as a project of their own, so that packages that share a changelog each get it.
    pub fn copy_for_its_folder(&self) -> Self {
        let project = ProjectName {
            key: format!("{} {}", self.project.key, self.folder_path),
            title: Some(self.folder_path.clone()),
            former_key: None,
        };
        Self {
            project,
            fingerprint: stable_hash(self.folder_path.as_bytes(), self.fingerprint),
            ..self.clone()
        }
    }

    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// Stores a note. `text` is its plain text in searchable form; `also_findable` is not part of its wording.
    pub fn push(&mut self, note: Note, text: &str, also_findable: &str) {
        let markdown_start = self.markdown.len();
        self.markdown.push_str(&note.markdown);
        let letters = letters_and_digits(text);
        let entry = Entry {
            release: note.release,
            lines: note.lines,
            kinds: note.kinds,
            marks: note.marks,
            statements: note.statements,
            wording: stable_hash(&letters, 0),
            has_long_wording: letters.len() >= DISTINCTIVE_LETTERS,
            group: note.group,
            markdown: markdown_start..self.markdown.len(),
            searchable: self.push_searchable(&note, text, also_findable),
            labels: self.push_labels(&note),
            heading: self.intern(&note.heading),
            detail: note.detail.map(Box::new),
            former: note.former.map(Box::new),
        };
        self.entries.push(entry);
    }

    /// Drops the other releases with their notes, and all notes under no release.
    pub fn keep_releases(&mut self, is_kept: impl Fn(&Release) -> bool) {
        let mut kept = IndexVec::new();
        let moved: IndexVec<LocalReleaseId, Option<LocalReleaseId>> = self
            .releases
            .iter()
            .map(|release| is_kept(release).then(|| kept.push(release.clone())))
            .collect();
        self.releases = kept;
        self.entries.raw.retain_mut(|entry| {
            entry.release = entry.release.and_then(|release| moved[release]);
            entry.release.is_some()
        });
    }

    /// Frees what only `push` needed.
    pub fn seal(&mut self) {
        self.order_decimal_versions();
        self.symbol_ids = HashMap::default();
        self.markdown.shrink_to_fit();
        self.searchable.shrink_to_fit();
        self.labels.shrink_to_fit();
        self.entries.shrink_to_fit();
    }

    /// The entries that are listed, in the order of the file.
    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Entry> + Clone {
        self.entries
            .iter()
            .filter(|entry| !entry.marks.contains(Marks::RETIRED))
    }

    pub fn markdown(&self, entry: &Entry) -> &str {
        &self.markdown[entry.markdown.clone()]
    }

    pub fn searchable(&self, entry: &Entry) -> &str {
        &self.searchable[entry.searchable.clone()]
    }

    /// The text that finds an entry without being part of it, in searchable form.
    pub fn also_findable(&self, entry: &Entry) -> &str {
        self.searchable(entry)
            .rsplit('\n')
            .nth(1)
            .unwrap_or_default()
    }

    pub fn heading(&self, entry: &Entry) -> &str {
        &self.symbols[entry.heading]
    }

    pub fn symbols(&self) -> &IndexVec<SymbolId, Box<str>> {
        &self.symbols
    }

    pub fn labels(&self, entry: &Entry) -> &[Label] {
        &self.labels[entry.labels.clone()]
    }

    pub fn values<'a>(
        &'a self,
        entry: &Entry,
        kind: LabelKind,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        let labels = self
            .labels(entry)
            .iter()
            .filter(move |label| label.kind == kind);
        labels.map(|label| &*self.symbols[label.symbol])
    }

    /// Each citation's label and address.
    pub fn citations<'a>(
        &'a self,
        entry: &Entry,
    ) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.values(entry, LabelKind::Citation)
            .filter_map(|citation| citation.split_once('\n'))
    }

    /// Each PR's number, and its address up to that number if the note links it.
    pub fn prs<'a>(&'a self, entry: &Entry) -> impl Iterator<Item = (u32, &'a str)> + use<'a> {
        self.labels(entry)
            .iter()
            .map_while(|label| match label.kind {
                LabelKind::Pr(number) => Some((number, &*self.symbols[label.symbol])),
                _ => None,
            })
    }

    /// The address that a bare issue number is appended to.
    pub fn issues_address(&self) -> Option<String> {
        let repository = self.repository.as_ref()?;
        let path = if repository.contains("gitlab") {
            "/-/issues/"
        } else {
            "/issues/"
        };
        Some(format!("{repository}{path}"))
    }

    /// The entries whose searchable text holds the finder's needle.
    pub fn search<'a>(&'a self, finder: &'a Finder<'_>) -> impl Iterator<Item = EntryId> {
        let mut entries = self.entries.iter_enumerated().peekable();
        let mut searched = 0;
        std::iter::from_fn(move || {
            loop {
                let found = searched + finder.find(&self.searchable.as_bytes()[searched..])?;
                while entries
                    .next_if(|(_, entry)| entry.searchable.end <= found)
                    .is_some()
                {}
                let (id, entry) = *entries.peek()?;
                // The text of a dropped entry is still there.
                if found < entry.searchable.start {
                    searched = entry.searchable.start;
                } else {
                    searched = entry.searchable.end;
                    return Some(id);
                }
            }
        })
    }

    /// In a file where 0.21 follows 0.163, and never 0.10 follows 0.9, versions are decimal fractions.
    fn order_decimal_versions(&mut self) {
        let numbered = || {
            self.releases
                .iter()
                .map(|release| release.version.clone())
                .filter(|version| !version.is_unreleased())
        };
        let Some(decimals) = Version::as_decimals(&numbered().collect::<Vec<_>>()) else {
            return;
        };
        if !numbered().is_sorted()
            && !numbered().rev().is_sorted()
            && decimals.iter().rev().is_sorted()
        {
            let releases = self
                .releases
                .iter_mut()
                .filter(|release| !release.version.is_unreleased());
            releases
                .zip(decimals)
                .for_each(|(release, decimal)| release.version = decimal);
        }
    }

    fn push_searchable(&mut self, note: &Note, text: &str, also_findable: &str) -> Range<usize> {
        let start = self.searchable.len();
        self.searchable.push_str(text);
        let cited = note
            .citations
            .iter()
            .map(|citation| citation.label.as_str());
        for extra in cited.chain([also_findable]) {
            self.searchable.push('\n');
            searchable::append(extra, &mut self.searchable);
        }
        self.searchable.push('\n');
        start..self.searchable.len()
    }

    /// PRs come first, so that `prs` can stop at the first other label.
    fn push_labels(&mut self, note: &Note) -> Range<usize> {
        let start = self.labels.len();
        for pr in &note.prs {
            self.push_label(LabelKind::Pr(pr.number), &pr.address);
        }
        for citation in &note.citations {
            self.push_label(
                LabelKind::Citation,
                &format!("{}\n{}", citation.label, citation.url),
            );
        }
        let named = [
            (LabelKind::Author, &note.authors),
            (LabelKind::Sig, &note.sigs),
            (LabelKind::Component, &note.components),
            (LabelKind::Cve, &note.cves),
        ];
        for (kind, values) in named {
            values.iter().for_each(|value| self.push_label(kind, value));
        }
        start..self.labels.len()
    }

    fn push_label(&mut self, kind: LabelKind, value: &str) {
        let symbol = self.intern(value);
        self.labels.push(Label { kind, symbol });
    }

    fn intern(&mut self, value: &str) -> SymbolId {
        if let Some(&id) = self.symbol_ids.get(value) {
            return id;
        }
        let id = self.symbols.push(value.into());
        self.symbol_ids.insert(value.into(), id);
        id
    }
}

/// Editors change punctuation and spacing between copies of a note, so only these count.
fn letters_and_digits(text: &str) -> Vec<u8> {
    let mut letters = text.as_bytes().to_vec();
    let mut kept = 0;
    // Writing every byte spares a branch that the processor cannot predict.
    for byte in text.bytes() {
        letters[kept] = byte;
        kept += usize::from(byte.is_ascii_lowercase() | byte.is_ascii_digit() | !byte.is_ascii());
    }
    letters.truncate(kept);
    letters
}

/// The [`Entry::wording`] of a text in searchable form.
pub fn wording_of(text: &str) -> u64 {
    stable_hash(&letters_and_digits(text), 0)
}
