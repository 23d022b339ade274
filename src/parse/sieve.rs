//! Finds where any of many phrases could start, in one pass. A search for each would cost a tenth of a whole load.

const OPENING_BYTES: usize = 4;
const SLOT_BITS: u32 = 13;

/// By the hash of its first bytes, whether a phrase starts that way.
pub struct Sieve(Box<[bool; 1 << SLOT_BITS]>);

impl Sieve {
    /// No phrase may be shorter than four bytes.
    pub fn of<'a>(phrases: impl Iterator<Item = &'a str>) -> Self {
        let mut slots = Box::new([false; 1 << SLOT_BITS]);
        phrases.for_each(|phrase| slots[slot(&phrase.as_bytes()[..OPENING_BYTES])] = true);
        Self(slots)
    }

    /// Calls `visit` with the text before and from each place where a phrase starts, and with a few other places.
    pub fn sift(&self, text: &str, visit: &mut dyn FnMut(&str, &str)) {
        for (at, opening) in text.as_bytes().windows(OPENING_BYTES).enumerate() {
            if self.0[slot(opening)]
                && let Some((before, rest)) = text.split_at_checked(at)
            {
                visit(before, rest);
            }
        }
    }
}

fn slot(opening: &[u8]) -> usize {
    let bytes = u32::from_le_bytes(opening.try_into().unwrap_or_default());
    (bytes.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOT_BITS)) as usize
}
