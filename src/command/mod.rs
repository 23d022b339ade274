//! The `relsift` command: prints what the page's Export gives.

mod arguments;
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
use crate::locate::Wish;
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
        files::load_notes(&mut library, &arguments.files) > 0 && arguments.before.is_empty();
    for (before, after) in arguments.before.iter().zip(&arguments.after) {
        if files::load_locks(&mut library, before, after) {
            disk::load(&mut library, after.parent().unwrap_or(Path::new("")));
            has_input = true;
        }
    }
    own::load(&mut library, &arguments.mine)?;
    // Kubernetes' facts are built in, so own files are enough.
    has_input |= arguments.files.is_empty() && arguments.before.is_empty();
    let decisions = if arguments.fix == Some(FixName::All) {
        Decisions::All
    } else {
        Decisions::None
    };
    if arguments.fetch && has_input {
        wishes(&library, arguments, &query)
            .iter()
            .for_each(|wish| network::fetch(&mut library, wish));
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
    if arguments.files.is_empty()
        && arguments.before.is_empty()
        && !Query::parse(&query).asks_for_upgrade()
    {
        return Err(present::ask_for_versions(library.catalog()));
    }
    if arguments.fix.is_some() && arguments.format != Some(FormatName::Patch) {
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
fn wishes(library: &Library, arguments: &Arguments, query: &str) -> Vec<Wish> {
    if !arguments.before.is_empty() {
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
        return vec![Wish::Updates {
            packages: public.collect(),
        }];
    }
    vec![
        Wish::PointedReleases {
            query: query.into(),
        },
        Wish::MissingNotes {
            query: query.into(),
        },
        Wish::Advisories {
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
