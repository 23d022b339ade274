//! One release's programs. They are asked with `--help` or `--version`, so that none of them starts.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Outcome, history};

pub struct Release {
    pub version: &'static str,
    pub minor: u32,
    pub folder: PathBuf,
}

/// Puts conda-forge's packages into `prefix`, unless `program` is there already.
pub fn install(prefix: &Path, program: &str, packages: &[String]) -> Outcome<PathBuf> {
    let path = prefix.join("bin").join(program);
    if !path.exists() {
        let create = [
            "create",
            "-yq",
            "--override-channels",
            "-c",
            "conda-forge",
            "--no-deps",
            "-p",
        ];
        Command::new("micromamba")
            .args(create)
            .arg(prefix)
            .args(packages)
            .status()?;
    }
    Ok(path.canonicalize()?)
}

impl Release {
    pub fn install(programs: &Path, version: &'static str) -> Outcome<Self> {
        let folder = programs.join(version);
        install(
            &folder,
            "kubelet",
            &["server", "node"].map(|part| format!("kubernetes-{part}={version}")),
        )?;
        Ok(Self {
            version,
            minor: history::minor(version).ok_or("not a version")?,
            folder,
        })
    }

    pub fn path(&self, program: &str) -> PathBuf {
        self.folder.join("bin").join(program)
    }

    /// All that the program prints.
    pub fn ask(&self, program: &str, arguments: &[&str]) -> Outcome<String> {
        self.cached(&format!("{program} {arguments:?}"), || {
            let output = Command::new(self.path(program)).args(arguments).output()?;
            Ok(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
        })
    }

    /// There are thousands of questions, so their answers are kept beside the programs.
    pub fn cached(
        &self,
        question: &str,
        answer: impl FnOnce() -> Outcome<String>,
    ) -> Outcome<String> {
        let folder = self.folder.join("said");
        let path = folder.join(format!(
            "{:016x}",
            xxhash_rust::xxh64::xxh64(question.as_bytes(), 0)
        ));
        if !path.exists() {
            fs::create_dir_all(folder)?;
            fs::write(&path, answer()?)?;
        }
        Ok(fs::read_to_string(path)?)
    }

    /// Those of `texts` that the program's file holds.
    pub fn holds<'a>(&self, program: &str, texts: &[&'a str]) -> Outcome<Vec<&'a str>> {
        let found = self.cached(&format!("{program} holds {texts:?}"), || {
            let bytes = fs::read(self.path(program))?;
            let held = texts
                .iter()
                .filter(|text| memchr::memmem::find(&bytes, text.as_bytes()).is_some());
            Ok(held.map(|text| format!("{text}\n")).collect())
        })?;
        Ok(texts
            .iter()
            .copied()
            .filter(|text| found.lines().any(|line| line == *text))
            .collect())
    }
}
