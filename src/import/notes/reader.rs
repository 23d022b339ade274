//! Walks a file's outline, keeping track of the release and section, and turns its blocks into notes.

use super::block::{Block, BlockKind, LABEL_LEVEL};
use super::heading::Heading;
use super::ledger::Ledger;
use super::outline::Outline;
use super::references::References;
use super::scanner::{self, Markup};
use super::scope::{Scope, Scopes};
use super::{
    advisory_block, date, front_matter, heading_tail, item, prose, release_heading, skipped, table,
};
use crate::classify::{self, Surroundings, vocabulary};
use crate::credits;
use crate::credits::trailer;
use crate::model::{
    Detail, Kind, LineSpan, LocalReleaseId, Marks, Note, Release, SkipReason, Source,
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
    let (lines, ledger) = read_lines(text, source, None);
    ledger.close(&lines, source);
}

/// Reads a text that is known to be about one release.
pub fn read_release(text: &str, source: &mut Source, release: Release) {
    read_lines(text, source, Some(release));
}

fn read_lines<'a>(
    text: &'a str,
    source: &mut Source,
    only_release: Option<Release>,
) -> (Vec<Line<'a>>, Ledger) {
    let mut lines = lines::split(text);
    let mut ledger = Ledger::new(lines.len());
    unwrap_fence(&mut lines, &mut ledger);
    let references = References::take_from(&mut lines, text.len(), &mut ledger);
    let outline = match only_release {
        Some(_) => Outline::of_one_release(&lines, &references),
        None => Outline::of(&lines, &references),
    };
    let has_releases = outline.has_releases();
    let release = only_release.or_else(|| front_matter::release(&lines).filter(|_| !has_releases));
    let mut reader = Reader {
        release: release.map(|release| source.releases.push(release)),
        source,
        lines: &lines,
        references: &references,
        ledger: &mut ledger,
        has_releases,
        scopes: Scopes::default(),
        lead: String::new(),
        is_in_breaking_list: false,
        is_retiring: false,
        former_whole: None,
    };
    reader.read(outline);
    lines
        .iter()
        .filter(|line| scanner::is_decoration(line))
        .for_each(|line| ledger.skip(SkipReason::Layout, &[*line]));
    (lines, ledger)
}

/// Text from a chat comes inside one code block.
fn unwrap_fence(lines: &mut [Line<'_>], ledger: &mut Ledger) {
    let mut filled = lines.iter_mut().filter(|line| !line.is_blank());
    if let (Some(first), Some(last)) = (filled.next(), filled.next_back())
        && first.opens_fence().is_some_and(|fence| last.closes(fence))
        && filled
            .find(|line| line.opens_fence().is_some() || line.heading().is_some())
            .is_none_or(|line| line.heading().is_some())
    {
        ledger.skip(SkipReason::Layout, &[*first, *last]);
        first.text = "";
        last.text = "";
    }
}

struct Reader<'a> {
    source: &'a mut Source,
    lines: &'a [Line<'a>],
    references: &'a References<'a>,
    ledger: &'a mut Ledger,
    has_releases: bool,
    scopes: Scopes,
    release: Option<LocalReleaseId>,
    /// The topics above the current note, as markdown.
    lead: String,
    /// Whether a sentence has called the items that are being read breaking changes.
    is_in_breaking_list: bool,
    /// Whether what is being read is only for the ids that the first release gave it; see [`Marks::RETIRED`].
    is_retiring: bool,
    /// For the next note; see [`Surroundings::former_whole`].
    former_whole: Option<String>,
}

