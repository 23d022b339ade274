//! The form in which text is searched: lower case, no accents, single spaces.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use memchr::{memchr2, memchr3};

use super::accents;

pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}

/// Appends the searchable form of `text`.
pub fn fold_into(text: &str, folded: &mut String) {
    // Nearly every note is ASCII with single spaces, which folds in two bulk steps.
    if text.is_ascii() && !has_loose_spacing(text.as_bytes()) {
        let start = folded.len();
        folded.push_str(text);
        folded[start..].make_ascii_lowercase();
    } else if text.is_ascii() {
        let mut after_space = false;
        let mut bytes = text.to_ascii_lowercase().into_bytes();
        bytes.retain_mut(|byte| {
            let is_space = char::from(*byte).is_whitespace();
            *byte = if is_space { b' ' } else { *byte };
            !(std::mem::replace(&mut after_space, is_space) && is_space)
        });
        folded.push_str(str::from_utf8(&bytes).unwrap_or_default());
    } else {
        each_folded(text, &mut |_, c| folded.push(c));
    }
}

/// Where in `text` the already folded `needles` occur: sorted, disjoint byte ranges of the original.
pub fn find_all(text: &str, needles: &[String]) -> Vec<Range<usize>> {
    if needles.is_empty() {
        return Vec::new();
    }
    let (mut folded, mut origin) = (String::new(), Vec::<usize>::new());
    each_folded(text, &mut |at, c| {
        folded.push(c);
        origin.resize(folded.len(), at);
    });
    let mut covered = vec![false; folded.len()];
    for needle in needles.iter().filter(|needle| !needle.is_empty()) {
        folded.match_indices(needle.as_str()).for_each(|(at, found)| covered[at..at + found.len()].fill(true));
    }
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for at in (0..covered.len()).filter(|&at| covered[at]) {
        // A character ends where the next one that survives folding starts, so accents stay with their letter.
        let end = origin[at..].iter().copied().find(|&next| next > origin[at]).unwrap_or(text.len());
        match ranges.last_mut() {
            Some(last) if last.end >= origin[at] => last.end = end,
            _ => ranges.push(origin[at]..end),
        }
    }
    ranges
}

/// The first place where `word` starts a word of `text`.
pub fn find_word_start(text: &str, word: &str) -> Option<usize> {
    text.match_indices(word).map(|(at, _)| at).find(|&at| !text[..at].ends_with(char::is_alphanumeric))
}

fn has_loose_spacing(bytes: &[u8]) -> bool {
    static DOUBLE_SPACE: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("  "));
    memchr3(b'\n', b'\t', b'\r', bytes)
        .or_else(|| memchr2(0x0b, 0x0c, bytes))
        .or_else(|| DOUBLE_SPACE.find(bytes))
        .is_some()
}

fn each_folded(text: &str, emit: &mut impl FnMut(usize, char)) {
    let mut after_space = false;
    for (at, c) in text.char_indices() {
        if c.is_whitespace() {
            if !after_space {
                emit(at, ' ');
            }
        } else if c.is_ascii() {
            emit(at, c.to_ascii_lowercase());
        } else {
            for lower in c.to_lowercase() {
                accents::strip(lower, &mut |part| emit_plain_letter(part, &mut |base| emit(at, base)));
            }
        }
        after_space = c.is_whitespace();
    }
}

/// Evens out the accents that Unicode does not treat as separate marks, and typographic quotes.
fn emit_plain_letter(c: char, emit: &mut dyn FnMut(char)) {
    let plain = match c {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ς' => "σ",
        'ø' => "o",
        'ł' => "l",
        'đ' => "d",
        'ı' => "i",
        '‘' | '’' => "'",
        '“' | '”' => "\"",
        '\u{ad}' | '\u{200b}' | '\u{fe0f}' => "",

        _ => return emit(c),
    };
    plain.chars().for_each(emit);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'a>(text: &'a str, needle: &str) -> Vec<&'a str> {
        find_all(text, &[fold(needle)]).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn case_and_accents_are_ignored_in_any_script() {
        assert_eq!(fold("Crème  BRÛLÉE\nΟΔΌΣ Ёлка Straße İz"), "creme brulee οδοσ елка strasse iz");
    }

    #[test]
    fn matches_map_back_to_whole_characters() {
        assert_eq!(found("İİ Straße cafe\u{301}!", "strasse"), ["Straße"]);
        assert_eq!(found("İİ Straße cafe\u{301}!", "CAFÉ"), ["cafe\u{301}"]);
        assert_eq!(found("rolling\n  update", "rolling update"), ["rolling\n  update"]);
    }
}
