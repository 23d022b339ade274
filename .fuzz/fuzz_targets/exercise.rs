//! What every target does with a loaded engine: all that the page can ask for.

use relsift::Format;
use relsift::internal::engine::{Engine, Request, Response, Settings, Sharing};
use relsift::internal::link::View;

/// Returns the link data for the query's extract, if `shares`; compressing costs as much as all the rest.
pub fn exercise(engine: &mut Engine, query: &str, shares: bool) -> Option<String> {
    for view in [View::Notes, View::Upgrade] {
        engine.answer(Request::View(Settings { query: query.into(), view, ..Settings::default() }, (0, 12)));
    }
    engine.answer(Request::Complete(query.into(), query.len()));
    engine.answer(Request::Lines(0));
    engine.answer(Request::History(query.into()));
    for format in [Format::Markdown, Format::Json, Format::Csv] {
        engine.answer(Request::Export(query.into(), format, Vec::new()));
    }
    match shares.then(|| engine.answer(Request::Share(Sharing { query: query.into(), ..Sharing::default() })))? {
        Response::Share(_, offers) => offers.extract,
        _ => None,
    }
}
