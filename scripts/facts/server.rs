//! Runs an API server on loopback just long enough to fetch its OpenAPI specification.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use ureq::tls::TlsConfig;

use crate::Outcome;
use crate::programs::{self, Release};

const MOST_TRIES: usize = 120;

/// Ends the process when it goes out of scope.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn specification(release: &Release) -> Outcome<Value> {
    eprintln!("{} API server", release.version);
    let text = release.cached("openapi", || {
        let folder = std::env::temp_dir().join(format!("relsift-facts-{}", std::process::id()));
        fs::create_dir_all(&folder)?;
        let fetched = fetch(release, &folder);
        fs::remove_dir_all(&folder)?;
        fetched
    })?;
    Ok(serde_json::from_str(&text)?)
}

fn start(program: &Path, arguments: &str, folder: &Path) -> Outcome<Running> {
    let mut command = Command::new(program);
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    Ok(Running(command.spawn()?))
}

fn free_port() -> Outcome<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

fn fetch(release: &Release, folder: &Path) -> Outcome<String> {
    let etcd = programs::install(
        &release.folder.with_file_name("etcd"),
        "etcd",
        &["etcd".into()],
    )?;
    let (store, peer, port) = (free_port()?, free_port()?, free_port()?);
    Command::new("openssl")
        .args(["genrsa", "-out", "key", "2048"])
        .current_dir(folder)
        .output()?;
    fs::write(folder.join("tokens"), "local,admin,1,system:masters\n")?;
    let store = format!("http://127.0.0.1:{store}");
    let arguments = format!(
        "--listen-client-urls={store} --advertise-client-urls={store} --listen-peer-urls=http://127.0.0.1:{peer}"
    );
    let _etcd = start(&etcd, &arguments, folder)?;
    // Before 1.20 the server also listens on a port without TLS, unless it is told not to.
    let insecure_port = if release.minor < 20 {
        "--insecure-port=0"
    } else {
        ""
    };
    let arguments = format!(
        "--etcd-servers={store} --cert-dir=. --token-auth-file=tokens --secure-port={port} {insecure_port} \
         --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none \
         --service-cluster-ip-range=10.0.0.0/24 --service-account-issuer=https://local.example \
         --service-account-key-file=key --service-account-signing-key-file=key \
         --runtime-config=api/all=true --feature-gates=AllAlpha=true,AllBeta=true"
    );
    let _server = start(
        &release.path("kube-apiserver").canonicalize()?,
        &arguments,
        folder,
    )?;
    let tls = TlsConfig::builder().disable_verification(true).build();
    let agent: ureq::Agent = ureq::Agent::config_builder()
        .tls_config(tls)
        .proxy(None)
        .build()
        .into();
    for _ in 0..MOST_TRIES {
        std::thread::sleep(Duration::from_millis(500));
        let request = agent
            .get(format!("https://127.0.0.1:{port}/openapi/v2"))
            .header("authorization", "Bearer local");
        let text = request
            .call()
            .and_then(|mut reply| reply.body_mut().with_config().read_to_string());
        // The specifications of the server's parts are merged one by one, and this part comes last.
        if let Some(text) = text.ok().filter(|text| {
            text.contains("customresourcedefinitions") && text.contains("/apis/apps/")
        }) {
            return Ok(text);
        }
    }
    Err(format!("the API server of {} did not start", release.version).into())
}
