//! Walks a file's outline, keeping track of the release and section, and turns its blocks into notes.

use super::block::{Block, BlockKind, LABEL_LEVEL};
use super::heading::Heading;
use super::outline::Outline;
use super::references::References;
use super::scanner::{self, Markup};
use super::scope::{Scope, Scopes};
use super::{advisory_block, aside, date, item, release_heading, table};
use crate::classify::{self, Surroundings};
use crate::credits;
use crate::known::trailer;
use crate::model::{
    Detail, Kind, LineSpan, LocalReleaseId, Note, Release, SkipReason, Skipped, Source,
};
use crate::richtext::{
    self,
    lines::{self, Line},
};

/// Topics nested deeper than this stay inside their parent's note.
const DEEPEST_TOPIC: u8 = 4;
/// A section of prose takes in a list of up to this many uncredited items.
const MOST_ITEMS_IN_PROSE: usize = 12;

pub fn read(text: &str, source: &mut Source) {
    let mut lines = lines::split(text);
    let references = References::take_from(&mut lines, text.len());
    let outline = Outline::of(&lines, &references);
    let mut reader = Reader {
        source,
        lines: &lines,
        references: &references,
        has_releases: outline.has_releases(),
        scopes: Scopes::default(),
        release: None,
        lead: String::new(),
    };
    reader.read(outline);
}

struct Reader<'a> {
    source: &'a mut Source,
    lines: &'a [Line<'a>],
    references: &'a References<'a>,
    has_releases: bool,
    scopes: Scopes,
    release: Option<LocalReleaseId>,
    /// The topics above the current note, as markdown.
    lead: String,
}

