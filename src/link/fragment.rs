//! `#q=…&view=upgrade&src=…&need=…&data=…`, form-encoded. Unknown keys are ignored.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

/// The `src` of the built-in sample.
pub const SAMPLE: &str = "sample";
/// What queries and addresses are made of stays readable; a space becomes `+` afterwards.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b':')
    .remove(b'/')
    .remove(b',')
    .remove(b'@')
    .remove(b' ');

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    #[default]
    Notes,
    Upgrade,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub query: String,
    pub view: View,
    /// Addresses to fetch.
    pub sources: Vec<String>,
    /// Files that the recipient must supply.
    pub needs: Vec<Need>,
    /// An encoded [`Content`](super::content::Content).
    pub data: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// The start of the file's fingerprint, enough to tell whether a copy differs.
    pub fingerprint: String,
    pub name: String,
}

impl Need {
    pub fn new(fingerprint: u64, name: &str) -> Self {
        Self {
            fingerprint: format!("{:08x}", fingerprint >> 32),
            name: name.into(),
        }
    }

    /// `key` is a file's whole fingerprint in hex.
    pub fn is_met_by(&self, key: &str) -> bool {
        !self.fingerprint.is_empty() && key.starts_with(&self.fingerprint)
    }
}

impl Link {
    /// The link that a whole address is, if it was made by relsift, here or on any other site.
    pub fn in_address(address: &str) -> Option<Self> {
        let (_, fragment) = address
            .split_once('#')
            .filter(|(page, _)| page.starts_with("http"))?;
        let link = Self::parse(fragment);
        (link.names_content() || !link.query.is_empty()).then_some(link)
    }

    pub fn needs_file(&self, key: &str) -> bool {
        self.needs.iter().any(|need| need.is_met_by(key))
    }

    pub fn parse(fragment: &str) -> Self {
        let mut link = Self::default();
        for (key, value) in form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes()) {
            let value = value.into_owned();
            match &*key {
                "q" => link.query = value,
                "view" if value == "upgrade" => link.view = View::Upgrade,
                "src" if !value.is_empty() && !link.sources.contains(&value) => {
                    link.sources.push(value)
                }
                "need" => link
                    .needs
                    .extend(value.split_once(':').map(|(fingerprint, name)| Need {
                        fingerprint: fingerprint.into(),
                        name: name.into(),
                    })),
                "data" => link.data = Some(value),
                _ => {}
            }
        }
        link
    }

    /// The fragment includes its `#`, and is empty if there is nothing to say. `data` is last, so that any cut damages it and is noticed.
    pub fn to_fragment(&self) -> String {
        let mut fragment = String::new();
        let mut add = |key: &str, value: &str| {
            let encoded = utf8_percent_encode(value, ESCAPED)
                .to_string()
                .replace(' ', "+");
            fragment.extend([
                if fragment.is_empty() { "#" } else { "&" },
                key,
                "=",
                &encoded,
            ]);
        };
        self.sources.iter().for_each(|source| add("src", source));
        self.needs
            .iter()
            .for_each(|need| add("need", &format!("{}:{}", need.fingerprint, need.name)));
        if !self.query.is_empty() {
            add("q", &self.query);
        }
        if self.view == View::Upgrade {
            add("view", "upgrade");
        }
        self.data.iter().for_each(|data| add("data", data));
        fragment
    }

    /// Whether the link says which notes to show, as opposed to filtering whatever the visitor has.
    pub fn names_content(&self) -> bool {
        !self.sources.is_empty() || !self.needs.is_empty() || self.data.is_some()
    }
}
