//! Turns packed changes back into sources. Anyone can write a link, so every position and address in it is checked.

use std::sync::Arc;
use std::vec::IntoIter;

use super::packed::{self, LastLines};
use crate::model::{
    Citation, Date, Extract, GroupId, Kinds, LineSpan, LinkError, Marks, Medium, Note, Order, Pr,
    ProjectName, Release, Source, Version, stable_hash,
};
use crate::richtext::is_safe_url;
use crate::{import, known, limits};

/// Bounds the work of "the same as the entry before", which a few bytes could otherwise repeat without end.
const MOST_CREDIT_BYTES: usize = 2 * limits::LINK_INFLATED_BYTES;
/// What a credit costs in memory beside its text.
const CREDIT_OVERHEAD_BYTES: usize = 64;
const LONGEST_NAME: usize = 2_000;
const LONGEST_REPOSITORY: usize = 400;

pub fn sources(packed: packed::Extract, about: Extract) -> Result<Vec<Source>, LinkError> {
    let about = Arc::new(about);
    let sources = packed
        .sources
        .into_iter()
        .map(|packed| source(packed, &about));
    let mut unpacker = Unpacker {
        sources: sources.collect::<Option<_>>().ok_or(LinkError::Damaged)?,
        lines: packed.lines.into_iter(),
        logins: packed.logins.into_iter(),
        numbers: packed.numbers.into_iter(),
        wordings: packed.wordings.into_iter(),
        last_lines: LastLines::default(),
        credit_allowance: MOST_CREDIT_BYTES,
        notes: Vec::new(),
    };
    for (group, change) in packed.changes.into_iter().enumerate() {
        unpacker
            .add_change(change, GroupId::new(group))
            .ok_or(LinkError::Damaged)?;
    }
    let Unpacker {
        mut sources,
        mut notes,
        ..
    } = unpacker;
    // A source holds its entries in file order, which is also the order of the list.
    notes.order_by_key(|unpacked| unpacked.note.lines);
    for Unpacked {
        source,
        note,
        findable,
    } in notes
    {
        import::restore_note(&mut sources[source], note, &findable);
    }
    sources.iter_mut().for_each(Source::seal);
    Ok(sources)
}

fn source(packed: packed::Source, about: &Arc<Extract>) -> Option<Source> {
    if [&packed.name, &packed.project_key, &packed.project_title]
        .iter()
        .any(|name| name.len() >= LONGEST_NAME)
    {
        return None;
    }
    let mut source = Source::named(&packed.name);
    source.folder = packed
        .name
        .rsplit_once('/')
        .map(|(folder, _)| folder.into());
    source.fingerprint = stable_hash(packed.name.as_bytes(), 0);
    source.project = ProjectName {
        key: packed.project_key,
        title: Some(packed.project_title),
        former_key: None,
    };
    source.repository = packed
        .repository
        .filter(|address| is_safe_url(address) && address.len() < LONGEST_REPOSITORY);
    source.medium = if packed.is_labels {
        Medium::Labels
    } else {
        Medium::Changelog
    };
    source.one_series = packed.one_series;
    source.conventions = if packed.is_generated {
        known::GENERATED
    } else {
        Default::default()
    };
    source.extract = Some(about.clone());
    source.releases = packed
        .releases
        .into_iter()
        .map(release)
        .collect::<Option<_>>()?;
    Some(source)
}

fn release(packed: packed::Release) -> Option<Release> {
    Some(Release {
        version: Version::parse_any(&packed.version)?,
        package: packed.package,
        date: packed
            .day
            .map(Date::Day)
            .or(packed.typed_date.map(Date::AsTyped)),
        since: packed.since.as_deref().and_then(Version::parse),
        yanked: packed.yanked,
        pending: packed.pending,
    })
}

/// Holds what is left to read of an extract's parallel lists.
struct Unpacker {
    sources: Vec<Source>,
    lines: IntoIter<i32>,
    logins: IntoIter<String>,
    numbers: IntoIter<u32>,
    wordings: IntoIter<String>,
    last_lines: LastLines,
    credit_allowance: usize,
    notes: Vec<Unpacked>,
}

struct Unpacked {
    source: usize,
    note: Note,
    findable: String,
}

impl Unpacker {
    fn add_change(&mut self, change: packed::Change, group: GroupId) -> Option<()> {
        let is_sound = |(label, url): &(String, String)| {
            (url.is_empty() || is_safe_url(url)) && !label.contains('\n')
        };
        let citations = change
            .citations
            .into_iter()
            .filter(is_sound)
            .map(|(label, url)| Citation { label, url });
        // The first entry carries the labels of the whole change.
        let mut labels = Note {
            heading: change.heading,
            sigs: change.sigs,
            components: change.components,
            cves: change.cves,
            citations: citations.collect(),
            ..Note::default()
        };
        let mut findable = change.findable;
        let mut prs = Vec::new();
        let mut authors = Vec::new();
        for entry in change.entries {
            self.read_credits(&entry, &mut prs, &mut authors)?;
            let source = self.sources.get(entry.source)?;
            let mut marks = Marks::from_bits_truncate(change.marks);
            marks.set(Marks::GENERATED, entry.owns_pr);
            let note = Note {
                release: match entry.release {
                    Some(position) => Some(source.releases.indices().nth(position)?),
                    None => None,
                },
                lines: LineSpan::single(self.last_lines.step_by(&entry, self.lines.next()?)),
                markdown: if entry.has_wording {
                    self.wordings.next()?
                } else {
                    String::new()
                },
                kinds: Kinds::from_bits(change.kinds),
                marks,
                prs: prs.iter().map(|pr| absolute(pr, source)).collect(),
                authors: authors.clone(),
                group: Some(group),
                ..std::mem::take(&mut labels)
            };
            self.notes.push(Unpacked {
                source: entry.source,
                note,
                findable: std::mem::take(&mut findable),
            });
        }
        Some(())
    }

    /// Leaves them as they are where the entry repeats the one before.
    fn read_credits(
        &mut self,
        entry: &packed::Entry,
        prs: &mut Vec<Pr>,
        authors: &mut Vec<String>,
    ) -> Option<()> {
        if let Some(addresses) = &entry.prs {
            let numbered = addresses.iter().map(|address| {
                Some(Pr {
                    number: self.numbers.next()?,
                    address: address.clone(),
                })
            });
            *prs = numbered.collect::<Option<_>>()?;
        }
        if let Some(count) = entry.authors {
            *authors = self.logins.by_ref().take(count).collect();
        }
        let texts = prs.iter().map(|pr| &pr.address).chain(authors.iter());
        self.credit_allowance = self
            .credit_allowance
            .checked_sub(texts.map(|text| text.len() + CREDIT_OVERHEAD_BYTES).sum())?;
        Some(())
    }
}

fn absolute(pr: &Pr, source: &Source) -> Pr {
    let base = source
        .repository
        .as_deref()
        .filter(|_| pr.address.starts_with('/'))
        .unwrap_or_default();
    let address = Some(format!("{base}{}", pr.address)).filter(|address| is_safe_url(address));
    Pr {
        number: pr.number,
        address: address.unwrap_or_default(),
    }
}
