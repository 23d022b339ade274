//! Bytes as a link's text: base64url(checksum + deflate). Every format so far shares it, so it never changes.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::limits;
use crate::model::{LinkError, stable_hash};

/// Common words of release notes, as a preset dictionary: a short text has too little of its own to compress against.
/// It is part of the format, byte for byte.
const PRIMER: &[u8] = include_bytes!("primer-1.txt");
const COMPRESSION_LEVEL: u8 = 10;

/// Numbers and prose compress better with a code table each, so a block ends `prose_length` before the end.
pub fn seal(bytes: &[u8], prose_length: usize) -> String {
    let mut compressor = Box::<CompressorOxide>::default();
    compressor.set_format_and_level(DataFormat::Raw, COMPRESSION_LEVEL);
    // The primer's own output is thrown away; what follows can still refer back to it.
    compress_to_output(&mut compressor, PRIMER, TDEFLFlush::Sync, |_| true);
    let mut sealed = checksum(bytes).to_vec();
    let (numbers, prose) = bytes.split_at(bytes.len().saturating_sub(prose_length));
    for (block, flush) in [(numbers, TDEFLFlush::Sync), (prose, TDEFLFlush::Finish)] {
        compress_to_output(&mut compressor, block, flush, |output| {
            sealed.extend(output);
            true
        });
    }
    URL_SAFE_NO_PAD.encode(sealed)
}

pub fn unseal(text: &str) -> Result<Vec<u8>, LinkError> {
    // A link at the end of a sentence often takes the punctuation along.
    let sealed = URL_SAFE_NO_PAD
        .decode(text.trim_end_matches(['.', ',', ')', '>', ' ']))
        .map_err(|_| LinkError::Damaged)?;
    let (sum, compressed) = sealed.split_first_chunk().ok_or(LinkError::Damaged)?;
    // The primer goes back in front, as one stored deflate block.
    let length = u16::try_from(PRIMER.len()).unwrap_or_default();
    let stream = [
        &[0][..],
        &length.to_le_bytes(),
        &(!length).to_le_bytes(),
        PRIMER,
        compressed,
    ]
    .concat();
    let inflated =
        decompress_to_vec_with_limit(&stream, PRIMER.len() + limits::LINK_INFLATED_BYTES).map_err(
            |error| {
                if error.status == TINFLStatus::HasMoreOutput {
                    LinkError::TooLarge
                } else {
                    LinkError::Damaged
                }
            },
        )?;
    let bytes = inflated
        .get(PRIMER.len()..)
        .filter(|bytes| checksum(bytes) == *sum);
    bytes.map(<[u8]>::to_vec).ok_or(LinkError::Damaged)
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let [low @ .., _, _, _, _] = stable_hash(bytes, 0).to_le_bytes();
    low
}
