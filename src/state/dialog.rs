//! The dialogs, each with what it asks the worker.

use crate::engine::Sharing;
use crate::model::ChangeId;
use crate::present::Format;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Sources,
    Own,
    Form(Form),
    Help,
    Share(Sharing),
    Export {
        query: String,
        format: Format,
        with_findings: bool,
    },
    Lines(ChangeId),
    History(String),
}

/// The ways to add a source by typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Paste,
    Address,
    Versions,
}

impl Dialog {
    pub fn share(query: String) -> Self {
        Self::Share(Sharing {
            query,
            ..Sharing::default()
        })
    }

    pub fn export(query: String) -> Self {
        Self::Export {
            query,
            format: Format::Markdown,
            with_findings: false,
        }
    }
}
