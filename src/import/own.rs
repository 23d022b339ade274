//! Decides whether one of the user's own files can be checked, and if not, whether that leaves a gap.

use super::intake;
use crate::model::{BinaryKind, Cause, Encoding, OwnFile, Refusal};

/// Enough for the signature of any other kind of file.
const OPENING_BYTES: usize = 16;
/// Version history and installed packages are not the user's own work.
#[cfg(any(feature = "cli", feature = "web"))]
pub const TOOL_FOLDERS: [&str; 2] = [".git", "node_modules"];
const DOCUMENTATION: [&str; 4] = ["md", "markdown", "rst", "adoc"];
/// Binary files with these endings hold no configuration and no source code.
const ASSETS: [&str; 19] = [
    "png", "jpg", "jpeg", "gif", "ico", "webp", "avif", "pdf", "woff", "woff2", "ttf", "otf",
    "eot", "mp3", "mp4", "webm", "pyc", "mo", "ds_store",
];
/// These are empty on purpose. Any other empty file may be the output of a command that failed.
const MARKERS: [&str; 3] = ["__init__.py", "py.typed", "conftest.py"];

pub fn read(path: &str, bytes: Vec<u8>) -> Result<OwnFile, Cause> {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(OPENING_BYTES)]).into_owned();
    let (text, encoding) = decode(bytes);
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let ending = name
        .rsplit_once('.')
        .unwrap_or_default()
        .1
        .to_ascii_lowercase();
    match intake::check_opening(&opening).and_then(|()| intake::check_is_text(&text)) {
        Err(Refusal::Document(BinaryKind::Image)) => Err(Cause::Asset),
        Err(_) if ASSETS.contains(&ending.as_str()) => Err(Cause::Asset),
        Err(refusal) => Err(refusal.into()),
        Ok(()) if DOCUMENTATION.contains(&ending.as_str()) => Err(Cause::Documentation),
        Ok(()) if !text.trim_start_matches('\u{feff}').trim().is_empty() => Ok(OwnFile {
            path: path.into(),
            text,
            encoding,
        }),
        Ok(()) if name.starts_with('.') || MARKERS.contains(&name) => Err(Cause::Asset),
        Ok(()) => Err(Refusal::Empty.into()),
    }
}

/// Unlike the decoding of notes, this loses nothing: [`encode`] gives the same bytes again.
fn decode(bytes: Vec<u8>) -> (String, Encoding) {
    let is_big_endian = bytes.starts_with(&[0xfe, 0xff]);
    if is_big_endian || bytes.starts_with(&[0xff, 0xfe]) {
        let unit = if is_big_endian {
            u16::from_be_bytes
        } else {
            u16::from_le_bytes
        };
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect();
        return (
            String::from_utf16_lossy(&units),
            Encoding::Utf16 { is_big_endian },
        );
    }
    match String::from_utf8(bytes) {
        Ok(text) => (text, Encoding::Utf8),
        Err(error) => (
            error
                .as_bytes()
                .iter()
                .map(|&byte| char::from(byte))
                .collect(),
            Encoding::SingleByte,
        ),
    }
}

#[cfg(feature = "cli")]
pub fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    match encoding {
        Encoding::Utf8 => text.into(),
        Encoding::Utf16 {
            is_big_endian: true,
        } => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        Encoding::Utf16 {
            is_big_endian: false,
        } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Encoding::SingleByte => text
            .chars()
            .map(|c| u8::try_from(c).unwrap_or(b'?'))
            .collect(),
    }
}
