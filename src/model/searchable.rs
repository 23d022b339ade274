//! The form in which text is searched: lower case, no accents, single spaces.

use std::ops::Range;

use super::accents;

pub fn form(text: &str) -> String {
    let mut searchable = String::with_capacity(text.len());
    append(text, &mut searchable);
    searchable
}

/// Appends the searchable form of `text`.
pub fn append(text: &str, searchable: &mut String) {
    let mut rest = text;
    while !rest.is_empty() {
        let (regular, after) = rest.split_at(regular_length(rest.as_bytes()));
        let start = searchable.len();
        searchable.push_str(regular);
        searchable[start..].make_ascii_lowercase();
        let (odd, after) = after.split_at(
            after
                .bytes()
                .position(|b| b.is_ascii_graphic())
                .unwrap_or(after.len()),
        );
        each_character(odd, &mut |_, c| searchable.push(c));
        rest = after;
    }
}

/// Where in `text` the `needles`, in searchable form, occur: sorted, disjoint byte ranges of the original.
pub fn find_all(text: &str, needles: &[String]) -> Vec<Range<usize>> {
    if needles.is_empty() {
        return Vec::new();
    }
    let (mut searchable, mut origin) = (String::new(), Vec::<usize>::new());
    each_character(text, &mut |at, c| {
        searchable.push(c);
        origin.resize(searchable.len(), at);
    });
    let mut covered = vec![false; searchable.len()];
    for needle in needles.iter().filter(|needle| !needle.is_empty()) {
        searchable
            .match_indices(needle.as_str())
            .for_each(|(at, found)| covered[at..at + found.len()].fill(true));
    }
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for at in (0..covered.len()).filter(|&at| covered[at]) {
        // A character ends where the next one that is kept starts, so accents stay with their letter.
        let end = origin[at..]
            .iter()
            .copied()
            .find(|&next| next > origin[at])
            .unwrap_or(text.len());
        match ranges.last_mut() {
            Some(last) if last.end >= origin[at] => last.end = end,
            _ => ranges.push(origin[at]..end),
        }
    }
    ranges
}

/// The first place where `word` starts a word of `text`.
pub fn find_word_start(text: &str, word: &str) -> Option<usize> {
    text.match_indices(word)
        .map(|(at, _)| at)
        .find(|&at| !text[..at].ends_with(char::is_alphanumeric))
}

/// How much of the start is visible ASCII with single spaces, which is converted in bulk. It never ends in a space.
fn regular_length(bytes: &[u8]) -> usize {
    const BLOCK: usize = 16;
    let is_regular =
        |byte: u8, next: u8| byte.is_ascii_graphic() | ((byte == b' ') & next.is_ascii_graphic());
    let mut at = 0;
    // A block without branches compiles to a few vector instructions.
    while let Some(block) = bytes[at..].first_chunk::<{ BLOCK + 1 }>()
        && (0..BLOCK).fold(true, |all, at| all & is_regular(block[at], block[at + 1]))
    {
        at += BLOCK;
    }
    (at..bytes.len())
        .find(|&at| !is_regular(bytes[at], bytes.get(at + 1).copied().unwrap_or(0)))
        .unwrap_or(bytes.len())
}

fn each_character(text: &str, emit: &mut impl FnMut(usize, char)) {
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
                accents::strip(lower, &mut |part| {
                    emit_plain_letter(part, &mut |base| emit(at, base))
                });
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
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn converting_in_bulk_agrees_with_converting_each_character(text in "([aZ. ]{0,24}[ \n\t\x7fÉ→\u{a0}]?){0,4}") {
            let mut slowly = String::new();
            each_character(&text, &mut |_, c| slowly.push(c));
            prop_assert_eq!(form(&text), slowly);
        }
    }

    fn found<'a>(text: &'a str, needle: &str) -> Vec<&'a str> {
        find_all(text, &[form(needle)])
            .into_iter()
            .map(|range| &text[range])
            .collect()
    }

    #[test]
    fn case_and_accents_are_ignored_in_any_script() {
        assert_eq!(
            form("Crème  BRÛLÉE\nΟΔΌΣ Ёлка Straße İz"),
            "creme brulee οδοσ елка strasse iz"
        );
    }

    #[test]
    fn matches_map_back_to_whole_characters() {
        assert_eq!(found("İİ Straße cafe\u{301}!", "strasse"), ["Straße"]);
        assert_eq!(found("İİ Straße cafe\u{301}!", "CAFÉ"), ["cafe\u{301}"]);
        assert_eq!(
            found("rolling\n  update", "rolling update"),
            ["rolling\n  update"]
        );
    }
}
