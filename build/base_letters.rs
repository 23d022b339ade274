//! Writes what is left of each character once it is decomposed and its accents are dropped. Search needs only this of
//! Unicode's normalisation tables, and it compresses far better than they do.

use std::path::Path;
use std::{env, fs, io};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

/// In order, a line for each character that changes: the character, then what is left of it.
pub fn write() -> io::Result<()> {
    let is_hangul_syllable = |c: &char| ('가'..='힣').contains(c);
    let is_lower_case = |&c: &char| c.to_lowercase().eq([c]);
    let mut table = String::new();
    for c in ('\u{80}'..=char::MAX)
        .filter(|c| !is_hangul_syllable(c))
        .filter(is_lower_case)
    {
        let base = || c.nfd().filter(|&part| canonical_combining_class(part) == 0);
        if base().ne([c]) {
            table.extend([c].into_iter().chain(base()).chain(['\n']));
        }
    }
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("base-letters.txt"),
        table,
    )
}
