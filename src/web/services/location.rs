//! The address bar and history.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use web_sys::Url;

use crate::link::{self, Link};
use crate::model::AddressProblem;
use crate::state::{Address, HistoryEntry, Place};

const GITHUB_RAW: &str = "https://raw.githubusercontent.com";
const LOOPBACK_HOSTS: [&str; 2] = ["localhost", "127.0.0.1"];
/// A history entry's state is a list of words: the keys of saved files, and those that start with these marks.
const HAD_SEARCH: &str = "searched";
const ALLOWED: &str = "allowed=";
const TOP_ROW: &str = "top=";
const TYPING_PAUSE_MS: u32 = 550;

pub struct AddressBar {
    /// A write that waits for a pause in the typing. Going elsewhere drops it.
    pending: Rc<RefCell<Option<Timeout>>>,
    _listener: EventListener,
}

impl AddressBar {
    pub fn new() -> Self {
        let pending: Rc<RefCell<Option<Timeout>>> = Rc::default();
        let dropped = pending.clone();
        Self {
            pending,
            _listener: EventListener::new(&window(), "popstate", move |_| drop(dropped.take())),
        }
    }

    pub fn write(&self, place: Place, entry: HistoryEntry) {
        self.pending.take();
        match entry {
            HistoryEntry::SameSoon => drop(
                self.pending
                    .replace(Some(Timeout::new(TYPING_PAUSE_MS, move || {
                        write(&place, entry)
                    }))),
            ),
            HistoryEntry::New | HistoryEntry::Same => write(&place, entry),
        }
    }
}

/// Safari refuses after many calls in a row; the next call catches up.
fn write(place: &Place, entry: HistoryEntry) {
    let mut words = place.saved_keys.clone();
    words.extend(
        place
            .allowed
            .iter()
            .map(|address| format!("{ALLOWED}{}", js_sys::encode_uri_component(address))),
    );
    words.push(format!("{TOP_ROW}{}", place.top_row));
    words.extend(place.had_search.then(|| HAD_SEARCH.into()));
    let (keys, url) = (words.join(" ").into(), absolute(&place.link));
    match entry {
        HistoryEntry::New => history().push_state_with_url(&keys, "", Some(&url)).ok(),
        HistoryEntry::Same | HistoryEntry::SameSoon => {
            history().replace_state_with_url(&keys, "", Some(&url)).ok()
        }
    };
}

pub fn current() -> Place {
    let keys = history()
        .state()
        .ok()
        .and_then(|state| state.as_string())
        .unwrap_or_default();
    let after = |mark: &'static str| {
        keys.split(' ')
            .filter_map(move |word| word.strip_prefix(mark))
    };
    Place {
        link: viewer_link().unwrap_or_else(own_link),
        had_search: after(HAD_SEARCH).next().is_some(),
        saved_keys: keys
            .split_whitespace()
            .filter(|word| !word.contains('=') && *word != HAD_SEARCH)
            .map(String::from)
            .collect(),
        allowed: after(ALLOWED)
            .filter_map(|address| Some(js_sys::decode_uri_component(address).ok()?.into()))
            .collect(),
        top_row: after(TOP_ROW).find_map(|row| row.parse().ok()).unwrap_or(0),
    }
}

pub fn came_from_viewer() -> bool {
    viewer_link().is_some()
}

fn own_link() -> Link {
    Link::parse(&window().location().hash().unwrap_or_default())
}

fn viewer_link() -> Option<Link> {
    link::from_viewer(&window().location().search().ok()?).filter(|_| own_link() == Link::default())
}

pub fn go_back() {
    history().back().ok();
}

pub fn absolute(link: &Link) -> String {
    [
        origin(),
        window().location().pathname().unwrap_or_default(),
        link.to_fragment(),
    ]
    .concat()
}

pub fn resolve(typed: &str) -> Result<Address, AddressProblem> {
    let url = parse(&link::raw_address(&parse(typed)?.href()))?;
    let is_own = url.origin() == origin() && url.protocol().starts_with("http");
    let is_loopback =
        url.protocol() == "http:" && LOOPBACK_HOSTS.contains(&url.hostname().as_str());
    if !(is_own || is_loopback || url.protocol() == "https:") {
        Err(AddressProblem::NotHttps)
    } else if !url.username().is_empty() || !url.password().is_empty() {
        Err(AddressProblem::HasCredentials)
    } else {
        Ok(Address {
            url: url.href(),
            host: url.host(),
            is_trusted: is_own || url.origin() == GITHUB_RAW,
        })
    }
}

fn parse(text: &str) -> Result<Url, AddressProblem> {
    Url::new_with_base(text, &window().location().href().unwrap_or_default())
        .map_err(|_| AddressProblem::Malformed)
}

fn origin() -> String {
    window().location().origin().unwrap_or_default()
}
