//! The body of a pull request by Renovate or Dependabot, which quotes the notes of each package that it updates.
//!
//! The body is rewritten line for line as a changelog with `package@version` headings, so that line numbers still hold.
//! The bot's own words and its list of commits become blank lines.

use crate::model::{Version, head};

const OPENING_BYTES: usize = 4_000;
/// Dependabot's words for the parts that hold notes.
const NOTES_SUMMARIES: [&str; 2] = ["Release notes", "Changelog"];

/// `None` if the text is not such a body.
pub fn as_changelog(text: &str) -> Option<String> {
    let opening = head(text, OPENING_BYTES).trim_start();
    let is_by_bot = opening.starts_with("Bumps ")
        || opening.starts_with("Updates the requirements")
        || opening.contains("This PR contains the following updates");
    if !is_by_bot || !text.contains("<summary>") {
        return None;
    }
    let mut body = Body {
        text,
        ..Body::default()
    };
    let lines: Vec<String> = text
        .lines()
        .map(|line| body.rewrite(line).unwrap_or_default())
        .collect();
    body.has_releases.then(|| lines.join("\n"))
}

#[derive(Default)]
struct Body<'a> {
    text: &'a str,
    package: String,
    /// The version that the package is updated from, unless its notes were cut short.
    start: Option<Version>,
    /// How many `<details>` are open, and how many lists.
    depth: usize,
    list_depth: usize,
    is_in_notes: bool,
    has_releases: bool,
}

impl Body<'_> {
    fn rewrite(&mut self, line: &str) -> Option<String> {
        let trimmed = line.trim();
        self.depth += trimmed.matches("<details").count();
        if trimmed.starts_with("</details>") {
            self.depth = self.depth.saturating_sub(1);
            // An empty release for the start shows that the notes reach back to it.
            let has_ended = self.depth == 0 && std::mem::take(&mut self.is_in_notes);
            return self
                .start
                .take_if(|_| has_ended)
                .map(|start| format!("## {}@{start}", self.package));
        }
        match between(trimmed, "<summary>", "</summary>") {
            Some(summary) if self.depth == 1 => self.open(summary),
            _ if self.is_in_notes => return self.note(line),
            _ if self.depth == 0 => self.announce(trimmed),
            _ => {}
        }
        None
    }

    /// Dependabot writes "Bumps [name](…) from 1.0 to 2.0", or in a group "Updates `name` from 1.0 to 2.0".
    fn announce(&mut self, line: &str) {
        let name = between(line, "Bumps [", "]")
            .or(between(line, "Updates `", "`"))
            .or(between(line, "Updates the requirements on [", "]"));
        if let Some(name) = name {
            self.package = name.into();
            self.start = between(line, " from ", " to ").and_then(Version::parse);
        }
    }

    /// Renovate's summary is "owner/repository (name)", and its table has the versions.
    fn open(&mut self, summary: &str) {
        self.is_in_notes = NOTES_SUMMARIES.contains(&summary);
        if let Some(name) = between(summary, " (", ")") {
            self.package = name.replace("&#8203;", "");
            let cells = [
                format!("| [{}]", self.package),
                format!("| {} ", self.package),
            ];
            let row = self
                .text
                .lines()
                .find(|row| cells.iter().any(|cell| row.starts_with(cell)));
            let from = row.and_then(|row| {
                row.split_once("` ->")
                    .or(row.split_once("` →"))?
                    .0
                    .rsplit('`')
                    .next()
            });
            self.start = from.and_then(|from| {
                Version::parse(from.trim_start_matches(['^', '~', '=', '>', '<', ' ']))
            });
            self.is_in_notes = true;
        }
    }

    fn note(&mut self, line: &str) -> Option<String> {
        let trimmed = line.trim();
        if trimmed.contains("(truncated)") || trimmed.contains("body was truncated") {
            self.start = None;
            return None;
        }
        match trimmed {
            "<ul>" | "<ol>" => self.list_depth += 1,
            "</ul>" | "</ol>" => self.list_depth = self.list_depth.saturating_sub(1),
            "<blockquote>" | "</blockquote>" | "</li>" => {}
            _ if trimmed.starts_with("[Compare Source]")
                || trimmed.contains("<em>Sourced from")
                || trimmed.starts_with("<!-- raw HTML") => {}
            _ => {
                return Some(
                    self.release_heading(trimmed)
                        .unwrap_or_else(|| self.markdown(line)),
                );
            }
        }
        None
    }

    fn release_heading(&mut self, line: &str) -> Option<String> {
        let title = between(line, "### [`", "`").or_else(|| html_heading(line))?;
        let words = title
            .split([' ', '[', ']', '(', ')', '<', '>', ':'])
            .take(8);
        let version = words
            .filter(|word| word.contains('.'))
            .find_map(|word| Version::parse(word.rsplit('@').next()?))?;
        self.has_releases = true;
        self.start.take_if(|start| *start == version);
        Some(format!("## {}@{version}", self.package))
    }

    fn markdown(&self, line: &str) -> String {
        let indent = "  ".repeat(self.list_depth.saturating_sub(1));
        let content = line
            .trim_end_matches("</li>")
            .replace("<p>", "")
            .replace("</p>", "");
        match (html_heading(line), content.strip_prefix("<li>")) {
            (Some(title), _) => format!("### {title}"),
            (None, Some(item)) => format!("{indent}- {item}"),
            (None, None) if self.list_depth > 0 => format!("{indent}  {content}"),
            (None, None) => content,
        }
    }
}

fn html_heading(line: &str) -> Option<&str> {
    let rest = line
        .strip_prefix("<h")?
        .strip_prefix(|c: char| c.is_ascii_digit())?
        .strip_prefix('>')?;
    Some(rest.rsplit_once("</h")?.0)
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}
