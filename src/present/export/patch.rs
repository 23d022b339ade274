//! The edits as a patch for `git apply`. It is the one export that holds text of the user's own files.

use std::io::{self, Write};

use super::printable::printable;
use crate::model::Encoding;
use crate::present::answer::Answer;
use crate::present::diff;

use crate::upgrade::patch::{self, Decisions};

/// `git apply` passes over the lines before the first file, so those name what the patch leaves out.
pub fn write(answer: &Answer<'_>, decisions: &Decisions, out: &mut dyn Write) -> io::Result<()> {
    if let Some(warning) = answer.late_edits(decisions) {
        writeln!(out, "# {}", printable(&warning))?;
    }
    let mut diffs = String::new();
    for patched in patch::files(answer.catalog, answer.findings(), decisions) {
        let path = printable(&patched.file.path).replace('\n', " ");
        match patched.text {
            Some(text) if patched.file.encoding == Encoding::Utf8 => {
                diffs += &diff::unified(&patched.file.path, &patched.file.text, &text)
            }
            Some(_) => writeln!(
                out,
                "# Left out: {path} is not UTF-8. The command's --fix can edit it."
            )?,
            None => writeln!(
                out,
                "# Left out: the edited {path} did not read back as it should."
            )?,
        }
    }
    out.write_all(diffs.as_bytes())
}
