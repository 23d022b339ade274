//! What every target does with a loaded engine: all that the page can ask for.

use relsift::Format;
use relsift::internal::engine::{Engine, Exporting, Request, Response, Settings, Sharing};
use relsift::internal::link::View;
use relsift::internal::model::ChangeId;
use relsift::internal::present::ExportOptions;

/// Returns the link data for the query's extract, if `shares`; compressing costs as much as all the rest.
pub fn exercise(engine: &mut Engine, query: &str, shares: bool) -> Option<String> {
    for view in [View::Notes, View::Upgrade] {
        engine.answer(Request::View {
            settings: Settings {
                query: query.into(),
                view,
                ..Settings::default()
            },
            rows: 0..12,
        });
    }
    engine.answer(Request::Complete {
        query: query.into(),
        caret: query.len(),
    });
    engine.answer(Request::Lines(ChangeId::new(0)));
    engine.answer(Request::History(query.into()));
    for format in [Format::Markdown, Format::Json, Format::Csv] {
        engine.answer(Request::Export(Exporting {
            query: query.into(),
            options: ExportOptions::new(format),
            with_findings: true,
        }));
    }
    match shares.then(|| {
        engine.answer(Request::Share(Sharing {
            query: query.into(),
            ..Sharing::default()
        }))
    })? {
        Response::Share { offers, .. } => offers.extract,
        _ => None,
    }
}
