//! A file's blocks, and which of its headings open a release.

use super::block::{Block, BlockKind, LABEL_LEVEL};
use super::heading::Heading;
use super::references::References;
use super::scanner::{self, Markup};
use super::{debian, packages, release_heading, releases};
use crate::model::{Order, Release};
use crate::richtext::{self, Plain, lines::Line};

pub struct Outline<'a> {
    pub blocks: Vec<Block<'a>>,
    /// One for each heading block, in order.
    pub headings: Vec<Heading>,
    /// What the headings call the project itself, where they name packages.
    pub main_package: Option<String>,
}

impl<'a> Outline<'a> {
    /// Relies on the file's markup as far as that finds releases.
    pub fn of(lines: &'a [Line<'a>], references: &References<'_>) -> Self {
        if debian::recognises(lines) {
            return Self::debian(lines);
        }
        let marked = Self::with(lines, Markup::Full, references);
        if marked.has_releases() {
            let mut names: Vec<String> = marked
                .headings
                .iter()
                .map(|heading| heading.name.clone())
                .filter(|name| !name.is_empty())
                .collect();
            names.dedup();
            let is_release = |line: &str| {
                release_heading::is_dated_release(line)
                    || (!names.is_empty()
                        && release_heading::name_in(line).is_some_and(|name| names.contains(&name)))
            };
            let has_plain_releases = marked.paragraph_openings().any(is_release);
            return if has_plain_releases {
                Self::with(lines, Markup::PlainReleases(&names), references)
            } else {
                marked
            };
        }
        if lines.iter().any(scanner::is_starred_release) {
            return Self::with(lines, Markup::Stars, references);
        }
        let has_marks = marked
            .headings
            .iter()
            .any(|heading| heading.level < LABEL_LEVEL);
        let plain = |names: &[String]| {
            Self::with(
                lines,
                if has_marks {
                    Markup::PlainReleases(names)
                } else {
                    Markup::None(names)
                },
                references,
            )
        };
        Some(plain(&[]))
            .filter(Self::has_releases)
            .unwrap_or_else(|| plain(marked.habitual_name().as_slice()))
    }

    /// The notes of one release, in which no heading opens another.
    pub fn of_one_release(lines: &'a [Line<'a>], references: &References<'_>) -> Self {
        let mut outline = Self::with(lines, Markup::Full, references);
        outline
            .headings
            .iter_mut()
            .for_each(|heading| heading.release = None);
        outline
    }

    fn debian(lines: &'a [Line<'a>]) -> Self {
        let (blocks, releases) = debian::scan(lines);
        let heading = |release: Release| Heading {
            level: 1,
            markdown: String::new(),
            plain: Plain::default(),
            release: Some(release),
            name: String::new(),
        };
        Self {
            main_package: None,
            blocks,
            headings: releases.into_iter().map(heading).collect(),
        }
    }

    fn paragraph_openings(&self) -> impl Iterator<Item = &'a str> {
        self.blocks
            .iter()
            .filter(|block| block.kind == BlockKind::Paragraph)
            .map(|block| block.lines[0].text)
    }

    /// The name that stands before a version on most lines, if on several.
    fn habitual_name(&self) -> Option<String> {
        let mut names: Vec<String> = self
            .paragraph_openings()
            .filter_map(release_heading::name_in)
            .collect();
        names.order();
        names
            .chunk_by(|a, b| a == b)
            .filter(|same| same.len() > 1)
            .max_by_key(|same| same.len())
            .map(|same| same[0].clone())
    }

    fn with(lines: &'a [Line<'a>], markup: Markup<'_>, references: &References<'_>) -> Self {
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
        for heading in headings
            .iter_mut()
            .filter(|heading| heading.markdown.trim_start_matches('[').starts_with("~~"))
        {
            heading
                .release
                .iter_mut()
                .for_each(|release| release.yanked = true);
        }
        let main_package = packages::assign(&mut headings);
        Self {
            blocks,
            headings,
            main_package,
        }
    }

    pub fn has_releases(&self) -> bool {
        self.headings
            .iter()
            .any(|heading| heading.release.is_some())
    }
}
