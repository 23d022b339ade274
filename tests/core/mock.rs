//! The outside services as their docs describe them, on a port of this machine, and the command that asks them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Seen {
    /// The host, then the path.
    pub address: String,
    pub body: String,
    pub token: Option<String>,
}

pub enum Answer {
    Status(u16, &'static str, String),
    Hang,
}

pub fn ok(body: impl ToString) -> Answer {
    Answer::Status(200, "", body.to_string())
}

pub fn status(code: u16, headers: &'static str) -> Answer {
    Answer::Status(code, headers, "{}".into())
}

pub struct Run {
    pub code: i32,
    pub output: String,
    pub errors: String,
    pub seen: Vec<Seen>,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.output).expect(&self.errors)
    }
}

/// A folder with these files, which is also the command's home.
pub struct Sandbox(pub PathBuf);

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!(
            "{}-{}",
            std::process::id(),
            COUNT.fetch_add(1, Ordering::Relaxed)
        );
        let folder = std::env::temp_dir().join(format!("relsift-{name}"));
        for (name, text) in files {
            std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            std::fs::write(folder.join(name), text).unwrap();
        }
        Self(folder)
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_against(arguments, |_| status(500, ""))
    }

    pub fn run_against(
        &self,
        arguments: &[&str],
        answer: impl Fn(&Seen) -> Answer + Send + Sync + 'static,
    ) -> Run {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        std::thread::spawn(move || {
            let mut hanging = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let request = read_request(&stream);
                log.lock().unwrap().push(request.clone());
                match answer(&request) {
                    Answer::Hang => hanging.push(stream),
                    Answer::Status(code, headers, body) => drop(write!(
                        stream,
                        "HTTP/1.1 {code} X\r\n{headers}connection: close\r\ncontent-length: {}\r\n\r\n{body}",
                        body.len()
                    )),
                }
            }
        });
        let mut command = Command::new(env!("CARGO_BIN_EXE_relsift"));
        command
            .env_clear()
            .env("HOME", &self.0)
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .env("RELSIFT_MOCK_PORT", port.to_string())
            .env("GITHUB_TOKEN", "made-up");
        let output = command
            .current_dir(&self.0)
            .args(arguments)
            .output()
            .unwrap();
        let seen = seen.lock().unwrap().clone();
        Run {
            code: output.status.code().unwrap(),
            output: String::from_utf8(output.stdout).unwrap(),
            errors: String::from_utf8(output.stderr).unwrap(),
            seen,
        }
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        std::fs::remove_dir_all(&self.0).ok();
    }
}

fn read_request(stream: &TcpStream) -> Seen {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = reader
        .by_ref()
        .lines()
        .map(Result::unwrap)
        .take_while(|line| !line.is_empty())
        .collect();
    let header = |name: &str| {
        head.iter()
            .find_map(|line| line.strip_prefix(name).map(String::from))
    };
    let mut body = vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();
    Seen {
        address: head[0].split(' ').nth(1).unwrap()[1..].into(),
        body: String::from_utf8(body).unwrap(),
        token: header("authorization: "),
    }
}
