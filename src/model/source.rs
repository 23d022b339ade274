//! One loaded file. Notes live in a few shared buffers, so an entry is a handful of offsets.

use foldhash::HashMap;

use super::{Detail, Kinds, Marks, Nature, Note, Release, SetAside, searchable, stable_hash};

/// Wording shorter than this, in letters and digits, is too common to identify a change.
const DISTINCTIVE_LETTERS: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    #[default]
    Markdown,
    /// The publisher's JSON, whose wording yields to the markdown's.
    Publisher,
}

/// Sources with the same `key` describe one project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProjectName {
    pub key: String,
    pub title: String,
}

#[derive(Clone, Debug)]
pub struct Extract {
    /// The query that chose the notes.
    pub query: String,
    /// What the sender's upgrade report warned of.
    pub warnings: Vec<String>,
    pub had_advisories: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    Author,
    Sig,
    Component,
    Cve,
    /// A label and its address, with a line end between them.
    Link,
    /// A pull request or issue; the symbol is its address up to the number.
    Pr,
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub kind: LabelKind,
    pub symbol: u32,
    number: u32,
}

#[derive(Clone, Copy, Debug)]
struct Span(u32, u32);

impl Span {
    fn range(self) -> std::ops::Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub release: Option<u32>,
    pub lines: (u32, u32),
    pub kinds: Kinds,
    pub marks: Marks,
    /// A hash of the text's letters and digits.
    pub wording: u64,
    pub long_wording: bool,
    pub detail: Option<Box<Detail>>,
    pub group: Option<u32>,
    heading: u32,
    markdown: Span,
    search: Span,
    labels: Span,
}

#[derive(Debug, Default)]
pub struct Source {
    pub name: String,
    pub origin: Origin,
    pub nature: Nature,
    /// The file with its line ends normalised; empty for an extract.
    pub text: String,
    pub fingerprint: u64,
    pub project: ProjectName,
    /// Such as `https://github.com/owner/name`.
    pub repository: Option<String>,
    /// Whether the file holds one series only, as when each release branch keeps its own.
    pub one_series: bool,
    /// Whether the file is in Kubernetes' format, whose markdown leaves some urgent notes unmarked.
    pub kubernetes_format: bool,
    /// Set if this is only the part of a source that a link holds.
    pub extract: Option<std::sync::Arc<Extract>>,
    pub releases: Vec<Release>,
    pub entries: Vec<Entry>,
    pub set_aside: Vec<SetAside>,
    pub warnings: Vec<String>,
    markdown: String,
    /// Every entry's searchable text, each ended by a line end so that no match spans two.
    search: String,
    labels: Vec<Label>,
    symbols: Vec<Box<str>>,
    symbol_ids: HashMap<Box<str>, u32>,
}

impl Source {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Stores a note. `folded` is its plain text in searchable form; `also_findable` is not part of its wording.
    pub fn push(&mut self, note: Note, folded: &str, also_findable: &str) {
        let starts = (self.markdown.len() as u32, self.search.len() as u32, self.labels.len() as u32);
        self.markdown.push_str(&note.markdown);
        self.search.push_str(folded);
        for extra in note.links.iter().map(|link| link.label.as_str()).chain([also_findable]) {
            self.search.push('\n');
            if !extra.is_empty() {
                searchable::fold_into(extra, &mut self.search);
            }
        }
        self.search.push('\n');

        note.prs.iter().for_each(|pr| self.add_label(LabelKind::Pr, &pr.address, pr.number));
        note.links.iter().for_each(|link| self.add_label(LabelKind::Link, &format!("{}\n{}", link.label, link.url), 0));
        use LabelKind::{Author, Component, Cve, Sig};
        for (kind, values) in
            [(Author, &note.authors), (Sig, &note.sigs), (Component, &note.components), (Cve, &note.cves)]
        {
            values.iter().for_each(|value| self.add_label(kind, value, 0));
        }

        let (wording, letters) = hash_wording(folded);
        let heading = self.intern(&note.heading);
        self.entries.push(Entry {
            release: note.release,
            lines: note.lines,
            kinds: note.kinds,
            marks: note.marks,
            wording,
            long_wording: letters >= DISTINCTIVE_LETTERS,
            detail: note.detail.map(Box::new),
            group: note.group,
            heading,
            markdown: Span(starts.0, self.markdown.len() as u32),
            search: Span(starts.1, self.search.len() as u32),
            labels: Span(starts.2, self.labels.len() as u32),
        });
    }

