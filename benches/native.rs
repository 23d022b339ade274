//! Native parsing and folding beside a bare pulldown-cmark pass over the same files. Run by `./run bench`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use relsift::internal::Admission;
use relsift::internal::engine::Library;
use relsift::internal::model::LoadId;

const ROUNDS: usize = 21;

fn main() -> Result<(), Box<dyn Error>> {
    let mut files: Vec<(String, String)> = Vec::new();
    for path in std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
    {
        let text = std::fs::read_to_string(&path)?;
        files.push((path, text));
    }
    let (mut bare, mut ours) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for (_, text) in &files {
            black_box(
                pulldown_cmark::Parser::new_ext(text, pulldown_cmark::Options::ENABLE_TABLES)
                    .count(),
            );
        }
        bare.push(start.elapsed());

        let (start, mut library) = (Instant::now(), Library::default());
        for (name, text) in &files {
            library
                .read(LoadId::new(0), name, text.clone(), Admission::NotesOnly)
                .map_err(|refusal| refusal.to_string())?;
        }
        black_box(library.catalog());
        ours.push(start.elapsed());
    }
    let [bare, ours] = [bare, ours].map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1000.0
    });
    println!(
        "native parse and fold: {ours:.0} ms; bare pulldown-cmark: {bare:.0} ms; ratio {:.2} (target 3)",
        ours / bare
    );
    Ok(())
}
