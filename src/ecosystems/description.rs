//! All that relsift knows about one ecosystem of packages.

use std::path::{Path, PathBuf};

use crate::model::{Ecosystem, Locked, Package};
use crate::own::source::{Lexeme, Syntax};

pub struct Description {
    pub ecosystem: Ecosystem,
    /// The file at a repository's root that names its package.
    pub manifest: &'static str,
    pub lock_formats: &'static [LockFormat],
    /// The folders in which its package manager may have put a package.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a page has no disk"))]
    pub installed: fn(&Installation<'_>) -> Vec<PathBuf>,
    /// The endings of its source files.
    pub endings: &'static [&'static str],
    pub syntax: Syntax,
    pub imports: for<'t> fn(&[Lexeme<'t>]) -> Vec<Import<'t>>,
    /// The names under which code imports a package.
    pub import_names: fn(&Package) -> Vec<String>,
}

pub struct LockFormat {
    /// What such a file is usually called. A `*` stands for any text.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "a page has no repository to search")
    )]
    pub file_name: &'static str,
    /// Is given the start of a file. People rename files, so the content decides.
    pub recognises: fn(&str) -> bool,
    /// `None` if the file is cut off or damaged.
    pub read: fn(&str) -> Option<Vec<Locked>>,
}

/// One version of a package that is sought on disk.
pub struct Installation<'a> {
    pub name: &'a str,
    pub version: &'a str,
    /// The folder of the lock file.
    pub project: &'a Path,
    pub home: &'a Path,
    /// The value of an environment variable.
    pub variable: &'a dyn Fn(&str) -> Option<PathBuf>,
    /// What a folder holds, in order.
    pub list: &'a dyn Fn(&Path) -> std::rc::Rc<[PathBuf]>,
}

#[derive(Debug, Default)]
pub struct Import<'t> {
    /// The module's path, with `/` between its parts.
    pub path: String,
    /// Where it is written.
    pub written: &'t str,
    /// The names that are imported one by one, as the package spells them: `b` in `import { b as c }`.
    pub taken: Vec<&'t str>,
    /// The names by which the file then refers to the module or to those parts: `c` in that example.
    pub locals: Vec<&'t str>,
}

/// Whether some line starts with each of the signs.
pub fn has_lines(opening: &str, signs: &[&str]) -> bool {
    signs
        .iter()
        .all(|sign| opening.lines().any(|line| line.starts_with(sign)))
}

impl<'t> Import<'t> {
    /// Takes in a list such as `a, b as c`. `rename` is what stands between a name and its alias.
    pub fn take(&mut self, list: &[Lexeme<'t>], rename: &str) {
        for item in list.split(|lexeme| *lexeme == Lexeme::Mark(",")) {
            let (own, alias) = item.split_at(
                item.iter()
                    .position(|lexeme| lexeme.text() == rename)
                    .unwrap_or(item.len()),
            );
            let words = own
                .iter()
                .filter_map(|lexeme| lexeme.word())
                .filter(|word| !matches!(*word, "type" | "self"));
            self.taken.extend(words.clone());
            self.locals.extend(
                words
                    .chain(alias.iter().skip(1).filter_map(|lexeme| lexeme.word()))
                    .next_back(),
            );
        }
    }
}
