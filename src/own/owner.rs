//! Which program a flag is given to.

use super::layout::Layout;
use crate::model::{Platform, Program, tail};

const LONGEST_COMMAND_LINES: usize = 300;
/// Of a line before the flag.
const LONGEST_LEAD: usize = 2_000;
/// They run the command that follows, or hold its arguments.
const WRAPPERS: [&str; 14] = [
    "sudo",
    "exec",
    "env",
    "nohup",
    "time",
    "export",
    "echo",
    "sh",
    "bash",
    "hyperkube",
    "go-runner",
    "if",
    "then",
    "do",
];

pub enum Owner<'a> {
    Program(&'a Program),
    Other,
    Unknown,
}

/// `lead` is the flag's line up to the flag.
pub fn of_flag<'a>(
    platform: &'a Platform,
    layout: &Layout<'_>,
    at: usize,
    lead: &str,
    path: &str,
) -> Owner<'a> {
    let by_block = || {
        layout
            .upwards(at)
            .find_map(|line| of_block(platform, layout, line))
    };
    let by_name = || {
        path.rsplit(['/', '\\'])
            .take(2)
            .find_map(|part| platform.program_in(part))
            .map(Owner::Program)
    };
    of_command(platform, layout, at, lead)
        .or_else(by_block)
        .or_else(by_name)
        .unwrap_or(Owner::Unknown)
}

/// The last program before the flag in its own shell command, which may run over several lines.
fn of_command<'a>(
    platform: &'a Platform,
    layout: &Layout<'_>,
    at: usize,
    lead: &str,
) -> Option<Owner<'a>> {
    let above = layout.lines[..at]
        .iter()
        .rev()
        .take(LONGEST_COMMAND_LINES)
        .map(|line| line.text);
    let lines = [tail(lead, LONGEST_LEAD)]
        .into_iter()
        .chain(above.take_while(|line| line.ends_with('\\') || line.starts_with("{%")));
    let mut first_word = None;
    for word in lines
        .flat_map(|line| line.rsplit(' '))
        .filter(|word| !matches!(*word, "" | "\\" | "-"))
    {
        if matches!(word, "|" | "&&" | "||") || word.ends_with(';') {
            break;
        }
        let bare = word.trim_matches(['"', '\'', '[', ',', '(', '$']);
        if bare.is_empty() || bare.starts_with(['-', '{', '%']) {
            first_word = None;
            continue;
        }
        let variable = bare.rsplit('=').find(|part| {
            part.bytes()
                .all(|b| b.is_ascii_alphanumeric() || b"_\"".contains(&b))
                && part.contains('_')
        });
        if let Some(program) = executable(platform, bare).or_else(|| platform.program_in(variable?))
        {
            return Some(Owner::Program(program));
        }
        let command = bare.rsplit('/').next().unwrap_or(bare);
        if !WRAPPERS.contains(&command) && !word.ends_with([':', '}']) {
            first_word = Some(bare);
        }
    }
    first_word
        .filter(|word| !word.contains('=') || word.starts_with("Exec"))
        .map(|_| Owner::Other)
}

/// What the block of this line, or the key on it, is for.
fn of_block<'a>(platform: &'a Platform, layout: &Layout<'_>, line: usize) -> Option<Owner<'a>> {
    let beside = |key: &str| layout.beside(line, key);
    if let Some(image) = beside("image").filter(|_| beside("name").is_some()) {
        let name = beside("name").filter(|_| image.contains('{') || image.contains("hyperkube"));
        let program = [beside("command"), Some(image), name]
            .into_iter()
            .flatten()
            .find_map(|word| executable(platform, word));
        return Some(program.map_or(Owner::Other, Owner::Program));
    }
    let is_flag = layout.key(line).contains('-') && !layout.key(line).contains("arg");
    let key = Some(layout.key(line)).filter(|_| !is_flag || layout.lines[line].text.ends_with(':'));
    let files = ["path", "dest", "name"]
        .into_iter()
        .filter_map(beside)
        .filter(|value| value.contains(['/', '.']));
    key.into_iter()
        .chain(files)
        .chain(beside("kind"))
        .find_map(|word| platform.program_in(word.rsplit('/').take(2).collect::<String>().as_str()))
        .map(Owner::Program)
}

/// A program by its exact name, at the end of a path or an image.
fn executable<'a>(platform: &'a Platform, word: &str) -> Option<&'a Program> {
    let name = word
        .rsplit(['/', '='])
        .next()?
        .split([':', '@', ' '])
        .next()?
        .trim_end_matches(".exe")
        .trim_end_matches("-amd64")
        .trim_end_matches("-arm64");
    platform
        .programs
        .iter()
        .find(|program| program.name == name)
}
