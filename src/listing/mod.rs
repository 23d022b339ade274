//! What a view shows, in order. The page draws a listing and the markdown export prints it.

mod card;
mod notes;
mod plan;
mod report;

pub use card::{Anchor, Card};
pub use notes::notes;
pub use plan::{Figure, Plan, Tone, gaps};

use serde::{Deserialize, Serialize};

use crate::model::{Dependency, grouped};
use crate::upgrade::{Name, Verdict};

#[derive(Debug)]
pub struct Section {
    pub heading: Heading,
    pub starts_closed: bool,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    /// The same from query to query, so that what was opened stays open.
    pub key: String,
    /// 1 or 2. Closing a section hides the deeper ones that follow it.
    pub level: u8,
    pub title: String,
    /// Small print beside the title: a date, a project.
    pub aside: String,
    /// A sentence under the title.
    pub remark: String,
    pub count: usize,
    /// Whether there may be more than the loaded files show.
    pub at_least: bool,
}

impl Heading {
    /// The count as it is shown. An empty section says in words why it is empty.
    pub fn tally(&self) -> String {
        match (self.count, self.at_least) {
            (0, _) => String::new(),
            (count, true) => format!("at least {}", grouped(count)),
            (count, false) => grouped(count),
        }
    }
}

#[derive(Debug)]
pub enum Item {
    Change(Placed),
    Verdict(Box<Verdict>),
    Names(Vec<Name>),
    Dependency(Box<Dependency>),
}

/// A change at its place in a listing.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub change: usize,
    pub release: Option<u32>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Under its release's heading.
    UnderRelease,
    Plain,
    /// An item of the checklist.
    Task,
    /// In its section because of its wording, not a label.
    Inferred,
    /// The start has it and the target does not.
    Lost,
}

impl Section {
    fn new(level: u8, key: impl Into<String>, title: impl Into<String>, items: Vec<Item>) -> Self {
        let heading = Heading { key: key.into(), level, title: title.into(), count: items.len(), ..Heading::default() };
        Self { heading, starts_closed: false, items }
    }

    fn with_remark(mut self, remark: impl Into<String>) -> Self {
        self.heading.remark = remark.into();
        self
    }

    /// For a section that stands for more than its own items.
    fn with_count(mut self, count: usize) -> Self {
        self.heading.count = count;
        self
    }

    fn closed_if(self, starts_closed: bool) -> Self {
        Self { starts_closed, ..self }
    }
}
