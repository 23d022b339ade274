//! The `relsift` command.

use std::io::Write;
use std::process::{Command, Stdio};

use relsift::Format;

use crate::support::*;

/// Exit code, standard output and standard error.
fn run(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_relsift"));
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn it_prints_what_the_library_exports() {
    let expected = load(&[("standard input", SAMPLE)])
        .export("-kind:fix", Format::Csv)
        .unwrap()
        .text;
    assert_eq!(
        run(
            &["--query", "-kind:fix", "--format=csv", "-"],
            SAMPLE.as_bytes()
        ),
        (0, expected, String::new())
    );
}

#[test]
fn utf_16_with_a_byte_order_mark_reads_like_utf_8() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{feff}{SAMPLE}")
            .encode_utf16()
            .flat_map(order)
            .collect();
        assert_eq!(run(&["-"], &bytes), run(&["-"], SAMPLE.as_bytes()));
    }
}

#[test]
fn a_bad_file_is_named_and_the_others_are_read() {
    let (code, output, errors) = run(&["no-such-file.md", "-"], b"- kept");
    assert!(
        code == 2 && output.contains("- kept") && errors.contains("no-such-file.md cannot be read"),
        "{errors}"
    );
}

#[test]
fn wrong_arguments_are_explained() {
    assert!(
        run(&["--format", "xml", "a.md"], b"")
            .2
            .contains("markdown, json, csv")
    );
    assert!(run(&[], b"").2.contains("Usage:"));
}

#[test]
fn several_queries_are_joined_and_a_mistyped_field_gets_a_suggestion() {
    assert_eq!(
        run(&["-q", "cgroup", "-q", "kind:fix", "-"], SAMPLE.as_bytes()),
        run(&["-q", "cgroup kind:fix", "-"], SAMPLE.as_bytes())
    );
    assert!(
        run(&["-q", "form:2.2", "-"], SAMPLE.as_bytes())
            .2
            .contains("Nearest: from:2.2")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_error_changes_no_exit_code() {
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_eq!(
        Command::new(env!("CARGO_BIN_EXE_relsift"))
            .arg("no-such-file")
            .stderr(full)
            .status()
            .unwrap()
            .code(),
        Some(2)
    );
}

#[test]
fn text_has_no_colour_in_a_pipe_and_there_are_completions() {
    let (_, text, _) = run(
        &["-f", "text", "-q", "from:2.2.1 to:2.4.0", "-"],
        SAMPLE.as_bytes(),
    );
    assert!(
        text.contains("  ! Radios now speak only TLS 1.3.") && !text.contains('\u{1b}'),
        "{text}"
    );
    assert!(run(&["--completions", "bash"], b"").1.contains("--fail-on"));
}
