//! A heading and what stands under it.

use serde::{Deserialize, Serialize};

use super::assessment::Assessment;
use super::numbers::grouped;
use super::package::PackageRow;
use crate::model::{ChangeId, Dependency};
use crate::upgrade::{Finding, NameCount, Placed};

#[derive(Debug)]
pub struct Section {
    pub heading: Heading,
    pub starts_closed: bool,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    /// The same from query to query.
    pub key: String,
    /// Closing a major section hides the minor ones that follow it.
    pub is_minor: bool,
    pub title: String,
    /// Small print beside the title: a date, a project.
    pub subtitle: String,
    /// A sentence under the title.
    pub remark: String,
    pub count: usize,
    /// Whether there may be more than the loaded files show.
    pub at_least: bool,
}

/// A row that has not been drawn yet.
#[derive(Debug)]
pub enum Item {
    Change(Placed),
    Advisory(Box<Assessment>),
    Names(Vec<NameCount>),
    Finding(Box<Finding>),
    Package(Box<PackageRow>),
    Dependency(Box<Dependency>),
}

impl Item {
    pub fn change(&self) -> Option<ChangeId> {
        match self {
            Self::Change(placed) => Some(placed.change),
            Self::Advisory(assessment) => assessment.change,
            Self::Package(_) | Self::Finding(_) | Self::Names(_) | Self::Dependency(_) => None,
        }
    }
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

impl Section {
    pub fn major(key: impl Into<String>, title: impl Into<String>) -> Self {
        let heading = Heading {
            key: key.into(),
            title: title.into(),
            ..Heading::default()
        };
        Self {
            heading,
            starts_closed: false,
            items: Vec::new(),
        }
    }

    pub fn minor(key: impl Into<String>, title: impl Into<String>) -> Self {
        let mut section = Self::major(key, title);
        section.heading.is_minor = true;
        section
    }

    pub fn with_items(mut self, items: impl IntoIterator<Item = Item>) -> Self {
        self.items.extend(items);
        self.heading.count = self.items.len();
        self
    }

    pub fn with_changes(self, changes: &[Placed]) -> Self {
        self.with_items(changes.iter().copied().map(Item::Change))
    }

    pub fn with_remark(mut self, remark: impl Into<String>) -> Self {
        self.heading.remark = remark.into();
        self
    }

    /// Sets the count of a section that stands for more than its own items.
    pub fn with_count(mut self, count: usize) -> Self {
        self.heading.count = count;
        self
    }

    pub fn closed_if(self, starts_closed: bool) -> Self {
        Self {
            starts_closed,
            ..self
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = Placed> {
        self.items.iter().filter_map(|item| {
            if let Item::Change(placed) = item {
                Some(*placed)
            } else {
                None
            }
        })
    }
}

/// A major section and those of its parts that hold anything. With neither parts nor a remark, it is left out.
pub fn group(head: Section, parts: impl IntoIterator<Item = Section>) -> Vec<Section> {
    let mut sections: Vec<Section> = parts
        .into_iter()
        .filter(|part| part.heading.count > 0)
        .collect();
    if !sections.is_empty() || !head.heading.remark.is_empty() {
        let count = sections.iter().map(|part| part.heading.count).sum();
        sections.insert(0, head.with_count(count));
    }
    sections
}
