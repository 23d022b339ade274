//! The engine that a visit starts with answers as the full one does, or declines and hands over.

use relsift::internal::Admission;
use relsift::internal::engine::{Engine, FileLoad, NotesEngine, Request, Response, Settings};
use relsift::internal::link::View;
use relsift::internal::model::{InputKind, LoadId, Refusal, Unread};

use crate::support::*;

const ROPE: &str = "## 2.0.0\n- feat!: drop the reef knot\n## 1.0.0\n- fix: fray";

fn file(number: usize, name: &str) -> FileLoad {
    FileLoad {
        load: LoadId::new(number),
        name: name.into(),
        admission: Admission::NotesOrLock,
    }
}

fn view(query: &str, view: View) -> Request {
    Request::View {
        settings: Settings {
            query: query.into(),
            view,
            ..Settings::default()
        },
        rows: 0..100,
    }
}

fn both() -> (NotesEngine, Engine) {
    let (mut small, mut full) = (NotesEngine::default(), Engine::default());
    for (at, (name, text)) in [("a.md", SAMPLE), ("rope.md", ROPE), ("empty.md", " ")]
        .into_iter()
        .enumerate()
    {
        let read = || Some(text.to_owned());
        let loaded = small.load(&file(at, name), text.len(), read);
        assert_eq!(loaded, Some(full.load(&file(at, name), text.len(), read)));
    }
    (small, full)
}

#[test]
fn it_answers_about_notes_as_the_full_engine_does() {
    let (mut small, mut full) = both();
    for request in [
        view("", View::Notes),
        Request::Rows(3..9),
        view("cgroup kind:fix", View::Notes),
        view("project:harbourd from:2.3.0 to:2.4.2", View::Notes),
        view("is:mine nothing", View::Notes),
        Request::Complete {
            query: "sig:".into(),
            caret: 4,
        },
        Request::History("--legacy-piers".into()),
        Request::Remove(LoadId::new(0)),
        view("", View::Notes),
    ] {
        assert_eq!(small.answer(request.clone()), Some(full.answer(request)));
    }
}

#[test]
fn it_declines_all_that_is_not_plainly_a_changelog() {
    let (mut small, _) = both();
    assert_eq!(small.answer(view("", View::Upgrade)), None);
    for (name, text) in [
        (
            "Cargo.lock",
            include_str!("../../src/engine/sample/new.lock"),
        ),
        (
            "shop.yaml",
            include_str!("../../src/engine/sample/shop.yaml"),
        ),
        ("requirements.txt", "# 1.2.0\nrope==1.0.0\nsail==2.0.0\n"),
        (
            "go.mod",
            "module example.org/boat\n\ngo 1.22\n\nrequire example.org/rope v1.0.0\n",
        ),
        (
            "Podfile.lock",
            "PODS:\n  - Rope (1.0.0)\n  - Sail (2.0.0)\n\nCOCOAPODS: 1.12.0\n",
        ),
        (
            "releases.json",
            r#"[{"tag_name": "v1.0.0", "body": "- Moor"}]"#,
        ),
    ] {
        assert_eq!(
            small.load(&file(9, name), text.len(), || Some(text.into())),
            None,
            "{name}"
        );
    }
}

#[test]
fn its_handover_brings_a_new_engine_to_the_same_state() {
    let (mut small, mut full) = both();
    let unread = Request::NotRead(vec![Unread::new(
        "empty.md",
        InputKind::Notes,
        Refusal::Empty,
    )]);
    for request in [unread, view("kind:fix", View::Notes)] {
        small.answer(request.clone());
        full.answer(request);
    }
    let (handover, mut new) = (small.handover(), Engine::default());
    for load in handover.loads {
        let restored = new.restore(load, &small.snapshot(load).unwrap());
        assert!(matches!(restored, Response::Loaded { result: Ok(_), .. }));
    }
    handover
        .requests
        .into_iter()
        .for_each(|request| drop(new.answer(request)));
    for request in [
        Request::Rows(2..8),
        view("project:harbourd from:2.3.0 to:2.4.2", View::Upgrade),
    ] {
        assert_eq!(new.answer(request.clone()), full.answer(request));
    }
}
