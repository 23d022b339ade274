//! Finds any of many phrases in one pass. A search for each would cost a tenth of a whole load.

const OPENING_BYTES: usize = 4;
const SLOT_BITS: u32 = 13;

/// Each phrase comes with a value, and has at least four bytes.
pub struct PhraseFinder<Value> {
    /// By the hash of a phrase's first bytes, its bucket. Bucket 0 is empty.
    slots: Vec<u16>,
    buckets: Vec<Vec<(&'static str, Value)>>,
}

/// A phrase at its place in a text.
#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub before: &'a str,
    /// The text from the start of the phrase to the end of the note.
    pub rest: &'a str,
    pub after: &'a str,
}

impl<Value> PhraseFinder<Value> {
    pub fn new(phrases: impl Iterator<Item = (&'static str, Value)>) -> Self {
        let mut slots = vec![0; 1 << SLOT_BITS];
        let mut buckets = vec![Vec::new()];
        for (phrase, value) in phrases {
            let bucket = &mut slots[slot(&phrase.as_bytes()[..OPENING_BYTES])];
            if *bucket == 0 {
                *bucket = u16::try_from(buckets.len()).unwrap_or_default();
                buckets.push(Vec::new());
            }
            buckets[usize::from(*bucket)].push((phrase, value));
        }
        Self { slots, buckets }
    }

    pub fn find_each(&self, text: &str, mut found: impl FnMut(&Value, Occurrence<'_>)) {
        for (at, opening) in text.as_bytes().windows(OPENING_BYTES).enumerate() {
            let bucket = usize::from(self.slots[slot(opening)]);
            if bucket > 0
                && let Some((before, rest)) = text.split_at_checked(at)
            {
                for (phrase, value) in &self.buckets[bucket] {
                    if let Some(after) = rest.strip_prefix(phrase) {
                        found(
                            value,
                            Occurrence {
                                before,
                                rest,
                                after,
                            },
                        );
                    }
                }
            }
        }
    }
}

fn slot(opening: &[u8]) -> usize {
    let bytes = u32::from_le_bytes(opening.try_into().unwrap_or_default());
    (bytes.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOT_BITS)) as usize
}
