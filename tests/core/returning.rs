//! A return visit reads large saved files from snapshots, and from their text whenever that fails.

use relsift::internal::link::Link;
use relsift::internal::state::*;

use crate::state::{Page, batch, binary};
use crate::support::*;

fn large() -> String {
    format!("{SAMPLE}\n<!-- {} -->\n", "ballast ".repeat(7_000))
}

fn return_to(page: &Page) -> Page {
    Page::open(Link::default(), page.store.clone(), "")
}

#[test]
fn a_return_visit_shows_the_same_and_parses_only_the_small_file() {
    let mut first = Page::with(&[("a.md", &large()), ("small.md", "- Tow")]);
    let mut second = return_to(&first);
    assert_eq!((first.texts_read, second.texts_read), (2, 1));
    for query in ["", "cgroup sig:node", "from:2.2.1 to:2.4.1"] {
        for page in [&mut first, &mut second] {
            page.act(Action::Search(query.into()));
        }
        assert!(first.state.overview.matching > 0);
        assert_eq!(second.state.overview, first.state.overview);
        assert_eq!(second.state.window.rows, first.state.window.rows);
    }
}

#[test]
fn a_damaged_snapshot_is_rebuilt_without_a_word() {
    let mut first = Page::with(&[("a.md", &large())]);
    first.store[0].snapshot = Some(binary(vec![1, 200, 3]));
    let second = return_to(&first);
    assert_eq!((second.state.overview.total, second.texts_read), (45, 1));
    assert_eq!(second.state.notices, []);
    assert_eq!(return_to(&second).texts_read, 0);
}

#[test]
fn a_restarted_worker_gets_the_text() {
    let mut page = return_to(&Page::with(&[("a.md", &large())]));
    page.act(Action::Worker(WorkerEvent::Died));
    assert_eq!((page.state.overview.total, page.texts_read), (45, 1));
}

#[test]
fn no_snapshot_is_taken_of_a_file_that_is_not_saved() {
    let mut page = Page::open(Link::default(), Vec::new(), "");
    page.is_store_full = true;
    page.act(SourceAction::AddFiles(batch(&[("a.md", &large())])));
    assert_eq!((page.state.overview.total, page.snapshots_taken), (45, 0));
}
