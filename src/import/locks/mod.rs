//! Imports lock files. Each syntax becomes one tree of JSON values, from which each format takes its packages.

mod cargo;
mod go;
mod npm;
mod pnpm;
mod python;
mod tree;
mod yarn;

use super::input::{Admission, File, Input};
use crate::model::{Ecosystem, Lock, Locked, Refusal, head};

/// The start of a file says what it is.
const OPENING_BYTES: usize = 20_000;

struct Format {
    ecosystem: Ecosystem,
    /// A line must start with each of these.
    signs: &'static [&'static str],
    read: fn(&str) -> Option<Vec<Locked>>,
}

/// The first that fits counts.
const FORMATS: &[Format] = &[
    Format {
        ecosystem: Ecosystem::Npm,
        signs: &["lockfileVersion:"],
        read: pnpm::read,
    },
    Format {
        ecosystem: Ecosystem::Npm,
        signs: &["__metadata:"],
        read: yarn::read_berry,
    },
    Format {
        ecosystem: Ecosystem::Npm,
        signs: &["# yarn lockfile v1"],
        read: yarn::read_classic,
    },
    Format {
        ecosystem: Ecosystem::PyPi,
        signs: &["[[package]]", "source = {"],
        read: python::read_uv,
    },
    Format {
        ecosystem: Ecosystem::PyPi,
        signs: &["[[package]]", "python-versions = "],
        read: python::read_poetry,
    },
    Format {
        ecosystem: Ecosystem::Go,
        signs: &["module ", "require"],
        read: go::read,
    },
    Format {
        ecosystem: Ecosystem::Go,
        signs: &["module ", "go 1."],
        read: go::read,
    },
];

const NPM: Format = Format {
    ecosystem: Ecosystem::Npm,
    signs: &[],
    read: npm::read,
};

const CARGO: Format = Format {
    ecosystem: Ecosystem::Cargo,
    signs: &[],
    read: cargo::read,
};

pub fn recognises(file: &File<'_>) -> bool {
    file.admission == Admission::NotesOrLock && format_of(&file.text).is_some()
}

pub fn read(file: File<'_>) -> Result<Input, Refusal> {
    read_lock(file.name, &file.text).map(Input::Lock)
}

pub fn read_lock(name: &str, text: &str) -> Result<Lock, Refusal> {
    let format = format_of(text).ok_or(Refusal::NotALock)?;
    let packages = (format.read)(text)
        .filter(|_| !text.contains("\n<<<<<<< "))
        .ok_or(Refusal::DamagedLock)?;
    Ok(Lock {
        name: name.into(),
        ecosystem: format.ecosystem,
        packages: packages.into_iter().map(without_address).collect(),
    })
}

fn format_of(text: &str) -> Option<&'static Format> {
    let opening = head(text, OPENING_BYTES);
    if opening.trim_start().starts_with('{') {
        return opening.contains("\"lockfileVersion\"").then_some(&NPM);
    }
    // Release notes may quote a lock file.
    let own_lines = || opening.lines().take_while(|line| !line.starts_with("```"));
    let signed = FORMATS.iter().find(|format| {
        format
            .signs
            .iter()
            .all(|sign| own_lines().any(|line| line.starts_with(sign)))
    });
    signed.or_else(|| cargo::recognises(opening.split("\n```").next()?).then_some(&CARGO))
}

/// Some lock files have an address where the version belongs, and an address can hold a token.
fn without_address(mut locked: Locked) -> Locked {
    if locked.version.contains([':', '/', '?', '=']) {
        locked.version = "0".into();
    }
    locked
}
