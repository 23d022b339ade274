//! Carries out a search.

use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use ureq::Agent;
use ureq::config::RedirectAuthHeaders;

use super::{cache, terminal};
use crate::engine::{Library, goals};
use crate::limits;
use crate::locate::{Ask, Headers, Lookup, Reply, Search};
use crate::model::{FetchError, LoadId};
use crate::present;

/// For tests: every request goes to this port of 127.0.0.1, with its host as the first part of the path.
const MOCK_PORT: &str = "RELSIFT_MOCK_PORT";
const LONGEST_BODY_SECONDS: u64 = 120;

/// Says what will be asked, and then what failed.
pub fn fetch(library: &mut Library, lookup: &Lookup) {
    let goals = goals(library.catalog(), lookup);
    if goals.is_empty() {
        return;
    }
    terminal::say(&present::disclosure(&goals));
    let bar = terminal::progress("Fetching", goals.len());
    let mut search = Search::default();
    search.start(LoadId::new(0), goals);
    let (sender, replies) = mpsc::channel();
    let agents = [limits::STALL_SECONDS, limits::OSV_SECONDS].map(agent);
    let failures = loop {
        let advance = search.advance();
        for (load, input) in advance.found {
            library.add(load, input).ok();
        }
        for ask in advance.asks {
            let (agent, sender) = (
                agents[usize::from(ask.patience_seconds() > limits::STALL_SECONDS)].clone(),
                sender.clone(),
            );
            std::thread::spawn(move || {
                sender.send((cache::through(&ask, || exchange(&agent, &ask)), ask))
            });
        }
        let (_, progress) = search
            .take_progress()
            .pop()
            .unwrap_or((LoadId::new(0), Default::default()));
        bar.set_position(progress.done as u64);
        match (progress.done < progress.total).then(|| replies.recv()) {
            Some(Ok((outcome, ask))) => search.receive(ask, outcome),
            _ => break progress.failures,
        }
    };
    bar.finish_and_clear();
    for failure in failures {
        let remedy = if failure.is_refused_token() {
            " Renew GITHUB_TOKEN, or unset it."
        } else if failure.token_would_help() {
            " A valid token in GITHUB_TOKEN lifts the limit."
        } else {
            ""
        };
        terminal::say(&(present::fetch_failure(&failure) + remedy));
    }
}

fn agent(patience_seconds: u32) -> Agent {
    let patience = Some(Duration::from_secs(patience_seconds.into()));
    let config = Agent::config_builder()
        .http_status_as_error(false)
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .timeout_connect(patience)
        .timeout_recv_response(patience)
        .timeout_recv_body(Some(Duration::from_secs(LONGEST_BODY_SECONDS)))
        .user_agent(concat!("relsift/", env!("CARGO_PKG_VERSION")));
    if mock_port().is_some() {
        config.proxy(None)
    } else {
        config
    }
    .build()
    .into()
}

fn mock_port() -> Option<u16> {
    std::env::var(MOCK_PORT).ok()?.parse().ok()
}

fn exchange(agent: &Agent, ask: &Ask) -> Result<Reply, FetchError> {
    let url = mock_port().map_or(ask.url.clone(), |port| {
        ask.url
            .replacen("https://", &format!("http://127.0.0.1:{port}/"), 1)
    });
    let token = std::env::var("GITHUB_TOKEN")
        .ok()
        .filter(|token| ask.takes_token() && !token.is_empty());
    let sent = match (&ask.body, token) {
        (Some(body), _) => agent.post(url).content_type("application/json").send(body),
        (None, Some(token)) => agent
            .get(url)
            .header("authorization", format!("Bearer {token}"))
            .call(),
        (None, None) => agent.get(url).call(),
    };
    let mut response = sent.map_err(cause)?;
    let body = response
        .body_mut()
        .with_config()
        .limit(limits::FILE_BYTES as u64)
        .read_to_vec()
        .map_err(cause)?;
    let now = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs();
    Ok(Reply {
        status: response.status().as_u16(),
        headers: Headers::read(
            |name| Some(response.headers().get(name)?.to_str().ok()?.into()),
            now,
        ),
        body: encoding_rs::UTF_8.decode(&body).0.into(),
    })
}

fn cause(error: ureq::Error) -> FetchError {
    match error {
        ureq::Error::Timeout(_) => FetchError::Stalled,
        ureq::Error::BodyExceedsLimit(_) => FetchError::TooLarge,
        _ => FetchError::Unreachable,
    }
}
