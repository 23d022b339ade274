//! A parsed file as bytes, which spare a return visit the parsing. Only the build that took a snapshot reads it.

use crate::known;
use crate::model::Source;

pub fn take(source: &Source) -> Option<Vec<u8>> {
    let is_generated = source.conventions.publishes_labels_apart();
    postcard::to_allocvec(&(is_generated, source)).ok()
}

pub fn open(snapshot: &[u8]) -> Option<Source> {
    let (is_generated, mut source): (bool, Source) = postcard::from_bytes(snapshot).ok()?;
    if is_generated {
        source.conventions = known::GENERATED;
    }
    // Versions travel as text, which does not say whether they are decimal fractions.
    source.seal();
    Some(source)
}

#[cfg(test)]
mod tests {
    use super::super::sample;
    use super::*;
    use crate::import::{self, Admission, Input};

    fn parse(text: &str) -> Box<Source> {
        match import::read("CHANGELOG-2.4.md", text.into(), Admission::Anything) {
            Ok(Input::Notes(source)) => source,
            _ => panic!("not notes: {text}"),
        }
    }

    #[test]
    fn every_field_comes_back() {
        let texts = [
            sample::NOTES,
            "## Unreleased\n- Fix a knot (#7)\n## 0.21\n- Bump rope from 1.0 to 1.1\n## 0.163\n- Moor\n## 0.1\n- Launch",
            "boat (1:2.4.dfsg-3) unstable; urgency=low\n\n  * Moor.\n\n -- Deckhand <deckhand@example.org>  Mon, 02 Jan 2006 15:04:05 +0000\n",
            r#"[{"tag_name": "rope@1.0.0-rc.1", "html_url": "https://github.com/o/r/releases/tag/x", "body": "- Moor"}]"#,
        ];
        for source in texts.map(parse) {
            let restored = open(&take(&source).unwrap()).unwrap();
            assert_eq!(format!("{restored:#?}"), format!("{source:#?}"));
        }
    }

    #[test]
    fn a_snapshot_that_is_cut_off_does_not_open() {
        let snapshot = take(&parse(sample::NOTES)).unwrap();
        assert!(open(&snapshot[..snapshot.len() - 1]).is_none());
    }
}
