//! Letters without their accents.

use std::sync::LazyLock;

/// The table is sorted by character. `build/base_letters.rs` writes the table.
static BASE_LETTERS: LazyLock<Vec<(char, &str)>> = LazyLock::new(|| {
    let lines = include_str!(concat!(env!("OUT_DIR"), "/base-letters.txt"))
        .split('\n')
        .map(str::chars);
    lines
        .filter_map(|mut line| Some((line.next()?, line.as_str())))
        .collect()
});

/// Emits what is left of a lower-case character once it is decomposed and its accents are dropped.
pub fn strip(c: char, emit: &mut dyn FnMut(char)) {
    match BASE_LETTERS.binary_search_by_key(&c, |(accented, _)| *accented) {
        Ok(at) => BASE_LETTERS[at].1.chars().for_each(emit),
        Err(_) if ('가'..='힣').contains(&c) => {
            hangul_letters(u32::from(c) - u32::from('가')).for_each(emit)
        }
        Err(_) => emit(c),
    }
}

/// Hangul's 11,172 syllables follow a formula: one of 19 leads, 21 vowels, and 27 tails or none.
fn hangul_letters(syllable: u32) -> impl Iterator<Item = char> {
    let (lead, vowel, tail) = (syllable / (21 * 28), syllable / 28 % 21, syllable % 28);
    [0x1100 + lead, 0x1161 + vowel, 0x11a7 + tail]
        .into_iter()
        .take(if tail == 0 { 2 } else { 3 })
        .filter_map(char::from_u32)
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;
    use unicode_normalization::char::canonical_combining_class;

    #[test]
    fn every_character_comes_out_as_unicode_decomposes_it() {
        for c in ('\0'..=char::MAX).flat_map(char::to_lowercase) {
            let mut stripped = Vec::new();
            super::strip(c, &mut |base| stripped.push(base));
            assert!(
                c.nfd()
                    .filter(|&part| canonical_combining_class(part) == 0)
                    .eq(stripped),
                "{c:?}"
            );
        }
    }
}
