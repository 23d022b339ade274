//! Refuses what is not release notes, and evens out how text was saved.

use crate::limits;
use crate::model::{BinaryKind, Refusal, Warning, head};

/// How other kinds of file begin. Bytes that are not UTF-8 have become U+FFFD by now.
const SIGNATURES: [(&str, BinaryKind); 11] = [
    ("%PDF-", BinaryKind::Pdf),
    ("PK\u{3}\u{4}", BinaryKind::Zip),
    ("\u{fffd}\u{fffd}\u{11}", BinaryKind::Word),
    ("{\\rtf", BinaryKind::RichText),
    ("\u{1f}\u{fffd}\u{8}", BinaryKind::Archive),
    ("\u{fffd}7zXZ", BinaryKind::Archive),
    ("BZh91AY", BinaryKind::Archive),
    ("(\u{fffd}/\u{fffd}", BinaryKind::Archive),
    ("7z\u{fffd}", BinaryKind::Archive),
    ("\u{fffd}PNG", BinaryKind::Image),
    ("GIF8", BinaryKind::Image),
];

/// Other spellings of line ends and spaces, and marks that are invisible.
const REPLACEMENTS: [(&str, &str); 7] = [
    ("\r\n", "\n"),
    ("\r", "\n"),
    ("\u{a0}", " "),
    ("\u{202f}", " "),
    ("\u{2028}", "\n"),
    ("\u{feff}", ""),
    ("\u{200b}", ""),
];

/// Refuses a file that starts as a document, an archive or a picture does.
pub fn check_opening(text: &str) -> Result<(), Refusal> {
    let signed = SIGNATURES
        .iter()
        .find(|(signature, _)| text.starts_with(signature));
    signed.map_or(Ok(()), |(_, document)| Err(Refusal::Document(*document)))
}

pub fn check_is_text(text: &str) -> Result<(), Refusal> {
    if text.len() > limits::FILE_BYTES {
        Err(Refusal::TooLarge)
    } else if find(text, "\0").is_none() {
        Ok(())
    } else if head(text, 300).contains("\0ustar") {
        Err(Refusal::Document(BinaryKind::Archive))
    } else {
        Err(Refusal::Binary)
    }
}

/// Refuses what is not text, and evens out line ends and spaces.
fn as_text(mut text: String) -> Result<String, Refusal> {
    check_opening(&text)?;
    check_is_text(&text)?;
    for (odd, usual) in REPLACEMENTS {
        if find(&text, odd).is_some() {
            text = text.replace(odd, usual);
        }
    }
    if find(&text, "\u{1b}").is_some() {
        text = without_colour_codes(&text);
    }
    Ok(text)
}

pub fn normalise(text: String) -> Result<String, Refusal> {
    let mut text = as_text(text)?;
    if text.trim().is_empty() {
        Err(Refusal::Empty)
    } else if is_feed(&text) {
        Err(Refusal::Feed)
    } else if is_html_page(&text) {
        Err(Refusal::Html)
    } else if text.len() > limits::FILE_LINES && line_ends(&text) > limits::FILE_LINES {
        Err(Refusal::TooManyLines)
    } else {
        text.shrink_to_fit();
        Ok(text)
    }
}

/// Decoding turns bytes that are not UTF-8 into U+FFFD. The rest of the file is still worth reading.
pub fn damage_warning(text: &str) -> Option<Warning> {
    let line = line_ends(&text[..find(text, "\u{fffd}")?]) + 1;
    Some(Warning::DamagedBytes { line })
}

/// Notes saved from a terminal keep its colours; no escape may reach the terminal that an export is printed in.
fn without_colour_codes(text: &str) -> String {
    let after_code = |part: &'_ str| {
        part.strip_prefix('[')
            .and_then(|code| code.find(|c: char| !c.is_ascii_digit() && c != ';'))
            .filter(|&at| part[at + 1..].starts_with('m'))
            .map_or(0, |at| at + 2)
    };
    text.split('\u{1b}')
        .enumerate()
        .map(|(index, part)| &part[if index == 0 { 0 } else { after_code(part) }..])
        .collect()
}

fn is_feed(text: &str) -> bool {
    let start = head(text.trim_start(), 1024);
    start.starts_with('<')
        && ["<feed ", "<feed>", "<rss "]
            .iter()
            .any(|tag| start.contains(tag))
}

fn is_html_page(text: &str) -> bool {
    let start = head(text.trim_start(), 1024).to_ascii_lowercase();
    let after_comments = start
        .split_inclusive("-->")
        .map(str::trim_start)
        .find(|part| !part.starts_with("<!--"));
    after_comments.is_some_and(|part| {
        ["<!doctype html", "<html", "<head>", "<?xml"]
            .iter()
            .any(|tag| part.starts_with(tag))
    }) || (start.contains("mime-version:") && start.contains("multipart/related"))
}

fn find(text: &str, needle: &str) -> Option<usize> {
    memchr::memmem::find(text.as_bytes(), needle.as_bytes())
}

fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
