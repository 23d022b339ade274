//! The `relsift` command: prints what the page's Export gives.
//!
//! It only does what a browser does for the page: it reads and writes files, sends requests and draws on the terminal.

mod arguments;
mod base;
mod cache;
mod disk;
mod files;
mod fix;
mod gate;
mod network;
mod own;
mod terminal;
mod text;
mod walk;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anstream::AutoStream;
use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, FixName, FormatName};
use crate::engine::Library;
use crate::locate::Lookup;
use crate::model::{Cause, InputKind, Package};
use crate::present::{self, Answer, ExportOptions};
use crate::query::Query;
use crate::upgrade::patch::Decisions;

const REFUSED: u8 = 2;

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    if let Some(shell) = arguments.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "relsift", &mut script);
        return io::stdout()
            .write_all(&script)
            .map_or(ExitCode::from(REFUSED), |()| ExitCode::SUCCESS);
    }
    answer(&arguments).unwrap_or_else(|message| {
        terminal::say(&message);
        ExitCode::from(REFUSED)
    })
}

fn answer(arguments: &Arguments) -> Result<ExitCode, String> {
    let mut library = Library::default();
    let query = arguments.query.join(" ");
    if arguments.before.len() != arguments.after.len() {
        return Err("Each --before needs its own --after.".into());
    }
    let mut has_input =
        files::load_notes(&mut library, &arguments.files) > 0 && !arguments.has_locks();
    if let Some(revision) = &arguments.base {
        base::load(&mut library, revision)?;
        has_input = true;
        if arguments.mine.is_empty() {
            own::load_source(&mut library);
        }
    }
    for (before, after) in arguments.before.iter().zip(&arguments.after) {
        if files::load_locks(&mut library, before, after) {
            disk::load(&mut library, after.parent().unwrap_or(Path::new("")));
            has_input = true;
        }
    }
    own::load(&mut library, &arguments.mine)?;
    // Kubernetes' facts are built in, so own files are enough.
    let is_by_facts = arguments.files.is_empty() && !arguments.has_locks();
    has_input |= is_by_facts;
    let decisions = if arguments.fix == Some(FixName::All) {
        Decisions::All
    } else {
        Decisions::None
    };
    if arguments.fetch && has_input {
        lookups(&library, arguments, &query)
            .iter()
            .for_each(|lookup| network::fetch(&mut library, lookup));
    }
    let gaps = || {
        library
            .catalog()
            .unread
            .iter()
            .filter(|unread| unread.matters())
    };
    present::unread_sentences(gaps())
        .iter()
        .for_each(|sentence| terminal::say(sentence));
    if !has_input {
        return Ok(ExitCode::from(REFUSED));
    }
    let has_refused = gaps().any(|unread| {
        unread.input != InputKind::OwnFile && matches!(unread.cause, Cause::Refused(_))
    });
    if is_by_facts && !Query::parse(&query).asks_for_upgrade() {
        return Err(present::ask_for_versions(library.catalog()));
    }
    if arguments.fix.is_some() && arguments.format != Some(FormatName::Patch) {
        Answer::of(library.catalog(), &query)
            .late_edits(&decisions)
            .inspect(|warning| terminal::say(warning));
        fix::apply(&mut library, &query, &decisions);
    }
    let answer = Answer::of(library.catalog(), &query)
        .exportable()
        .map_err(|advice| advice.to_string())?;
    answer
        .warnings()
        .iter()
        .for_each(|warning| terminal::say(warning));
    match print(&answer, arguments.format, decisions) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.to_string()),
        _ if has_refused => Ok(ExitCode::from(REFUSED)),
        _ => judge(&answer, arguments),
    }
}

/// Each may bring what the next needs.
fn lookups(library: &Library, arguments: &Arguments, query: &str) -> Vec<Lookup> {
    if arguments.has_locks() {
        // Go's own list of private modules.
        let of_go = std::env::var("GOPRIVATE").unwrap_or_default();
        let private: Vec<&str> = arguments
            .private
            .iter()
            .map(String::as_str)
            .chain(of_go.split(','))
            .collect();
        let names = library
            .catalog()
            .updates
            .iter()
            .map(|updated| updated.update.package.name.clone());
        let public = names.filter(|name| {
            !private
                .iter()
                .any(|pattern| Package::matches_pattern(name, pattern))
        });
        return vec![Lookup::Updates {
            packages: public.collect(),
        }];
    }
    vec![
        Lookup::PointedReleases {
            query: query.into(),
        },
        Lookup::MissingNotes {
            query: query.into(),
        },
        Lookup::Advisories {
            query: query.into(),
        },
    ]
}

fn print(answer: &Answer<'_>, format: Option<FormatName>, decisions: Decisions) -> io::Result<()> {
    let stdout = io::stdout().lock();
    let default = if stdout.is_terminal() {
        FormatName::Text
    } else {
        FormatName::Markdown
    };
    let Some(format) = format.unwrap_or(default).export() else {
        return text::write(answer, &mut AutoStream::auto(stdout));
    };
    let mut out = BufWriter::new(stdout);
    present::write_export(
        answer,
        &ExportOptions {
            decisions,
            ..ExportOptions::new(format)
        },
        &mut out,
    )?;
    out.flush()
}

fn judge(answer: &Answer<'_>, arguments: &Arguments) -> Result<ExitCode, String> {
    let concerns: Vec<_> = arguments.fail_on.iter().map(|&name| name.into()).collect();
    Ok(if gate::passes(answer, &concerns, &arguments.accept)? {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
