//! What the page draws. Components show state and dispatch actions; they change nothing themselves.

mod card;
mod chart;
mod dialogs;
mod facets;
mod fetching;
mod finding;
mod list;
mod notices;
mod own;
mod packages;
mod page;
mod rich;
mod row;
mod search;
mod upgrade;
mod widgets;

pub use page::{page, title};
