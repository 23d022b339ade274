//! A file's blocks, and which of its headings open a release.

use super::block::{Block, BlockKind, LABEL_LEVEL};
use super::heading::Heading;
use super::references::References;
use super::scanner::{self, Markup};
use super::{packages, release_heading, releases};
use crate::richtext::{self, lines::Line};

pub struct Outline<'a> {
    pub blocks: Vec<Block<'a>>,
    /// One for each heading block, in order.
    pub headings: Vec<Heading>,
}

impl<'a> Outline<'a> {
    /// Relies on the file's markup as far as that finds releases.
    pub fn of(lines: &'a [Line<'a>], references: &References<'_>) -> Self {
        let outline = Self::with(lines, Markup::Full, references);
        if outline.has_releases() {
            let is_release = |block: &Block<'_>| {
                block.kind == BlockKind::Paragraph
                    && release_heading::is_dated_release(block.lines[0].text)
            };
            return if outline.blocks.iter().any(is_release) {
                Self::with(lines, Markup::PlainReleases, references)
            } else {
                outline
            };
        }
        let has_marks = outline
            .headings
            .iter()
            .any(|heading| heading.level < LABEL_LEVEL);
        Self::with(
            lines,
            if has_marks {
                Markup::PlainReleases
            } else {
                Markup::None
            },
            references,
        )
    }

    fn with(lines: &'a [Line<'a>], markup: Markup, references: &References<'_>) -> Self {
        let blocks = scanner::scan(lines, markup);
        let mut headings = Vec::new();
        for block in &blocks {
            if let BlockKind::Heading { level, markdown } = &block.kind {
                references.move_to(block.lines[0].number);
                let markdown = references.resolve(markdown).into_owned();
                headings.push(Heading {
                    level: *level,
                    plain: richtext::plain_line(&markdown),
                    markdown,
                    release: None,
                    name: String::new(),
                });
            }
        }
        let candidates: Vec<_> = headings
            .iter()
            .map(|heading| (heading.level, release_heading::read(&heading.plain)))
            .collect();
        for (heading, chosen) in headings.iter_mut().zip(releases::choose(candidates)) {
            (heading.release, heading.name) = chosen
                .map(|found| (Some(found.release), found.name))
                .unwrap_or_default();
        }
        packages::assign(&mut headings);
        Self { blocks, headings }
    }

    pub fn has_releases(&self) -> bool {
        self.headings
            .iter()
            .any(|heading| heading.release.is_some())
    }
}
