//! The `relsift` command: prints what the page's Export gives.

mod arguments;
mod cache;
mod disk;
mod files;
mod gate;
mod network;
mod own;
mod terminal;
mod text;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anstream::AutoStream;
use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, FormatName};
use crate::engine::Library;
use crate::locate::Wish;
use crate::present::{self, Answer, ExportOptions};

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
    let tally = files::load_notes(&mut library, &arguments.files);
    if let (Some(before), Some(after)) = (&arguments.before, &arguments.after) {
        files::load_locks(&mut library, before, after)?;
        disk::load(&mut library, after.parent().unwrap_or(Path::new("")));
    } else if tally.read == 0 {
        return Ok(ExitCode::from(REFUSED));
    }
    own::load(&mut library, &arguments.mine)?;
    if arguments.fetch {
        wishes(arguments, &query)
            .iter()
            .for_each(|wish| network::fetch(&mut library, wish));
    }
    let answer = Answer::of(library.catalog(), &query)
        .exportable()
        .map_err(|advice| advice.to_string())?;
    answer
        .warnings()
        .iter()
        .for_each(|warning| terminal::say(warning));
    match print(&answer, arguments.format) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.to_string()),
        _ if tally.refused > 0 => Ok(ExitCode::from(REFUSED)),
        _ => judge(&answer, arguments),
    }
}

/// Each may bring what the next needs.
fn wishes(arguments: &Arguments, query: &str) -> Vec<Wish> {
    if arguments.before.is_some() {
        // Go's own list of private modules.
        let of_go = std::env::var("GOPRIVATE").unwrap_or_default();
        let left_out = arguments.private.iter().cloned().chain(
            of_go
                .split(',')
                .filter(|prefix| !prefix.is_empty())
                .map(String::from),
        );
        return vec![Wish::Updates {
            left_out: left_out.collect(),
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

fn print(answer: &Answer<'_>, format: Option<FormatName>) -> io::Result<()> {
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
    present::write_export(answer, &ExportOptions::new(format), &mut out)?;
    out.flush()
}

fn judge(answer: &Answer<'_>, arguments: &Arguments) -> Result<ExitCode, String> {
    let concerns: Vec<_> = arguments.fail_on.iter().map(|&name| name.into()).collect();
    let reasons = gate::check(answer, &concerns)?;
    reasons.iter().for_each(|reason| terminal::say(reason));
    Ok(if reasons.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