    /// Frees what only `push` needed.
    pub fn seal(&mut self) {
        self.symbol_ids = HashMap::default();
        self.markdown.shrink_to_fit();
        self.search.shrink_to_fit();
        self.labels.shrink_to_fit();
        self.entries.shrink_to_fit();
    }

    pub fn markdown(&self, entry: &Entry) -> &str {
        &self.markdown[entry.markdown.range()]
    }

    pub fn searchable(&self, entry: &Entry) -> &str {
        &self.search[entry.search.range()]
    }

    /// The text that finds an entry without being part of it, in searchable form.
    pub fn also_findable(&self, entry: &Entry) -> &str {
        self.searchable(entry).rsplit('\n').nth(1).unwrap_or_default()
    }

    pub fn heading(&self, entry: &Entry) -> &str {
        &self.symbols[entry.heading as usize]
    }

    pub fn symbols(&self) -> &[Box<str>] {
        &self.symbols
    }

    pub fn labels(&self, entry: &Entry) -> &[Label] {
        &self.labels[entry.labels.range()]
    }

    pub fn values<'a>(&'a self, entry: &Entry, kind: LabelKind) -> impl Iterator<Item = &'a str> + use<'a> {
        self.labels(entry)
            .iter()
            .filter(move |label| label.kind == kind)
            .map(|label| &*self.symbols[label.symbol as usize])
    }

    /// Each link's label and address.
    pub fn links<'a>(&'a self, entry: &Entry) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.values(entry, LabelKind::Link).filter_map(|link| link.split_once('\n'))
    }

    /// The address that a bare issue number is appended to.
    pub fn issues_address(&self) -> Option<String> {
        let repository = self.repository.as_ref()?;
        Some(format!("{repository}{}", if repository.contains("gitlab") { "/-/issues/" } else { "/issues/" }))
    }

    /// Each PR's number, and its address up to that number if the note links it.
    pub fn prs<'a>(&'a self, entry: &Entry) -> impl Iterator<Item = (u32, &'a str)> + use<'a> {
        let prs = self.labels(entry).iter().take_while(|label| label.kind == LabelKind::Pr);
        prs.map(|label| (label.number, &*self.symbols[label.symbol as usize]))
    }

    /// Calls `found` with the index of each entry whose searchable text holds the finder's needle.
    pub fn search(&self, finder: &memchr::memmem::Finder<'_>, mut found: impl FnMut(usize)) {
        let (mut from, mut index) = (0, 0);
        while let Some(offset) = finder.find(&self.search.as_bytes()[from..]) {
            let Some(skipped) = self.entries[index..].iter().position(|entry| entry.search.1 as usize > from + offset)
            else {
                break;
            };
            index += skipped;
            found(index);
            from = self.entries[index].search.1 as usize;
        }
    }

    fn add_label(&mut self, kind: LabelKind, value: &str, number: u32) {
        let symbol = self.intern(value);
        self.labels.push(Label { kind, symbol, number });
    }

    fn intern(&mut self, value: &str) -> u32 {
        if let Some(&id) = self.symbol_ids.get(value) {
            return id;
        }
        let id = self.symbols.len() as u32;
        self.symbols.push(value.into());
        self.symbol_ids.insert(value.into(), id);
        id
    }
}

/// Editors change punctuation and spacing between copies of a note, so only letters and digits count.
fn hash_wording(folded: &str) -> (u64, usize) {
    const COUNTS: [u8; 256] = {
        let (mut counts, mut byte) = ([0; 256], 0);
        while byte < counts.len() {
            counts[byte] = matches!(byte as u8, b'a'..=b'z' | b'0'..=b'9' | 0x80..) as u8;
            byte += 1;
        }
        counts
    };
    let (mut letters, mut kept) = (folded.as_bytes().to_vec(), 0);
    for byte in folded.bytes() {
        letters[kept] = byte;
        kept += usize::from(COUNTS[usize::from(byte)]);
    }
    (stable_hash(&letters[..kept], 0), kept)
}
