//! Reads release notes, folds repeated ones into changes, and answers queries about them, such as what an upgrade
//! brings. The relsift web page and the `relsift` command are both shells over this library.
//!
//! ```
//! use relsift::{Changelogs, Format};
//!
//! let mut changelogs = Changelogs::new();
//! changelogs.add("CHANGELOG.md", "## 2.0.0\n\n- feat!: drop the v1 API\n\n## 1.4.0\n\n- fix: keep the tide table")?;
//!
//! let plan = changelogs.export("from:1.4.0 to:2.0.0", Format::Markdown)?;
//! assert_eq!(plan.matches, 1);
//! assert!(plan.text.contains("- [ ] feat!: drop the v1 API"));
//! # Ok::<(), relsift::Error>(())
//! ```

mod api;
mod catalog;
mod classify;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod command;
mod credits;
mod ecosystems;
mod engine;
mod import;
#[cfg(feature = "npm")]
mod js;
mod known;
mod kubernetes;
mod limits;
mod link;
mod locate;
mod model;
mod own;
mod present;
mod query;
mod richtext;
mod state;
mod upgrade;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

pub use api::{Changelogs, Error, Export};
pub use present::Format;

/// For this package's own tests, fuzz targets and benchmark. Not part of the public interface: it changes freely.
#[doc(hidden)]
pub mod internal {
    pub mod engine {
        pub use crate::engine::*;
    }
    pub mod link {
        pub use crate::link::*;
    }
    pub mod locate {
        pub use crate::locate::*;
    }
    pub mod model {
        pub use crate::model::*;
    }
    pub mod present {
        pub use crate::present::*;
    }
    pub mod state {
        pub use crate::state::*;
    }
    pub use crate::import::Admission;

    pub fn read_source(text: &str) -> Option<Box<model::Source>> {
        match crate::import::read("notes.md", text.into(), Admission::Anything) {
            Ok(crate::import::Input::Notes(source)) => Some(source),
            _ => None,
        }
    }
    pub use crate::query::{FIELDS, FORMS, Field, Query, Term, Test};
}
