//! The build script.

mod base_letters;
mod build_id;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    base_letters::write()?;
    build_id::announce()
}