impl<'a> Reader<'a> {
    fn read(
        &mut self,
        Outline {
            blocks,
            headings,
            main_package,
        }: Outline<'a>,
    ) {
        self.source.main_package = self.source.main_package.take().or(main_package);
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
        self.ledger.skip(SkipReason::Heading, blocks[0].lines);
        if let Some(release) = &heading.release {
            let pending = release.pending
                || body
                    .first()
                    .is_some_and(|block| release_heading::says_pending(block.lines[0].text));
            self.release = Some(self.source.releases.push(Release {
                pending,
                ..release.clone()
            }));
            self.scopes.clear();
            let body = self.read_note_in_heading(heading, release, blocks, is_empty);
            let is_date_line = body.first().is_some_and(|block| {
                block.kind == BlockKind::Paragraph
                    && block.lines.len() == 1
                    && self.take_date(block.lines[0].text)
            });
            body.iter()
                .take(is_date_line.into())
                .for_each(|date| self.ledger.skip(SkipReason::Heading, date.lines));
            return self.read_body(&body[usize::from(is_date_line)..], 0);
        }
        if self.scopes.innermost().is_none() && release_heading::says_pending(text) {
            self.current_release()
                .into_iter()
                .for_each(|release| release.pending = true);
        }
        if self.restates_release(heading) {
            return self.read_body(body, 0);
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
        let mut section = Scope::read(heading.level, text, self.source.conventions);
        if section.title.eq_ignore_ascii_case("major changes") && !self.is_major_bump(heading) {
            section.marks -= Marks::ACTION_REQUIRED;
        }
        section.is_bare = body.is_empty();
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

    /// Stores the change that a release's own line states, and returns the blocks that are left of the section.
    /// The sentence may run on in the lines right below the heading.
    fn read_note_in_heading<'b>(
        &mut self,
        heading: &Heading,
        release: &Release,
        blocks: &'b [Block<'a>],
        is_empty: bool,
    ) -> &'b [Block<'a>] {
        let below = blocks.get(1).filter(|below| {
            below.kind == BlockKind::Paragraph
                && below.lines[0].number == blocks[0].lines[0].number + 1
        });
        let is_continued =
            below.is_some_and(|below| below.lines[0].text.starts_with(char::is_lowercase));
        let is_note = |tail: &&str| is_empty || is_continued || heading_tail::is_sentence(tail);
        let Some(start) = heading_tail::of(&heading.markdown, &release.version).filter(is_note)
        else {
            return &blocks[1..];
        };
        let runs_on = below.is_some() && !start.ends_with('.');
        let length = if runs_on {
            self.prose_run(&blocks[1..])
        } else {
            0
        };
        let (own, body) = blocks.split_at(1 + length);
        let rest = runs_on.then(|| lines::to_markdown(self.lines_of(&own[1..])));
        let markdown = match &rest {
            Some(rest) => format!("{start}\n{rest}"),
            None => start.into(),
        };
        let mut note = self.note(markdown, lines::span(self.lines_of(own)), false);
        note.marks.set(Marks::IN_HEADING, !runs_on);
        classify::store(
            self.source,
            note,
            Surroundings {
                former_whole: rest.as_deref(),
                ..Surroundings::default()
            },
        );
        body
    }

    /// The notes of a single release often open with its version and date.
    fn restates_release(&mut self, heading: &Heading) -> bool {
        let has_releases = self.has_releases;
        let Some(release) = self.current_release().filter(|_| !has_releases) else {
            return false;
        };
        let Some(found) = release_heading::read(&heading.plain)
            .filter(|found| found.release.version == release.version)
        else {
            return false;
        };
        release.date = release.date.take().or(found.release.date);
        release.since = release.since.take().or(found.release.since);
        found.form == release_heading::Form::Bare
    }

    /// Under a generator's "Major Changes" stands what forced a new major version. By hand, it means big features.
    fn is_major_bump(&mut self, heading: &Heading) -> bool {
        heading.level < LABEL_LEVEL
            && self.current_release().is_none_or(|release| {
                release.version.is_unreleased() || release.version.core()[1..] == [0, 0, 0]
            })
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
        skipped::reason(block, self.scopes.not_changes()).is_none()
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
        self.is_in_breaking_list &= depth > 0;
        let mut at = 0;
        while let Some(block) = blocks.get(at) {
            at += 1;
            self.references.move_to(block.lines[0].number);
            if at > 1 && self.outruns_label(&blocks[at - 2], block) {
                self.scopes.end_label();
            }
            self.is_in_breaking_list &= block.kind == BlockKind::Item || depth > 0;
            if let Some(reason) = skipped::reason(block, self.scopes.not_changes()) {
                self.skip(reason, block.lines);
                if reason == SkipReason::Placeholder && block.kind == BlockKind::Item {
                    self.retire(|reader| reader.add_item(block.lines));
                }
            } else if block.kind == BlockKind::Item
                && self.is_introduction()
                && skipped::is_menu(block.lines)
            {
                self.skip(SkipReason::Contents, block.lines);
            } else if block.kind == BlockKind::Item {
                self.read_item(block.lines, depth);
            } else if let Some(rows) = table::rows(block) {
                rows.into_iter().for_each(|row| self.add_row(row));
                self.ledger.skip(SkipReason::Layout, block.lines);
            } else {
                let start = at - 1;
                at = start + self.prose_run(&blocks[start..]);
                let lines = self.lines_of(&blocks[start..at]);
                if self.is_introduction()
                    && self
                        .scopes
                        .innermost()
                        .is_some_and(|title| title.level == 1)
                {
                    self.skip(SkipReason::Introduction, lines);
                } else {
                    self.read_prose(lines);
                }
            }
        }
    }

    /// How many of the blocks are one note. Paragraphs set apart by blank lines run on; lines that were split stay split.
    fn prose_run(&self, blocks: &[Block<'a>]) -> usize {
        let runs_on = |above: &Block<'a>, next: &Block<'a>| {
            let is_split = above.kind == next.kind
                && lines::span(above.lines).last + 1 == next.lines[0].number;
            let is_credited = above
                .lines
                .last()
                .is_some_and(|line| credits::ends_with_credit(line.text));
            self.is_prose(above) && self.is_prose(next) && !is_split && !is_credited
        };
        let pairs = blocks.windows(2);
        1 + pairs.take_while(|pair| runs_on(&pair[0], &pair[1])).count()
    }

    fn read_prose(&mut self, lines: &'a [Line<'a>]) {
        let parts = prose::parts(lines, self.scopes.marks().contains(Marks::ACTION_REQUIRED));
        self.former_whole = (parts.len() > 1).then(|| lines::to_markdown(lines));
        for part in parts {
            if let [line] = part
                && date::is_labelled(line.text)
                && self.take_date(line.text)
            {
                self.skip(SkipReason::Heading, part);
                self.scopes.end_label();
            } else {
                self.add(lines::to_markdown(part), lines::span(part), false);
            }
        }
        self.former_whole = None;
        let paragraph = lines.rsplit(Line::is_blank).next().unwrap_or(lines);
        self.is_in_breaking_list |=
            classify::introduces_breaking_list(&lines::to_markdown(paragraph));
    }

    /// Whether what a label spoke for is over: its list of people has ended, or a list of tagged notes begins.
    fn outruns_label(&self, above: &Block<'_>, block: &Block<'_>) -> bool {
        let is_set_apart = lines::span(above.lines).last + 1 < block.lines[0].number;
        let is_tagged = |block: &Block<'_>| {
            let tag = block.lines[0]
                .bullet()
                .and_then(|text| text.strip_prefix('[')?.split_once("] "));
            tag.is_some_and(|(tag, _)| vocabulary::read(tag).says_something())
        };
        let is_introduced = above
            .lines
            .last()
            .is_some_and(|line| line.text.ends_with(':'));
        let ends_people = self.scopes.not_changes() == Some(SkipReason::Contributors)
            && block.kind != BlockKind::Item;
        is_set_apart && (ends_people || (is_tagged(block) && !is_tagged(above) && !is_introduced))
    }

    fn read_item(&mut self, lines: &'a [Line<'a>], depth: u8) {
        match (depth < DEEPEST_TOPIC)
            .then(|| item::as_topic(lines, self.references))
            .flatten()
        {
            None => self.add_item(lines),
            Some(topic) if topic.repeats_trailer => {
                self.add_item(lines);
                self.retire(|reader| reader.read_topic(lines, &topic, depth));
            }
            Some(topic) => {
                if topic.is_long_label {
                    self.retire(|reader| reader.add_item(lines));
                }
                self.read_topic(lines, &topic, depth);
            }
        }
    }

    fn add_item(&mut self, lines: &[Line<'_>]) {
        self.add(item::to_markdown(lines), lines::span(lines), false);
    }

    fn retire(&mut self, read: impl FnOnce(&mut Self)) {
        let was_retiring = std::mem::replace(&mut self.is_retiring, true);
        read(self);
        self.is_retiring = was_retiring;
    }

    fn read_topic(&mut self, lines: &'a [Line<'a>], topic: &item::Subject<'a>, depth: u8) {
        let (head, outer_lead, level) = (
            item::to_markdown(topic.head),
            self.lead.len(),
            LABEL_LEVEL + 1 + depth,
        );
        let mut section = Scope::read(level, &richtext::plain(&head).text, self.source.conventions);
        self.skip(SkipReason::Heading, topic.head);
        if topic.lists_breaking {
            section.marks |= Marks::ACTION_REQUIRED;
        }
        if !topic.is_name {
            self.former_whole = topic.lists_breaking.then(|| item::to_markdown(lines));
            // The whole item has the id of its head already.
            if !topic.repeats_trailer {
                self.add(head, lines::span(topic.head), false);
            }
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

    fn add_row(&mut self, row: table::TableRow) {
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
                ..Surroundings::default()
            },
        );
    }

    fn add(&mut self, mut markdown: String, lines: LineSpan, titled: bool) {
        let former_whole = self
            .former_whole
            .take()
            .map(|whole| self.references.resolve(&whole).into_owned());
        if markdown.trim().is_empty() {
            return self
                .ledger
                .skip(SkipReason::Layout, &self.lines[lines.first - 1..lines.last]);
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
                former_whole: former_whole.as_deref(),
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
        note.marks.set(Marks::RETIRED, self.is_retiring);
        if self.is_in_breaking_list {
            note.marks |= Marks::ACTION_REQUIRED;
        }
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
        if !self.is_retiring {
            self.ledger.skip(reason, lines);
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
