//! Requests, their replies, and the replies so far.

use foldhash::HashMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::model::FetchError;

pub const GITHUB_API: &str = "api.github.com";
pub const GITHUB_RAW: &str = "raw.githubusercontent.com";

/// A GET or, with a JSON body, a POST.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ask {
    pub url: String,
    pub body: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub status: u16,
    pub headers: Headers,
    pub body: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Headers {
    pub has_next_page: bool,
    pub is_limit_spent: bool,
    pub minutes_to_reset: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub host: String,
    pub error: FetchError,
    pub minutes_to_reset: Option<usize>,
    /// `owner/name`, if the failure is that this repository gave nothing.
    pub repository: Option<String>,
}

/// Why a goal cannot go on.
pub enum Stop {
    Needs(Vec<Ask>),
    Failed(Failure),
}

#[derive(Default)]
pub struct Replies {
    by_ask: HashMap<Ask, Result<Reply, Failure>>,
    /// A host that has said "too many" is not asked again.
    limits: Vec<Failure>,
    /// Hosts that gave a reply which proved unreadable.
    garbled: Vec<String>,
}

impl Ask {
    pub fn get(url: String) -> Self {
        Self { url, body: None }
    }

    pub fn host(&self) -> &str {
        self.url.split('/').nth(2).unwrap_or_default()
    }

    pub fn takes_token(&self) -> bool {
        self.host() == GITHUB_API
    }

    pub fn failure(&self, error: FetchError) -> Failure {
        Failure {
            host: self.host().into(),
            error,
            minutes_to_reset: None,
            repository: None,
        }
    }

    /// How long the host may stay silent.
    pub fn patience_seconds(&self) -> u32 {
        if self.host() == "api.osv.dev" {
            limits::OSV_SECONDS
        } else {
            limits::STALL_SECONDS
        }
    }
}

impl Headers {
    /// `now` is in seconds since 1970.
    pub fn read(header: impl Fn(&str) -> Option<String>, now: u64) -> Self {
        let number = |name: &str| header(name)?.parse::<u64>().ok();
        let is_limit_spent = number("x-ratelimit-remaining") == Some(0);
        let reset = number("x-ratelimit-reset")
            .filter(|_| is_limit_spent)
            .map(|reset| reset.saturating_sub(now));
        let seconds = number("retry-after").or(reset);
        Self {
            has_next_page: header("link").is_some_and(|links| links.contains("rel=\"next\"")),
            is_limit_spent: is_limit_spent || seconds.is_some(),
            minutes_to_reset: seconds
                .and_then(|seconds| usize::try_from(seconds.div_ceil(60).max(1)).ok()),
        }
    }
}

impl Failure {
    pub fn is_refused_token(&self) -> bool {
        self.host == GITHUB_API && self.error == FetchError::Forbidden { status: 401 }
    }

    /// GitHub's secondary limit is a plain 403, and asking on can get a client banned.
    fn ends_requests(&self) -> bool {
        self.token_would_help() || matches!(self.error, FetchError::RateLimit { .. })
    }
    pub fn token_would_help(&self) -> bool {
        self.host == GITHUB_API
            && matches!(
                self.error,
                FetchError::RateLimit { .. } | FetchError::Forbidden { .. }
            )
    }
}

impl Replies {
    pub fn insert(&mut self, ask: Ask, outcome: Result<Reply, FetchError>) {
        let outcome =
            outcome.map_err(|error| ask.failure(error)).and_then(
                |reply| match FetchError::of_status(reply.status, reply.headers.is_limit_spent) {
                    Some(error) => Err(Failure {
                        minutes_to_reset: reply.headers.minutes_to_reset,
                        ..ask.failure(error)
                    }),
                    None => Ok(reply),
                },
            );
        self.limits.extend(
            outcome
                .as_ref()
                .err()
                .filter(|failure| failure.ends_requests())
                .cloned(),
        );
        self.by_ask.insert(ask, outcome);
    }

    pub fn note_failure(&mut self, failure: &Failure) {
        if failure.error == FetchError::BadReply {
            self.garbled.push(failure.host.clone());
        }
    }

    /// So that a second try asks again for what failed or may be garbled, and for nothing else.
    pub fn forget_failures(&mut self) {
        let garbled = std::mem::take(&mut self.garbled);
        self.by_ask
            .retain(|ask, _| !garbled.iter().any(|host| host == ask.host()));
        self.limits.clear();
        self.by_ask.retain(|_, outcome| {
            outcome
                .as_ref()
                .err()
                .is_none_or(|failure| failure.error == FetchError::NotFound)
        });
    }

    pub fn has(&self, ask: &Ask) -> bool {
        !matches!(self.get(ask), Err(Stop::Needs(_)))
    }

    pub fn get(&self, ask: &Ask) -> Result<&Reply, Stop> {
        match (
            self.by_ask.get(ask),
            self.limits.iter().find(|limit| limit.host == ask.host()),
        ) {
            (Some(Ok(reply)), _) => Ok(reply),
            (Some(Err(failure)), _) | (None, Some(failure)) => Err(Stop::Failed(failure.clone())),
            (None, None) => Err(Stop::Needs(vec![ask.clone()])),
        }
    }

    pub fn json<Value: DeserializeOwned>(&self, ask: &Ask) -> Result<Value, Stop> {
        serde_json::from_str(&self.get(ask)?.body)
            .map_err(|_| Stop::Failed(ask.failure(FetchError::BadReply)))
    }
}

/// Turns "not found" into `None`.
pub fn optional<Value>(outcome: Result<Value, Stop>) -> Result<Option<Value>, Stop> {
    match outcome {
        Err(Stop::Failed(failure)) if failure.error == FetchError::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Keeps a failure in `failure` and goes on without the value, since another source may still have it.
pub fn or_else_later<Value>(
    outcome: Result<Value, Stop>,
    failure: &mut Option<Failure>,
) -> Result<Option<Value>, Stop> {
    match outcome {
        Err(Stop::Failed(new)) => {
            *failure = Some(new);
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

/// A user's text as one part of a path.
pub fn segment(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    if text.trim_matches('.').is_empty() {
        "-".into()
    } else {
        utf8_percent_encode(text, ESCAPED).to_string()
    }
}
