//! Checking own files and lock files, on inputs that it makes up: beside a bare pass of the YAML parser, and at ten times
//! the usual size. Run by `./run bench`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use relsift::{Changelogs, Format};

type Outcome = Result<(), Box<dyn Error>>;
/// Does some work on an input of the given size.
type Work = fn(usize) -> Outcome;

const ROUNDS: usize = 5;
const MANIFESTS: usize = 2_000;
const STEP: &str = "from:1.21 to:1.25";

const GROWTH: [(&str, usize, Work); 5] = [
    ("one-line JSON without a kind", 5_000, |count| {
        check(
            &[format!(
                "[{}0]",
                r#"{"apiVersion":"batch/v1beta1"},"#.repeat(count)
            )],
            Format::Json,
        )
    }),
    ("blank lines", 6_000_000, |count| {
        check(&[format!("a: b{}c: d", "\n".repeat(count))], Format::Json)
    }),
    ("findings as SARIF", 50_000, |count| {
        check(
            &["apiVersion: batch/v1beta1\nkind: CronJob\n---\n".repeat(count)],
            Format::Sarif,
        )
    }),
    ("direct packages in uv.lock", 2_000, |count| {
        review(count, uv_lock)
    }),
    ("direct packages in Cargo.lock", 2_000, |count| {
        review(count, cargo_lock)
    }),
];

fn main() -> Outcome {
    let manifests: Vec<String> = (0..MANIFESTS).map(manifest).collect();
    let bare = median(|| {
        for text in &manifests {
            black_box(granit_parser::Parser::new_from_str(text).count());
        }
        Ok(())
    })?;
    for (name, format, target) in [
        ("checking", Format::Json, 3),
        ("patching", Format::Patch, 4),
    ] {
        let ours = median(|| check(&manifests, format))?;
        println!(
            "{name} {MANIFESTS} manifests: {ours:.0} ms; bare YAML parser: {bare:.0} ms; ratio {:.1} (target {target})",
            ours / bare
        );
    }
    for (name, usual, work) in GROWTH {
        let (small, large) = (median(|| work(usual))?, milliseconds(|| work(10 * usual))?);
        println!(
            "{name}: {small:.0} ms for {usual}, and {:.1} times that for ten times as many",
            large / small
        );
    }
    Ok(())
}

fn milliseconds(work: impl Fn() -> Outcome) -> Result<f64, Box<dyn Error>> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

fn median(work: impl Fn() -> Outcome) -> Result<f64, Box<dyn Error>> {
    let mut times = (0..ROUNDS)
        .map(|_| milliseconds(&work))
        .collect::<Result<Vec<f64>, _>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[ROUNDS / 2])
}

fn check(files: &[String], format: Format) -> Outcome {
    let mut changelogs = Changelogs::new();
    for (at, text) in files.iter().enumerate() {
        changelogs.add_own(&format!("deploy/{at}.yaml"), text.as_str())?;
    }
    black_box(changelogs.export(STEP, format)?);
    Ok(())
}

/// A workload of some sixty lines. One file in ten also has an object on a removed API.
fn manifest(at: usize) -> String {
    let variables: String = (0..12)
        .map(|number| {
            format!("            - name: SETTING_{number}\n              value: \"{at}\"\n")
        })
        .collect();
    let workload = format!(
        "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: shop-{at}\n  labels:\n    app.example.org/name: shop\nspec:\n  replicas: 2\n  \
         selector:\n    matchLabels:\n      app: shop\n  template:\n    metadata:\n      labels:\n        app: shop\n    spec:\n      containers:\n        \
         - name: shop\n          image: example.org/shop:1.{at}\n          args:\n            - --listen=:8080\n            - --log-level=info\n          \
         ports:\n            - containerPort: 8080\n          resources:\n            limits: {{cpu: 500m, memory: 128Mi}}\n          env:\n{variables}"
    );
    let budget = "---\napiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nspec:\n  minAvailable: 1\n  selector:\n    matchLabels:\n      app: shop\n";
    workload + if at.is_multiple_of(10) { budget } else { "" }
}

fn review(count: usize, lock: fn(usize, &str) -> String) -> Outcome {
    let mut changelogs = Changelogs::new();
    changelogs.add_locks(lock(count, "1.0.0"), lock(count, "2.0.0"))?;
    black_box(changelogs.export("", Format::Json)?);
    Ok(())
}

fn uv_lock(count: usize, version: &str) -> String {
    let wanted: String = (0..count)
        .map(|at| format!("{{ name = \"p{at}\" }},\n"))
        .collect();
    let packages: String = (0..count).map(|at| format!("[[package]]\nname = \"p{at}\"\nversion = \"{version}\"\nsource = {{ registry = \"https://example.org\" }}\n")).collect();
    format!(
        "version = 1\n[[package]]\nname = \"app\"\nsource = {{ virtual = \".\" }}\ndependencies = [\n{wanted}]\n{packages}"
    )
}

fn cargo_lock(count: usize, version: &str) -> String {
    let wanted: String = (0..count).map(|at| format!("\"p{at}\",\n")).collect();
    let packages: String = (0..count).map(|at| format!("[[package]]\nname = \"p{at}\"\nversion = \"{version}\"\nsource = \"registry+https://example.org\"\n")).collect();
    format!(
        "version = 4\n{packages}[[package]]\nname = \"app\"\nversion = \"0.1.0\"\ndependencies = [\n{wanted}]\n"
    )
}
