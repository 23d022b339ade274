//! The `relsift` command: prints what the page's Export gives.

mod arguments;
mod cache;
mod files;
mod network;
mod terminal;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use self::arguments::Arguments;
use crate::engine::Library;
use crate::locate::Wish;
use crate::present::{self, Answer, ExportOptions};

const REFUSED: u8 = 2;

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let mut library = Library::default();
    let tally = files::load_notes(&mut library, &arguments.files);
    if tally.read == 0 {
        return ExitCode::from(REFUSED);
    }
    let query = arguments.query.join(" ");
    if arguments.fetch {
        for wish in [
            Wish::MissingNotes {
                query: query.clone(),
            },
            Wish::Advisories {
                query: query.clone(),
            },
        ] {
            network::fetch(&mut library, &wish);
        }
    }
    let answer = match Answer::of(library.catalog(), &query).exportable() {
        Ok(answer) => answer,
        Err(advice) => return refuse(&advice.to_string()),
    };
    answer
        .warnings()
        .iter()
        .for_each(|warning| terminal::say(warning));
    match print(&answer, &ExportOptions::new(arguments.format.into())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => refuse(&error.to_string()),
        _ if tally.refused > 0 => ExitCode::from(REFUSED),
        _ => ExitCode::SUCCESS,
    }
}

fn print(answer: &Answer<'_>, options: &ExportOptions) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    present::write_export(answer, options, &mut out)?;
    out.flush()
}

fn refuse(message: &str) -> ExitCode {
    terminal::say(message);
    ExitCode::from(REFUSED)
}
