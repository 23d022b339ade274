//! Gives the page and the worker one build id, so that each can tell if it meets the other from another deployment.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const INPUTS: [&str; 6] = [
    "build",
    "src",
    "styles",
    "index.html",
    "Cargo.toml",
    "Cargo.lock",
];

pub fn announce() -> io::Result<()> {
    if env::var_os("CARGO_FEATURE_WEB").is_some() {
        let mut hasher = DefaultHasher::new();
        for input in INPUTS
            .map(Path::new)
            .into_iter()
            .filter(|input| input.exists())
        {
            println!("cargo::rerun-if-changed={}", input.display());
            hash_tree(input, &mut hasher)?;
        }
        println!("cargo::rustc-env=RELSIFT_BUILD={:016x}", hasher.finish());
    }
    Ok(())
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut children: Vec<PathBuf> = fs::read_dir(path)?
        .map(|child| Ok(child?.path()))
        .collect::<io::Result<_>>()?;
    children.sort();
    children
        .iter()
        .try_for_each(|child| hash_tree(child, hasher))
}
