//! Writes the tables in `src/kubernetes/facts/` by asking Kubernetes' own programs. `docs/facts.md` has the method.
//!
//! Each source adds what it has seen of a name in one minor version. The programs come first, then `notes.tsv`, then
//! the documentation in `reference/`, and a later source only fills versions that an earlier one has left open.

mod apis;
mod history;
mod programs;
mod server;
mod settings;

use std::error::Error;
use std::path::PathBuf;

use history::Table;
use programs::Release;

type Outcome<Value> = Result<Value, Box<dyn Error + Send + Sync>>;

/// One build of each minor version that conda-forge has. To add a release, add it here.
const RELEASES: [&str; 14] = [
    "1.17.5", "1.18.8", "1.20.3", "1.21.2", "1.22.4", "1.23.6", "1.24.3", "1.25.3", "1.29.4",
    "1.30.3", "1.31.4", "1.32.3", "1.33.4", "1.34.3",
];
const TABLES: &str = "src/kubernetes/facts";

fn main() -> Outcome<()> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("usage: facts FOLDER")?);
    let releases: Vec<Release> = RELEASES
        .iter()
        .map(|version| Release::install(&folder, version))
        .collect::<Outcome<_>>()?;
    let mut table = Table::default();
    settings::ask_programs(&releases, &mut table)?;
    let specifications = releases
        .iter()
        .map(server::specification)
        .collect::<Outcome<Vec<_>>>()?;
    apis::add_served(&releases, &specifications, &mut table);
    table.add_notes(include_str!("notes.tsv"));
    settings::add_reference(&mut table);
    apis::add_reference(&mut table);
    let newest = releases.last().map_or(0, |release| release.minor);
    std::fs::write(format!("{TABLES}/names.tsv"), table.to_tsv(newest))?;
    std::fs::write(
        format!("{TABLES}/refused-fields.tsv"),
        apis::refused_fields(&specifications),
    )?;
    Ok(())
}