impl<'a> Reader<'a> {
    fn read(&mut self, Outline { blocks, headings }: Outline<'a>) {
        let starts = blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| matches!(block.kind, BlockKind::Heading { .. }));
        let starts: Vec<usize> = starts.map(|(at, _)| at).chain([blocks.len()]).collect();
        self.read_body(&blocks[..starts[0]], 0);
        let mut index = 0;
        while let Some(heading) = headings.get(index) {
            let is_advisory =
                heading.release.is_none() && advisory_block::is_heading(&heading.plain.text);
            let is_part = |inner: &&Heading| {
                inner.release.is_none()
                    && advisory_block::continues(heading.level, inner.level, &inner.plain.text)
            };
            let parts = if is_advisory {
                headings[index + 1..].iter().take_while(is_part).count()
            } else {
                0
            };
            let section = &blocks[starts[index]..starts[index + 1 + parts]];
            index += 1 + parts;
            if is_advisory {
                self.read_advisory(heading, section);
            } else {
                let is_empty = section.len() == 1
                    && headings
                        .get(index)
                        .is_none_or(|next| next.level <= heading.level);
                self.read_section(heading, section, is_empty);
            }
        }
    }

    /// `blocks` starts with the heading's own.
    fn read_section(&mut self, heading: &Heading, blocks: &[Block<'a>], is_empty: bool) {
        let (text, body) = (heading.plain.text.as_str(), &blocks[1..]);
        if let Some(release) = &heading.release {
            self.release = Some(self.source.releases.push(release.clone()));
            self.scopes.clear();
            let is_date_line = body.first().is_some_and(|block| {
                block.kind == BlockKind::Paragraph
                    && block.lines.len() == 1
                    && self.take_date(block.lines[0].text)
            });
            return self.read_body(&body[usize::from(is_date_line)..], 0);
        }
        if release_heading::is_series_pointer(text) {
            self.release = None;
        } else if (self.scopes.innermost().is_none() && self.take_date(text))
            || (heading.level == LABEL_LEVEL
                && date::find(text).is_some_and(|(_, range)| range.len() == text.len()))
        {
            return self.read_body(body, 0);
        }
        if let Some(release) = self.current_release() {
            release.since = release
                .since
                .take()
                .or_else(|| release_heading::stated_since(text));
        }
        let section = Scope::read(heading.level, text, self.source.conventions);
        let is_sentence = section.has_subject && section.component.is_none();
        let has_subject = section.has_subject && !self.is_introduction();
        self.scopes.enter(section);
        let prose = if has_subject {
            self.leading_prose(body)
        } else {
            0
        };
        // A heading with words of its own is part of a note: the title of its prose, or a note by itself.
        let stands_alone =
            has_subject && (is_empty || (is_sentence && credits::cites_pr(&heading.markdown)));
        if prose > 0 || stands_alone {
            let title = format!("#### {}\n\n", heading.markdown);
            let markdown = if prose > 0 {
                title + &lines::to_markdown(self.lines_of(&body[..prose]))
            } else {
                heading.markdown.clone()
            };
            self.add(
                markdown,
                lines::span(self.lines_of(&blocks[..=prose])),
                true,
            );
        }
        self.read_body(&body[prose..], 0);
    }

    /// How many blocks at the start of a section are one piece of prose.
    fn leading_prose(&self, body: &[Block<'a>]) -> usize {
        let prose = body.iter().take_while(|block| self.is_prose(block)).count();
        let is_uncredited_item = |block: &Block<'_>| {
            block.kind == BlockKind::Item
                && !block
                    .lines
                    .iter()
                    .any(|line| credits::cites_pr(&self.references.resolve(line.text)))
        };
        let items = body
            .iter()
            .filter(|block| block.kind == BlockKind::Item)
            .count();
        let is_all_prose = prose > 0
            && items <= MOST_ITEMS_IN_PROSE
            && body
                .iter()
                .all(|block| self.is_prose(block) || is_uncredited_item(block));
        if is_all_prose { body.len() } else { prose }
    }

    fn is_prose(&self, block: &Block<'a>) -> bool {
        aside::reason(block, self.scopes.not_changes()).is_none()
            && match block.kind {
                BlockKind::Paragraph => !block
                    .lines
                    .last()
                    .is_some_and(|line| trailer::ends(line.text)),
                BlockKind::Table | BlockKind::HtmlTable => table::rows(block).is_none(),
                BlockKind::Code => true,
                _ => false,
            }
    }

    fn read_body(&mut self, blocks: &[Block<'a>], depth: u8) {
        let mut at = 0;
        while let Some(block) = blocks.get(at) {
            at += 1;
            self.references.move_to(block.lines[0].number);
            if let Some(reason) = aside::reason(block, self.scopes.not_changes()) {
                self.skip(reason, block.lines);
            } else if block.kind == BlockKind::Item
                && self.is_introduction()
                && aside::is_menu(block.lines)
            {
                self.skip(SkipReason::Contents, block.lines);
            } else if block.kind == BlockKind::Item {
                self.read_item(block.lines, depth);
            } else if let Some(rows) = table::rows(block) {
                rows.into_iter().for_each(|row| self.add_row(row));
            } else {
                // Paragraphs set apart by blank lines run on as one note; lines that were split stay split.
                let start = at - 1;
                let runs_on = |above: &Block<'a>, next: &Block<'a>| {
                    let is_split = above.kind == next.kind
                        && lines::span(above.lines).last + 1 == next.lines[0].number;
                    self.is_prose(above)
                        && self.is_prose(next)
                        && !is_split
                        && !above
                            .lines
                            .last()
                            .is_some_and(|line| credits::ends_with_credit(line.text))
                };
                at += blocks[start..]
                    .windows(2)
                    .take_while(|pair| runs_on(&pair[0], &pair[1]))
                    .count();
                let lines = self.lines_of(&blocks[start..at]);
                if self.is_introduction()
                    && self
                        .scopes
                        .innermost()
                        .is_some_and(|title| title.level == 1)
                {
                    self.skip(SkipReason::Introduction, lines);
                } else {
                    self.add(lines::to_markdown(lines), lines::span(lines), false);
                }
            }
        }
    }

    fn read_item(&mut self, lines: &'a [Line<'a>], depth: u8) {
        let Some(topic) = (depth < DEEPEST_TOPIC)
            .then(|| item::as_topic(lines, self.references))
            .flatten()
        else {
            return self.add(item::to_markdown(lines), lines::span(lines), false);
        };
        let (head, outer_lead, level) = (
            item::to_markdown(topic.head),
            self.lead.len(),
            LABEL_LEVEL + 1 + depth,
        );
        let mut section = Scope::read(level, &richtext::plain(&head).text, self.source.conventions);
        if !topic.is_name {
            self.add(head, lines::span(topic.head), false);
            section = Scope {
                level,
                title: section.title,
                marks: section.marks,
                ..Scope::default()
            };
        } else if section.has_subject {
            self.lead.extend([
                head.trim_end_matches(':'),
                if head.ends_with(":**") { " " } else { ": " },
            ]);
            section.title.clear();
        }
        self.scopes.enter(section);
        self.read_body(&scanner::scan(topic.below, Markup::Full), depth + 1);
        self.scopes.leave(level);
        self.lead.truncate(outer_lead);
    }

    fn read_advisory(&mut self, heading: &Heading, blocks: &[Block<'a>]) {
        self.scopes.leave(heading.level);
        let mut markdown = format!("#### {}\n", heading.markdown);
        lines::write(&mut markdown, self.lines_of(&blocks[1..]), 0);
        let mut note = self.note(markdown, lines::span(self.lines_of(blocks)), false);
        note.kinds = Kind::Security.into();
        if let Some(advisory) = advisory_block::read(&note.markdown) {
            note.components.clone_from(&advisory.components);
            note.detail = Some(Detail::Advisory(advisory));
        }
        classify::store(self.source, note, Surroundings::default());
    }

    fn add_row(&mut self, row: table::Row) {
        let mut note = self.note(row.markdown, row.lines, false);
        // Generators list all commits after "Breaking changes" without closing that section.
        (note.kinds, note.marks) = self
            .scopes
            .innermost()
            .map(|section| (section.kinds, section.marks))
            .unwrap_or_default();
        note.kinds.add(row.kinds);
        note.components.extend(classify::component(&row.group));
        classify::store(
            self.source,
            note,
            Surroundings {
                lead: &self.lead,
                findable: "",
            },
        );
    }

    fn add(&mut self, mut markdown: String, lines: LineSpan, titled: bool) {
        if markdown.trim().is_empty() {
            return;
        }
        let innermost = self.scopes.innermost();
        if self.scopes.is_about_dependencies()
            && let Some(verb) = innermost.and_then(|section| classify::verb_for(&section.title))
            && markdown
                .split(' ')
                .next()
                .is_some_and(|module| module.ends_with(':'))
        {
            markdown = format!("{verb} {markdown}");
        }
        // A heading's own words are shown with the note, so they find it too.
        let findable = innermost.filter(|section| !titled && section.has_subject);
        let note = self.note(markdown, lines, titled);
        classify::store(
            self.source,
            note,
            Surroundings {
                lead: &self.lead,
                findable: findable.map_or("", |section| &section.title),
            },
        );
    }

    fn note(&self, markdown: String, lines: LineSpan, titled: bool) -> Note {
        let markdown = match self.references.resolve(&markdown) {
            std::borrow::Cow::Owned(resolved) => resolved,
            std::borrow::Cow::Borrowed(_) => markdown,
        };
        let mut note = Note {
            release: self.release,
            lines,
            markdown,
            ..Note::default()
        };
        self.scopes.apply(&mut note, titled);
        note
    }

    fn skip(&mut self, reason: SkipReason, lines: &[Line<'_>]) {
        if reason == SkipReason::LinksOnly
            && let Some(release) = self.current_release()
        {
            release.since = release.since.take().or_else(|| {
                lines
                    .iter()
                    .find_map(|line| release_heading::compared_from(line.text))
            });
        }
        let lines = lines::span(lines);
        let last_note = self
            .source
            .entries
            .last()
            .map_or(0, |entry| entry.lines.first);
        match self.source.skipped.last_mut() {
            Some(last) if last.reason == reason && last_note < last.lines.first => {
                last.lines.last = lines.last
            }
            _ => self.source.skipped.push(Skipped { reason, lines }),
        }
    }

    /// Takes a line under a release's heading as its date. False if the line says more than that.
    fn take_date(&mut self, line: &str) -> bool {
        let Some(release) = self
            .current_release()
            .filter(|release| release.date.is_none())
        else {
            return false;
        };
        let Some((date, is_only_date)) = date::of_release(line) else {
            return false;
        };
        release.date = Some(date);
        is_only_date
    }

    fn current_release(&mut self) -> Option<&mut Release> {
        self.source.releases.get_mut(self.release?)
    }

    fn is_introduction(&self) -> bool {
        self.has_releases && self.source.releases.is_empty()
    }

    /// All lines from the first block to the last.
    fn lines_of(&self, blocks: &[Block<'a>]) -> &'a [Line<'a>] {
        let (Some(first), Some(last)) = (blocks.first(), blocks.last()) else {
            return &[];
        };
        &self.lines[first.lines[0].number - 1..lines::span(last.lines).last]
    }
}
