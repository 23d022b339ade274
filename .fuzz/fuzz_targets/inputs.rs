//! Any advisory record, releases JSON, lock file or own file is read or refused, and can be reported on.

#![no_main]

use relsift::{Changelogs, Format};

const NOTES: &str = "# v1.26.0\n- Kubelet: removed `--moor`, `FastTow` gate, `a.io/b`, `towSpeed` config, `tow_s` metric. \
    ([#1](https://github.com/kubernetes/kubernetes/pull/1), @demo-a) [SIG Node]\n# v1.24.0\n- First";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (first, second) = text.split_once("\n=\n").unwrap_or((text, text));
    let mut changelogs = Changelogs::new();
    changelogs.add("CHANGELOG.md", NOTES).ok();
    changelogs.add("moor/input", first).ok();
    changelogs.add_own("own", second).ok();
    changelogs.add_locks(first, second).ok();
    for query in ["", "from:1.24.0"] {
        changelogs
            .export(
                query,
                [Format::Markdown, Format::Json, Format::Sarif][text.len() % 3],
            )
            .ok();
    }
});
